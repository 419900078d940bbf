package engine

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// A ReadRequest says what to read. The zero value reads the current page.
type ReadRequest struct {
	// Scope limits the text to one scope, for as long as that is in the document.
	Scope ScopeRef
}

// A ReadResult is the result of [Session.Read].
type ReadResult struct {
	Outcome
	Location
	// Status is the document's HTTP status, if that is 400 or more.
	Status int `json:"status,omitempty"`
	// Text is Markdown. A link stands in it as [Help](t3), and any other control
	// with its kind and state, as [Email](t1 email required ="sam@mail.test").
	Text string `json:"text"`
}

// Read returns the visible page as compact Markdown, without a model. Its refs are
// those that [Session.Observe] gives, and like that it retires those that have gone.
func (s *Session) Read(ctx context.Context, req ReadRequest) (ReadResult, error) {
	return run(ctx, s, CommandRead, CodeReadFailed, func() (ReadResult, error) {
		t, err := s.openTab(ctx, "")
		if err != nil {
			return ReadResult{}, err
		}
		b := &scopeBinding{tab: t, top: t.Document}
		if req.Scope != "" {
			if b, err = s.knownScope(req.Scope); err != nil {
				return ReadResult{}, err
			}
		}
		v, scope, err := s.lookAtScope(ctx, b, req.Scope)
		if err != nil {
			return ReadResult{}, err
		}
		t = b.tab
		s.bindAll(t, v)
		text := s.rendered(func(text, value func(string) string) string {
			return v.Markdown(scope.Node, page.MarkdownOptions{
				Redact:   text,
				Describe: func(target *page.Target) string { return s.describeInText(t, v, target, value) },
			})
		})
		return ReadResult{Outcome: succeeded(ReadCompleted), Location: t.location(), Status: t.errorStatus(), Text: text}, nil
	})
}

// describeInText gives a control's ref, and the words for its kind and state.
func (s *Session) describeInText(t *tab, v *view, target *page.Target, redactValue func(string) string) string {
	state := t.stateOf(v, target)
	words := []string{string(t.targets[target.Node.ID].ref)}
	add := func(word string, holds bool) {
		if holds {
			words = append(words, word)
		}
	}
	isTrue := func(b *bool) bool { return b != nil && *b }
	kind := string(target.Seen().Kind)
	if target.Kind == page.Input && !target.IsCombobox() {
		kind = target.InputType
	} else if target.Seen().IsCombobox() {
		kind = string(page.Combobox)
	}
	add(kind, target.Kind != page.Link)
	add("required", target.Required)
	add("checked", isTrue(state.Checked))
	add("selected", isTrue(state.Selected))
	add("expanded", isTrue(state.Expanded))
	add("disabled", state.Disabled)
	add("readonly", state.ReadOnly)
	add("invalid", state.Invalid)
	add("inert", target.Inert)
	add("honeypot", state.Honeypot)
	add("filled", state.Protected && isTrue(state.Filled))

	value := cmp.Or(state.Value, strings.Join(state.Values, ", "))
	if target.Kind == page.Select && !state.Protected {
		value = selectedLabels(target)
	}
	add("="+strconv.Quote(redactValue(value)), value != "")
	if prompt := target.Prompt(); prompt != target.Label && value == "" && !isTrue(state.Filled) {
		add(strconv.Quote(s.Redact(prompt)), prompt != "")
	}
	return strings.Join(words, " ")
}

func selectedLabels(t *page.Target) string {
	chosen := slices.DeleteFunc(page.Choices(t.Node), func(c page.Choice) bool { return !c.Selected })
	labels := make([]string, len(chosen))
	for i, choice := range chosen {
		labels[i] = choice.Label
	}
	return strings.Join(labels, ", ")
}
