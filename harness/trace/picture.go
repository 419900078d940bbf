package trace

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"strings"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A Picture is a viewport: a screenshot or else a drawing, and marks on that.
type Picture struct {
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	// Caption says what kind of picture it is, and why.
	Caption string         `json:"caption"`
	PNG     []byte         `json:"-"`
	Shapes  []driver.Shape `json:"-"`
	Marks   []Mark         `json:"-"`
}

// A Mark outlines an element.
type Mark struct {
	Box   driver.Shape
	Kind  MarkKind
	Label string
}

// A MarkKind says why an element is marked.
type MarkKind int

// The kinds of mark.
const (
	MarkTarget MarkKind = iota // any target
	MarkActed                  // the step's own
	MarkCover                  // what was in the way of that
)

// SVG draws the shapes and the marks. Without shapes it is clear, to lie over the PNG.
func (p *Picture) SVG() string {
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %.0f %.0f" role="img" aria-label="%s" `+
		`font-family="Liberation Sans, Arial, sans-serif">`,
		p.Width, p.Height, escape(p.Caption))
	if p.PNG == nil {
		svg.WriteString(`<rect width="100%" height="100%" fill="white"/>`)
	}
	for _, shape := range p.Shapes {
		drawShape(&svg, shape)
	}
	for _, mark := range p.Marks {
		drawMark(&svg, mark)
	}
	return svg.String() + "</svg>"
}

func drawShape(svg *strings.Builder, s driver.Shape) {
	if s.Text == "" {
		if fill, stroke := paint(s.Background), paint(s.Border); fill != "none" || stroke != "none" {
			fmt.Fprintf(svg, `<rect %s fill="%s" stroke="%s"/>`, place(s), fill, stroke)
		}
		return
	}
	weight := ""
	if s.Bold {
		weight = ` font-weight="bold"`
	}
	// The inner svg clips the text, whose font here may be wider than the page's.
	fmt.Fprintf(svg, `<svg %s><text y="50%%" dominant-baseline="central" font-size="%.1f" fill="%s"%s xml:space="preserve">%s</text></svg>`,
		place(s), s.FontSize, paint(cmp.Or(s.Color, "black")), weight, escape(s.Text))
}

func drawMark(svg *strings.Builder, m Mark) {
	const labelHeight, letterWidth = 16, 7.3
	colour, style := "#1565c0", `fill="none" stroke-opacity=".55"`
	switch m.Kind {
	case MarkActed:
		colour, style = "#d50000", `fill="none" stroke-width="3"`
	case MarkCover:
		colour, style = "#b45309", `fill="#ffb300" fill-opacity=".2" stroke-width="3" stroke-dasharray="8 4"`
	}
	fmt.Fprintf(svg, `<rect %s stroke="%s" %s/>`, place(m.Box), colour, style)
	if m.Label == "" {
		return
	}
	tag := driver.Shape{Y: max(0, m.Box.Y-labelHeight), Width: letterWidth*float64(len([]rune(m.Label))) + 6, Height: labelHeight}
	tag.X = max(0, m.Box.X+m.Box.Width-tag.Width)
	fmt.Fprintf(svg, `<rect %s fill="%s"/><text x="%.1f" y="%.1f" font-family="monospace" font-size="12" fill="white">%s</text>`,
		place(tag), colour, tag.X+3, tag.Y+12, escape(m.Label))
}

func place(s driver.Shape) string {
	return fmt.Sprintf(`x="%.1f" y="%.1f" width="%.1f" height="%.1f"`, s.X, s.Y, s.Width, s.Height)
}

var colour = regexp.MustCompile(`^(#?\w+|(rgba?|hsla?|oklch|oklab|lab|lch|color)\([\w\s.,%/-]+\))$`)

// paint lets nothing but a colour through, as a page chose it.
func paint(text string) string {
	if text == "rgba(0, 0, 0, 0)" || !colour.MatchString(text) {
		return "none"
	}
	return text
}

// escape also replaces what XML can't hold.
func escape(text string) string {
	return html.EscapeString(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF {
			return ' '
		}
		return r
	}, text))
}
