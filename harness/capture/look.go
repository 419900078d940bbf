package capture

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// The page's stylesheets are not kept. What they decided is: each element whose
// visibility is not what its markup gives gets an inline style that says so.

// A look is what the frozen styles give an element's children.
type look struct {
	gone      bool // not laid out
	invisible bool
	inert     bool
}

// A subtree sums up an element and all below it.
type subtree struct {
	anyRendered, allInert bool
}

func (f *freezer) summarise(n *driver.Node) subtree {
	sum := subtree{anyRendered: n.Is(driver.Rendered), allInert: n.Is(driver.Inert) || n.Tag == ""}
	for _, child := range n.Children {
		below := f.summarise(child)
		sum.anyRendered = sum.anyRendered || below.anyRendered
		sum.allInert = sum.allInert && below.allInert
	}
	f.summary[n] = sum
	return sum
}

// dress gives a frozen element the facts of the live one.
func (f *freezer) dress(el *html.Node, n *driver.Node, l look) look {
	if l.gone {
		return l
	}
	var style []string
	switch rendered := n.Is(driver.Rendered); {
	case !f.summary[n].anyRendered:
		l.gone = true
		if !isHiddenByMarkup(n) {
			style = append(style, "display: none")
		}
	case rendered && l.invisible:
		l.invisible, style = false, append(style, "visibility: visible")
	case !rendered && !l.invisible:
		l.invisible, style = true, append(style, "visibility: hidden")
	}
	if !l.gone && isHiddenByMarkup(n) {
		style = append(style, "display: block")
	}
	if n.Is(driver.Transparent) {
		style = append(style, "opacity: 0")
	}
	if n.Is(driver.OutOfSight) {
		style = append(style, "position: absolute; left: -9999px")
	}
	if style != nil {
		setAttribute(el, "style", strings.Join(style, "; "))
	}
	// Only a script can open a modal dialog, so all around it is made inert.
	if f.summary[n].allInert && !l.inert && !l.gone {
		l.inert = true
		setAttribute(el, "inert", "")
	}
	return l
}

// isHiddenByMarkup reports whether the browser's own styles hide an element. Such
// a one gets no style, so that a scenario can still open its details or popover.
func isHiddenByMarkup(n *driver.Node) bool {
	return slices.Contains([]string{"head", "datalist", "title", "desc"}, n.Tag) ||
		inputType(n) == "hidden" || n.HasAttr("hidden") || n.HasAttr("popover") ||
		n.Tag == "dialog" && !n.HasAttr("open") || inClosedDetails(n) && n.Tag != "summary"
}

func inClosedDetails(n *driver.Node) bool {
	return n.Parent != nil && n.Parent.Tag == "details" && !n.Parent.HasAttr("open")
}

// isSkippedText reports whether text is hidden in a way that no style of its
// element would bring back, such as content-visibility.
func isSkippedText(n *driver.Node) bool {
	return !n.Is(driver.Rendered) && n.Parent.Is(driver.Rendered) && !inClosedDetails(n)
}
