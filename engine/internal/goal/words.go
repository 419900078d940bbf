package goal

import (
	"strings"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

var (
	// fillers say nothing of which control is meant.
	fillers = strings.Fields("a an the find get locate me my for of on in to and that with where is")
	// places are what people call a part of a page.
	places = strings.Fields("form dialog section frame panel row")
)

// kindWords are what people call each kind of control.
var kindWords = map[page.Kind]string{
	page.Input:    "field box",
	page.Textarea: "field box",
	page.Textbox:  "field box",
	page.Select:   "field dropdown list menu",
	page.Combobox: "field dropdown list menu",
	page.Checkbox: "box tick",
	page.Button:   "click press submit",
	page.Link:     "click open",
}

// synonyms gives one word for a word or a pair of them: that of the field's
// meaning, where there is one.
var synonyms = map[string]string{
	"e mail": "email",
	"log in": "login", "sign in": "login", "signin": "login", "log on": "login",
	"log out": "logout", "sign out": "logout",
	"sign up": "register", "signup": "register", "registration": "register",
	"check out": "checkout",
	"phone":     "tel", "telephone": "tel", "mobile": "tel",
	"zip": "postal", "postcode": "postal", "zipcode": "postal",
	"first": "given", "forename": "given",
	"last": "family", "surname": "family",
	"company": "organization", "birth": "bday", "birthday": "bday", "town": "city",
	"card": "cc", "cvv": "csc", "cvc": "csc", "expiry": "exp", "expiration": "exp",
	"modal": "dialog", "popup": "dialog", "iframe": "frame",
}

// words splits text at anything but letters and digits, and folds synonyms and
// plurals. Each character of a script without spaces is a word.
func words(text string) []string {
	var spaced strings.Builder
	for _, r := range strings.ToLower(text) {
		if unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) {
			spaced.WriteString(" " + string(r) + " ")
		} else {
			spaced.WriteRune(r)
		}
	}
	var folded []string
	for word := range strings.FieldsFuncSeq(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if len(word) > len("has") && !strings.HasSuffix(word, "ss") {
			word = strings.TrimSuffix(word, "s")
		}
		if last := len(folded) - 1; last >= 0 && synonyms[folded[last]+" "+word] != "" {
			folded, word = folded[:last], folded[last]+" "+word
		}
		if synonym, ok := synonyms[word]; ok {
			word = synonym
		}
		folded = append(folded, word)
	}
	return folded
}
