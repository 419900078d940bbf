package forms

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
	"go.yaml.in/yaml/v4"

	"github.com/agentbrowse-go/agentbrowse/internal/yamlfile"
)

// RulesFile is the name under which a suite's fixtures folder holds its rules.
const RulesFile = "rules.yaml"

// LoadRules reads rules from a YAML file:
//
//	words:
//	  username: [Crew number]
//	  sign-in: [Come aboard]
//	overrides:
//	  - {host: shop.test, name: f_17, meaning: postal-code}
//
// An error names the file, the line and the cure.
func LoadRules(path string) (*Rules, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("reading the rules: %w", err)
	}
	rules, err := parseRules(data)
	if mistake, ok := errors.AsType[*yamlfile.Error](err); ok {
		return nil, fmt.Errorf("%s:%d: %s", path, mistake.Line, mistake.Message)
	}
	return rules, err
}

func parseRules(data []byte) (*Rules, error) {
	document, err := yamlfile.Load(data, "set of rules")
	if err != nil {
		return nil, err
	}
	rules := &Rules{Words: map[Topic][]string{}}
	if document == nil {
		return rules, nil
	}
	err = eachKey(document, []string{"words", "overrides"}, func(key string, value *yaml.Node) error {
		if key == "words" {
			return rules.readWords(value)
		}
		return rules.readOverrides(value)
	})
	return rules, err
}

func errorAt(n *yaml.Node, format string, args ...any) error {
	return yamlfile.Errorf(n.Line, format, args...)
}

func isEmpty(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }

// eachKey visits the entries of a map that may have only some keys, each once.
func eachKey(n *yaml.Node, valid []string, visit func(key string, value *yaml.Node) error) error {
	if isEmpty(n) {
		return nil
	}
	if n.Kind != yaml.MappingNode {
		return errorAt(n, "want a map here, with a key such as %q", valid[0])
	}
	seen := map[string]bool{}
	for i := 0; i < len(n.Content); i += 2 {
		key, value := n.Content[i], n.Content[i+1]
		if err := yamlfile.CheckKey(n, i); err != nil {
			return err
		}
		if err := oneOf(key, valid); err != nil {
			return err
		}
		if seen[key.Value] {
			return errorAt(key, "%q stands twice; merge the two", key.Value)
		}
		seen[key.Value] = true
		if err := visit(key.Value, value); err != nil {
			return err
		}
	}
	return nil
}

func oneOf(n *yaml.Node, valid []string) error {
	const compared = 64 // bytes; no valid word is longer
	nearest, least := "", compared+1
	for _, word := range valid {
		if word == n.Value {
			return nil
		}
		if distance := levenshtein.ComputeDistance(strings.ToLower(n.Value[:min(len(n.Value), compared)]), word); distance < least {
			nearest, least = word, distance
		}
	}
	return errorAt(n, "unknown %q; did you mean %q?", n.Value, nearest)
}

// meaningNames returns what rules may give a field, and some more names.
func meaningNames(more ...Topic) []string {
	names := make([]string, 0, len(meanings)+1+len(more))
	for _, m := range append(meanings[:], NoMeaning) {
		names = append(names, string(m))
	}
	for _, topic := range more {
		names = append(names, string(topic))
	}
	return names
}

func (r *Rules) readWords(n *yaml.Node) error {
	topics := meaningNames(TopicSignIn, TopicSignUp, TopicRecovery, TopicNewsletter, TopicHoneypot)
	return eachKey(n, topics, func(topic string, value *yaml.Node) error {
		phrases := []*yaml.Node{value}
		if value.Kind == yaml.SequenceNode {
			phrases = value.Content
		}
		for _, phrase := range phrases {
			letters := strings.FieldsFunc(phrase.Value, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
			if phrase.Kind != yaml.ScalarNode || len(strings.Join(letters, "")) < 2 {
				return errorAt(phrase, "%s: want a list of phrases of two letters or more, such as [Crew number]", topic)
			}
			r.Words[Topic(topic)] = append(r.Words[Topic(topic)], phrase.Value)
		}
		return nil
	})
}

func (r *Rules) readOverrides(n *yaml.Node) error {
	if !isEmpty(n) && n.Kind != yaml.SequenceNode {
		return errorAt(n, `want a list of overrides, each starting with "- "`)
	}
	for _, item := range n.Content {
		o, err := readOverride(item)
		if err != nil {
			return err
		}
		r.Overrides = append(r.Overrides, o)
	}
	return nil
}

func readOverride(n *yaml.Node) (Override, error) {
	var o Override
	texts := map[string]*string{"host": &o.Host, "path": &o.Path, "name": &o.Name, "id": &o.ID, "testId": &o.TestID, "label": &o.Label}
	err := eachKey(n, []string{"meaning", "host", "path", "name", "id", "testId", "label"}, func(key string, value *yaml.Node) error {
		switch {
		case value.Kind != yaml.ScalarNode || value.Value == "":
			return errorAt(value, "%s: want one text; put it in quotes if it has brackets or a #", key)
		case key == "meaning":
			o.Meaning = Meaning(value.Value)
			return oneOf(value, meaningNames(TopicHoneypot))
		case key == "host" && strings.ContainsAny(value.Value, "/:*"):
			return errorAt(value, "host: want a bare name such as shop.test, which covers its subdomains and any port")
		case key == "path" && !strings.HasPrefix(value.Value, "/"):
			return errorAt(value, "path: start it with /")
		}
		*texts[key] = value.Value
		return nil
	})
	switch {
	case err != nil:
		return o, err
	case o.Meaning == "":
		return o, errorAt(n, "the override has no meaning; add one, such as \"meaning: email\" or \"meaning: none\"")
	case o.Name+o.ID+o.TestID+o.Label == "":
		return o, errorAt(n, "the override names no field; add name, id, testId or label")
	}
	return o, nil
}
