package browser

import (
	"cmp"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
)

// Sketch describes the tab's viewport from its boxes.
func (t *Tab) Sketch() driver.Sketch {
	d := t.top.window.doc
	view := d.Layout().Viewport().ClientRect()
	s := sketcher{doc: d, clip: view}
	return driver.Sketch{Width: view.Width, Height: view.Height, Shapes: s.appendShapes(nil)}
}

// A sketcher draws one document, whose viewport starts at origin and shows within clip.
type sketcher struct {
	doc    *dom.Document
	origin layout.Point
	clip   layout.Rect
}

func (s sketcher) appendShapes(shapes []driver.Shape) []driver.Shape {
	for patch := range s.doc.Layout().Patches() {
		n := dom.NodeOfBox(patch.Box)
		area, _ := patch.Rect.Moved(s.origin).Intersect(s.clip)
		if n == nil || area.IsEmpty() {
			continue
		}
		if !n.IsElement() {
			n = n.FlatParent()
		}
		shape := driver.Shape{Node: n.ID(), X: area.X, Y: area.Y, Width: area.Width, Height: area.Height}
		pseudo, style := patch.Box.PseudoName(), patch.Box.Style()
		if patch.Backdrop {
			pseudo = css.Backdrop
		}
		colour := func(property string) string { return s.doc.Style().Resolved(n.Styled(), pseudo, property, nil) }
		write := func(shape driver.Shape, text string) {
			const bold = 600
			shape.Text, shape.Color = text, colour("color")
			shape.FontSize, shape.Bold = style.Font.Size, style.Font.Weight >= bold
			shapes = append(shapes, shape)
		}
		if patch.Text != "" {
			write(shape, shownText(patch.Text, style))
			continue
		}
		box := shape
		box.Background = colour("background-color")
		if style.Border[css.Top] > 0 && style.Border[css.Bottom] > 0 && !patch.Backdrop {
			box.Border = colour("border-bottom-color")
		}
		if n.Type().IsCheckable() {
			box.Border = cmp.Or(box.Border, "gray")
		}
		shapes = append(shapes, box)
		if pseudo != "" {
			continue
		}
		content := patch.Box.ContentBox()
		if value := shownValue(n); value != "" && content.X < shape.Width {
			shape.X, shape.Width = shape.X+content.X, shape.Width-content.X
			write(shape, value)
		}
		if inner := n.ContentDocument(); inner != nil {
			shapes = sketcher{inner, s.origin.Plus(patch.Box.PointInViewport(content.Origin())), area}.appendShapes(shapes)
		}
	}
	return shapes
}

// shownText collapses the white space of a line's text. It keeps the case, so that a secret is still found in it.
func shownText(text string, style *css.Style) string {
	if style.WhiteSpace != css.SpaceCollapse {
		return text
	}
	collapsed := strings.Join(dom.Tokens("."+text+"."), " ")
	return collapsed[1 : len(collapsed)-1]
}

// shownValue returns the text in a control.
func shownValue(n *dom.Node) string {
	switch kind := n.Type(); {
	case n.Is("select") && n.IsDropdown() && n.SelectedIndex() >= 0:
		return n.Options()[n.SelectedIndex()].OptionText()
	case kind.IsCheckable() && n.Checked():
		return "✓"
	case kind.IsCheckable(), !n.Is("input") && !n.Is("textarea"):
		return ""
	case kind == field.Password && n.Value() != "":
		return "••••••••"
	}
	return n.Value()
}
