package engine

// An Action is what [Session.Act] does to a target.
type Action string

// The actions.
const (
	Click  Action = "click"
	Fill   Action = "fill"   // replaces the value, with keys if the page listens to them
	Type   Action = "type"   // replaces the value, always with keys
	Select Action = "select" // picks the option with that label or value
	Press  Action = "press"  // presses the key with that name, such as "Enter"
)
