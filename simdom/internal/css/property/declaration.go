package property

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// A Declaration gives a value to one longhand, to a custom property or to all.
type Declaration struct {
	Name string
	// Property is nil for a custom property.
	Property *Property
	// Value is nil if Text is set in its place.
	Value Value
	// Text is the value as it was written, for a custom property or one with var() in it.
	Text string
	// Substitutes is set if Text has var(), env() or attr() in it.
	Substitutes bool
	// Written is the property, maybe a shorthand, whose value Text is.
	Written   *Property
	Important bool
}

// String is the text of the value.
func (d Declaration) String() string {
	switch {
	case d.Value != nil:
		return d.Value.String()
	case d.Written != d.Property:
		return ""
	}
	return d.Text
}

// IsSubstitution reports whether a token is a function that the cascade replaces.
func IsSubstitution(t syntax.Token) bool {
	name := t.Function()
	return name == "var" || name == "env" || name == "attr"
}

// CutImportant takes "!important" off the end of a value.
func CutImportant(tokens []syntax.Token) (value []syntax.Token, important bool) {
	tokens = syntax.Trim(tokens)
	if n := len(tokens); n > 1 && tokens[n-1].Word() == "important" {
		rest := syntax.Trim(tokens[:n-1])
		if len(rest) > 0 && rest[len(rest)-1].IsDelim("!") {
			return syntax.Trim(rest[:len(rest)-1]), true
		}
	}
	return tokens, false
}

func isMalformed(t syntax.Token) bool {
	if t.Function() != "var" {
		return t.IsMalformed()
	}
	args := syntax.Compact(t.Inner)
	return len(args) == 0 || !IsCustom(args[0].Value()) || len(args) > 1 && args[1].Kind != syntax.Comma
}

// Declare returns the declarations that "name: value" stands for, or nil if it is invalid.
func Declare(name string, value []syntax.Token, important, quirks bool) []Declaration {
	name, value = Normal(name), syntax.Trim(value)
	custom := IsCustom(name)
	isStray := func(t syntax.Token) bool {
		return t.IsDelim("!") || t.Kind == syntax.Semicolon || t.Kind == syntax.Braces && !custom
	}
	p := Lookup(name)
	if p == nil && !custom || slices.ContainsFunc(value, isStray) || syntax.Contains(value, isMalformed) {
		return nil
	}
	d := Declaration{Name: name, Written: p, Important: important, Substitutes: syntax.Contains(value, IsSubstitution)}
	if custom && len(value) == 1 && isWide(value[0].Word()) {
		d.Value = Word(value[0].Word())
	} else if custom || d.Substitutes {
		d.Text = syntax.Source(value)
	}
	if custom {
		return []Declaration{d}
	}
	list := make([]Declaration, max(len(p.Longhands), 1))
	values := make([]Value, len(list))
	if !d.Substitutes {
		values = p.read(syntax.Compact(value), quirks)
	}
	if values == nil {
		return nil
	}
	for i := range list {
		d.Property, d.Value = p, values[i]
		if p.Longhands != nil {
			d.Property = p.Longhands[i]
		}
		d.Name = d.Property.Name
		list[i] = d
	}
	if name == "border" && !d.Substitutes { // Chrome sets the widths first, then the styles and the colours
		rank := func(d Declaration) int { return slices.IndexFunc([]string{"width", "style", "color", ""}, d.isBorder) }
		slices.SortStableFunc(list, func(a, b Declaration) int { return rank(a) - rank(b) })
	}
	return list
}

func (d Declaration) isBorder(aspect string) bool {
	return aspect == "" || strings.HasSuffix(d.Name, aspect) && !strings.HasPrefix(d.Name, "border-image")
}

func (p *Property) read(tokens []syntax.Token, quirks bool) []Value {
	values, ok := p.expand(tokens)
	if !ok && quirks {
		values, ok = p.expand(p.mendQuirks(tokens))
	}
	if !ok {
		return nil
	}
	return values
}

const (
	// quirkyLengths take numbers for pixels in quirks mode, as do the longhands that start with one of them.
	quirkyLengths = `background-position border-spacing border-width border-top-width border-right-width border-bottom-width
		border-left-width bottom clip font-size height left letter-spacing margin max-height max-width min-height min-width
		padding right text-indent top vertical-align width word-spacing`
	// quirkyColors take hexadecimal digits without a number sign.
	quirkyColors = `color background-color border-color border-top-color border-right-color border-bottom-color border-left-color`
)

func (p *Property) mendQuirks(tokens []syntax.Token) []syntax.Token {
	group, _, _ := strings.Cut(p.Name, "-")
	mended := slices.Clone(tokens)
	for i, t := range mended {
		switch {
		case syntax.HasWord(quirkyColors, p.Name) && t.Kind != syntax.Hash && !t.IsBlock():
			mended[i] = syntax.Token{Kind: syntax.Hash, Raw: "#" + t.Raw}
		case !syntax.HasWord(quirkyLengths, p.Name) && group != "margin" && group != "padding":
		case t.Kind == syntax.Number:
			mended[i] = syntax.Token{Kind: syntax.Dimension, Raw: t.Raw + "px"}
		case t.Function() == "rect":
			mended[i].Inner = p.mendQuirks(t.Inner)
		}
	}
	return mended
}

var substituted = syntax.Cache[[]Value]{Budget: 512 << 10}

// Substituted returns the value of a longhand once its Text has become text, or nil if that is invalid.
func (d *Declaration) Substituted(text string) Value {
	values := substituted.Get(d.Written.Name+":"+text, func(string) []Value {
		return d.Written.read(syntax.Compact(syntax.Tokenize(strings.Clone(text))), false)
	})
	if values == nil {
		return nil
	}
	return values[max(slices.Index(d.Written.Longhands, d.Property), 0)]
}

// Supports reports whether Chrome takes a value for a property.
func Supports(name string, value []syntax.Token) bool {
	return Declare(name, value, false, false) != nil
}
