package detect

import (
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// honeypotReason says why a field is there for bots alone, or returns "".
func honeypotReason(f *field) string {
	switch {
	case f.terms.any(tHoneypot):
		return "it is labelled as a field to leave empty"
	case !f.Concealed, hasFace(f):
		return ""
	}
	return "it is transparent, off screen or of no size"
}

// hasFace reports whether a concealed control is the working part of something
// that the page draws itself: a styled dropdown, or the boxes of a code.
func hasFace(f *field) bool {
	if f.Frame.Concealed {
		return false
	}
	if !f.Node.Is(driver.OutOfSight) {
		return f.isDropdown() || f.role == oneTimeCode || f.role == securityCode
	}
	return f.Kind == page.Select && besideCombobox(f.Node)
}

// besideCombobox reports whether a select shares a small wrapper with an ARIA
// combobox, as dropdown widgets arrange it.
func besideCombobox(n *driver.Node) bool {
	const wrapperSize = 40
	seen := 0
	for other := range page.Descendants(n.Parent) {
		if other.Tag == "option" || other.Parent != nil && other.Parent.Tag == "option" {
			continue
		}
		if other != n && page.Role(other) == "combobox" {
			return true
		}
		if seen++; seen > wrapperSize {
			break
		}
	}
	return false
}
