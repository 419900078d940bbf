package dom

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
)

// Click is the click method.
func (n *Node) Click() { n.SimulateClick(false) }

// SimulateClick sends a click without a mouse, as a script, a key or a label does.
func (n *Node) SimulateClick(trusted bool) {
	if n.has(clicking) || n.RefusesClicks() {
		return
	}
	n.flags |= clicking
	defer n.set(clicking, false)
	n.doc.agent.Dispatch(n, &Event{
		Type: "click", Interface: PointerEvent, Bubbles: true, Cancelable: true, Composed: true,
		Trusted: trusted, Time: n.doc.home.Elapsed(),
	})
}

// RefusesClicks reports whether the element is a disabled control, which gets no mouse events.
func (n *Node) RefusesClicks() bool { return n.Disabled() && !n.Is("fieldset") }

// beginToggle checks a checkbox or radio before its click is dispatched, and
// returns what keeps or undoes that afterwards. It returns nil for other nodes.
func (n *Node) beginToggle() func(canceled bool) {
	kind := n.Type()
	if !kind.IsCheckable() {
		return nil
	}
	was, wasIndeterminate, rival := n.Checked(), n.Indeterminate(), n.checkedInGroup()
	n.SetChecked(kind == field.Radio || !was)
	if kind == field.Checkbox {
		n.SetIndeterminate(false)
	}
	return func(canceled bool) {
		switch {
		case !canceled:
			if n.Checked() != was && n.has(connected) {
				n.FireInputAndChange(true)
			}
		case kind == field.Radio && rival != nil && rival.radioGroup() == n.radioGroup():
			rival.SetChecked(true)
		default:
			n.SetChecked(was)
			n.SetIndeterminate(wasIndeterminate)
		}
	}
}

// FireInputAndChange tells the page that a control has a new value.
func (n *Node) FireInputAndChange(trusted bool) {
	if trusted {
		n.control.interacted = true
		n.doc.stateChanged()
	}
	a, now := n.doc.agent, n.doc.home.Elapsed()
	a.Dispatch(n, &Event{Type: "input", Bubbles: true, Composed: true, Trusted: trusted, Time: now})
	a.Dispatch(n, &Event{Type: "change", Bubbles: true, Trusted: trusted, Time: now})
}

// activateAlong offers a click to each element on its path until one uses it up.
// That is Chrome's way: a button that does nothing, in a link, follows the link.
func activateAlong(path []stop, target *Node, e *Event) {
	for _, s := range path {
		if n, ok := s.at.(*Node); ok && n.activate(target, e) || !e.Bubbles {
			return
		}
	}
}

func (n *Node) activate(target *Node, e *Event) bool {
	switch {
	case n.IsLink():
		n.followLink()
		return true
	case n.Type() == field.File && !n.Disabled():
		n.OpenChooser()
		return true
	case n.Is("button") || n.Is("input"):
		n.noteImageClick(e)
		return !n.Disabled() && n.activateButton()
	case n.Is("label"):
		return n.activateLabel(target, e)
	case n.isSummary() && !n.hasControlOver(target):
		n.parent.ToggleAttr("open", !n.parent.HasAttr("open"))
		return true
	}
	return false
}

// IsLink reports whether the node is an a or area element that leads somewhere.
func (n *Node) IsLink() bool {
	return (n.Is("a") || n.Is("area") || n.tag == "a" && n.namespace == css.SVG) && n.HasAttr("href")
}

func (n *Node) followLink() {
	d := n.doc
	url, err := d.ResolveURL(n.Attr("href"))
	if err != nil || !d.Active() || n.IsContentEditable() {
		return
	}
	d.view.Follow(n, Destination{URL: url, Target: n.Attr("target")})
}

func (n *Node) activateButton() bool {
	kind, form := n.buttonKind(), n.Form()
	switch {
	case !kind.IsButton():
		return false
	case form != nil && n.isSubmitButton():
		form.requestSubmit(n)
		return true
	case form != nil && kind == field.Reset:
		form.Reset()
		return true
	case form != nil && n.Is("button") && n.Keyword("type") != "button":
		return false // it would have submitted, but for its command attributes
	}
	if target := n.AttrElement("commandfor"); target != nil && n.Is("button") {
		target.runCommand(n.Attr("command"), n)
	} else if popover := n.popoverTarget(); popover != nil {
		popover.runPopoverAction(n.Keyword("popovertargetaction"), n)
	}
	return false
}

func (n *Node) runCommand(command string, source *Node) {
	custom := strings.HasPrefix(command, "--")
	if !custom {
		command = strings.ToLower(command)
	}
	action, forPopover := strings.CutSuffix(command, "-popover")
	forPopover = forPopover && (action == "show" || action == "hide" || action == "toggle")
	forDialog := n.Is("dialog") && (command == "show-modal" || command == "close" || command == "request-close")
	if !custom && !forPopover && !forDialog ||
		!n.Fire(&Event{Type: "command", Interface: CommandEvent, Cancelable: true, Command: command, Source: source}) {
		return
	}
	var result *string
	if value, ok := source.LookupAttr("value"); ok {
		result = &value
	}
	switch {
	case forPopover:
		n.runPopoverAction(action, source)
	case command == "show-modal" && n.checkShowModal() == nil:
		n.openDialog(true, source)
	case command == "close":
		n.CloseDialog(result)
	case command == "request-close":
		n.RequestClose(result)
	}
}

func (n *Node) activateLabel(target *Node, e *Event) bool {
	control := n.LabeledControl()
	if control == nil || control.containsComposed(target) {
		return false
	}
	for at := target; at != nil && at != n; at = at.parentOrHost() {
		if at.isInteractive() {
			return false
		}
	}
	// Chrome takes a click that leaves text selected for the selecting of text.
	if focused := n.doc.focused; e.Detail == 1 && focused != nil && focused.Selection().Start != focused.Selection().End {
		return false
	}
	control.Focus()
	control.SimulateClick(e.Trusted)
	return true
}

func (n *Node) isInteractive() bool {
	switch n.HTMLTag() {
	case "button", "details", "embed", "iframe", "label", "select", "textarea":
		return true
	case "input":
		return n.Type() != field.Hidden
	case "img":
		return n.HasAttr("usemap")
	case "audio", "video":
		return n.HasAttr("controls")
	}
	return n.IsLink()
}

func (n *Node) hasControlOver(target *Node) bool {
	return target != n && target.control != nil
}
