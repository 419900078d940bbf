package page

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// countDay knows a month by its days: in any language and markup, the numbers from
// 1 to 28 stand in order, each on its own.
func (r *reader) countDay(text string) {
	const shortestMonth = 28
	text = strings.TrimSpace(text)
	if text == "" || len(text) > len("28") || text[0] < '0' || text[0] > '9' {
		return
	}
	if day, _ := strconv.Atoi(text); day == r.days+1 {
		r.days = day % shortestMonth
		r.Calendars += day / shortestMonth
	}
}

// Menus counts the menus and lists of options that are shown.
func (p *Page) Menus() int {
	count := 0
	for _, s := range p.Scopes {
		if s.Kind == MenuScope || s.Kind == ListboxScope {
			count++
		}
	}
	return count
}

// RowsSince returns the lines of text that a person could click, and that an earlier page
// did not show. Each is a choice by its element alone, as it is no target.
func (p *Page) RowsSince(earlier *Page, frame *Frame) []Choice {
	shown := earlier.renderedIn(frame)
	var rows []Choice
	for n := range Descendants(frame.Root) {
		if n.Is(driver.Pointer) && !shown[n.ID] && slices.ContainsFunc(n.Children, hasOwnWords) {
			label := Text(n)
			rows = append(rows, Choice{Node: n, Label: label, Value: cmp.Or(n.Attr("data-value"), label)})
		}
	}
	return rows
}

// renderedIn tells which elements this page shows of the document of another's frame.
func (p *Page) renderedIn(frame *Frame) map[driver.NodeID]bool {
	shown := map[driver.NodeID]bool{}
	for _, own := range p.Frames {
		if own.Document != frame.Document {
			continue
		}
		for n := range Descendants(own.Root) {
			shown[n.ID] = n.Is(driver.Rendered)
		}
	}
	return shown
}

// Dialog returns the innermost dialog or popover around the target, or nil.
func (t *Target) Dialog() *Scope {
	for s := t.Scope; s != nil; s = s.Parent {
		if s.Kind == DialogScope || s.Kind == PopoverScope {
			return s
		}
	}
	return nil
}

// IdleText returns a heading or a paragraph, in the target's dialog or else its
// frame, on which a click does nothing, or nil. It must be in the other page too,
// so that it is no part of what has opened since.
func (p *Page) IdleText(t *Target, earlier *Page) *driver.Node {
	root := t.Frame.Root
	if dialog := t.Dialog(); dialog != nil {
		root = dialog.Node
	}
	const tries = 5
	tried := 0
	for n := range Descendants(root) {
		isText := n.Tag == "p" || n.Tag == "legend" || n.Tag != "" && isHeading(n, marks{})
		if !isText || !p.isIdle(n) {
			continue
		}
		if old, _ := earlier.Find(n.ID); old != nil && old.Is(driver.Rendered) {
			return n
		}
		tried++
		if tried == tries {
			break
		}
	}
	return nil
}

func (p *Page) isIdle(n *driver.Node) bool {
	if !n.Is(driver.Rendered) || n.Is(driver.Pointer|driver.Clickable|driver.Inert) || p.holdsTarget(n, nil) || !hasWord(Text(n)) {
		return false
	}
	for above := n; above != nil; above = above.Parent {
		if above.Tag == "label" || p.targets[above.ID] != nil {
			return false
		}
	}
	return true
}

// confirmWords are what a picker calls the button that takes over what was picked in it.
var confirmWords = []string{"ok", "apply", "confirm", "done", "select"}

// ConfirmButton returns the button with which a picker commits, or nil. It must have come up
// between the closed page and the open one: a later one answers a question, which is not ours to do.
func (p *Page) ConfirmButton(closed, open *Page) *Target {
	for _, t := range p.Targets {
		if t.Kind != Button || t.Disabled || t.Submits() || !slices.Contains(confirmWords, strings.ToLower(t.Label)) {
			continue
		}
		before, since := closed.Target(t.Node.ID), open.Target(t.Node.ID)
		if (before == nil || before.Hidden) && since != nil && !since.Hidden {
			return t
		}
	}
	return nil
}
