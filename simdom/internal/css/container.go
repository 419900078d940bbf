package css

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// A containerQuery is an @container rule.
type containerQuery struct {
	name      string
	condition []syntax.Token
	// needs is the type of container that can answer it.
	needs ContainerType
	outer *containerQuery
}

func newContainerQuery(prelude []syntax.Token, outer *containerQuery) *containerQuery {
	q := &containerQuery{condition: prelude, outer: outer}
	if len(prelude) > 0 && prelude[0].Kind == syntax.Ident && prelude[0].Word() != "not" {
		q.name, q.condition = prelude[0].Value(), syntax.Trim(prelude[1:])
	}
	asks := func(features string) bool {
		return syntax.Contains(q.condition, func(t syntax.Token) bool { return syntax.HasWord(features, t.Word()) })
	}
	if asks("height min-height max-height block-size min-block-size max-block-size orientation aspect-ratio min-aspect-ratio max-aspect-ratio") {
		q.needs = ContainerSize
	} else if asks("width min-width max-width inline-size min-inline-size max-inline-size") {
		q.needs = ContainerInlineSize
	}
	return q
}

// inContainer evaluates the queries for an element or its pseudo-element.
func (d *Document) inContainer(q *containerQuery, e Element, pseudo Pseudo) bool {
	if pseudo == "" {
		e, _ = FlatParent(e)
	}
	if e == nil {
		return false
	}
	nearest := d.computed(e)
	for ; q != nil; q = q.outer {
		container := nearest.container(q.name, q.needs)
		if container == nil || !container.answers(q) {
			return false
		}
	}
	return true
}

// container returns c or its nearest ancestor that is a container of a name and a type, or nil.
func (c *computed) container(name string, needs ContainerType) *computed {
	isName := func(p property.Part) bool { return p.Text == name }
	for ; c != nil; c = c.parent {
		if c.typed().ContainerType >= needs && (name == "" || slices.ContainsFunc(c.named("container-name"), isName)) {
			break
		}
	}
	return c
}

func (c *computed) answers(q *containerQuery) bool {
	result, ok := evaluate(q.condition, func(t syntax.Token) truth {
		if t.Function() == "style" {
			return c.styleFeature(t.Inner)
		}
		return mediaFeature(t, medium{c.containerSize(), c.doc.Screen, c.typed().Font.Size})
	})
	return len(q.condition) == 0 || ok && result == yes
}

func (c *computed) styleFeature(tokens []syntax.Token) truth {
	c.doc.looksOutward = true // a descendant's rules now depend on values
	if name, value, ok := cutDeclaration(tokens); ok && property.IsCustom(name) {
		return truthOf(c.variable(name) == variable{syntax.Source(value), true})
	}
	if name := syntax.Source(syntax.Trim(tokens)); property.IsCustom(name) {
		return truthOf(c.variable(name).valid)
	}
	return unknown
}

// containerSize returns the size of a query container, and notes that styles depend on it.
func (c *computed) containerSize() Viewport {
	d := c.doc
	if c.element == nil {
		return d.Viewport
	}
	if d.containers == nil {
		d.containers = map[Element]Viewport{}
	}
	size, ok := d.containers[c.element]
	if !ok {
		size = d.laidOutSize(c.element)
		d.containers[c.element], d.newContainers = size, true
	}
	return size
}

// laidOutSize takes a container that has not been laid out to be as large as the viewport.
func (d *Document) laidOutSize(container Element) Viewport {
	if d.Layout != nil {
		if width, height, ok := d.Layout.ContainerSize(container); ok {
			return Viewport{Width: width, Height: height}
		}
	}
	return d.Viewport
}

// CheckContainers is called after each pass of layout. It reports whether the size of
// a query container has changed, so that styles may have, and another pass is needed.
func (d *Document) CheckContainers() bool {
	changed := false
	for e, size := range d.containers {
		if e.Tree() == nil {
			delete(d.containers, e)
		} else if now := d.laidOutSize(e); now != size {
			d.containers[e], changed = now, true
			d.mark(e, dirtySubtree)
		}
	}
	d.newContainers = false
	return changed
}

// settled answers a question with the containers at their true sizes.
func settled[T any](d *Document, answer func() T) T {
	d.refresh()
	if d.Layout != nil && len(d.containers) > 0 {
		d.Layout.Update()
		d.refresh()
	}
	result := answer()
	if d.Layout != nil && d.newContainers {
		d.Layout.Update()
		d.newContainers = false
		d.refresh()
		result = answer()
	}
	return result
}
