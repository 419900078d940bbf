package leak

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

// A nameWord is one word of a person's name. Pages have such words anyway, so it is a
// find only with its capital, once it was sent, and if the page had not shown it before.
type nameWord struct {
	needle
	sent, shown bool
}

// notOfNames are the words of a name that are nobody's own.
var notOfNames = strings.Fields(`van von der den del della des dos das bin ibn ter ten the and san mrs miss prof iii phd esq inc ltd llc
	test user card holder cardholder name customer account first last full guest visa`)

func wordsOfName(name string) (words []*nameWord) {
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return strings.ContainsRune(" ,.-", r) }) {
		isWord := !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && r != '\'' })
		if isWord && utf8.RuneCountInString(word) >= shortestValue && !slices.Contains(notOfNames, word) {
			words = append(words, &nameWord{needle: needle{runes: []rune(word)}})
		}
	}
	return words
}

// findCapitalised returns the first place in text that holds the word with its capital.
func (w *nameWord) findCapitalised(text string) (start, end int, ok bool) {
	for {
		start, end, ok = w.find(text, end, true)
		if first, _ := utf8.DecodeRuneInString(text[start:]); !ok || !unicode.IsLower(first) {
			return start, end, ok
		}
	}
}

// misreadings returns a value that is not ASCII as it shows when its UTF-8 is read as a
// Western or a Cyrillic code page.
func misreadings(value string) (texts []string) {
	if utf8.RuneCountInString(value) == len(value) {
		return nil
	}
	for _, page := range []*charmap.Charmap{charmap.ISO8859_1, charmap.Windows1252, charmap.Windows1250, charmap.Windows1251} {
		var misread []rune
		for _, b := range []byte(value) {
			misread = append(misread, page.DecodeByte(b))
		}
		texts = append(texts, strings.TrimSpace(string(misread)))
	}
	return texts
}

// inBoxes returns the pattern of a code that is shown, or sent, a character at a time.
func inBoxes(code []rune) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		characters := make([]string, len(code))
		for i, r := range code {
			characters[i] = regexp.QuoteMeta(string(r))
		}
		return regexp.MustCompile(`\b` + strings.Join(characters, `(?:&[^=&\s]{1,40}=|[ ,-]{1,2})`) + `\b`)
	})
}

// findParts returns a place in text that gives the value away without spelling it.
func (v *value) findParts(text string) (start, end int, ok bool) {
	if v.date != nil && v.written {
		if start, end, ok = v.date.find(text); ok {
			return start, end, true
		}
	}
	for _, word := range v.words {
		if word.sent && !word.shown {
			if start, end, ok = word.findCapitalised(text); ok {
				return start, end, true
			}
		}
	}
	if v.named != nil && v.written && v.sent {
		if start, end, ok = v.named.find(text); ok {
			return start, end, true
		}
	}
	if v.key == forms.KeyPAN && v.sent {
		return v.findMiddle(text)
	}
	if v.boxes != nil && v.written {
		if at := v.boxes().FindStringIndex(text); at != nil {
			return at[0], at[1], true
		}
	}
	return 0, 0, false
}
