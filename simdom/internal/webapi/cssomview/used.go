package cssomview

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
)

// pixels writes lengths of a box, without its zoom.
func pixels(b *layout.Box, lengths ...float64) string {
	words := make([]string, len(lengths))
	for i, length := range lengths {
		words[i] = syntax.FormatNumber(length/b.Style().Zoom) + "px"
	}
	return strings.Join(words, " ")
}

var sideNames = []string{css.Top: "top", css.Right: "right", css.Bottom: "bottom", css.Left: "left"}

// UsedValues gives the values of getComputedStyle that come from the box of an element,
// or of its pseudo-element. It lays out nothing for a value that the style alone decides.
func UsedValues(n *dom.Node, pseudo css.Pseudo) css.UsedValue {
	return func(longhand string) (string, bool) {
		read := usedValue(n, pseudo, longhand)
		if read == nil {
			return "", false
		}
		b := n.Box()
		if b != nil && pseudo != "" {
			b = b.Pseudo(pseudo)
		}
		if b == nil {
			return "", false
		}
		text := read(b)
		return text, text != ""
	}
}

// usedValue returns what reads a value from a box, or nil if layout has no say in it. The text is "" if that box has none.
func usedValue(n *dom.Node, pseudo css.Pseudo, longhand string) func(*layout.Box) string {
	style := func() *css.Style {
		styles := n.Document().Style()
		if pseudo == "" {
			return styles.Style(n.Styled())
		}
		return cmp.Or(styles.PseudoStyle(n.Styled(), pseudo), new(css.Style))
	}
	group, sideName, _ := strings.Cut(longhand, "-")
	side := slices.Index(sideNames, sideName)
	switch {
	case longhand == "width" || longhand == "height":
		return func(b *layout.Box) string { return usedSize(b, longhand) }
	case group == "margin" && side >= 0 && !style().Margin[side].IsFixed():
		return func(b *layout.Box) string { return pixels(b, b.Margin()[side]) }
	case group == "padding" && side >= 0 && !style().Padding[side].IsFixed():
		return func(b *layout.Box) string { return pixels(b, b.Padding()[side]) }
	case slices.Contains(sideNames, longhand) && style().Position != css.PositionStatic:
		return func(b *layout.Box) string { return usedInset(b, slices.Index(sideNames, longhand)) }
	case longhand == "transform" && style().Transform != nil:
		return func(b *layout.Box) string { return b.Style().Transform.Resolved(b.Size().Width, b.Size().Height) }
	case longhand == "grid-template-columns" || longhand == "grid-template-rows":
		return func(b *layout.Box) string { return usedTracks(b, longhand) }
	case longhand == "transform-origin" || longhand == "perspective-origin":
		return func(b *layout.Box) string {
			return usedOrigin(b, n.Document().Style().Resolved(n.Styled(), pseudo, longhand, nil))
		}
	}
	return nil
}

func usedSize(b *layout.Box, dimension string) string {
	size := b.ContentBox().Size()
	switch {
	case b.IsInline() || b.IsShape():
		return ""
	case b.Style().BoxSizing == css.BorderBox:
		size = b.Size()
	}
	if dimension == "width" {
		return pixels(b, size.Width)
	}
	return pixels(b, size.Height)
}

func usedInset(b *layout.Box, side int) string {
	style := b.Style()
	if style.Position == css.PositionStatic || style.Inset[side].IsFixed() || style.Position == css.PositionSticky && style.Inset[side].IsAuto() {
		return ""
	}
	return pixels(b, b.Insets()[side])
}

func usedTracks(b *layout.Box, longhand string) string {
	columns, rows := b.GridTracks()
	if longhand == "grid-template-rows" {
		return pixels(b, rows...)
	}
	return pixels(b, columns...)
}

// usedOrigin turns the percentages of a computed position into pixels.
func usedOrigin(b *layout.Box, computed string) string {
	words, size := strings.Fields(computed), b.Size()
	if b.IsInline() {
		size = layout.Size{}
	}
	for i, length := range []float64{size.Width, size.Height} {
		if i >= len(words) || strings.Contains(computed, "(") {
			return ""
		}
		if digits, ok := strings.CutSuffix(words[i], "%"); ok {
			percent, _ := strconv.ParseFloat(digits, 64)
			words[i] = pixels(b, length*percent/100)
		}
	}
	return strings.Join(words, " ")
}
