package entry

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

var errNoDivision = errors.New("the value is split over several boxes, and it is not clear where it divides; write it in as many groups, with spaces between")

// Sizes returns how many characters each box of a split value takes, or 0 for one that
// does not say.
func Sizes(boxes []*page.Target, meaning forms.Meaning) []int {
	usual, most := 1, boxes[len(boxes)-1].MaxLength()
	switch {
	case meaning == "cc-number":
		usual, most = 4, 7
	case isGrouped(boxes, meaning):
		usual, most = 0, maxGroup
	}
	sizes := make([]int, len(boxes))
	for i, box := range boxes {
		// The first box may have room for all, so that a paste gets in.
		sizes[i] = box.MaxLength()
		if sizes[i] == 0 || sizes[i] > most {
			sizes[i] = usual
		}
	}
	return sizes
}

const maxGroup = 8

// isGrouped reports whether the boxes take groups that mean something, as an area code
// or a month does. A code's or a card's only break a long row of digits.
func isGrouped(boxes []*page.Target, meaning forms.Meaning) bool {
	switch meaning {
	case "tel", "username", "postal-code", "bday", forms.DocumentNumber, forms.Meaning(forms.KeyIssueDate), forms.Meaning(forms.KeyExpiryDate):
		return boxes[len(boxes)-1].MaxLength() != 1 || boxes[0].MaxLength() > 1
	}
	return false
}

// Spread divides text among boxes. It returns nil if there are none, or if the text is
// meant for the first alone.
func Spread(text string, boxes []*page.Target, meaning forms.Meaning) ([]string, error) {
	if len(boxes) < 2 {
		return nil, nil
	}
	sizes := Sizes(boxes, meaning)
	if isGrouped(boxes, meaning) && text != "" {
		return spreadGroups(text, sizes)
	}
	packed := strings.NewReplacer(" ", "", "-", "").Replace(text)
	if meaning == forms.CurrentPassword && utf8.RuneCountInString(text) <= len(boxes) {
		packed = text
	}
	if packed != "" && utf8.RuneCountInString(packed) <= sizes[0] {
		return nil, nil
	}
	return cut(packed, sizes), nil
}

// cut gives each box its size, and the last whatever is left.
func cut(text string, sizes []int) []string {
	rest := []rune(text)
	shares := make([]string, len(sizes))
	for i, size := range sizes {
		if size > len(rest) || i == len(sizes)-1 {
			size = len(rest)
		}
		shares[i], rest = string(rest[:size]), rest[size:]
	}
	return shares
}

// spreadGroups goes by the text's own groups, or else by sizes that it fills exactly.
func spreadGroups(text string, sizes []int) ([]string, error) {
	const usualGroup, longestCountryCode = 4, 3
	groups := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	packed, total := strings.Join(groups, ""), 0
	for _, size := range sizes {
		total += size
	}
	length := utf8.RuneCountInString(packed)
	international := strings.HasPrefix(strings.TrimSpace(text), "+")
	fits := func(group string, size int) bool { return size == 0 || utf8.RuneCountInString(group) <= size }
	switch {
	case len(groups) <= 1 && length <= max(sizes[0], usualGroup):
		return nil, nil
	case !international && len(groups) == len(sizes) && slices.EqualFunc(groups, sizes, fits):
		return groups, nil
	case slices.Contains(sizes, 0):
	case !international && length == total:
		return cut(packed, sizes), nil
	case international && len(groups) > 1 && len(groups[0]) <= longestCountryCode && length-len(groups[0]) == total:
		return cut(packed[len(groups[0]):], sizes), nil
	case length == total+1 && total == len("2025550143") && packed[0] == '1': // North America's code
		return cut(packed[1:], sizes), nil
	}
	return nil, errNoDivision
}

// Obscures reports whether a control that reads got shows want with some or all of its
// characters drawn as bullets, as pages do that mask a value themselves.
func Obscures(got, want string) bool {
	if !HasBullets(got) {
		return false
	}
	same := func(shown, meant rune) bool { return shown == meant || strings.ContainsRune(bullets, shown) }
	packed := strings.NewReplacer(" ", "", "-", "")
	return slices.EqualFunc([]rune(got), []rune(want), same) ||
		slices.EqualFunc([]rune(packed.Replace(got)), []rune(packed.Replace(want)), same)
}

const bullets = "•●*∙·⬤＊"

// HasBullets reports whether a value may be a secret that the page has masked.
func HasBullets(value string) bool { return strings.ContainsAny(value, bullets) }
