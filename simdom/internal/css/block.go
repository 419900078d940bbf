package css

import (
	"slices"
	"strings"

	lex "github.com/tdewolff/parse/v2/css"
)

// A Declaration is one property of a [Block].
type Declaration struct {
	Property, Value string
	Important       bool
}

// A Block is the content of a style attribute, as element.style shows it.
// Shorthands stay as they were written. Only the values of properties that the
// cascade keeps are checked and normalised.
type Block []Declaration

// ParseBlock reads a style attribute.
func ParseBlock(text string) Block {
	list := slices.DeleteFunc(statements(tokenize(text)), func(s statement) bool { return !s.valid() })
	winners := make(map[string]int, len(list))
	for i, s := range list {
		if earlier, ok := winners[s.name]; !ok || s.important || !list[earlier].important {
			winners[s.name] = i
		}
	}
	var b Block
	for i, s := range list {
		if winners[s.name] == i {
			b = append(b, s.serialize())
		}
	}
	return b
}

func (s statement) serialize() Declaration {
	d := Declaration{s.name, source(s.value), s.important}
	syntax, kept := syntaxes()[s.name]
	if !kept || contains(s.value, isSubstitution) {
		return d
	}
	first := syntax.longhands[0]
	if !isLength(first) && first > overflowY && wideKeyword(s.value) == nil || s.name == "font" {
		return d
	}
	var words []string
	for _, t := range compact(s.value) {
		word := t.raw
		if n, unit, ok := t.number(); ok && unit == "" && isLength(first) {
			word = formatNumber(n) + "px"
		} else if ok {
			word = formatNumber(n) + unit
		} else if t.kind == lex.IdentToken {
			word = lower(word)
		}
		words = append(words, word)
	}
	d.Value = strings.Join(words, " ")
	return d
}

func (b Block) index(property string) int {
	return slices.IndexFunc(b, func(d Declaration) bool { return d.Property == property })
}

// Get returns a property's declaration, or the zero Declaration.
func (b Block) Get(property string) Declaration {
	property = propertyName(property)
	for _, d := range slices.Backward(b) {
		if d.Property == property {
			return d
		}
		if covers(d.Property, property) {
			if part, ok := d.side(property); ok {
				return part
			}
		}
	}
	return Declaration{}
}

// covers reports whether a shorthand sets all that another property sets.
func covers(shorthand, other string) bool {
	whole, part := syntaxes()[shorthand].longhands, syntaxes()[other].longhands
	return len(part) > 0 && len(whole) > len(part) &&
		!slices.ContainsFunc(part, func(p property) bool { return !slices.Contains(whole, p) })
}

// side picks one side or axis out of a shorthand such as margin or overflow.
func (d Declaration) side(property string) (Declaration, bool) {
	whole, part := syntaxes()[d.Property].longhands, syntaxes()[property].longhands
	tokens := compact(tokenize(d.Value))
	perSide := whole[0] == overflowX || whole[0] >= inset && whole[0] < borderWidth
	if !perSide || len(part) != 1 || contains(tokens, isSubstitution) {
		return Declaration{}, false
	}
	i := slices.Index(whole, part[0])
	for i >= len(tokens) {
		i = max(i-2, 0)
	}
	return Declaration{property, tokens[i].raw, d.Important}, true
}

// Set is setProperty: an empty value removes the property, and an invalid one
// is ignored. It reports whether the block changed.
func (b *Block) Set(property, value string, important bool) bool {
	s := statement{propertyName(property), trim(tokenize(value)), important}
	if value != "" && (!s.wellFormed() || !s.valid()) {
		return false
	}
	before := slices.Clone(*b)
	*b = slices.DeleteFunc(*b, func(d Declaration) bool { return covers(s.name, d.Property) })
	i := b.index(s.name)
	overridden := i >= 0 && slices.ContainsFunc((*b)[i:], func(d Declaration) bool { return covers(d.Property, s.name) })
	if i >= 0 && (value == "" || overridden) {
		*b, i = slices.Delete(*b, i, i+1), -1
	}
	if i >= 0 {
		(*b)[i] = s.serialize()
	} else if value != "" {
		*b = append(*b, s.serialize())
	}
	return !slices.Equal(before, *b)
}

// String is the block's cssText.
func (b Block) String() string {
	parts := make([]string, len(b))
	for i, d := range b {
		if d.Important {
			d.Value += " !important"
		}
		parts[i] = d.Property + ": " + d.Value + ";"
	}
	return strings.Join(parts, " ")
}
