package html

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// A command is one of execCommand's.
type command struct {
	enabled func(d *dom.Document) bool
	run     func(c js.Call, d *dom.Document)
	// tags are the elements that stand for its style, if it has one.
	tags []string
}

func always(*dom.Document) bool { return true }

func editing(run func(c js.Call, d *dom.Document)) command {
	return command{enabled: (*dom.Document).CanEdit, run: run}
}

func formatting(inputType string, tags ...string) command {
	return command{enabled: (*dom.Document).CanEditMarkup, tags: tags, run: func(c js.Call, d *dom.Document) {
		if !d.ExecFormat(tags, inputType) {
			c.Unsupported("Document.execCommand with " + c.Text(0) + " at a caret")
		}
	}}
}

// commands holds the commands that we have, by their names in lower case.
var commands = sync.OnceValue(func() map[string]command {
	return map[string]command{
		"inserttext":      editing(func(c js.Call, d *dom.Document) { d.ExecInsertText(c.TextOr(2, "")) }),
		"inserthtml":      editing(func(c js.Call, d *dom.Document) { d.ExecInsertHTML(c.TextOr(2, "")) }),
		"delete":          editing(func(_ js.Call, d *dom.Document) { d.ExecDelete(false) }),
		"forwarddelete":   editing(func(_ js.Call, d *dom.Document) { d.ExecDelete(true) }),
		"insertparagraph": editing(func(_ js.Call, d *dom.Document) { d.ExecBreak(true) }),
		"insertlinebreak": editing(func(_ js.Call, d *dom.Document) { d.ExecBreak(false) }),
		"bold":            formatting("formatBold", "b", "strong"),
		"italic":          formatting("formatItalic", "i", "em"),
		"underline":       formatting("formatUnderline", "u"),
		"strikethrough":   formatting("formatStrikeThrough", "strike", "s"),
		"subscript":       formatting("formatSubscript", "sub"),
		"superscript":     formatting("formatSuperscript", "sup"),
		"selectall":       {enabled: always, run: func(_ js.Call, d *dom.Document) { d.ExecSelectAll() }},
		"unselect":        {enabled: always, run: func(_ js.Call, d *dom.Document) { d.DocumentSelection().Clear() }},
		"stylewithcss": {enabled: always, run: func(c js.Call, _ *dom.Document) {
			if c.TextOr(2, "") != "false" {
				c.Unsupported("Document.execCommand with styleWithCSS")
			}
		}},
		"defaultparagraphseparator": {enabled: always, run: func(c js.Call, d *dom.Document) {
			if tag := dom.LowerASCII(c.TextOr(2, "")); tag == "p" || tag == "div" {
				d.SetParagraphTag(tag)
			}
		}},
	}
})

// Chrome has these commands too. Those of the first list do nothing unless the caret is in editable content.
const (
	lackedEditingCommands = `backcolor createlink fontname fontsize forecolor formatblock hilitecolor indent inserthorizontalrule
		insertimage insertorderedlist insertunorderedlist justifycenter justifyfull justifyleft justifyright outdent redo
		removeformat undo unlink`
	lackedCommands = "copy cut findstring print usecss"
)

// commandArg returns the command that the first argument names, if Chrome has it.
func commandArg(c js.Call) (command, bool) {
	name := dom.LowerASCII(c.Text(0))
	lacked := func(c js.Call, _ *dom.Document) { c.Unsupported("Document.execCommand with " + c.Text(0)) }
	switch {
	case slices.Contains(strings.Fields(lackedEditingCommands), name):
		return editing(lacked), true
	case slices.Contains(strings.Fields(lackedCommands), name):
		return command{enabled: always, run: lacked}, true
	}
	found, ok := commands()[name]
	return found, ok
}

func commandMembers() js.Members {
	query := func(answer func(d *dom.Document, found command) js.Value, otherwise js.Value) js.Member {
		return domapi.DocMethod(func(c js.Call, d *dom.Document) js.Value {
			if found, ok := commandArg(c); ok {
				return answer(d, found)
			}
			return otherwise
		})
	}
	return js.Members{
		"execCommand": domapi.DocMethod(func(c js.Call, d *dom.Document) js.Value {
			found, ok := commandArg(c)
			if !ok || !found.enabled(d) {
				return false
			}
			found.run(c, d)
			return true
		}),
		"queryCommandSupported": query(func(*dom.Document, command) js.Value { return true }, false),
		"queryCommandEnabled":   query(func(d *dom.Document, found command) js.Value { return found.enabled(d) }, false),
		"queryCommandState":     query(func(d *dom.Document, found command) js.Value { return d.Formatted(found.tags) }, false),
		"queryCommandValue": domapi.DocMethod(func(c js.Call, d *dom.Document) js.Value {
			switch found, ok := commandArg(c); {
			case strings.EqualFold(c.Text(0), "defaultParagraphSeparator"):
				return d.ParagraphTag()
			case found.tags != nil:
				return strconv.FormatBool(d.Formatted(found.tags))
			case ok && d.DocumentSelection().Range() != nil:
				c.Unsupported("Document.queryCommandValue with " + c.Text(0))
			}
			return ""
		}),
	}
}
