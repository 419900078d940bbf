package css

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/selector"
)

// hints returns, as declarations, the attributes of e that stand for styles.
func hints(e Element, of tier) string {
	h := hinter{element: e, tag: e.LocalName()}
	namespace := e.Namespace()
	if of == fullTier && namespace == selector.HTML && (h.tag == "td" || h.tag == "th") {
		h.cell()
	}
	for i := range e.AttrCount() {
		name, value := e.AttrAt(i)
		switch {
		case name == "class" || name == "id":
		case namespace == selector.SVG && (of == fullTier || traitsOf(name) == decidesFlow):
			h.presentation(name, value)
		case namespace != selector.HTML:
		case name == "hidden" && syntax.Lower(value) == "until-found":
			h.set("content-visibility", "hidden")
		case name == "hidden" && h.tag != "embed":
			h.set("display", "none")
		case of == fullTier:
			h.attribute(name, value)
		}
	}
	return h.text
}

type hinter struct {
	element   Element
	tag, text string
}

// set adds a declaration, unless the value is empty or could be read as more than one.
func (h *hinter) set(name, value string) {
	closed := strings.Count(value, "(") == strings.Count(value, ")") && strings.Count(value, `"`)%2 == 0 && strings.Count(value, "'")%2 == 0
	if value != "" && closed && !strings.ContainsAny(value, `;{}[]!\*`) {
		h.text += name + ":" + value + ";"
	}
}

func (h *hinter) is(tags string) bool { return syntax.HasWord(tags, h.tag) }

func (h *hinter) isEmbedded() bool {
	return h.is("img iframe embed object video marquee") || h.tag == "input" && inputType(h.element) == "image"
}

const presentationAttributes = `clip-path clip-rule color cursor direction display dominant-baseline fill fill-opacity
	fill-rule filter font-family font-size font-style font-weight letter-spacing opacity overflow pointer-events
	stop-color stop-opacity stroke stroke-dasharray stroke-dashoffset stroke-linecap stroke-linejoin stroke-miterlimit stroke-opacity
	stroke-width text-anchor text-decoration transform-origin visibility word-spacing`

func (h *hinter) presentation(name, value string) {
	sizes := (name == "width" || name == "height") && h.is("svg rect image foreignObject") ||
		syntax.HasWord("cx cy r rx ry x y", name) && h.is("circle ellipse rect image foreignObject")
	if sizes || syntax.HasWord(presentationAttributes, name) {
		h.set(name, value)
	}
}

func (h *hinter) attribute(name, value string) {
	keyword := syntax.Lower(syntax.TrimSpace(value))
	switch name {
	case "dir":
		h.direction(keyword)
	case "align":
		h.align(keyword)
	case "width", "height":
		h.size(name, value)
	case "inert":
		h.set("interactivity", "inert")
	case "contenteditable":
		if keyword != "false" {
			h.text += "overflow-wrap:break-word;line-break:after-white-space;-webkit-user-modify:read-write;"
		}
	case "draggable":
		if keyword == "true" {
			h.text += "user-select:none;-webkit-user-drag:element;"
		}
	case "hspace", "vspace":
		if h.isEmbedded() {
			h.set(map[string]string{"hspace": "margin-inline", "vspace": "margin-block"}[name], dimension(value))
		}
	case "border":
		h.border(value)
	case "bgcolor":
		if h.is("body table thead tbody tfoot tr td th marquee") {
			h.set("background-color", keyword)
		}
	case "valign":
		if h.is("thead tbody tfoot tr td th col colgroup") {
			h.set("vertical-align", keyword)
		}
	default:
		h.ownAttribute(name, value, keyword)
	}
}

// ownAttribute handles those that belong to one or two kinds of element.
func (h *hinter) ownAttribute(name, value, keyword string) {
	switch h.tag + " " + name {
	case "td nowrap", "th nowrap":
		h.set("white-space", "nowrap")
	case "textarea wrap":
		if keyword == "off" {
			h.text += "white-space:pre;overflow-wrap:normal;"
		}
	case "table cellspacing":
		h.set("border-spacing", dimension(value))
	case "table rules":
		h.set("border-collapse", "collapse")
	case "iframe frameborder":
		if strings.Trim(leadingNumber(value), "0") == "" {
			h.set("border-width", "0")
		}
	case "br clear":
		h.set("clear", strings.Replace(keyword, "all", "both", 1))
	case "hr size":
		if n, err := strconv.Atoi(leadingNumber(value)); err == nil && n > 1 {
			h.set("height", strconv.Itoa(n-2))
		} else {
			h.set("border-bottom-width", "0")
		}
	case "body marginwidth", "body leftmargin":
		h.set("margin-inline", dimension(value))
	case "body marginheight", "body topmargin":
		h.set("margin-block", dimension(value))
	case "body text", "font color", "hr color":
		h.set("color", keyword)
	case "font face":
		h.set("font-family", value)
	case "font size":
		h.set("font-size", legacyFontSize(keyword))
	case "ol type", "ul type", "li type":
		numbered := map[string]string{"1": "decimal", "a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}
		if numbered[value] != "" || syntax.HasWord("disc circle square none", keyword) {
			h.set("list-style-type", cmp.Or(numbered[value], keyword))
		}
	}
}

func (h *hinter) direction(keyword string) {
	if !syntax.HasWord("ltr rtl auto", keyword) {
		return
	}
	if keyword != "auto" {
		h.set("direction", keyword)
	}
	if keyword == "auto" && h.is("textarea pre") {
		h.set("unicode-bidi", "plaintext")
	} else if h.tag != "bdo" {
		h.set("unicode-bidi", "isolate")
	}
}

var embeddedAligns = map[string]string{
	"left": "top", "right": "top", "top": "top", "middle": "-webkit-baseline-middle", "center": "middle",
	"absmiddle": "middle", "abscenter": "middle", "absbottom": "bottom", "bottom": "baseline", "texttop": "text-top",
}

func (h *hinter) align(keyword string) {
	floats := keyword == "left" || keyword == "right"
	centers := keyword == "center" || keyword == "middle"
	switch {
	case h.isEmbedded() || h.tag == "table":
		if floats {
			h.set("float", keyword)
		}
		if h.tag != "table" {
			h.set("vertical-align", embeddedAligns[keyword])
		} else if centers {
			h.set("margin-inline", "auto")
		}
	case h.tag == "hr" && floats:
		h.set("margin-"+keyword, "0")
	case h.tag == "caption":
		h.set("caption-side", keyword)
	case h.is("input select textarea button hr"):
	case h.is("div p thead tbody tfoot tr td th col colgroup") && (floats || centers):
		h.set("text-align", "-webkit-"+strings.Replace(keyword, "middle", "center", 1))
	default:
		h.set("text-align", strings.Replace(keyword, "middle", "center", 1))
	}
}

func (h *hinter) size(name, value string) {
	length := dimension(value)
	ignoresZero := h.is("table td th") && strings.Trim(leadingNumber(value), "0.") == ""
	if h.isEmbedded() || h.is("table td th col colgroup tr") && !ignoresZero || h.tag == "hr" && name == "width" {
		h.set(name, length)
	}
	other, _ := selector.Attr(h.element, "height")
	inPixels := strings.HasSuffix(length, "px") && strings.HasSuffix(dimension(other), "px")
	if name == "width" && inPixels && (h.is("img video canvas") || h.tag == "input" && h.isEmbedded()) {
		h.set("aspect-ratio", "auto "+leadingNumber(value)+"/"+leadingNumber(other))
	}
}

func (h *hinter) border(value string) {
	switch {
	case h.tag == "table" && tableBorder(h.element) != "0":
		h.set("border", tableBorder(h.element)+"px outset")
	case h.isEmbedded() && h.tag != "iframe":
		h.set("border", cmp.Or(leadingNumber(value), "0")+"px solid")
	}
}

func tableBorder(table selector.Element) string {
	value, ok := selector.Attr(table, "border")
	if !ok {
		return "0"
	}
	return cmp.Or(leadingNumber(value), "1")
}

// cell adds what a cell takes from the attributes of its table.
func (h *hinter) cell() {
	table := h.element.ParentElement()
	for table != nil && !selector.IsHTML(table, "table") {
		table = table.ParentElement()
	}
	if table == nil {
		return
	}
	padding, _ := selector.Attr(table, "cellpadding")
	h.set("padding", cmp.Or(leadingNumber(padding), "1"))
	rules, _ := selector.Attr(table, "rules")
	if sides, ok := map[string]string{"all": "border", "rows": "border-block", "cols": "border-inline"}[syntax.Lower(rules)]; ok {
		h.set(sides, "1px solid gray")
	} else if rules == "" && tableBorder(table) != "0" {
		h.set("border", "1px inset")
	}
}

func legacyFontSize(text string) string {
	n, err := strconv.Atoi(leadingNumber(strings.TrimLeft(text, "+-")))
	switch {
	case err != nil:
		return ""
	case text[0] == '+':
		n = 3 + n
	case text[0] == '-':
		n = 3 - n
	}
	return sizeKeywords[min(max(n, 1), 7)]
}

// dimension turns an attribute such as width="50%" into a length, or "".
func dimension(text string) string {
	number := leadingNumber(text)
	if _, err := strconv.ParseFloat(number, 64); err != nil {
		return ""
	}
	if strings.Contains(text, number+"%") {
		return number + "%"
	}
	return number + "px"
}

func leadingNumber(text string) string {
	text = strings.TrimLeft(text, syntax.Spaces)
	return text[:len(text)-len(strings.TrimLeft(text, "0123456789."))]
}
