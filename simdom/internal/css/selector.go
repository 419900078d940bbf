package css

import (
	"errors"
	"fmt"
	"slices"

	lex "github.com/tdewolff/parse/v2/css"
)

// A Selector is a parsed selector list.
type Selector struct {
	list []*chain
}

// ErrSyntax is the error of a selector that Chrome rejects.
var ErrSyntax = errors.New("not a valid selector")

var selectors = cache[*Selector]{budget: 256 << 10}

// ParseSelector reads a selector list. It fails where Chrome throws a SyntaxError.
func ParseSelector(text string) (*Selector, error) {
	s := selectors.get(text, func(text string) *Selector {
		list, ok := grammar{}.list(tokenize(text))
		if !ok {
			return nil
		}
		return &Selector{list}
	})
	if s == nil {
		return nil, fmt.Errorf("%q is %w", text, ErrSyntax)
	}
	return s, nil
}

// A chain is a complex selector: compounds joined by combinators.
type chain struct {
	// first is where matching starts: the rightmost compound or, in :has, an
	// empty one for the element that has.
	first       *compound
	specificity specificity
	// pseudo is the pseudo-element that the chain selects, or nil.
	pseudo *pseudoElement
}

// A compound is a run of simple selectors that one element must match.
type compound struct {
	tests []simple
	// next must match an element that stands in the relation to this one.
	next     *compound
	relation relation
	// searches is set if matching the compound may search in its turn.
	searches bool
}

// A relation says where to look from an element for the next compound.
type relation uint8

const (
	ancestor relation = iota
	parent
	previousSibling
	earlierSibling
	// Their inverses, in the same order, are for :has.
	descendant
	child
	nextSibling
	laterSibling
)

// A specificity packs the three counts, each of which saturates, as in Chrome.
type specificity uint32

const (
	ofType  specificity = 1
	ofClass specificity = 1 << 8
	ofID    specificity = 1 << 16
)

func (s specificity) plus(o specificity) specificity {
	var sum specificity
	for mask := specificity(0xff); mask <= 0xff0000; mask <<= 8 {
		sum |= min(s&mask+o&mask, mask)
	}
	return sum
}

func highest(list []*chain) specificity {
	var most specificity
	for _, c := range list {
		most = max(most, c.specificity)
	}
	return most
}

// A simple is a simple selector. Its kind says which fields it uses.
type simple struct {
	kind      simpleKind
	namespace Namespace
	state     State
	name      string
	// argument is nil for the kinds that take none, which large sheets are full of.
	*argument
}

// An argument is what stands in a simple selector's brackets or parentheses.
type argument struct {
	value    string
	operator lex.TokenType // of an attribute; ErrorToken tests presence
	anyCase  bool          // of an attribute's value
	nested   bool          // the list is the parent rule's
	position position
	list     []*chain
}

type simpleKind uint8

const (
	isNever simpleKind = iota
	isType
	isNamespace
	isID
	isClass
	isAttribute
	isState
	isAny
	isNone
	isHaving
	isNth
	isRoot
	isScope
	isHost
	isHostContext
	isLink
	isOpen
	isLang
	isDir
	isCustomState
)

// A grammar is the context in which selectors are read.
type grammar struct {
	// parent is what & stands for. If it is nil, & is :scope.
	parent       *argument
	parentWeight specificity
	namespaces   map[string]Namespace // by prefix; "" is the default
	attributes   map[string]bool      // if not nil, gathers the bookkeeping attributes that are named
	inArgument   bool                 // of a pseudo-class, where no pseudo-element may stand
	inHas        bool
	strict       bool // :is and :where forgive nothing, as in @supports
}

// maxCompounds bounds the recursion of matching.
const maxCompounds = 4096

func (g grammar) list(tokens []token) ([]*chain, bool) {
	return parseEach(tokens, g.chain)
}

// parseEach parses every part of a comma-separated list, or fails.
func parseEach[T any](tokens []token, parse func([]token) (T, bool)) ([]T, bool) {
	parts := commaList(tokens)
	list := make([]T, len(parts))
	for i, part := range parts {
		var ok bool
		if list[i], ok = parse(part); !ok {
			return nil, false
		}
	}
	return list, true
}

func (g grammar) chain(tokens []token) (*chain, bool) {
	c := &chain{}
	var rel relation
	for range maxCompounds {
		c.first = &compound{next: c.first, relation: rel, searches: c.first != nil}
		rest, ok := g.compound(c, tokens)
		if !ok || len(rest) == 0 {
			return c, ok
		}
		rel, tokens = combinator(rest)
		if c.pseudo != nil || len(tokens) == len(rest) {
			break
		}
	}
	return nil, false
}

func combinator(tokens []token) (relation, []token) {
	tokens = trim(tokens)
	if len(tokens) > 0 && tokens[0].kind == lex.DelimToken {
		switch tokens[0].raw {
		case ">":
			return parent, trim(tokens[1:])
		case "+":
			return previousSibling, trim(tokens[1:])
		case "~":
			return earlierSibling, trim(tokens[1:])
		}
	}
	return ancestor, tokens
}

// nested reads the selector of a nested or scoped rule, which is relative to &
// unless it says where & is.
func (g grammar) nested(tokens []token) (*chain, bool) {
	rel, _ := combinator(tokens)
	anchored := contains(tokens, func(t token) bool { return t.isDelim("&") }) ||
		g.parent == nil && namesScope(tokens)
	if len(tokens) > 0 && (rel != ancestor || !anchored) {
		tokens = append([]token{{kind: lex.DelimToken, raw: "&"}, {kind: lex.WhitespaceToken}}, tokens...)
	}
	return g.chain(tokens)
}

func namesScope(tokens []token) bool {
	for i, t := range tokens {
		if i > 0 && tokens[i-1].kind == lex.ColonToken && t.word() == "scope" || namesScope(t.inner) {
			return true
		}
	}
	return false
}

// relative reads an argument of :has, and turns it round to run from left to right.
func (g grammar) relative(tokens []token) (*chain, bool) {
	leading, tokens := combinator(tokens)
	c, ok := g.chain(tokens)
	if !ok {
		return nil, false
	}
	var turned *compound
	var rel relation
	for from := c.first; from != nil; from = from.next {
		turned = &compound{tests: from.tests, next: turned, relation: rel + descendant, searches: true}
		rel = from.relation
	}
	c.first = &compound{next: turned, relation: leading + descendant}
	return c, true
}

// compound reads simple selectors into c.first and returns what follows them.
func (g grammar) compound(c *chain, tokens []token) ([]token, bool) {
	rest, ok := g.typeSelector(c, tokens)
	for ok && len(rest) > 0 {
		t := rest[0]
		switch {
		case t.kind == lex.ColonToken:
			rest, ok = g.pseudo(c, rest[1:])
			continue
		case c.pseudo != nil:
			return rest, true
		case t.kind == lex.HashToken:
			ok = startsIdentifier(t.raw[1:])
			c.add(simple{kind: isID, name: t.value()}, ofID)
		case t.isDelim(".") && len(rest) > 1 && rest[1].kind == lex.IdentToken:
			rest = rest[1:]
			c.add(simple{kind: isClass, name: rest[0].value()}, ofClass)
		case t.kind == lex.LeftBracketToken:
			var s simple
			s, ok = g.attribute(trim(t.inner))
			c.add(s, ofClass)
		case t.isDelim("&") && g.parent != nil:
			c.add(simple{kind: isAny, argument: g.parent}, g.parentWeight)
		case t.isDelim("&"):
			c.add(simple{kind: isScope}, 0)
		default:
			return rest, len(rest) < len(tokens)
		}
		rest = rest[1:]
	}
	return rest, ok && len(tokens) > 0
}

func (c *chain) add(s simple, weight specificity) {
	c.specificity = c.specificity.plus(weight)
	if c.pseudo != nil {
		c.pseudo.tests = append(c.pseudo.tests, s)
	} else {
		c.first.tests = append(c.first.tests, s)
		c.first.searches = c.first.searches || s.argument != nil && s.list != nil
	}
}

func startsIdentifier(s string) bool {
	if s[0] == '-' {
		s = s[1:]
	}
	return s != "" && !isDigit(s[0])
}

// prefix reads the namespace prefix of a name, which may be "*" or "".
func prefix(tokens []token) (name string, rest []token, found bool) {
	switch {
	case len(tokens) > 1 && tokens[0].isDelim("|"):
		return "", tokens[1:], true
	case len(tokens) > 2 && tokens[1].isDelim("|") && (tokens[0].kind == lex.IdentToken || tokens[0].isDelim("*")):
		return tokens[0].value(), tokens[2:], true
	}
	return "", tokens, false
}

func (g grammar) typeSelector(c *chain, tokens []token) ([]token, bool) {
	name, tokens, prefixed := prefix(tokens)
	namespace, declared := g.namespaces[name]
	switch {
	case prefixed && name == "":
		c.add(simple{kind: isNever}, 0)
	case declared:
		c.add(simple{kind: isNamespace, namespace: namespace}, 0)
	case prefixed && name != "*":
		return nil, false
	}
	switch {
	case len(tokens) > 0 && tokens[0].kind == lex.IdentToken:
		c.add(simple{kind: isType, name: tokens[0].word()}, ofType)
	case len(tokens) == 0 || !tokens[0].isDelim("*"):
		return tokens, !prefixed
	}
	return tokens[1:], true
}

var attributeOperators = []lex.TokenType{
	lex.IncludeMatchToken, lex.DashMatchToken, lex.PrefixMatchToken, lex.SuffixMatchToken, lex.SubstringMatchToken,
}

// caselessAttributes are those whose values HTML compares without regard to case.
const caselessAttributes = `accept accept-charset align alink axis bgcolor charset checked clear codetype
	color compact declare defer dir direction disabled enctype face frame hreflang http-equiv lang language
	link media method multiple nohref noresize noshade nowrap readonly rel rev rules scope scrolling selected
	shape target text type valign valuetype vlink`

func (g grammar) attribute(tokens []token) (simple, bool) {
	space, tokens, _ := prefix(tokens)
	if _, declared := g.namespaces[space]; !declared && space != "" && space != "*" {
		return simple{}, false
	}
	tokens = compact(tokens)
	if len(tokens) == 0 || len(tokens) == 2 || len(tokens) > 4 || tokens[0].kind != lex.IdentToken {
		return simple{}, false
	}
	s := simple{kind: isAttribute, name: tokens[0].word(), argument: &argument{}}
	if g.attributes != nil && isBookkeeping(s.name) {
		g.attributes[s.name] = true
	}
	if len(tokens) == 1 {
		return s, true
	}
	operator, value := tokens[1], tokens[2]
	s.operator, s.value = operator.kind, value.value()
	s.anyCase = len(tokens) == 4 || hasWord(caselessAttributes, s.name)
	if s.anyCase {
		s.value = lower(s.value)
	}
	return s, (operator.isDelim("=") || slices.Contains(attributeOperators, operator.kind)) &&
		(value.kind == lex.IdentToken || value.kind == lex.StringToken) &&
		(len(tokens) == 3 || tokens[3].word() == "i")
}
