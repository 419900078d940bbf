package css

import (
	"slices"

	lex "github.com/tdewolff/parse/v2/css"
)

// A declaration gives one value to a custom property, or to longhands of one tier.
type declaration struct {
	longhands propertySet
	important bool
	quirky    bool // valid only in quirks mode
	// deferred is set if value.word is text with var() in it, to be read by the
	// syntax of name once that is replaced.
	deferred bool
	name     string // as written, for a deferred or custom declaration
	value    *value
}

// declarations are those of one rule or style attribute that we keep, by tier.
type declarations [tiers][]declaration

// A statement is a declaration as it is written.
type statement struct {
	name      string // in lower case, unless custom
	value     []token
	important bool
}

// parseStatement reads "name: value !important".
func parseStatement(tokens []token) (statement, bool) {
	name, value, found := cut(tokens, lex.ColonToken)
	if name = trim(name); !found || len(name) != 1 || name[0].kind != lex.IdentToken {
		return statement{}, false
	}
	s := statement{name: propertyName(name[0].value()), value: trim(value)}
	if n := len(s.value); n > 1 && s.value[n-1].word() == "important" {
		if rest := trim(s.value[:n-1]); len(rest) > 0 && rest[len(rest)-1].isDelim("!") {
			s.value, s.important = trim(rest[:len(rest)-1]), true
		}
	}
	return s, s.wellFormed()
}

func propertyName(name string) string {
	if isCustom(name) {
		return name
	}
	return lower(name)
}

func (s statement) wellFormed() bool {
	stray := func(t token) bool {
		return t.isDelim("!") || t.kind == lex.SemicolonToken || t.kind == lex.LeftBraceToken && !isCustom(s.name)
	}
	return (len(s.value) > 0 || isCustom(s.name)) && !slices.ContainsFunc(s.value, stray) && !contains(s.value, isBroken)
}

func isBroken(t token) bool {
	switch t.kind {
	case lex.ErrorToken, lex.BadStringToken, lex.BadURLToken,
		lex.RightParenthesisToken, lex.RightBracketToken, lex.RightBraceToken:
		return true
	case lex.FunctionToken:
		args := trim(t.inner)
		return t.function() == "var" && (len(args) == 0 || args[0].kind != lex.IdentToken || !isCustom(args[0].value()))
	}
	return false
}

func isSubstitution(t token) bool {
	name := t.function()
	return name == "var" || name == "env"
}

// wideKeyword returns the value of a keyword that all properties take, or nil.
func wideKeyword(tokens []token) *value {
	if len(tokens) == 1 && hasWord("initial inherit unset revert revert-layer", tokens[0].word()) {
		return &value{word: tokens[0].word(), wide: true}
	}
	return nil
}

// read returns a value for each longhand.
func (s syntax) read(tokens []token) ([]*value, bool) {
	tokens = compact(tokens)
	if wide := wideKeyword(tokens); wide != nil {
		return slices.Repeat([]*value{wide}, len(s.longhands)), true
	}
	return s.parse(tokens)
}

// add keeps the longhands that a statement sets, if it is valid.
func (ds *declarations) add(s statement) {
	d := declaration{name: s.name, important: s.important}
	if isCustom(s.name) {
		d.deferred = contains(s.value, isSubstitution)
		if d.value = wideKeyword(s.value); d.value == nil {
			d.value = &value{word: source(s.value)}
		}
		ds[customTier] = append(ds[customTier], d)
		return
	}
	syntax, kept := syntaxes()[s.name]
	if !kept {
		return
	}
	var values []*value
	if d.deferred = contains(s.value, isSubstitution); d.deferred {
		values = slices.Repeat([]*value{{word: source(s.value)}}, len(syntax.longhands))
	} else if values, kept = syntax.read(s.value); !kept {
		return
	}
	for i, p := range syntax.longhands {
		d.quirky = d.quirky || needsQuirks(p, values[i])
	}
	for i, p := range syntax.longhands {
		list := &ds[p.tier()]
		if i == 0 || values[i] != values[i-1] || p.tier() != syntax.longhands[i-1].tier() {
			d.value = values[i]
			*list = append(*list, d)
		}
		(*list)[len(*list)-1].longhands |= 1 << p
	}
}

// statements reads a list of declarations, as in a style attribute.
func statements(tokens []token) []statement {
	var list []statement
	for len(tokens) > 0 {
		var part []token
		part, tokens, _ = cut(tokens, lex.SemicolonToken)
		if s, ok := parseStatement(part); ok {
			list = append(list, s)
		}
	}
	return list
}

func parseDeclarations(tokens []token) *declarations {
	ds := new(declarations)
	for _, s := range statements(tokens) {
		ds.add(s)
	}
	ds.sortVariables()
	return ds
}

var styleAttributes = cache[*declarations]{budget: 256 << 10}

func parseStyleAttribute(text string) *declarations {
	return styleAttributes.get(text, func(text string) *declarations { return parseDeclarations(tokenize(text)) })
}

// valid reports whether Chrome would keep the statement. Of a property that the
// cascade doesn't keep, any well-formed value passes unless it is of another browser.
func (s statement) valid() bool {
	if _, kept := syntaxes()[s.name]; !kept {
		return IsProperty(s.name) && (isCustom(s.name) || !slices.ContainsFunc(s.value, isForeign))
	}
	var ds declarations
	ds.add(s)
	return slices.ContainsFunc(ds[:], func(list []declaration) bool { return len(list) > 0 && !list[0].quirky })
}

func isForeign(t token) bool {
	for _, vendor := range []string{"-moz-", "-ms-", "-o-"} {
		if len(t.raw) > len(vendor) && t.raw[:len(vendor)] == vendor {
			return true
		}
	}
	return false
}
