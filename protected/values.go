package protected

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/matchfill"
)

// Values holds a login, an identity or a card by field key. No way of printing or
// encoding it shows them: it prints as "[redacted]", and JSON and gob drop it.
//
// Dates are ISO 8601, and countries ISO 3166 codes or English names. Write a name
// as "Family, Given" if a form may ask for its parts.
type Values struct {
	// The closure keeps reflection, and so fmt and go-cmp, away from the values.
	held func() map[forms.Key]string
}

// NewValues returns a copy of the values. White space around one is dropped, but
// for a password's. An empty one counts as missing.
func NewValues[K ~string](values map[K]string) Values {
	held := make(map[forms.Key]string, len(values))
	for key, value := range values {
		switch trimmed := strings.TrimSpace(value); {
		case trimmed == "":
		case forms.Key(key) == forms.KeyPassword:
			held[forms.KeyPassword] = value
		default:
			held[forms.Key(key)] = trimmed
		}
	}
	return Values{func() map[forms.Key]string { return held }}
}

func (v Values) open() map[forms.Key]string {
	if v.held == nil {
		return nil
	}
	return v.held()
}

// Keys returns the keys that have a value, sorted.
func (v Values) Keys() []forms.Key { return slices.Sorted(maps.Keys(v.open())) }

// Equal reports whether both hold the same. go-cmp uses it.
func (v Values) Equal(w Values) bool { return maps.Equal(v.open(), w.open()) }

// Format prints "[redacted]" for every verb.
func (Values) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, redacted) }

// MarshalJSON writes null.
func (Values) MarshalJSON() ([]byte, error) { return []byte("null"), nil }

// UnmarshalJSON reads an object of strings and numbers.
func (v *Values) UnmarshalJSON(data []byte) error {
	var read map[forms.Key]matchfill.Value
	if json.Unmarshal(data, &read) != nil { // its error could quote a value
		return errors.New("protected values must be a JSON object of strings and numbers")
	}
	texts := make(map[forms.Key]string, len(read))
	for key, value := range read {
		texts[key] = value.Reveal()
	}
	*v = NewValues(texts)
	return nil
}

// GobEncode writes nothing.
func (Values) GobEncode() ([]byte, error) { return nil, nil }

// GobDecode reads no values.
func (v *Values) GobDecode([]byte) error { *v = Values{}; return nil }

const redacted = "[redacted]"

// A Policy says what a model may do for a field whose value can't be fitted without
// one. By default it may read the control, and never the value.
type Policy string

// The policies.
const (
	// DeterministicOnly never calls the model.
	DeterministicOnly Policy = "deterministic_only"
	// LLMAssisted has the model see the field's value: to split "Jane Doe", and to
	// choose the spelling of a whole value, even one that needs no help. It has no effect on a password, card number, security code or
	// document number.
	LLMAssisted Policy = "llm_assisted"
)

// Policies holds the policy of each field that has one.
type Policies map[forms.Key]Policy

// Validate reports a policy that does not exist. A misspelt "deterministic_only"
// must not let the model in.
func (p Policies) Validate() error {
	for _, key := range slices.Sorted(maps.Keys(p)) {
		if policy := p[key]; policy != "" && policy != DeterministicOnly && policy != LLMAssisted {
			return fmt.Errorf("the policy of %s is %q; use %s or %s", key, policy, DeterministicOnly, LLMAssisted)
		}
	}
	return nil
}

// releases reports whether the key's value may go in a prompt.
func (p Policies) releases(key forms.Key) bool {
	switch key {
	case forms.KeyPassword, forms.KeyPAN, forms.KeyCVV, forms.KeyDocumentNumber:
		return false
	}
	return p[key] == LLMAssisted
}
