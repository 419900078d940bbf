package layout

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
)

// CaretIn returns the byte offset in the text of an input or a textarea that is nearest to a point of the viewport.
// If atEnd is set, an input is scrolled to the end of a text that does not fit.
func (b *Box) CaretIn(p Point, atEnd bool) int {
	text, content := b.node.Text(), b.ContentBox()
	p = b.PointInBox(p).Minus(content.Origin()).Plus(b.Scroll())
	if b.tag == "textarea" {
		return b.caretInLines(p)
	}
	shown := func(text string) string { return text }
	if strings.EqualFold(attr(b.node, "type"), "password") {
		shown = func(text string) string { return strings.Repeat("•", utf8.RuneCountInString(text)) }
	}
	free := content.Width - b.textWidth(shown(text))
	switch align := b.style.TextAlign; {
	case free < 0 && atEnd:
		p.X -= free + b.Scroll().X
	case free < 0:
	case align == css.TextCenter:
		p.X -= free / 2
	case align == css.TextRight, align == css.TextEnd && !b.style.RTL, align == css.TextStart && b.style.RTL:
		p.X -= free
	}
	p.X -= resolve(b.style.TextIndent, content.Width)
	return nearestOffset(text, p.X, func(end int) float64 { return b.textWidth(shown(text[:end])) })
}

// nearestOffset finds the start of a character, or the end of the text, by how far along the line each is.
func nearestOffset(text string, x float64, along func(offset int) float64) int {
	best, least := 0, math.Inf(1)
	for offset := range text + " " {
		at := along(offset)
		if math.Abs(at-x) < least {
			best, least = offset, math.Abs(at-x)
		}
		if at > x {
			break
		}
	}
	return best
}

func (b *Box) caretInLines(p Point) int {
	text := b.node.Text()
	editor := b.layoutEditor()
	lines, height := editor.children[0], b.lineSpan().height()
	if p.Y >= editor.rect.Height || height <= 0 {
		return len(text)
	}
	offset := 0
	for _, part := range lines.fragments {
		if math.Floor((part.Y+part.Height/2)/height) > math.Floor(p.Y/height) {
			break
		}
		start := min(int(part.start), len(text))
		line := strings.TrimSuffix(text[start:min(int(part.end), len(text))], "\n")
		offset = start + nearestOffset(line, p.X-part.X, func(end int) float64 { return lines.textWidth(line[:end]) })
	}
	return offset
}
