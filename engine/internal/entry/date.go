package entry

import (
	"slices"
	"strings"
	"unicode"
)

// LooksLikeDate reports whether text has three short parts, two of them numbers.
func LooksLikeDate(text string) bool {
	numbers, words := dateParts(text)
	const longestNumber = len("1990")
	return len(numbers) >= 2 && len(numbers)+words == 3 &&
		!slices.ContainsFunc(numbers, func(n string) bool { return len(n) > longestNumber })
}

// SameDate reports whether got is the date want as a picker tidies it: with other
// separators, leading zeros or the month's name, but with its numbers in their order.
func SameDate(got, want string) bool {
	shown, words := dateParts(got)
	numbers, _ := dateParts(want)
	if !LooksLikeDate(want) || words == 0 || len(shown) == len(numbers) {
		return len(shown) > 0 && slices.Equal(shown, numbers)
	}
	return len(shown) == 2 && slices.Contains(numbers, shown[0]) && slices.Contains(numbers, shown[1])
}

func dateParts(text string) (numbers []string, words int) {
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if strings.ContainsFunc(part, unicode.IsLetter) {
			words++
		} else {
			numbers = append(numbers, strings.TrimLeft(part, "0"))
		}
	}
	return numbers, words
}
