package html

import (
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

func computed(n *dom.Node, property string) string {
	return n.Document().Style().Computed(n.Styled(), property)
}

// within reports whether an element, or one above it, passes a test.
func within(n *dom.Node, test func(*dom.Node) bool) bool {
	for n != nil && !test(n) {
		n = n.ParentElement()
	}
	return n != nil
}

// toggle makes a command such as bold. The style is a declaration that does what the tags do.
func toggle(inputType, style string, shows func(*dom.Node) bool, tags ...string) command {
	is := func(n *dom.Node) bool { return domapi.Tagged(tags...)(n) || n.Is("span") && n.Attr("style") == style }
	format := func(d *dom.Document) dom.Format {
		if d.StyleWithCSS() && style != "" {
			return dom.Format{Is: is, Tag: "span", Attr: dom.Attr{Name: "style", Value: style}}
		}
		return dom.Format{Is: is, Tag: tags[0]}
	}
	state := func(n *dom.Node) bool {
		if on, asked := n.Document().FormatAsked(format(n.Document())); asked {
			return on
		}
		return shows(n)
	}
	return command{enabled: (*dom.Document).CanEditMarkup, state: state, run: func(_ js.Call, d *dom.Document) {
		n := d.SelectedElement()
		d.ExecFormat(format(d), n == nil || !state(n), inputType)
	}}
}

// wrapping makes a command that puts its value in an attribute of an element around the text.
func wrapping(inputType, tag, attr string, value func(*dom.Node) string) command {
	return command{enabled: (*dom.Document).CanEditMarkup, value: value, run: func(c js.Call, d *dom.Document) {
		given := dom.Attr{Name: attr, Value: c.TextOr(2, "")}
		is := func(n *dom.Node) bool { return n.Is(tag) && n.Attr(attr) == given.Value }
		switch {
		case tag == "font" && d.StyleWithCSS():
			c.Unsupported("Document.execCommand with " + c.Text(0) + " after styleWithCSS")
		case tag == "a" && d.DocumentSelection().Range() != nil && d.DocumentSelection().Range().Collapsed():
			link := d.CreateHTMLElement(tag)
			link.SetAttr(attr, given.Value)
			link.SetTextContent(given.Value)
			d.ExecInsertElement(link, inputType)
		default:
			d.ExecFormat(dom.Format{Is: is, Tag: tag, Attr: given}, true, inputType)
		}
	}}
}

func unwrapping(inputType string, tags ...string) command {
	return command{enabled: (*dom.Document).CanEditMarkup, run: func(_ js.Call, d *dom.Document) {
		d.ExecFormat(dom.Format{Is: domapi.Tagged(tags...)}, false, inputType)
	}}
}

func formatCommands() map[string]command {
	has := func(property, word string) func(*dom.Node) bool {
		return func(n *dom.Node) bool {
			return within(n, func(at *dom.Node) bool { return dom.HasToken(computed(at, property), word) })
		}
	}
	read := func(property string) func(*dom.Node) string {
		return func(n *dom.Node) string { return computed(n, property) }
	}
	background := command{enabled: (*dom.Document).CanEditMarkup, value: backgroundBehind, run: func(c js.Call, _ *dom.Document) {
		c.Unsupported("Document.execCommand with " + c.Text(0))
	}}
	return map[string]command{
		"bold":          toggle("formatBold", "font-weight: bold;", isBold, "b", "strong"),
		"italic":        toggle("formatItalic", "font-style: italic;", func(n *dom.Node) bool { return computed(n, "font-style") != "normal" }, "i", "em"),
		"underline":     toggle("formatUnderline", "text-decoration-line: underline;", has("text-decoration-line", "underline"), "u"),
		"strikethrough": toggle("formatStrikeThrough", "text-decoration-line: line-through;", has("text-decoration-line", "line-through"), "strike", "s"),
		"subscript":     toggle("formatSubscript", "vertical-align: sub;", has("vertical-align", "sub"), "sub"),
		"superscript":   toggle("formatSuperscript", "vertical-align: super;", has("vertical-align", "super"), "sup"),
		"createlink":    wrapping("insertLink", "a", "href", nil),
		"forecolor":     wrapping("formatFontColor", "font", "color", read("color")),
		"fontname":      wrapping("formatFontName", "font", "face", read("font-family")),
		"fontsize":      wrapping("", "font", "size", legacyFontSize),
		"backcolor":     background,
		"hilitecolor":   background,
		"unlink":        unwrapping("", "a"),
		"removeformat":  unwrapping("formatRemove", strings.Fields("b big cite code em font i ins kbd q s samp small strike strong sub sup tt u var")...),
		"insertimage": {enabled: (*dom.Document).CanEditMarkup, run: func(c js.Call, d *dom.Document) {
			image := d.CreateHTMLElement("img")
			image.SetAttr("src", c.TextOr(2, ""))
			d.ExecInsertElement(image, "")
		}},
	}
}

func isBold(n *dom.Node) bool {
	weight, _ := field.ParseInt(computed(n, "font-weight"))
	return weight >= 600
}

func backgroundBehind(n *dom.Node) string {
	const none = "rgba(0, 0, 0, 0)"
	for ; n != nil; n = n.ParentElement() {
		if color := computed(n, "background-color"); color != none {
			return color
		}
	}
	return none
}

// legacyFontSize is the size attribute, from 1 to 7, that is nearest to an element's font size.
func legacyFontSize(n *dom.Node) string {
	pixels, _ := field.ParseInt(computed(n, "font-size"))
	sizes, i := []int{10, 13, 16, 18, 24, 32, 48}, 1
	for i < len(sizes) && 2*pixels >= sizes[i-1]+sizes[i] {
		i++
	}
	return strconv.Itoa(i)
}

// onParagraph makes a command that changes the selected paragraph.
func onParagraph(inputType string, change func(c js.Call, paragraph *dom.Node, bare bool)) command {
	return command{enabled: (*dom.Document).CanEditMarkup, run: func(c js.Call, d *dom.Document) {
		if !d.ExecOnParagraph(inputType, func(paragraph *dom.Node, bare bool) { change(c, paragraph, bare) }) {
			c.Unsupported("Document.execCommand with " + c.Text(0) + " on several paragraphs")
		}
	}}
}

const blockFormats = "address article aside blockquote dd div dl dt footer h1 h2 h3 h4 h5 h6 header hgroup main nav p pre section"

func formatBlock(c js.Call, paragraph *dom.Node, _ bool) {
	tag := strings.Trim(dom.LowerASCII(c.TextOr(2, "")), "<>")
	if !dom.HasToken(blockFormats, tag) || paragraph.Is(tag) {
		return
	}
	block := paragraph.Document().CreateHTMLElement(tag)
	paragraph.MoveChildrenTo(block)
	if dom.HasToken(blockFormats, paragraph.HTMLTag()) {
		c.Check(paragraph.Parent().ReplaceChild(block, paragraph))
	} else {
		c.Check(paragraph.AppendChild(block))
	}
}

func blockFormatOf(n *dom.Node) string {
	for host := n.EditingHost(); n != nil && n != host; n = n.ParentElement() {
		if dom.HasToken(blockFormats, n.HTMLTag()) {
			return n.HTMLTag()
		}
	}
	return ""
}

func listing(inputType, tag string) command {
	made := onParagraph(inputType, func(c js.Call, paragraph *dom.Node, bare bool) {
		if paragraph.Is("li") {
			c.Unsupported("Document.execCommand with " + c.Text(0) + " in a list")
		}
		list, item := paragraph.Document().CreateHTMLElement(tag), paragraph.Document().CreateHTMLElement("li")
		paragraph.MoveChildrenTo(item)
		c.Check(list.AppendChild(item))
		if bare {
			c.Check(paragraph.Parent().ReplaceChild(list, paragraph))
		} else {
			c.Check(paragraph.AppendChild(list))
		}
	})
	made.state = func(n *dom.Node) bool { return within(n, domapi.Tagged(tag)) }
	return made
}

func alignmentOf(n *dom.Node) string {
	align := strings.TrimPrefix(computed(n, "text-align"), "-webkit-")
	if align != "start" && align != "end" {
		return align
	}
	if (align == "start") == (computed(n, "direction") == "ltr") {
		return "left"
	}
	return "right"
}

func justifying(inputType, align string) command {
	made := onParagraph(inputType, func(c js.Call, paragraph *dom.Node, _ bool) {
		_ = c.ToJS(paragraph).(*goja.Object).Get("style").(*goja.Object).Set("textAlign", align)
	})
	made.value = alignmentOf
	made.state = func(n *dom.Node) bool { return alignmentOf(n) == align }
	return made
}

func paragraphCommands() map[string]command {
	block := onParagraph("", formatBlock)
	block.value = blockFormatOf
	return map[string]command{
		"formatblock":         block,
		"insertorderedlist":   listing("insertOrderedList", "ol"),
		"insertunorderedlist": listing("insertUnorderedList", "ul"),
		"justifyleft":         justifying("formatJustifyLeft", "left"),
		"justifycenter":       justifying("formatJustifyCenter", "center"),
		"justifyright":        justifying("formatJustifyRight", "right"),
		"justifyfull":         justifying("formatJustifyFull", "justify"),
	}
}
