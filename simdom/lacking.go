package simdom

import "github.com/agentbrowse-go/agentbrowse/engine/driver"

// lackedInput names what an input needs that the simulator does not have, or is "".
func lackedInput(in driver.Input) string {
	switch {
	case in.Kind == driver.Hover:
		return "hovering"
	case in.Kind == driver.Scroll:
		return "scrolling"
	case in.Kind == driver.Upload, len(in.Files) > 0:
		return "uploading"
	case in.Kind == driver.ChooseSeveral:
		return "choosing several options"
	case in.Repeats > 0:
		return "repeated keys"
	}
	return ""
}
