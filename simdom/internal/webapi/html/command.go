package html

import (
	"maps"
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
	// state and value, where set, tell of the element that the selection starts in.
	state func(n *dom.Node) bool
	value func(n *dom.Node) string
}

func always(*dom.Document) bool { return true }

func editing(run func(c js.Call, d *dom.Document)) command {
	return command{enabled: (*dom.Document).CanEdit, run: run}
}

// commands holds the commands that we have, by their names in lower case.
var commands = sync.OnceValue(func() map[string]command {
	all := map[string]command{
		"inserttext":      editing(func(c js.Call, d *dom.Document) { d.ExecInsertText(c.TextOr(2, "")) }),
		"inserthtml":      editing(func(c js.Call, d *dom.Document) { d.ExecInsertHTML(c.TextOr(2, "")) }),
		"delete":          editing(func(_ js.Call, d *dom.Document) { d.ExecDelete(false) }),
		"forwarddelete":   editing(func(_ js.Call, d *dom.Document) { d.ExecDelete(true) }),
		"insertparagraph": editing(func(_ js.Call, d *dom.Document) { d.ExecBreak(true) }),
		"insertlinebreak": editing(func(_ js.Call, d *dom.Document) { d.ExecBreak(false) }),
		"copy":            {enabled: byUser, run: copySelection},
		"cut":             {enabled: byUser, run: cutSelection},
		"selectall":       {enabled: always, run: func(_ js.Call, d *dom.Document) { d.ExecSelectAll() }},
		"unselect":        {enabled: always, run: func(_ js.Call, d *dom.Document) { d.DocumentSelection().Clear() }},
		"stylewithcss":    {enabled: always, run: func(c js.Call, d *dom.Document) { d.SetStyleWithCSS(c.TextOr(2, "") != "false") }},
		"usecss":          {enabled: always, run: func(c js.Call, d *dom.Document) { d.SetStyleWithCSS(c.TextOr(2, "") == "false") }},
		"defaultparagraphseparator": {enabled: always, run: func(c js.Call, d *dom.Document) {
			if tag := dom.LowerASCII(c.TextOr(2, "")); tag == "p" || tag == "div" {
				d.SetParagraphTag(tag)
			}
		}},
	}
	maps.Copy(all, formatCommands())
	maps.Copy(all, paragraphCommands())
	return all
})

// Chrome has these commands too. Those of the first list do nothing unless the caret is in editable content.
const (
	lackedEditingCommands = "indent inserthorizontalrule outdent redo undo"
	lackedCommands        = "findstring print"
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
	query := func(answer func(d *dom.Document, found command) js.Value) js.Member {
		return domapi.DocMethod(func(c js.Call, d *dom.Document) js.Value {
			if found, ok := commandArg(c); ok {
				return answer(d, found)
			}
			return false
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
		"queryCommandSupported": query(func(*dom.Document, command) js.Value { return true }),
		"queryCommandEnabled":   query(func(d *dom.Document, found command) js.Value { return found.enabled(d) }),
		"queryCommandState":     query(func(d *dom.Document, found command) js.Value { return found.stateIn(d) }),
		"queryCommandIndeterm":  query(func(d *dom.Document, found command) js.Value { return found.isMixedIn(d) }),
		"queryCommandValue": domapi.DocMethod(func(c js.Call, d *dom.Document) js.Value {
			switch found, _ := commandArg(c); {
			case strings.EqualFold(c.Text(0), "defaultParagraphSeparator"):
				return d.ParagraphTag()
			case found.value != nil && d.SelectedElement() != nil:
				return found.value(d.SelectedElement())
			case found.state != nil:
				return strconv.FormatBool(found.stateIn(d))
			}
			return ""
		}),
	}
}

func (found command) stateIn(d *dom.Document) bool {
	n := d.SelectedElement()
	return n != nil && found.state != nil && found.state(n)
}

// isMixedIn reports whether some of the selected text has the command's state and some does not.
func (found command) isMixedIn(d *dom.Document) bool {
	g := d.DocumentSelection().Range()
	if g == nil || found.state == nil {
		return false
	}
	seen := map[bool]bool{}
	for text, data := range g.Texts {
		if parent := text.ParentElement(); parent != nil && data != "" {
			seen[found.state(parent)] = true
		}
	}
	return len(seen) > 1
}
