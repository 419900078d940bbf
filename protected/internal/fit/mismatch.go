package fit

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

// Values that pass any pattern for their kind. A pattern that refuses the stored value
// and takes one of another kind was written for that kind.
var (
	someNames   = []string{"Jane Doe", "JANE DOE", "Jane"}
	someNumbers = []string{"4111111111111111", "4111 1111 1111 1111", "123"}
)

// Mismatch returns why a control's own type, length or pattern says that it is for
// another kind of value than the key's, or "".
func Mismatch(control Control, key forms.Key, value string) string {
	if control.Kind != engine.KindInput || control.Boxes > 1 {
		return ""
	}
	limits := limitsOf(control)
	patternTakes := func(texts ...string) bool { return slices.ContainsFunc(texts, limits.pattern.matches) }
	if (control.InputType == "email" || control.InputType == "url") && key != forms.KeyUsername {
		return "its type is " + string(control.InputType)
	}
	switch key {
	case forms.KeyPAN, forms.KeyCVV:
		if !patternTakes(value, CardNumber(control, value)) && patternTakes(someNames...) {
			return "its pattern is for a name"
		}
		if key == forms.KeyCVV && control.Validation.MinLength > len("1234") {
			return "it takes a longer value"
		}
	case forms.KeyCardholder, forms.KeyFullName:
		if !strings.ContainsFunc(value, unicode.IsLetter) {
			break
		}
		if control.InputType == "number" || control.InputType == "tel" || control.InputMode == "numeric" || control.InputMode == "decimal" {
			return "it takes digits"
		}
		if !patternTakes(value) && !patternTakes(someNames...) && patternTakes(someNumbers...) {
			return "its pattern is for a number"
		}
	}
	return ""
}
