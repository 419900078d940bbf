// Package urlpattern compiles and matches the patterns of the URL Pattern standard.
package urlpattern

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/dlclark/regexp2/v2"
)

// ErrInvalid is the error for a pattern that can't be read.
var ErrInvalid = errors.New("the pattern is not valid")

// A token is a character, a :name, a (regular expression), or one of { } * ? +.
type token struct {
	kind  byte // its first character, or plain
	value string
	at    int
}

const plain = 0

var namePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\pL$_][\pL\pN\pM$_]*`) })

// tokenize takes what is not valid for a plain character, and then also returns false.
func tokenize(text string) (tokens []token, valid bool) {
	valid = true
	for at := 0; at < len(text); {
		_, size := utf8.DecodeRuneInString(text[at:])
		t := token{kind: text[at], value: text[at : at+size], at: at}
		switch t.kind {
		case '{', '}', '*', '?', '+':
		case '\\':
			_, size = utf8.DecodeRuneInString(text[at+1:])
			t.value = text[at+1 : at+1+size]
			valid = valid && size > 0
			size++
		case ':':
			if name := namePattern().FindString(text[at+1:]); name != "" {
				t.value, size = name, 1+len(name)
			} else {
				t.kind, valid = plain, false
			}
		case '(':
			if end := closingParenthesis(text[at:]); end > 1 {
				t.value, size = text[at+1:at+end], end+1
			} else {
				t.kind, valid = plain, false
			}
		default:
			t.kind = plain
		}
		tokens = append(tokens, t)
		at += size
	}
	return tokens, valid
}

// closingParenthesis returns -1 if there is none, or if a group within would capture.
func closingParenthesis(text string) int {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '(':
			if (depth > 0) != strings.HasPrefix(text[i+1:], "?") {
				return -1
			}
			depth++
		case ')':
			depth--
			if depth == 0 {
				return i
			}
		}
	}
	return -1
}

// A part is a group or, without a name, fixed text, which is its prefix.
type part struct {
	name, prefix, expression, suffix, modifier string
}

const anything = ".*"

// A syntax is how one component of a URL is written.
type syntax struct {
	// prefix belongs to the group that follows it, and delimiter ends a :name.
	prefix, delimiter string
	encode            func(string) string
}

func (s syntax) segment() string { return "[^" + regexp.QuoteMeta(s.delimiter) + "]+?" }

type parser struct {
	syntax
	tokens  []token
	parts   []part
	pending string
	unnamed int
}

func (p *parser) take(kinds string) (token, bool) {
	if len(p.tokens) == 0 || strings.IndexByte(kinds, p.tokens[0].kind) < 0 {
		return token{}, false
	}
	t := p.tokens[0]
	p.tokens = p.tokens[1:]
	return t, true
}

func (p *parser) text() (text string) {
	for t, ok := p.take("\x00\\"); ok; t, ok = p.take("\x00\\") {
		text += t.value
	}
	return text
}

// group reads a name, an expression or a wildcard, or returns an empty part.
func (p *parser) group() part {
	name, named := p.take(":")
	kinds := "(*"
	if named {
		kinds = "("
	}
	t, ok := p.take(kinds)
	switch {
	case !named && !ok:
		return part{}
	case !named:
		name.value = strconv.Itoa(p.unnamed)
		p.unnamed++
	}
	if t.kind == '*' {
		t.value = anything
	}
	return part{name: name.value, expression: cmp.Or(t.value, p.segment())}
}

func (p *parser) flush() {
	if p.pending != "" {
		p.parts, p.pending = append(p.parts, part{prefix: p.encode(p.pending)}), ""
	}
}

func (p *parser) add(prefix string, group part, suffix string) {
	modifier, _ := p.take("?*+")
	if group.name == "" && modifier.value == "" {
		p.pending += prefix
		return
	}
	p.flush()
	group.prefix, group.suffix, group.modifier = p.encode(prefix), p.encode(suffix), modifier.value
	p.parts = append(p.parts, group)
}

func (p *parser) parse() bool {
	for len(p.tokens) > 0 {
		character, isCharacter := p.take("\x00")
		group := p.group()
		switch {
		case group.name != "" && character.value == p.prefix:
			p.add(p.prefix, group, "")
		case group.name != "":
			p.pending += character.value
			p.add("", group, "")
		case isCharacter:
			p.pending += character.value
		case !p.escapeOrBraces():
			return false
		}
	}
	p.flush()
	return true
}

func (p *parser) escapeOrBraces() bool {
	t, ok := p.take("\\{")
	if t.kind != '{' {
		p.pending += t.value
		return ok
	}
	prefix, group, suffix := p.text(), p.group(), p.text()
	_, closed := p.take("}")
	p.add(prefix, group, suffix)
	return closed
}

// A Component is the compiled pattern of one component of a URL.
type Component struct {
	// Pattern is its text, in the normal form.
	Pattern         string
	Names           []string
	HasRegExpGroups bool
	matcher         *regexp2.Regexp
}

func compileComponent(text string, s syntax, ignoreCase bool) (*Component, error) {
	tokens, valid := tokenize(text)
	p := parser{syntax: s, tokens: tokens}
	if !valid || !p.parse() {
		return nil, ErrInvalid
	}
	c, source := &Component{}, ""
	for i, part := range p.parts {
		if part.name != "" && slices.Contains(c.Names, part.name) {
			return nil, ErrInvalid
		}
		if part.name != "" {
			c.Names = append(c.Names, part.name)
			c.HasRegExpGroups = c.HasRegExpGroups || part.expression != anything && part.expression != s.segment()
		}
		source += part.source()
		c.Pattern += p.format(i)
	}
	options := regexp2.ECMAScript | regexp2.Unicode
	if ignoreCase {
		options |= regexp2.IgnoreCase
	}
	matcher, err := regexp2.Compile("^"+source+"$", options)
	if err != nil {
		return nil, ErrInvalid
	}
	c.matcher, matcher.MatchTimeout = matcher, time.Second
	return c, nil
}

// source returns the part as a regular expression.
func (t part) source() string {
	prefix, suffix := regexp.QuoteMeta(t.prefix), regexp.QuoteMeta(t.suffix)
	switch {
	case t.name == "":
		return "(?:" + prefix + ")" + t.modifier
	case t.modifier == "" || t.modifier == "?":
		return "(?:" + prefix + "(" + t.expression + ")" + suffix + ")" + t.modifier
	case prefix+suffix == "":
		return "((?:" + t.expression + ")" + t.modifier + ")"
	}
	one := "(?:" + t.expression + ")"
	return "(?:" + prefix + "(" + one + "(?:" + suffix + prefix + one + ")*)" + suffix + ")" + map[string]string{"*": "?"}[t.modifier]
}

// Escape makes a pattern that matches a text as it is.
var Escape = strings.NewReplacer(`+`, `\+`, `*`, `\*`, `?`, `\?`, `:`, `\:`, `{`, `\{`, `}`, `\}`, `(`, `\(`, `)`, `\)`, `\`, `\\`).Replace

// format writes one of the parts, in braces if its neighbours would change its meaning.
func (p *parser) format(i int) string {
	t, before, after := p.parts[i], part{}, part{}
	if i > 0 {
		before = p.parts[i-1]
	}
	if i+1 < len(p.parts) {
		after = p.parts[i+1]
	}
	continuesName := func(text string) bool { return namePattern().FindString("a"+text) != "a" }
	text, isNamed := Escape(t.prefix), namePattern().MatchString(t.name)
	braced := t.suffix != "" || t.prefix != "" && t.prefix != p.prefix ||
		t.prefix == "" && p.prefix != "" && before.name == "" && strings.HasSuffix(before.prefix, p.prefix)
	if isNamed {
		text += ":" + t.name
	}
	switch {
	case t.name == "":
		braced = t.modifier != ""
	case isNamed && t.expression == p.segment():
		runsOn := after.name == "" && continuesName(after.prefix) || after.name != "" && after.prefix == "" && !namePattern().MatchString(after.name)
		braced = braced || t.modifier == "" && runsOn
		if continuesName(t.suffix) {
			text += `\`
		}
	case !isNamed && t.expression == anything && (before.name == "" || before.modifier != "" || braced || t.prefix != ""):
		text += "*"
	default:
		text += "(" + t.expression + ")"
	}
	text += Escape(t.suffix)
	if braced {
		text = "{" + text + "}"
	}
	return text + t.modifier
}

// Match returns what each group matched, which is nil for one that took no part.
func (c *Component) Match(text string) ([]*string, bool) {
	match, _ := c.matcher.FindStringMatch(text) // One that takes too long does not match.
	if match == nil {
		return nil, false
	}
	groups := make([]*string, len(c.Names))
	for i := range groups {
		if group := match.GroupByNumber(i + 1); len(group.Captures) > 0 {
			groups[i] = new(group.String())
		}
	}
	return groups, true
}
