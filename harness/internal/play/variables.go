package play

import (
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/leak"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
)

// newRunWord returns a word that can be a user's name, a slug or a part of an address.
// It has no vowel, so that no page has it by chance.
func newRunWord() string {
	const letters = "bcdfghjklmnpqrstvwxz"
	word := make([]byte, 8)
	for i := range word {
		word[i] = letters[rand.IntN(len(letters))]
	}
	return string(word)
}

// withRun replaces ${run}, and from then on masks the word.
func (p *player) withRun(text string) string {
	if !strings.Contains(text, "${run}") {
		return text
	}
	if p.runWord == "" {
		p.runWord = newRunWord()
		p.Mask = append(p.Mask, regexp.MustCompile("(?i)"+p.runWord))
	}
	return strings.ReplaceAll(text, "${run}", p.runWord)
}

// withEnvironment replaces each ${env:NAME} with that variable's value, and tells found.
func withEnvironment(text string, found func(name, value string)) (string, error) {
	before, rest, opened := strings.Cut(text, "${env:")
	name, after, closed := strings.Cut(rest, "}")
	if !opened || !closed {
		return text, nil
	}
	name = strings.TrimSpace(name)
	value, ok := os.LookupEnv(name)
	if !ok {
		return "", fmt.Errorf("the environment variable %s is not set; set it and run again", name)
	}
	found(name, value)
	after, err := withEnvironment(after, found)
	return before + value + after, err
}

// A use is what becomes of a value from the environment.
type use func(name, value string)

// ignoreValue is the use of a value that goes into no output.
func ignoreValue(_, _ string) {}

// typed is the use of a value that reaches the page. It is a secret from now on.
func (p *player) typed(name, value string) {
	p.keepSecret(value)
	p.Secrets.Add(leak.Secret{Name: "env", Key: forms.Key(name), Value: value, FromEnvironment: true})
	p.Secrets.Sent(value)
}

// checked is the use of a value that is only looked for. No message shows it.
func (p *player) checked(_, value string) {
	p.Secrets.Add(leak.Secret{Name: "env", Value: value})
}

// keepSecret has the engine redact a value, from its start if it has yet to start.
func (p *player) keepSecret(value string) {
	if p.session == nil {
		p.earlySecrets = append(p.earlySecrets, value)
		return
	}
	p.session.KeepSecret(value)
}

// expand returns a copy of a value with the variables in all its texts replaced. What
// the environment gave is never searched for more of them.
func expand[T any](p *player, value T, u use) (T, error) {
	var firstErr error
	rewriteTexts(reflect.ValueOf(&value).Elem(), func(text string) string {
		expanded, err := withEnvironment(p.withRun(text), u)
		if firstErr == nil {
			firstErr = err
		}
		return expanded
	})
	return value, firstErr
}

// rewriteTexts applies f to each string in v, and copies whatever v shares with others.
func rewriteTexts(v reflect.Value, f func(string) string) {
	copyOf := func(original reflect.Value) reflect.Value {
		made := reflect.New(original.Type()).Elem()
		made.Set(original)
		rewriteTexts(made, f)
		return made
	}
	switch kind := v.Kind(); {
	case !v.CanSet() || v.IsZero():
	case kind == reflect.String:
		v.SetString(f(v.String()))
	case kind == reflect.Pointer:
		v.Set(copyOf(v.Elem()).Addr())
	case kind == reflect.Struct:
		for _, field := range v.Fields() {
			rewriteTexts(field, f)
		}
	case kind == reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			rewriteTexts(v.Index(i), f)
		}
	case kind == reflect.Map:
		made := reflect.MakeMap(v.Type())
		for key, value := range v.Seq2() {
			made.SetMapIndex(copyOf(key), copyOf(value))
		}
		v.Set(made)
	}
}

// expandStep replaces the variables in a step. A script is left as it is, as ${} has a
// meaning of its own there.
func (p *player) expandStep(written *scenario.Step) (*scenario.Step, error) {
	if !p.scenario.HasVariables {
		return written, nil
	}
	u := p.checked
	switch {
	case written.Starts():
		u = ignoreValue
	case written.Act != nil, written.Navigate != nil, written.Match != nil, written.Resolve != nil, written.Fill != nil:
		p.noteTyped(*written)
	}
	step, err := expand(p, withoutScript(*written), u)
	step.Eval = written.Eval
	if err == nil && p.session != nil && !reflect.DeepEqual(step.Expect, written.Expect) {
		// A result shows "[redacted]" where a typed variable is expected.
		step.Expect.Value = step.Expect.Rewrite(p.session.Redact)
	}
	return &step, err
}

func withoutScript(step scenario.Step) scenario.Step {
	step.Eval = nil
	return step
}

// noteTyped makes secrets of the variables that a step sends to the page.
func (p *player) noteTyped(step scenario.Step) {
	var sent struct {
		Texts []*string
		Entry *scenario.Entry
		From  *scenario.Source
		With  scenario.With
	}
	switch {
	case step.Act != nil:
		sent.Texts, sent.Entry = []*string{&step.Act.PromptText}, step.Act.Value
	case step.Match != nil:
		sent.From = step.Match.From
	case step.Resolve != nil:
		sent.With = step.Resolve.With
	case step.Fill != nil:
		sent.From, sent.With = step.Fill.From, step.Fill.With
	default:
		sent.Texts = []*string{step.Navigate}
	}
	_, _ = expand(p, sent, p.typed) // the step's own expansion fails alike
}

// checkVariables fails for an unset variable before anything is written.
func (p *player) checkVariables() {
	for i := 0; p.scenario.HasVariables && i < len(p.scenario.Steps); i++ {
		step := &p.scenario.Steps[i]
		if _, err := expand(p, withoutScript(*step), ignoreValue); err != nil {
			p.failAt(i+1, step, err.Error())
			return
		}
	}
}
