package simdom

import "github.com/agentbrowse-go/agentbrowse/engine/driver"

// lackedInput names what an input needs that the simulator does not have, or is "".
func lackedInput(in driver.Input) string {
	switch {
	case in.Kind == driver.Hover:
		return "hovering"
	case in.Kind == driver.Scroll:
		return "scrolling"
	}
	return ""
}
