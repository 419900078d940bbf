package selector

import (
	"errors"
	"fmt"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// ErrSyntax is the error of a selector that Chrome rejects.
var ErrSyntax = errors.New("not a valid selector")

var parsed = syntax.Cache[List]{Budget: 256 << 10}

// Parse reads a selector list. It fails where Chrome throws a SyntaxError.
func Parse(text string) (List, error) {
	list := parsed.Get(text, func(text string) List {
		list, _ := grammar{}.list(syntax.Tokenize(text))
		return list
	})
	if list == nil {
		return nil, fmt.Errorf("%q is %w", text, ErrSyntax)
	}
	return list, nil
}

// Supported reports whether the selector() of @supports holds.
func Supported(tokens []syntax.Token) bool {
	_, ok := grammar{strict: true}.complex(syntax.Trim(tokens))
	return ok
}

// A Context is the place of a rule in its style sheet.
type Context struct {
	// Parent has the selectors of the style rule around this one, if there is one.
	Parent List
	// Scoped is set within @scope.
	Scoped bool
	// Namespaces are by prefix, and "" is the default.
	Namespaces map[string]Namespace
}

// Parse reads the selectors of a rule. It returns nil if they are invalid.
func (c Context) Parse(tokens []syntax.Token) List {
	g := grammar{namespaces: c.Namespaces}
	parse := g.complex
	if c.Parent != nil {
		g.parent, g.parentWeight = &argument{list: c.Parent, nested: true}, c.Parent.highestSpecificity()
	}
	if c.Parent != nil || c.Scoped {
		parse = g.nested
	}
	list, _ := syntax.ParseEach(wholeSelectors(tokens), parse)
	return list
}

// wholeSelectors drops the last selector of a list that [syntax.MaxTokens] has cut short.
func wholeSelectors(tokens []syntax.Token) []syntax.Token {
	last := len(tokens) - 1
	if last < 0 || tokens[last].Kind != syntax.Broken || tokens[last].Raw != "" {
		return tokens
	}
	for i, t := range slices.Backward(tokens) {
		if t.Kind == syntax.Comma {
			return tokens[:i]
		}
	}
	return tokens
}

// A grammar is the context in which selectors are read.
type grammar struct {
	// parent is what & stands for. If it is nil, & is :scope.
	parent       *argument
	parentWeight Specificity
	namespaces   map[string]Namespace
	inArgument   bool // of a pseudo-class, where no pseudo-element may stand
	inHas        bool
	strict       bool // :is and :where forgive nothing, as in @supports
}

// maxCompounds bounds the recursion of matching.
const maxCompounds = 4096

func (g grammar) list(tokens []syntax.Token) (List, bool) {
	return syntax.ParseEach(tokens, g.complex)
}

func (g grammar) complex(tokens []syntax.Token) (*Complex, bool) {
	c := &Complex{}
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

func combinator(tokens []syntax.Token) (relation, []syntax.Token) {
	tokens = syntax.Trim(tokens)
	if len(tokens) > 0 && tokens[0].Kind == syntax.Delim {
		switch tokens[0].Raw {
		case ">":
			return parent, syntax.Trim(tokens[1:])
		case "+":
			return previousSibling, syntax.Trim(tokens[1:])
		case "~":
			return earlierSibling, syntax.Trim(tokens[1:])
		}
	}
	return ancestor, tokens
}

// nested reads the selector of a nested or scoped rule.
func (g grammar) nested(tokens []syntax.Token) (*Complex, bool) {
	return g.complex(anchor(tokens, g.parent == nil))
}

// anchor puts & in front of a nested or scoped selector, unless it says where & is.
func anchor(tokens []syntax.Token, scoped bool) []syntax.Token {
	rel, _ := combinator(tokens)
	anchored := syntax.Contains(tokens, func(t syntax.Token) bool { return t.IsDelim("&") }) ||
		scoped && namesScope(tokens)
	if len(tokens) == 0 || rel == ancestor && anchored {
		return tokens
	}
	return append([]syntax.Token{{Kind: syntax.Delim, Raw: "&"}, {Kind: syntax.Space}}, tokens...)
}

func namesScope(tokens []syntax.Token) bool {
	for i, t := range tokens {
		if i > 0 && tokens[i-1].Kind == syntax.Colon && t.Word() == "scope" || namesScope(t.Inner) {
			return true
		}
	}
	return false
}

// relative reads an argument of :has, and turns it round to run from left to right.
func (g grammar) relative(tokens []syntax.Token) (*Complex, bool) {
	leading, tokens := combinator(tokens)
	c, ok := g.complex(tokens)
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
func (g grammar) compound(c *Complex, tokens []syntax.Token) ([]syntax.Token, bool) {
	rest, ok := g.typeSelector(c, tokens)
	for ok && len(rest) > 0 {
		t := rest[0]
		switch {
		case t.Kind == syntax.Colon:
			rest, ok = g.pseudo(c, rest[1:])
			continue
		case c.pseudo != nil:
			return rest, true
		case t.Kind == syntax.Hash:
			ok = startsIdentifier(t.Raw[1:])
			c.add(simple{kind: isID, name: t.Value()}, ofID)
		case t.IsDelim(".") && len(rest) > 1 && rest[1].Kind == syntax.Ident:
			rest = rest[1:]
			c.add(simple{kind: isClass, name: rest[0].Value()}, ofClass)
		case t.Kind == syntax.Brackets:
			var s simple
			s, ok = g.attribute(syntax.Trim(t.Inner))
			c.add(s, ofClass)
		case t.IsDelim("&") && g.parent != nil:
			c.add(simple{kind: isAny, argument: g.parent}, g.parentWeight)
		case t.IsDelim("&"):
			c.add(simple{kind: isScope}, 0)
		default:
			return rest, len(rest) < len(tokens)
		}
		rest = rest[1:]
	}
	return rest, ok && len(tokens) > 0
}

func (c *Complex) add(s simple, weight Specificity) {
	c.Specificity = c.Specificity.plus(weight)
	if c.pseudo != nil {
		c.pseudo.tests = append(c.pseudo.tests, s)
		return
	}
	c.first.tests = append(c.first.tests, s)
	c.first.searches = c.first.searches || s.argument != nil && s.list != nil
}

func startsIdentifier(s string) bool {
	if s[0] == '-' {
		s = s[1:]
	}
	return s != "" && !syntax.IsDigit(s[0])
}

// prefix reads the namespace prefix of a name, which may be "*" or "".
func prefix(tokens []syntax.Token) (name string, rest []syntax.Token, found bool) {
	switch {
	case len(tokens) > 1 && tokens[0].IsDelim("|"):
		return "", tokens[1:], true
	case len(tokens) > 2 && tokens[1].IsDelim("|") && (tokens[0].Kind == syntax.Ident || tokens[0].IsDelim("*")):
		return tokens[0].Value(), tokens[2:], true
	}
	return "", tokens, false
}

func (g grammar) typeSelector(c *Complex, tokens []syntax.Token) ([]syntax.Token, bool) {
	name, tokens, prefixed := prefix(tokens)
	namespace, declared := g.namespaces[name]
	switch {
	case prefixed && name == "":
		c.add(simple{kind: isNamespace, namespace: OtherNamespace}, 0)
	case declared:
		c.add(simple{kind: isNamespace, namespace: namespace}, 0)
	case prefixed && name != "*":
		return nil, false
	}
	switch {
	case len(tokens) > 0 && tokens[0].Kind == syntax.Ident:
		s := simple{kind: isType, name: tokens[0].Word()}
		if written := tokens[0].Value(); written != s.name {
			s.argument = &argument{value: written}
		}
		c.add(s, ofType)
	case len(tokens) == 0 || !tokens[0].IsDelim("*"):
		return tokens, !prefixed
	}
	return tokens[1:], true
}

// caselessAttributes are those whose values HTML compares without regard to case.
const caselessAttributes = `accept accept-charset align alink axis bgcolor charset checked clear codetype
	color compact declare defer dir direction disabled enctype face frame hreflang http-equiv lang language
	link media method multiple nohref noresize noshade nowrap readonly rel rev rules scope scrolling selected
	shape target text type valign valuetype vlink`

func (g grammar) attribute(tokens []syntax.Token) (simple, bool) {
	space, tokens, _ := prefix(tokens)
	if _, declared := g.namespaces[space]; !declared && space != "" && space != "*" {
		return simple{}, false
	}
	tokens = syntax.Compact(tokens)
	if len(tokens) == 0 || len(tokens) == 2 || len(tokens) > 4 || tokens[0].Kind != syntax.Ident {
		return simple{}, false
	}
	s := simple{kind: isAttribute, name: tokens[0].Word(), argument: &argument{anyPrefix: space != ""}}
	if len(tokens) == 1 {
		return s, true
	}
	operator, value := tokens[1], tokens[2]
	if !syntax.HasWord("= ~= |= ^= $= *=", operator.Raw) {
		return s, false
	}
	s.operator, s.value = operator.Raw[0], value.Value()
	s.anyCase = len(tokens) == 4 || syntax.HasWord(caselessAttributes, s.name)
	if s.anyCase {
		s.value = syntax.Lower(s.value)
	}
	return s, (value.Kind == syntax.Ident || value.Kind == syntax.String) && (len(tokens) == 3 || tokens[3].Word() == "i")
}
