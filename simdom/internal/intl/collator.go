package intl

import (
	"cmp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

// A Collator is Intl.Collator.
type Collator struct {
	Resolved
	// rules is the locale of the order, with its keywords.
	rules string

	sensitivity                   string
	upperFirst, ignorePunctuation bool
}

// NewCollator is its constructor.
func NewCollator(request Request) (*Collator, error) {
	r := &reader{Request: request, service: "Collator"}
	l, usage := r.anyLocale(), r.choice("usage", "sort", "sort search")
	own := Tag{Language: l.asked.Language}
	collation := l.setting("co", r.text("collation"), oneOf(strings.Join(own.Collations(), " ")))
	if collation == "" && own.Language == "zh" {
		collation = map[string]string{"Hans": "pinyin", "Hant": "stroke"}[l.asked.Maximize().Script]
	}
	numeric := ""
	if value, ok := r.Options.Bool("numeric"); ok {
		numeric = strconv.FormatBool(value)
	}
	numeric = l.setting("kn", numeric, oneOf("true false"))
	caseFirst := l.setting("kf", r.choice("caseFirst", "", "upper lower false"), oneOf("upper lower false"))
	if caseFirst == "" && own.Language == "da" && usage == "sort" {
		caseFirst = "upper"
	}
	c := &Collator{sensitivity: r.choice("sensitivity", "variant", "base accent case variant"), upperFirst: caseFirst == "upper"}
	ignore, given := r.Options.Bool("ignorePunctuation")
	c.ignorePunctuation = ignore || !given && own.Language == "th"

	switch {
	case usage == "search" && own.Language == "de": // "ä" is found by "ae"
		c.rules = "de-u-co-phonebk"
	case own.Language == "nb", own.Language == "no": // x/text has Norwegian only by this name
		c.rules = "nn-u-co-standard"
	default:
		c.rules = l.resolved.BaseName() + "-u-co-" + cmp.Or(collation, "standard")
	}
	c.rules += "-kn-" + cmp.Or(numeric, "false")
	if !hasWord("ar-SA de-AT en-US fa-AF fr-CA he-IL id-ID", l.resolved.BaseName()) && own.Language != "zh" {
		l.resolved.Region = "" // the region has no order of its own
	}
	c.Resolved = Resolved{
		{"locale", l.resolved.String()}, {"usage", usage}, {"sensitivity", c.sensitivity}, {"ignorePunctuation", c.ignorePunctuation},
		{"collation", cmp.Or(collation, "default")}, {"numeric", numeric == "true"}, {"caseFirst", cmp.Or(caseFirst, "false")},
	}
	return c, r.err
}

// Idle collators are kept, as a sort by localeCompare asks for the same one in each comparison.
var collators memo[*sync.Pool]

// compareAt compares letters at level 1, accents too at 2, and everything at 3.
func (c *Collator) compareAt(level int, a, b string) int {
	name := c.rules + "-ks-level" + strconv.Itoa(level)
	idle := collators.get(name, func() *sync.Pool {
		tag := language.Make(name)
		return &sync.Pool{New: func() any { return collate.New(tag, collate.OptionsFromTag(tag)) }}
	})
	collator := idle.Get().(*collate.Collator)
	defer idle.Put(collator)
	return collator.CompareString(a, b)
}

// Compare returns -1, 0 or 1.
func (c *Collator) Compare(a, b string) int {
	if c.ignorePunctuation {
		a, b = strings.Map(dropPunctuation, a), strings.Map(dropPunctuation, b)
	}
	level := 2
	if c.sensitivity == "base" || c.sensitivity == "case" {
		level = 1
	}
	order := c.compareAt(level, a, b)
	if order != 0 || c.sensitivity == "base" || c.sensitivity == "accent" {
		return order
	}
	order = strings.Compare(strings.Map(caseOf, a), strings.Map(caseOf, b))
	switch {
	case c.upperFirst && order != 0:
		return -order
	case c.sensitivity == "case":
		return order
	}
	return c.compareAt(3, a, b)
}

func dropPunctuation(r rune) rune {
	if unicode.IsPunct(r) || unicode.IsSpace(r) {
		return -1
	}
	return r
}

// caseOf maps a letter to a digit that sorts lower case first.
func caseOf(r rune) rune {
	switch {
	case unicode.IsUpper(r):
		return '1'
	case unicode.IsLetter(r):
		return '0'
	}
	return -1
}
