package property

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// A Block is the declarations of a rule or a style attribute, with each property
// once. It never changes: the methods that edit return another.
type Block []Declaration

// ParseBlock reads declarations, and drops those that are invalid.
func ParseBlock(text string, quirks bool) Block {
	var b Block
	for item := range syntax.Contents(text) {
		if name, value, ok := item.Declaration(); ok {
			tokens, important := CutImportant(syntax.Tokenize(value))
			b = append(b, Declare(name, tokens, important, quirks)...)
		}
	}
	if len(b) < 2 {
		return b
	}
	// As in Chrome, the important ones come last, but for a mere pair.
	if len(b) > 2 || b[0].Name == b[1].Name {
		slices.SortStableFunc(b, func(x, y Declaration) int { return cmp.Compare(x.priority(), y.priority()) })
	}
	last := make(map[string]int, len(b))
	for i, d := range b {
		last[d.Name] = i
	}
	kept := b[:0]
	for i, d := range b {
		if last[d.Name] == i {
			kept = append(kept, d)
		}
	}
	return kept
}

func (d Declaration) priority() string {
	if d.Important {
		return " !important"
	}
	return ""
}

func (b Block) index(name string) int {
	for i := range b {
		if b[i].Name == name {
			return i
		}
	}
	return -1
}

// Get returns the text of a property of any kind, and whether it is important.
func (b Block) Get(name string) (text string, important bool) {
	name = Normal(name)
	p := Lookup(name)
	if p != nil && p.Longhands != nil {
		return b.fold(p)
	}
	if p != nil {
		name = p.Name
	}
	i := b.index(name)
	if p != nil && name != "direction" && name != "unicode-bidi" {
		i = max(i, b.index("all"))
	}
	if i < 0 {
		return "", false
	}
	return b[i].String(), b[i].Important
}

// fold writes a shorthand, if the block has all of its longhands.
func (b Block) fold(p *Property) (text string, important bool) {
	var first Declaration
	values := make([]Value, 0, 4)
	for n, longhand := range p.Longhands {
		i := b.index(longhand.Name)
		if i < 0 {
			return "", false
		}
		if n == 0 {
			first = b[i]
		}
		if b[i].Important != first.Important || b[i].Text != first.Text || b[i].Substitutes && b[i].Written != p {
			return "", false
		}
		values = append(values, b[i].Value)
	}
	if first.Substitutes {
		return first.Text, first.Important
	}
	return p.Format(values, false), first.Important
}

// With is setProperty. It reports false if the value is invalid or changes nothing.
func (b Block) With(name, value string, important, quirks bool) (Block, bool) {
	if value == "" {
		return b.Without(name)
	}
	edited, changed := slices.Clone(b), false
	for _, d := range Declare(name, syntax.Tokenize(value), important, quirks) {
		i := edited.index(d.Name)
		if i >= 0 && edited[i+1:].mayOverride(d) {
			edited, i = slices.Delete(edited, i, i+1), -1
		}
		if i < 0 {
			edited, changed = append(edited, d), true
			continue
		}
		old := edited[i]
		changed = changed || old.Important != d.Important || old.Text != d.Text || !old.Value.Equal(d.Value)
		edited[i] = d
	}
	return edited, changed
}

// mayOverride reports whether b sets the same thing as d under another name.
func (b Block) mayOverride(d Declaration) bool {
	return d.Property != nil && slices.ContainsFunc(b, func(later Declaration) bool {
		p, q := d.Property, later.Property
		if q == nil || q.Name == "all" {
			return q != nil
		}
		return p.Physical(false) == q.Physical(false) || p.Physical(true) == q.Physical(true)
	})
}

// Without is removeProperty. It reports whether anything was removed.
func (b Block) Without(name string) (Block, bool) {
	name = Normal(name)
	p := Lookup(name)
	edited := slices.DeleteFunc(slices.Clone(b), func(d Declaration) bool {
		if p == nil || d.Property == nil {
			return d.Name == name
		}
		return d.Property == p || name == "all" || slices.Contains(p.Longhands, d.Property)
	})
	return edited, len(edited) < len(b)
}

// shorthandsOf lists the shorthands of each longhand, the largest first.
var shorthandsOf = sync.OnceValue(func() map[*Property][]*Property {
	bySize := slices.Clone(All())
	slices.SortStableFunc(bySize, func(a, b *Property) int { return len(b.Longhands) - len(a.Longhands) })
	shorthands := map[*Property][]*Property{}
	for _, p := range bySize {
		if Lookup(p.Name) != p {
			continue
		}
		for _, longhand := range p.Longhands {
			shorthands[longhand] = append(shorthands[longhand], p)
		}
	}
	return shorthands
})

// String is the block's cssText, with shorthands wherever they can stand.
func (b Block) String() string {
	var texts []string
	var written [Limit]bool
	for _, d := range b {
		if d.Property != nil && written[d.Property.ID] {
			continue
		}
		name, text := d.Name, ""
		for _, p := range shorthandsOf()[d.Property] {
			if slices.ContainsFunc(p.Longhands, func(l *Property) bool { return written[l.ID] }) {
				continue
			}
			text, _ = b.fold(p)
			if text != "" {
				name = p.Name
				for _, longhand := range p.Longhands {
					written[longhand.ID] = true
				}
				break
			}
		}
		if d.Property == nil {
			name = syntax.Escape(name)
		}
		if text == "" {
			text = d.String()
		}
		texts = append(texts, name+": "+text+d.priority()+";")
	}
	return strings.Join(texts, " ")
}
