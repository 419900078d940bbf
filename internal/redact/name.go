package redact

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// AddName adds a person's name, and each word by which a page may greet them.
func (s *Set) AddName(name string) {
	s.Add(name, transliterated(name))
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M) && r != '\'' && r != '’' })
	if last := len(words) - 1; last > 0 { // a page may list it as "Doe, Jane"
		s.addSpellings(words[last]+" "+strings.Join(words[:last], " "), capitalised)
	}
	for _, word := range words {
		lower, letters := strings.ToLower(word), []rune(word)
		switch {
		case slices.Contains(notNames, lower):
		case isUnspaced(letters[0]):
			s.addUnspacedName(letters)
		case len(letters) == 2, slices.Contains(commonWords, lower):
			s.addSpellings(string(unicode.ToUpper(letters[0]))+strings.ToLower(string(letters[1:])), capitalised)
			s.addSpellings(lower, inQuery)
		case len(letters) > 2:
			s.Add(lower, transliterated(lower))
			s.addJoined(lower, words)
		}
	}
}

// addJoined adds what pages make of a word of a name: a possessive, and a username that
// starts with another of its words, or with that one's initial.
func (s *Set) addJoined(word string, words []string) {
	const shortest = 5 // "Ann" and an initial may be any word
	length := utf8.RuneCountInString(word)
	if length >= anyCaseLength {
		s.addSpellings(string(unicode.ToUpper([]rune(word)[0]))+string([]rune(word)[1:])+"s", capitalised)
	}
	for _, other := range words {
		other = strings.ToLower(other)
		if other == word || slices.Contains(notNames, other) {
			continue
		}
		s.addSpellings(other+word, joined)
		if length >= shortest {
			s.addSpellings(string([]rune(other)[0])+word, joined)
		}
	}
}

// addUnspacedName adds the parts that a name in Chinese, Japanese or Korean may have. One
// character alone is any text's.
func (s *Set) addUnspacedName(letters []rune) {
	const longest = 5
	for cut := 2; cut < len(letters) && len(letters) <= longest; cut++ {
		s.Add(string(letters[:cut]), string(letters[len(letters)-cut:]))
	}
	if len(letters) > 1 {
		s.Add(string(letters))
	}
}

// transliterated spells a name as a passport's machine-readable lines do.
func transliterated(name string) string {
	if utf8.RuneCountInString(name) == len(name) {
		return name
	}
	return strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue", "ß", "ss", "ø", "oe", "å", "aa", "æ", "ae", "ł", "l", "đ", "d").Replace(strings.ToLower(name))
}

var (
	// notNames are particles, titles, and the words of made-up names that forms use too.
	notNames = strings.Fields(`van von der den del della des dos das bin ibn ter ten the and san de da di do du la le el al of
		mr mrs ms miss dr prof jr sr ii iii iv phd md esq inc ltd llc
		test user card holder cardholder name customer account first last full guest visa`)
	// commonWords are names that are also everyday words. They count only with a capital.
	commonWords = strings.Fields(`will may mark bill max can sun art ray rose grace hope joy price young long white black brown
		green gray grey king page post day best love rich cash free new park hall wood field street west north south
		chase grant bank banks read short small little case law low key lane bell ward pay sale total an her his son per ben`)
)
