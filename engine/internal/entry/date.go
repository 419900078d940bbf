package entry

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// LooksLikeDate reports whether text has three short parts, two of them numbers.
func LooksLikeDate(text string) bool {
	numbers, words := dateParts(text)
	const longestNumber = len("1990")
	return len(numbers) >= 2 && len(numbers)+words == 3 &&
		!slices.ContainsFunc(numbers, func(n string) bool { return len(n) > longestNumber })
}

var wholeDate = lazily(`^(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})$`)

// IsDate reports whether text is a date in numbers, with its whole year.
func IsDate(text string) bool { return wholeDate().MatchString(text) }

var datePattern = lazily(`^(yyyy[-/.]mm[-/.]dd|mm[-/.]dd[-/.]yyyy|dd[-/.]mm[-/.]yyyy)$`)

// DateLike writes a day by a pattern such as "MM/DD/YYYY". It returns "" for any other text.
func DateLike(pattern string, day time.Time) string {
	pattern = strings.ToLower(pattern)
	if !datePattern().MatchString(pattern) {
		return ""
	}
	return day.Format(strings.NewReplacer("yyyy", "2006", "mm", "01", "dd", "02").Replace(pattern))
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

var ordinal = lazily(`(\d)(?:st|nd|rd|th)\b`)

// ShowsDay reports whether text is a day's date, with its parts in any order.
func ShowsDay(text string, day time.Time) bool {
	numbers, _ := dateParts(ordinal().ReplaceAllString(text, "$1"))
	take := func(n int) bool {
		i := slices.Index(numbers, strings.TrimLeft(strconv.Itoa(n), "0"))
		if i >= 0 {
			numbers = slices.Delete(numbers, i, i+1)
		}
		return i >= 0
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	namesMonth := slices.ContainsFunc(words, func(word string) bool { return page.MonthNamed(word) == day.Month() })
	return (take(day.Year()) || take(day.Year()%100)) && take(day.Day()) && (namesMonth || take(int(day.Month())))
}

// ShowsOnlyDay is [ShowsDay] for text that can't be read as another day: it has the whole
// year and no time, and its day can't be taken for its month.
func ShowsOnlyDay(text string, day time.Time) bool {
	numbers, _ := dateParts(ordinal().ReplaceAllString(text, "$1"))
	if !ShowsDay(text, day) || !slices.Contains(numbers, strconv.Itoa(day.Year())) {
		return false
	}
	if len(numbers) == 2 { // the month is named
		return true
	}
	isLetterless := !strings.ContainsFunc(text, unicode.IsLetter)
	return len(numbers) == 3 && isLetterless && (day.Day() > int(time.December) || day.Day() == int(day.Month()))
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
