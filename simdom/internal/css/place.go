package css

import (
	"math"
	"strings"
)

// Guesses for the room that earlier siblings take, in pixels.
const (
	guessedLabelWidth = 100
	guessedLineHeight = 20
)

func (l *layout) place(scheme string) {
	marginX, marginY := known(l.length(margin+left, l.spanX), 0), known(l.length(margin+top, l.spanX), 0)
	l.placeInFlow(marginX)
	offsetX, offsetY := l.length(inset+left, l.spanX), l.length(inset+top, l.spanY)
	fromRight, fromBottom := l.length(inset+right, l.spanX), l.length(inset+bottom, l.spanY)
	switch scheme {
	case "relative":
		marginX += known(offsetX, known(-fromRight, 0))
		marginY += known(offsetY, known(-fromBottom, 0))
	case "absolute", "fixed":
		offsetX = known(offsetX, l.spanX-fromRight-l.width-marginX-known(l.length(margin+right, l.spanX), 0))
		if !math.IsNaN(offsetX) {
			l.x = l.container.x + offsetX*l.scaleX
		}
		if offsetY = known(offsetY, l.spanY-fromBottom-l.height-marginY); !math.IsNaN(offsetY) {
			l.y, l.adrift = l.container.y, l.container.adrift
			marginY += offsetY
		}
	}
	l.move(marginX, marginY)
}

// placeInFlow sets the place that the box would have without margins and offsets.
func (l *layout) placeInFlow(marginX float64) {
	p := l.parent
	follows := l.element.PreviousElementSibling() != nil && l.element.LocalName() != "body"
	side := l.style.get(floating).or("none")
	inLine := strings.Contains(l.display, "inline")
	free := max(p.innerWidth-l.width-marginX, 0)
	var x, y float64
	switch {
	case isOutOfFlow(l.style) && !follows:
	case side == "right", l.style.get(direction).or("") == "rtl",
		follows && (side != "none" || l.display == "table-cell" || isFlexOrGrid(l.parentDisplay)):
		x = free
	case l.style.get(margin+left).or("") == "auto":
		x = free / 2
	case follows && inLine:
		x = min(free, guessedLabelWidth)
	}
	if inLine && l.parentDisplay != "inline" {
		x += p.indent
	}
	if follows && p.y+p.height*p.scaleY > 0 {
		y = guessedLineHeight
	}
	l.x, l.y = p.x+(p.innerX+x)*p.scaleX, p.y+(p.innerY+y)*p.scaleY
	l.adrift = p.adrift || follows
	l.indent = known(l.length(textIndent, l.innerWidth), 0)
}

// move shifts the box. One that is adrift may start a viewport further down than we think.
func (l *layout) move(dx, dy float64) {
	if l.adrift && dy < 0 {
		dy = min(dy+l.metrics.viewport.Height, 0)
	}
	l.x += dx * l.scaleX
	l.y += dy * l.scaleY
}

// transform applies the translations and scales, about the box's centre, and reports whether there is any transform.
func (l *layout) transform() bool {
	transformed := false
	for _, p := range [...]property{translate, scale, transform} {
		v := l.style.get(p)
		if v == nil || l.inline() {
			continue
		}
		transformed = true
		for _, step := range v.steps {
			if step.word == "translate" {
				l.move(step.args[0].resolve(l.metrics, l.width), step.args[1].resolve(l.metrics, l.height))
				continue
			}
			x, y := math.Abs(step.args[0].resolve(l.metrics, 1)), math.Abs(step.args[1].resolve(l.metrics, 1))
			l.move(l.width*(1-x)/2, l.height*(1-y)/2)
			l.scaleX, l.scaleY = l.scaleX*x, l.scaleY*y
		}
	}
	return transformed
}
