package dom

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
)

// GoToFragment goes to the element that the URL's fragment names.
func (d *Document) GoToFragment() {
	d.target = nil
	fragment := d.url.Fragment()
	if fragment == "" {
		d.stateChanged()
		d.scrollToFragment(fragment)
		return
	}
	for _, name := range []string{fragment, fetch.Unescape(fragment)} {
		if d.target == nil {
			d.target = d.anchorNamed(name)
		}
	}
	d.stateChanged()
	d.target.reveal()
	d.scrollToFragment(fragment)
	if target := d.target; target != nil && target.Focusable() {
		target.FocusInPlace()
	} else if target != nil {
		d.moveFocus(nil)
		d.tabStart = target
	}
}

func (d *Document) anchorNamed(name string) *Node {
	if el := d.ElementByID(name); el != nil {
		return el
	}
	for el := range d.Descendants() {
		if el.Is("a") && el.Attr("name") == name {
			return el
		}
	}
	return nil
}

// reveal opens what hides the target of a fragment, which may be nil.
func (n *Node) reveal() {
	for at := n; at != nil; at = at.FlatParent() {
		if at.Keyword("hidden") == "until-found" {
			at.Fire(&Event{Type: "beforematch", Bubbles: true})
			at.RemoveAttr("hidden")
		}
		if details := at.parent; details.Is("details") && !details.HasAttr("open") && !at.isSummary() {
			details.SetAttr("open", "")
		}
	}
}

func (d *Document) scrollToFragment(fragment string) {
	switch {
	case d.target != nil:
		d.target.ScrollIntoView(layout.ScrollStart, layout.ScrollNearest)
	case strings.HasSuffix(d.href, "#") || strings.EqualFold(fragment, "top"):
		d.ScrollPageTo(layout.Point{})
	}
}
