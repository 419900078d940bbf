package detection

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/spell"
)

// A labelledPage is one line of a labels file.
type labelledPage struct {
	Page    string                `json:"page"` // relative to the labels file
	Site    string                `json:"site"`
	Fields  map[string]fieldLabel `json:"fields"`
	Visible []string              `json:"visible"`
	Hidden  []string              `json:"hidden"`
}

type fieldLabel struct {
	// Meaning lists those that count as right.
	Meaning []forms.Meaning `json:"meaning"`
	// Binding lists keys such as "login.username". It is nil where the label
	// doesn't say, and empty where the field must not be bound.
	Binding []string `json:"binding"`
}

// UnmarshalJSON refuses a misspelt key, which would leave the field unscored.
func (l *fieldLabel) UnmarshalJSON(data []byte) error {
	var members map[string]json.RawMessage
	type plain fieldLabel
	if json.Unmarshal(data, &members) != nil || json.Unmarshal(data, (*plain)(l)) != nil {
		return errors.New(`a field's label is an object, with a list of names under "meaning" and "binding"`)
	}
	for key := range members {
		if near := spell.Near(key, []string{"meaning", "binding"}); near != "" && !strings.EqualFold(near, key) {
			return fmt.Errorf("unknown key %q, which may be meant as %q", key, near)
		}
	}
	return nil
}

// anyPassword stands for a current and a new password alike.
const anyPassword forms.Meaning = "password"

// canonical folds the meanings that labels don't tell apart.
func canonical(m forms.Meaning) forms.Meaning {
	switch m {
	case forms.CurrentPassword, forms.NewPassword:
		return anyPassword
	case "street-address":
		return "address-line1"
	case "country-name":
		return "country"
	case "tel-national":
		return "tel"
	}
	return m
}

var purposes = [...]forms.Purpose{forms.Login, forms.PaymentCard, forms.Identity}

// readText reads a file as editors save it: in UTF-8, or with a byte order mark.
func readText(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	return text, err
}

func readLabels(path string) ([]labelledPage, error) {
	text, err := readText(path)
	if err != nil {
		return nil, fmt.Errorf("reading the labels: %w", err)
	}
	if strings.HasPrefix(strings.TrimSpace(text), "[") {
		return nil, fmt.Errorf("%s is one JSON list; write each page on a line of its own, with no brackets or commas between, as %s", path, exampleLine)
	}
	var pages []labelledPage
	lineOf := map[string]int{}
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		page, err := parseLabels(line)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
		}
		if earlier := lineOf[page.Page]; earlier != 0 {
			return nil, fmt.Errorf("%s:%d: %s is labelled on line %d too; keep one line", path, i+1, page.Page, earlier)
		}
		pages, lineOf[page.Page] = append(pages, page), i+1
	}
	if len(pages) == 0 {
		return nil, fmt.Errorf("%s labels no page; add a line such as %s", path, exampleLine)
	}
	return pages, nil
}

const exampleLine = `{"page":"login.html","fields":{"f0":{"meaning":["username"],"binding":["login.username"]}}}`

func parseLabels(line string) (labelledPage, error) {
	var page labelledPage
	if err := json.Unmarshal([]byte(line), &page); err != nil {
		return page, fmt.Errorf("%w; each line is one object, such as %s", err, exampleLine)
	}
	if page.Page == "" || page.Fields == nil {
		return page, errors.New(`a line needs "page" and "fields", as in ` + exampleLine)
	}
	for id, label := range page.Fields {
		for i, meaning := range label.Meaning {
			if meaning != anyPassword && !meaning.Known() {
				return page, fmt.Errorf("field %s: unknown meaning %q; use an autocomplete token such as postal-code, an identity key, or password", id, meaning)
			}
			label.Meaning[i] = canonical(meaning)
		}
		for _, binding := range label.Binding {
			if purpose, key, _ := strings.Cut(binding, "."); !slices.Contains(forms.Purpose(purpose).Keys(), forms.Key(key)) {
				return page, fmt.Errorf("field %s: unknown binding %q; use a purpose and its key, such as login.username or payment_card.pan", id, binding)
			}
		}
	}
	return page, nil
}
