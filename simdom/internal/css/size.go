package css

import (
	"math"
	"strings"
)

// Guesses for what content decides, in pixels.
const (
	guessedWidth  = 400
	guessedHeight = 200
)

func (l *layout) border(side property) float64 {
	if line := l.style.get(borderStyle + side).or("none"); line == "none" || line == "hidden" || l.isToggle() {
		return 0
	}
	switch l.style.get(borderWidth + side).or("medium") {
	case "thin":
		return 1
	case "medium":
		return 3
	case "thick":
		return 5
	}
	return known(l.length(borderWidth+side, 0), 0)
}

// edge is the border and padding of a side.
func (l *layout) edge(side property) float64 {
	if l.isToggle() {
		return 0
	}
	return l.border(side) + known(l.length(padding+side, l.spanX), 0)
}

// isToggle reports whether the box is a checkbox or radio, which Chrome draws without border and padding.
func (l *layout) isToggle() bool {
	if !isHTML(l.element, "input") {
		return false
	}
	kind := inputType(l.element)
	return kind == "checkbox" || kind == "radio"
}

// naturalSize is the content size of a control or frame, and NaN for other elements.
func (l *layout) naturalSize() (w, h float64) {
	line := l.metrics.font * 1.15
	switch name := l.element.LocalName(); {
	case name == "iframe":
		return 300, 150
	case l.isToggle():
		return 13, 13
	case name == "input" && isBlankImage(l.element):
		return 0, 0
	case name == "input" || name == "select":
		return l.metrics.font * 11, line
	case name == "textarea":
		return l.metrics.font * 12, 2 * line
	}
	return math.NaN(), math.NaN()
}

// isBlankImage reports whether an input is an image button with neither a picture nor a text in its place.
func isBlankImage(e Element) bool {
	if source, _ := attr(e, "src"); inputType(e) != "image" || source != "" {
		return false
	}
	for _, name := range [...]string{"alt", "title", "value"} {
		if text, ok := attr(e, name); ok {
			return text == ""
		}
	}
	return false
}

func (l *layout) measure() {
	l.innerX, l.innerY = l.edge(left), l.edge(top)
	edgesX, edgesY := l.innerX+l.edge(right), l.innerY+l.edge(bottom)
	if l.inline() {
		l.innerWidth, l.innerHeight = l.spanX, l.spanY
		l.width, l.height = l.spanX, guessedHeight
		return
	}
	autoWidth, autoHeight := l.naturalSize()
	if math.IsNaN(autoWidth) {
		autoWidth = l.availableWidth() - edgesX
		if isOutOfFlow(l.style) {
			autoHeight = l.spanY - l.length(inset+top, l.spanY) - l.length(inset+bottom, l.spanY) - edgesY
		}
	}
	l.innerWidth = l.constrain(width, l.spanX, edgesX, autoWidth)
	l.innerHeight = l.constrain(height, l.spanY, edgesY, autoHeight)
	l.width, l.height = l.innerWidth+edgesX, known(l.innerHeight, guessedHeight)+edgesY
}

// availableWidth is the border box's width when the width property is auto.
func (l *layout) availableWidth() float64 {
	room := l.spanX - known(l.length(margin+left, l.spanX), 0) - known(l.length(margin+right, l.spanX), 0)
	switch {
	case isOutOfFlow(l.style):
		return known(room-l.length(inset+left, l.spanX)-l.length(inset+right, l.spanX), guessedWidth)
	case room <= speck && l.fitsContent():
		return guessedWidth
	}
	return room
}

// fitsContent reports whether the box is as wide as its content needs.
func (l *layout) fitsContent() bool {
	return strings.Contains(l.display, "inline") || strings.HasPrefix(l.display, "table") ||
		l.style.get(floating).or("none") != "none" || isFlexOrGrid(l.parentDisplay)
}

// constrain returns the content size on the axis of width or height.
func (l *layout) constrain(axis property, span, edges, auto float64) float64 {
	if l.style.get(boxSizing).or("") != "border-box" {
		edges = 0
	}
	size := known(l.length(axis, span)-edges, auto)
	if size <= speck && strings.HasPrefix(l.display, "table") { // a table grows to fit its content
		return auto
	}
	if most := l.length(axis+maxWidth-width, span) - edges; most < known(size, guessedHeight) {
		size = most
	}
	if least := l.length(axis+minWidth-width, span) - edges; least > size {
		size = least
	}
	return max(size, 0)
}

// overflowsAway reports whether the box clips its content to a speck.
func (l *layout) overflowsAway() bool {
	x, y := overflows(l.style)
	// The overflow of the root and the body is the viewport's.
	if name := l.element.LocalName(); l.inline() || name == "html" || name == "body" {
		return false
	}
	return x != "visible" && (l.width-l.border(left)-l.border(right))*l.scaleX <= speck ||
		y != "visible" && (l.height-l.border(top)-l.border(bottom))*l.scaleY <= speck
}

func (l *layout) clippedAway() bool {
	v := l.style.get(clip)
	if v == nil || !isOutOfFlow(l.style) {
		return false
	}
	at := func(side int, auto float64) float64 { return known(v.args[side].resolve(l.metrics, 0), auto) }
	return at(right, l.width)-at(left, 0) <= speck || at(bottom, l.height)-at(top, 0) <= speck
}

func (l *layout) pathIsEmpty() bool {
	v := l.style.get(clipPath)
	if v == nil || len(v.args) == 0 {
		return false
	}
	// at resolves an argument that is repeated, if it is missing, as in margin.
	at := func(i int, whole float64) float64 {
		for i >= len(v.args) {
			i = max(i-2, 0)
		}
		return v.args[i].resolve(l.metrics, whole)
	}
	across, down := l.width, l.height
	switch v.word {
	case "inset":
		across, down = l.width-at(left, l.width)-at(right, l.width), l.height-at(top, l.height)-at(bottom, l.height)
	case "rect":
		if len(v.args) == 4 {
			across, down = at(right, l.width)-at(left, l.width), at(bottom, l.height)-at(top, l.height)
		}
	case "xywh":
		across, down = at(2, l.width), at(3, l.height)
	case "circle", "ellipse":
		across, down = 2*at(0, l.width), 2*at(1, l.height)
	case "polygon":
		extent := func(first int, whole float64) float64 {
			least, most := math.Inf(1), math.Inf(-1)
			for i := first; i < len(v.args); i += 2 {
				least, most = min(least, at(i, whole)), max(most, at(i, whole))
			}
			return most - least
		}
		across, down = extent(0, l.width), extent(1, l.height)
	}
	return across <= speck || down <= speck
}
