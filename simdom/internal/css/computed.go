package css

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
)

// commonProperties are those that every style asks for.
type commonProperties struct {
	direction, color, fontFamily, fontSize, fontWeight, lineHeight *property.Property
	resetByAll                                                     []*property.Property
}

var common = sync.OnceValue(func() *commonProperties {
	named := property.Lookup
	isKept := func(p *property.Property) bool {
		return p.Longhands != nil || p.IsLogical() || p.Name == "all" || p.Name == "direction" || p.Name == "unicode-bidi"
	}
	return &commonProperties{
		named("direction"), named("color"), named("font-family"), named("font-size"), named("font-weight"), named("line-height"),
		slices.DeleteFunc(slices.Clone(property.All()), isKept),
	}
})

func (c *computed) named(name string) property.Value { return c.value(property.Lookup(name)) }

// value returns the computed value of a physical longhand.
func (c *computed) value(p *property.Property) property.Value {
	switch known := common(); p {
	case known.fontSize:
		return property.Amount(c.typed().Font.Size, "px")
	case known.fontWeight:
		return property.Amount(c.typed().Font.Weight, "")
	}
	owner, v := c, c.specified(p)
	for v == nil {
		owner = owner.parent
		v = owner.specified(p)
	}
	in := valueContext{owner, c}
	if p == common().color {
		in.colors = owner.parent
	}
	return v.Compute(in)
}

// A valueContext computes a value. The lengths of one that is inherited are those
// of the style that declared it, but currentcolor is that of the heir.
type valueContext struct{ lengths, colors *computed }

func (in valueContext) Unit(name string) float64 { return in.lengths.unit(name, in.lengths.typed()) }

func (in valueContext) CurrentColor() property.Part {
	if in.colors == nil {
		return common().color.Initial()[0]
	}
	return in.colors.value(common().color)[0]
}

func (in valueContext) IsDark() bool {
	schemes := in.lengths.named("color-scheme")
	return schemes.Has("dark") && !schemes.Has("light")
}

// A UsedValue gives the text of a longhand whose resolved value comes from layout, or false.
type UsedValue func(longhand string) (string, bool)

// Computed returns a property's computed value, as text.
func (d *Document) Computed(e Element, name string) string { return d.Resolved(e, "", name, nil) }

// HasStyle reports whether getComputedStyle gives values for e.
func (d *Document) HasStyle(e Element) bool {
	for e != nil {
		var placed bool
		e, placed = FlatParent(e)
		if !placed {
			return false
		}
	}
	return true
}

// Resolved returns a property of e, or of its pseudo-element, as getComputedStyle gives it. used may be nil.
func (d *Document) Resolved(e Element, pseudo Pseudo, name string, used UsedValue) string {
	name = property.Normal(name)
	p := property.Lookup(name)
	if !d.HasStyle(e) || p == nil && !property.IsCustom(name) {
		return ""
	}
	c := settled(d, func() *computed {
		d.seeChanges()
		c := d.computed(e)
		if pseudo == "" {
			return c
		}
		if generated := d.pseudoElement(e, pseudo); generated != nil {
			return generated
		}
		return d.cascade(e, pseudo, c)
	})
	switch {
	case p == nil:
		return c.variable(name).text
	case name == "all":
		return ""
	case name == "content" && (pseudo == Before || pseudo == After) && c.typed().Content == nil:
		return "none"
	case p.Longhands == nil:
		return c.resolved(p, used).String()
	}
	values := make([]property.Value, len(p.Longhands))
	for i, longhand := range p.Longhands {
		values[i] = c.resolved(longhand, used)
	}
	if last := len(values) - 1; name == "text-decoration" && c.hasInitial(p.Longhands[last]) {
		values[last] = p.Longhands[last].Initial() // currentcolor is left out
	}
	return p.Format(values, true)
}

// ListedProperties are the names that a computed style enumerates.
var ListedProperties = sync.OnceValue(func() []string {
	// These shorthands were once longhands.
	standard := []string{"background-position", "contain-intrinsic-size", "font-variant", "mask-position", "text-decoration"}
	prefixed := []string{"-webkit-mask-box-image"}
	for _, p := range property.All() {
		if p.Listed && p.Name[0] == '-' {
			prefixed = append(prefixed, p.Name)
		} else if p.Listed {
			standard = append(standard, p.Name)
		}
	}
	slices.Sort(standard)
	slices.Sort(prefixed)
	return append(standard, prefixed...)
})

// CustomProperties returns the names of those that are declared at or above e or have an initial value, in order.
func (d *Document) CustomProperties(e Element) []string {
	d.refresh()
	own := d.computed(e)
	if own.customNames != nil {
		return own.customNames
	}
	d.registration("") // which collects them all
	names := slices.AppendSeq([]string{}, maps.Keys(d.registered))
	names = slices.DeleteFunc(names, func(name string) bool { return !d.registered[name].initial.valid })
	for c := own; c != nil; c = c.parent {
		for _, b := range c.blocks {
			names = slices.AppendSeq(names, maps.Keys(b.custom))
		}
	}
	slices.Sort(names)
	own.customNames = slices.Compact(names)
	return own.customNames
}

// hasInitial reports whether a longhand is specified, or inherited, as its initial value.
func (c *computed) hasInitial(p *property.Property) bool {
	return c.declarer(p).specified(p).Equal(p.Initial())
}

// declarer returns c, or the ancestor from which it inherits a longhand.
func (c *computed) declarer(p *property.Property) *computed {
	for c.specified(p) == nil {
		c = c.parent
	}
	return c
}

func (c *computed) resolved(p *property.Property, used UsedValue) property.Value {
	c.decide()
	p = p.Physical(c.rtl)
	if used != nil {
		if text, ok := used(p.Name); ok {
			return property.Read(text)
		}
	}
	if v := c.adjustedValue(p.Name); v != nil {
		return v
	}
	v := c.value(p)
	hasAutoMinimum := !c.undisplayed && (c.isItem && !c.style.Position.IsOutOfFlow() || !c.style.AspectRatio.Auto)
	if strings.HasPrefix(p.Name, "min-") && v.Keyword() == "auto" && !hasAutoMinimum {
		return pixelValue(0)
	}
	return p.Finish(v, valueContext{c, c}).WithURLs(func(ref string) string { return c.resolveURL(p, ref) })
}

// resolveURL makes a reference in a property absolute, by the sheet that declares it.
func (c *computed) resolveURL(p *property.Property, ref string) string {
	base := ""
	if w := c.declarer(p).winner(p); w != nil && w.from.sheet != nil {
		base = w.from.sheet.url
	}
	if c.doc.ResolveURL == nil || ref == "" || ref[0] == '#' {
		return ref
	}
	return c.doc.ResolveURL(base, ref)
}

func pixelValue(n float64) property.Value { return property.Amount(n, "px") }

// adjustedValue returns the value of a property that others, or the element, have a say in. It is nil for the rest.
func (c *computed) adjustedValue(name string) property.Value {
	s := c.typed()
	switch name {
	case "display":
		return property.Word(c.display)
	case "position":
		return property.Word(positions[s.Position])
	case "float":
		if s.Position.IsOutOfFlow() {
			return property.Word("none")
		}
	case "overflow-x":
		return property.Word(overflows[s.OverflowX])
	case "overflow-y":
		return property.Word(overflows[s.OverflowY])
	case "text-align":
		return property.Word(textAligns[s.TextAlign])
	case "line-height":
		if !s.LineHeight.Normal {
			return pixelValue(s.LineHeight.Pixels)
		}
		return property.Word("normal")
	case "transform":
		if c.undisplayed {
			return property.Word("none")
		}
		return property.Word(s.Transform.Resolved(0, 0))
	case "border-top-width", "border-right-width", "border-bottom-width", "border-left-width":
		return pixelValue(s.Border[slices.Index(sideNames[:], strings.Split(name, "-")[1])])
	case "border-top-style", "border-right-style", "border-bottom-style", "border-left-style":
		if c.isNativeToggle() {
			return property.Word("none")
		}
	case "padding-top", "padding-right", "padding-bottom", "padding-left":
		if c.isNativeToggle() {
			return pixelValue(0)
		}
	}
	return nil
}
