package fit

import (
	"slices"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/internal/cldr"
)

// An example such as "01/02/1990" leaves the order of day and month open. The words
// around it may not, and then the page's language must not decide.

func ownTexts(control Control) []string {
	return append([]string{control.Placeholder, control.Label, control.Description}, control.Hints...)
}

// openExample returns the first two numbers of a date in text that can be read both ways.
func openExample(text string) (first, second time.Month, ok bool) {
	digits := numbers(text)
	for i := 0; i+3 <= len(digits); i++ {
		n, shape := atois(digits[i:i+2]), lengths(digits[i:i+3])
		if (shape == "nnY" || shape == "nnn") && n[0] != n[1] && min(n[0], n[1]) >= 1 && max(n[0], n[1]) <= 12 {
			return time.Month(n[0]), time.Month(n[1]), true
		}
	}
	return 0, 0, false
}

// explainedOrder returns the order in which an example has the month that a text names, as
// in "01/02/1990 for 1 February 1990", or "".
func explainedOrder(control Control, example string) order {
	first, second, ok := openExample(example)
	if !ok {
		return ""
	}
	texts := ownTexts(control)
	for _, remark := range control.Remarks {
		if a, b, _ := openExample(remark); a == first && b == second {
			texts = append(texts, remark)
		}
	}
	named := map[time.Month]bool{}
	for _, word := range words(strings.Join(texts, " ")) {
		if word != "may" {
			named[cldr.For(control.Language).Month(word)] = true
			named[cldr.For("en").Month(word)] = true
		}
	}
	switch {
	case named[first] == named[second]:
		return ""
	case named[first]:
		return "mdy"
	}
	return "dmy"
}

// conventions are the names that pages give to an order.
var conventions = strings.Fields("US UK EU American British European")

// speaksOfOrder reports whether a control's texts say something of the order of day and
// month, such as "day first", that gave none.
func speaksOfOrder(control Control) bool {
	texts := ownTexts(control)
	hasExample := slices.ContainsFunc(texts, func(text string) bool { _, _, ok := openExample(text); return ok })
	return slices.ContainsFunc(texts, func(text string) bool {
		has := func(wanted ...string) bool {
			return slices.ContainsFunc(words(strings.ToLower(text)), func(word string) bool { return slices.Contains(wanted, word) })
		}
		day, month := has(maskWords['d']...), has(maskWords['m']...)
		_, _, isExample := openExample(text)
		explains := isExample || hasExample && !strings.Contains(control.Label, text)
		convention := slices.ContainsFunc(words(text), func(word string) bool { return slices.Contains(conventions, word) })
		return day && month || (day || month) && (explains || has("first")) || convention && (isExample || has("format", "order", "style"))
	})
}
