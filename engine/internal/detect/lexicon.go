package detect

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"math/bits"
	"slices"
	"strings"
	"sync"
)

//go:embed words/*.txt
var wordFiles embed.FS

// identifierFile holds programmers' abbreviations, which mean nothing in prose.
const identifierFile = "words/identifiers.txt"

// builtin holds the phrases of every language at once: pages often declare no
// language or the wrong one, and their markup is in English whatever their text.
var builtin = sync.OnceValue(func() *lexicon {
	l, err := loadWords(wordFiles)
	if err != nil {
		panic(err) // the files are embedded, and a test loads them
	}
	return l
})

// A lexicon finds phrases in folded text. It is a hash table on each phrase's
// first bytes, which is many times cheaper to build than a trie.
type lexicon struct {
	spelling []byte // every phrase, end to end
	phrases  []phrase
	buckets  []int32 // the index of a phrase plus one, or zero
	// modifiers holds the phrases of the [modifiers].
	modifiers *lexicon
}

type phrase struct {
	terms terms
	// breaks has bit n set if the phrase was written with a break before its nth byte.
	breaks uint64
	start  int32
	next   int32 // in its bucket, plus one
	length uint16
	flags  phraseFlags
}

type phraseFlags uint8

const (
	openStart      phraseFlags = 1 << iota // "*word": may start inside a word
	openEnd                                // "word*": may end inside a word
	standsAlone                            // "=word": only in a text of a word or two
	identifierOnly                         // only in names, ids and classes
)

const (
	// A phrase is filed under its first longKey bytes, or shortKey if it is shorter.
	longKey, shortKey = 5, 2
	// runTogether is the length from which a phrase is believed in the middle of
	// an identifier such as "billingfirstname".
	runTogether = 7
)

func loadWords(files fs.FS) (*lexicon, error) {
	names, err := fs.Glob(files, "words/*.txt")
	if err != nil {
		return nil, err
	}
	l := &lexicon{spelling: make([]byte, 0, 128<<10), phrases: make([]phrase, 0, 10_000)}
	l.modifiers = &lexicon{spelling: make([]byte, 0, 48<<10), phrases: make([]phrase, 0, 4096)}
	for _, name := range names {
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		var flags phraseFlags
		if name == identifierFile {
			flags = identifierOnly
		}
		if err := l.addFile(string(data), flags); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	l.index()
	l.modifiers.index()
	return l, nil
}

func (l *lexicon) addFile(data string, flags phraseFlags) error {
	for line := range strings.Lines(data) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		keys, list, _ := strings.Cut(line, ":")
		if keys == ordinalsKey {
			l.modifiers.addOrdinals(list)
			continue
		}
		into, set, err := l.lookUp(keys)
		if err != nil {
			return err
		}
		for written := range strings.SplitSeq(list, ",") {
			if !into.add(written, set, flags) {
				return fmt.Errorf("%s: the phrase %q is too short or too long", keys, written)
			}
		}
	}
	return nil
}

func (l *lexicon) addOrdinals(list string) {
	for i, spellings := range strings.Split(list, ",") {
		for written := range strings.SplitSeq(spellings, "|") {
			l.add(written, terms(mFirst<<i), 0)
		}
	}
}

// lookUp returns what the keys of a line stand for, and the lexicon that its phrases go in.
func (l *lexicon) lookUp(keys string) (into *lexicon, set terms, err error) {
	if modifier, known := modifierNames[keys]; known {
		return l.modifiers, terms(modifier), nil
	}
	for key := range strings.FieldsSeq(keys) {
		term, known := termNames[key]
		if !known {
			return nil, 0, fmt.Errorf("unknown term %q", key)
		}
		set |= term
	}
	return l, set, nil
}

// add files a phrase as written in a word file, and reports whether it is of a
// length that can be looked for.
func (l *lexicon) add(written string, set terms, flags phraseFlags) bool {
	written = strings.TrimSpace(written)
	if strings.HasPrefix(written, "=") {
		flags |= standsAlone
	}
	if strings.HasPrefix(written, "*") {
		flags |= openStart
	}
	if strings.HasSuffix(written, "*") {
		flags |= openEnd
	}
	start := len(l.spelling)
	var breaks uint64
	for word := range strings.SplitSeq(written, " ") {
		breaks |= 1 << (len(l.spelling) - start)
		l.spelling = appendFolded(l.spelling, word)
	}
	length := len(l.spelling) - start
	if length < shortKey || length > maxFolded {
		return false
	}
	l.phrases = append(l.phrases, phrase{terms: set, breaks: breaks, start: int32(start), length: uint16(length), flags: flags})
	return true
}

// index builds the table, once every phrase is added.
func (l *lexicon) index() {
	l.buckets = make([]int32, 2<<bits.Len(uint(len(l.phrases))))
	for i := range l.phrases {
		p := &l.phrases[i]
		key := l.spell(p)[:shortKey]
		if p.length >= longKey {
			key = l.spell(p)[:longKey]
		}
		bucket := l.bucket(key)
		p.next, *bucket = *bucket, int32(i+1)
	}
}

func (l *lexicon) spell(p *phrase) []byte { return l.spelling[p.start:][:p.length] }

func (l *lexicon) bucket(key []byte) *int32 {
	var hash uint32
	for _, b := range key {
		hash = (hash + uint32(b)) * 0x9e3779b1
	}
	return &l.buckets[int(hash>>12)&(len(l.buckets)-1)]
}

// scan returns the terms of the phrases in a text, and of the last of them. At each
// place the longest phrase wins and uses its words up, so "email address" names no
// address.
func (l *lexicon) scan(f *folded, identifier bool) (all, last terms) {
	for at := 0; at+shortKey <= len(f.text); {
		set, length := l.longest(f, at, identifier)
		if set != 0 {
			all, last = all|set, set
		}
		at += max(length, 1)
	}
	return all, last
}

func (l *lexicon) longest(f *folded, at int, identifier bool) (set terms, length int) {
	rest := f.text[at:]
	for _, key := range [...]int{longKey, shortKey} {
		if len(rest) < key || length >= longKey {
			continue
		}
		for i := *l.bucket(rest[:key]); i != 0; i = l.phrases[i-1].next {
			p := &l.phrases[i-1]
			n := int(p.length)
			if n < length || n > len(rest) || !p.fits(f, at, identifier) || !bytes.Equal(rest[:n], l.spell(p)) || p.straddles(f, at) {
				continue
			}
			if n > length {
				set, length = 0, n
			}
			set |= p.terms
		}
	}
	return set, length
}

// fits reports whether the phrase may start at a place, whatever its letters.
func (p *phrase) fits(f *folded, at int, identifier bool) bool {
	before, after := f.edges[at], f.edges[at+int(p.length)]
	switch {
	case p.flags&identifierOnly != 0 && !identifier:
		return false
	case p.flags&standsAlone != 0:
		words := 2
		if p.length <= shortKey && p.flags&identifierOnly == 0 {
			words = 1 // Danish "by" is a city, and "Sort by" is not
		}
		isAll := at == 0 && int(p.length) == len(f.text) // as in "C.A.P."
		return before >= wordEdge && after >= wordEdge && (f.words <= words || isAll)
	case identifier && p.length >= runTogether && (before != noEdge || slices.Max(f.edges[at:at+int(p.length)]) < wordEdge):
		return true
	}
	return (before != noEdge || p.flags&openStart != 0) && (after != noEdge || p.flags&openEnd != 0)
}

// straddles reports whether the phrase's letters only happen to run across a space of
// the text, as those of "délivr*" do in "de livraison". A compound may be written apart,
// as "post code" is, but then in whole words of some length.
func (p *phrase) straddles(f *folded, at int) bool {
	const shortestWord = 3
	length := int(p.length)
	if f.words == length && len(f.text) == length {
		return false // an abbreviation with dots
	}
	for i := 1; i < min(length, 64); i++ {
		if f.edges[at+i] != spaceEdge || p.breaks&(1<<i) != 0 || f.text[at+i] <= '9' || f.text[at+i] >= 0xe0 {
			continue // no break, or one before a number or in a script that needs none
		}
		if f.edges[at] == noEdge || f.edges[at+length] == noEdge && length-i < 2*shortestWord-1 {
			return true
		}
		if min(i, length-i) < shortestWord && length < runTogether {
			return true
		}
		if f.edges[at+length] == noEdge && i < shortestWord {
			return true
		}
	}
	return false
}
