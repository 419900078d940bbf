package css

import (
	"strconv"
	"strings"
)

// This file is the browser's own style sheet, and the attributes that stand for styles.

var (
	displayNone        = &value{word: "none"}
	displayBlock       = &value{word: "block"}
	displayContents    = &value{word: "contents"}
	displayInlineBlock = &value{word: "inline-block"}
	displayListItem    = &value{word: "list-item"}
	displayRuby        = &value{word: "ruby"}
	displayTable       = &value{word: "table"}
	displayCaption     = &value{word: "table-caption"}
	displayColumn      = &value{word: "table-column"}
	displayColumnGroup = &value{word: "table-column-group"}
	displayHeaderGroup = &value{word: "table-header-group"}
	displayRowGroup    = &value{word: "table-row-group"}
	displayFooterGroup = &value{word: "table-footer-group"}
	displayRow         = &value{word: "table-row"}
	displayCell        = &value{word: "table-cell"}
	contentHidden      = &value{word: "hidden"}
)

func applyDefaults(e Element, of tier, s style) {
	if of == flowTier {
		s.values[display] = defaultDisplay(e)
	}
	var text string
	switch {
	case e.Namespace() == SVG:
		text = presentationAttributes(e, of)
	case e.Namespace() != HTML:
	case of == boxTier:
		text = defaultBox(e)
	case of == flowTier:
		switch state, hidden := attr(e, "hidden"); {
		case hidden && lower(state) == "until-found":
			s.values[contentVisibility] = contentHidden
		case hidden && e.LocalName() != "embed":
			s.values[display] = displayNone
		}
	}
	if text == "" {
		return
	}
	for _, decl := range parseStyleAttribute(text)[of] {
		if !decl.deferred && (decl.value == nil || !decl.value.wide) {
			for p := range decl.longhands.each {
				s.values[p-s.first] = decl.value
			}
		}
	}
}

func defaultDisplay(e Element) *value {
	if e.Namespace() != HTML {
		return nil
	}
	name := e.LocalName()
	if name == "dialog" && hasAttr(e, "open") {
		return displayBlock
	}
	if hasAttr(e, "popover") && !e.Is(PopoverOpen) {
		return displayNone
	}
	switch name {
	case "area", "base", "basefont", "datalist", "head", "link", "meta", "noembed", "noframes", "param", "rp",
		"script", "style", "template", "title":
		return displayNone
	case "dialog":
		if !e.Is(PopoverOpen) {
			return displayNone
		}
		return displayBlock
	case "address", "article", "aside", "blockquote", "body", "center", "dd", "details", "dir", "div", "dl", "dt",
		"fieldset", "figcaption", "figure", "footer", "form", "frame", "frameset", "h1", "h2", "h3", "h4", "h5", "h6",
		"header", "hgroup", "hr", "html", "legend", "listing", "main", "menu", "nav", "ol", "optgroup", "option", "p",
		"plaintext", "pre", "search", "section", "ul", "xmp":
		return displayBlock
	case "summary":
		if isMainSummary(e) {
			return displayListItem
		}
		return displayBlock
	case "button", "input", "marquee", "meter", "progress", "select", "textarea":
		return displayInlineBlock
	case "li":
		return displayListItem
	case "ruby":
		return displayRuby
	case "slot":
		return displayContents
	}
	return tableDisplay(name)
}

func tableDisplay(name string) *value {
	switch name {
	case "table":
		return displayTable
	case "caption":
		return displayCaption
	case "col":
		return displayColumn
	case "colgroup":
		return displayColumnGroup
	case "thead":
		return displayHeaderGroup
	case "tbody":
		return displayRowGroup
	case "tfoot":
		return displayFooterGroup
	case "tr":
		return displayRow
	case "td", "th":
		return displayCell
	}
	return nil
}

// neverDisplayed reports whether e is display: none although the author chose a display.
func neverDisplayed(e Element, chosen *value) bool {
	if e.Namespace() != HTML {
		return false
	}
	switch e.LocalName() {
	case "input":
		if inputType(e) == "hidden" {
			return true
		}
	case "audio":
		if !hasAttr(e, "controls") {
			return true
		}
	case "form": // one that the parser left empty among a table's rows
		if p := e.ParentElement(); p != nil && hasWord("table thead tbody tfoot tr", p.LocalName()) && e.Is(Empty) {
			return true
		}
	}
	return chosen.or("") == "contents" && (isReplaced(e) || isHTML(e, "select") || isHTML(e, "object"))
}

// isReplaced reports whether the browser draws something in place of e's children.
func isReplaced(e Element) bool {
	switch e.LocalName() {
	case "audio", "br", "canvas", "embed", "frame", "iframe", "img", "input", "meter", "progress", "textarea", "video", "wbr":
		return e.Namespace() == HTML
	}
	return false
}

func inputType(e Element) string {
	kind, _ := attr(e, "type")
	return lower(kind)
}

// isMainSummary reports whether e is the first summary of a details element.
func isMainSummary(e Element) bool {
	if p := e.ParentElement(); p == nil || !isHTML(e, "summary") || !isHTML(p, "details") {
		return false
	}
	for e = e.PreviousElementSibling(); e != nil; e = e.PreviousElementSibling() {
		if isHTML(e, "summary") {
			return false
		}
	}
	return true
}

func presentationAttributes(e Element, of tier) string {
	var text strings.Builder
	for _, name := range [tiers][]string{flowTier: {"display", "visibility"}, boxTier: {"opacity"}}[of] {
		if value, ok := attr(e, name); ok {
			text.WriteString(name + ":" + value + ";")
		}
	}
	return text.String()
}

func defaultBox(e Element) string {
	const control = "font-size:13.3333px;text-indent:0;"
	var text string
	switch e.LocalName() {
	case "body":
		text = "margin:8px;"
	case "input":
		switch inputType(e) {
		case "checkbox", "radio":
			text = control + "box-sizing:border-box;margin:3px;"
		case "file", "range":
			text = control
		case "image":
			text = control + dimension(e, "width") + dimension(e, "height")
		case "submit", "reset", "button", "color":
			text = control + "box-sizing:border-box;padding:1px 6px;border:2px solid;"
		default:
			text = control + "padding:1px 2px;border:2px solid;"
		}
	case "button":
		text = control + "box-sizing:border-box;padding:1px 6px;border:2px solid;"
	case "select":
		text = control + "box-sizing:border-box;border:1px solid;"
	case "textarea":
		text = control + "padding:2px;border:1px solid;"
	case "fieldset":
		text = "padding:0.35em 0.75em 0.625em;border:2px solid;"
	case "iframe":
		text = dimension(e, "width") + dimension(e, "height")
		if border, ok := attr(e, "frameborder"); !ok || leadingNumber(border) != "" && leadingNumber(border) != "0" {
			text += "border:2px solid;"
		}
	case "dialog":
		text = "position:absolute;left:0;right:0;margin:auto;padding:1em;border:solid;"
	}
	if inTopLayer(e) {
		text += "position:fixed;inset:0;margin:auto;overflow:auto;"
	}
	if dir, _ := attr(e, "dir"); dir != "" {
		text += "direction:" + dir
	}
	return text
}

func inTopLayer(e Element) bool {
	return isHTML(e, "dialog") && e.Is(Modal) || hasAttr(e, "popover") && e.Is(PopoverOpen)
}

// dimension turns an attribute such as width="50%" into a declaration.
func dimension(e Element, name string) string {
	text, _ := attr(e, name)
	number := leadingNumber(text)
	if _, err := strconv.ParseFloat(number, 64); err != nil {
		return ""
	}
	if strings.Contains(text, number+"%") {
		return name + ":" + number + "%;"
	}
	return name + ":" + number + "px;"
}

func leadingNumber(text string) string {
	text = strings.TrimLeft(text, spaces)
	return text[:len(text)-len(strings.TrimLeft(text, "0123456789."))]
}
