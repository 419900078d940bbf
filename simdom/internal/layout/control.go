package layout

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
)

// The measures of Chrome's own parts of controls.
const (
	scrollbarWidth = 15 // for which a textarea leaves room, though it is hidden
	spinnerWidth   = 15
	checkboxSize   = 13
	swatchPadding  = 4
	// A dropdown pads its text by these.
	dropdownStart, dropdownArrow, dropdownPadding = 4, 16, 1
	listBoxDescent                                = 3
	// fileWidth is in digits, and fileButtonFrame is the border and padding above and below the button.
	fileWidth, fileButtonFrame = 34, 6
	// defaultSize is that of size and cols, and maxCount bounds those and rows.
	defaultSize, maxCount = 20, 1 << 20
)

func (b *Box) classifyControl() {
	b.kind = controlBox
	var n natural
	switch em := b.style.Font.Size; b.tag {
	case "textarea":
		n = b.textareaSize()
	case "select":
		n = b.selectSize()
	case "progress":
		n = sized(10*em, em)
	case "meter":
		n = sized(5*em, em)
	default:
		kind := strings.ToLower(attr(b.node, "type"))
		if kind == "image" {
			b.classifyImage()
			return
		}
		n = b.inputSize(kind)
	}
	if b.style.Contain&css.ContainLayout != 0 && n.baseline != atBorderEdge {
		n.baseline = atMarginEdge
	}
	if b.tag == "input" && b.containsSize() {
		n = n.emptied(strings.ToLower(attr(b.node, "type")))
	}
	b.extra().natural = n
}

// emptied is the size of an input without the parts of it that are content.
func (n natural) emptied(kind string) natural {
	switch {
	case kind == "range" || kind == "file":
		n.height, n.baseline = 0, atBorderEdge
	case kind == "submit" || kind == "reset" || kind == "button":
		n.width, n.height, n.baseline, n.line = 0, 0, atContentEdge, span{}
	case datePatterns[kind] != "":
		n.width, n.height = 0, 0
	}
	return n
}

// oneLine is the size of a control that centres a line of text.
func oneLine(width float64, line span) natural {
	n := sized(width, line.height())
	n.baseline, n.line, n.compressible = inCenteredLine, line, true
	return n
}

// datePatterns are the widest texts that each kind of field has room for. A bar follows each of its parts.
var datePatterns = map[string]string{
	"date": "mm|/dd|/000000|", "month": "September| 000000|", "week": "Week 00|, 000000|",
	"time": "00|:00|\u202fAM|", "datetime-local": "mm|/dd|/000000|, 00|:00|\u202fAM|",
}

func (b *Box) inputSize(kind string) natural {
	face := b.typeface()
	switch kind {
	case "checkbox", "radio":
		n := sized(checkboxSize, checkboxSize).zoomed(b.style)
		if b.style.NoAppearance {
			n = sized(0, 0)
		}
		n.baseline = atBorderEdge
		return n
	case "range":
		n := sized(129, 16).zoomed(b.style)
		n.baseline, n.compressible = atContentEdge, true
		return n
	case "color":
		n := sized(44, 23).zoomed(b.style)
		n.baseline, n.line.below = atContentEdge, swatchPadding
		return n
	case "submit", "reset", "button":
		return b.buttonSize(kind)
	case "file":
		button := b.doc.typeface(css.Font{Family: "Arial", Size: b.style.Font.Size})
		line := normalSpan(button.Font)
		return oneLine(math.Ceil(fileWidth*face.ZeroWidth()), span{line.above + fileButtonFrame/2, line.below + fileButtonFrame/2})
	}
	if pattern, ok := datePatterns[kind]; ok {
		return b.dateSize(kind, pattern)
	}
	line := b.lineSpan()
	if normal := normalSpan(face.Font); line.height() < normal.height() {
		line = normal
	}
	if b.style.SizedByContent {
		return oneLine(b.textWidth(b.node.Text()), line)
	}
	if digits := b.numberDigits(); kind == "number" && digits > 0 {
		return oneLine(b.fieldWidth(digits)+spinnerWidth, line)
	}
	if kind == "number" {
		return oneLine(b.fieldWidth(defaultSize), line)
	}
	return oneLine(b.fieldWidth(countAttr(b.node, "size", defaultSize, maxCount)), line)
}

func (b *Box) dateSize(kind, pattern string) natural {
	step, err := strconv.ParseFloat(attr(b.node, "step"), 64)
	valid := func(name string) string {
		if _, ok := field.Type(kind).Parse(attr(b.node, name)); ok {
			return attr(b.node, name)
		}
		return ""
	}
	hasSeconds := func(text string) bool { return strings.Count(text, ":") == 2 && !strings.HasSuffix(text, ":00") }
	switch {
	case !strings.Contains(kind, "time"):
	case err == nil && step > 0 && math.Mod(step, 1) != 0:
		pattern += ":00|.000|"
	case err == nil && step > 0 && math.Mod(step, 60) != 0, hasSeconds(valid("value")), hasSeconds(valid("min")):
		pattern += ":00|"
	}
	if year, _, _ := strings.Cut(valid("max"), "-"); len(year) == 4 && kind != "time" {
		pattern = strings.Replace(pattern, "000000", "0000", 1)
	}
	// The icon is as high as it is wide, and a clock has a margin before it.
	icon, margin := snap(b.style.Font.Size)+4, 0.0
	if kind == "time" {
		icon, margin = snap(1.05*b.style.Font.Size)+6, 8
	}
	parts := float64(strings.Count(pattern, "|"))
	n := oneLine(math.Ceil(b.textWidth(strings.ReplaceAll(pattern, "|", "")))+2*parts+margin+icon, b.lineSpan())
	n.height = max(n.height+2, icon)
	return n
}

func (b *Box) buttonSize(kind string) natural {
	label, ok := b.node.LookupAttr("value")
	if !ok && kind != "button" {
		label = strings.ToUpper(kind[:1]) + kind[1:]
	}
	line := b.lineSpan()
	if !b.style.NoAppearance && !b.style.AuthorDecorated {
		line = normalSpan(b.typeface().Font)
	}
	n := oneLine(0, line)
	n.compressible = false
	for i, text := range strings.Split(label, "\n") {
		n.width, n.height = max(n.width, b.textWidth(text)), float64(i+1)*line.height()
	}
	if b.style.TextIndent.IsFixed() && label != "" {
		n.width = max(n.width+resolve(b.style.TextIndent, 0), 0)
	}
	return n
}

// characterWidth is what size and cols count in, and whether the font's own average gave it.
func (b *Box) characterWidth() (width float64, stated bool) {
	face := b.typeface()
	switch face.family {
	case "courier", "geneva", "gill sans", "helvetica", "lucida grande", "monaco", "osaka", "times":
		return face.ZeroWidth(), false // Chrome distrusts the average in fonts of these names
	}
	return max(face.AverageWidth(), math.Round(face.AverageWidth())), true
}

func (b *Box) fieldWidth(size int) float64 {
	each, stated := b.characterWidth()
	width := each * float64(size)
	if stated {
		width += max(math.Round(b.typeface().MaxWidth())-each, 0)
	}
	return math.Ceil(width)
}

// numberDigits is how many characters the values from min to max need, or 0 if either is missing.
func (b *Box) numberDigits() int {
	whole, decimals := 0, 0
	for _, name := range []string{"min", "max", "step"} {
		text := attr(b.node, name)
		if text == "" && name == "step" {
			continue
		}
		value, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return 0
		}
		before, after, _ := strings.Cut(strconv.FormatFloat(value, 'f', -1, 64), ".")
		whole, decimals = max(whole, len(before)), max(decimals, len(after))
	}
	return whole + decimals + min(decimals, 1)
}

func (b *Box) textareaSize() natural {
	each, _ := b.characterWidth()
	rows := countAttr(b.node, "rows", 2, maxCount)
	if b.style.SizedByContent {
		rows = strings.Count(b.node.Text(), "\n") + 1
	}
	n := sized(math.Ceil(each*float64(countAttr(b.node, "cols", defaultSize, maxCount))), float64(rows)*b.lineSpan().height())
	n.width += scrollbarWidth * oneIf(b.style.OverflowY >= css.OverflowAuto)
	n.height += scrollbarWidth * oneIf(b.style.OverflowX == css.OverflowScroll)
	n.compressible, n.baseline, n.line = true, inFirstLine, b.lineSpan()
	return n
}

func (b *Box) selectSize() natural {
	multiple := hasAttr(b.node, "multiple")
	size := countAttr(b.node, "size", 1+3*int(oneIf(multiple)), maxCount)
	face := b.typeface()
	if size > 1 {
		b.kind, b.hugs = blockBox, true
		row := face.Ascent + face.Descent + 1
		if b.showsRows() {
			row = max(snap(1.2*b.style.Font.Size), b.lineSpan().height()) + 1
		}
		return natural{height: float64(size) * row, hasHeight: true, compressible: true}
	}
	width := b.widestOption(b.node, "")
	if multiple {
		width = max(width, b.textWidth("0 selected"))
	}
	width = math.Ceil(width) * oneIf(!b.containsSize())
	if b.style.NoAppearance {
		return oneLine(width, b.lineSpan())
	}
	frame := (dropdownStart + dropdownArrow) * b.style.Zoom
	return oneLine(width+frame, span{face.Ascent + dropdownPadding, face.Descent + dropdownPadding})
}

// containsSize reports whether the size of a control is to be as if it had no content.
func (b *Box) containsSize() bool {
	const both = css.ContainWidth | css.ContainHeight
	return b.style.Contain&both == both
}

// showsRows reports whether a list box has an option or a group to take the height of its rows from.
func (b *Box) showsRows() bool {
	return !b.containsSize() && slices.ContainsFunc(b.node.AppendChildren(nil), func(child Node) bool {
		return child.Styled() != nil && b.doc.styles.Style(child.Styled()).Display != css.DisplayNone
	})
}

func (b *Box) widestOption(parent Node, indent string) (widest float64) {
	for _, child := range parent.AppendChildren(nil) {
		switch child.HTMLTag() {
		case "option":
			widest = max(widest, b.labelWidth(indent+child.Text()))
		case "optgroup":
			widest = max(widest, b.widestOption(child, "    "))
		}
	}
	return widest
}

// labelWidth measures an option word by word, as Chrome does, and so without kerning at its spaces.
func (b *Box) labelWidth(label string) float64 {
	s := b.newShaper()
	for i, word := range strings.Split(label, " ") {
		if i > 0 {
			s.before = 0
			s.measure(" ")
			s.before = 0
		}
		s.measure(word)
	}
	return snapUp(s.total)
}

// textOverflow is where the text of an input or a textarea ends. A value may change without a new layout.
func (b *Box) textOverflow() Rect {
	if b.tag != "textarea" && b.tag != "input" {
		return b.paddingBox()
	}
	content := b.ContentBox()
	if b.tag == "input" {
		content.Width = b.textWidth(b.node.Text())
		return content.Grown(b.padding)
	}
	editor := b.layoutEditor()
	return editor.borderBox().union(editor.scrollableOverflow()).Moved(content.Origin()).Grown(b.padding)
}

// layoutEditor returns a box with the lines of a textarea.
func (b *Box) layoutEditor() *Box {
	text, content := b.node.Text(), b.ContentBox()
	if text == "" || strings.HasSuffix(text, "\n") {
		text += "\u200b" // the caret has a line of its own there
	}
	editor := b.newAnonymous(css.DisplayFlowRoot, []*Box{b.newText(text)})
	editor.layout(space{width: content.Width, mode: contentHeight, base: content.Size()})
	return editor
}
