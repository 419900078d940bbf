package browser

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"

// A Host runs the scripts of one [Window]. It is made when the window first has
// script to run. It reports uncaught exceptions with [Browser.ReportError], and
// fails the browser's call for what it lacks.
type Host interface {
	dom.ScriptHost
	// RunScript runs a script element. The browser has chosen the moment, fetched
	// the source and set the current script, and fires load afterwards.
	RunScript(script Script)
	// Expect says that a script will soon run.
	Expect(script Script)
	// RunHandler runs the source of an attribute such as onclick for an event.
	RunHandler(element *dom.Node, source string, event *dom.Event)
	// ListenerAdded starts what sends an event that nothing had waited for.
	ListenerAdded(target dom.Target, eventType string)
	// Eval runs a classic script for a test and returns what it throws.
	Eval(source string) error
	// Checkpoint runs the microtasks, unless a script is on the stack. It follows
	// each task, and each listener of an event that the browser fired.
	Checkpoint()
	// Close says that the window is gone. Its tasks will not run.
	Close()
}

// A Script is source to run.
type Script struct {
	Kind    ScriptKind
	Element *dom.Node // nil for a javascript: URL
	Source  string
	URL     string // its own or, if it is inline, the document's
	Line    int    // of the source's first line within URL, from 1
	Inline  bool
	// Produced, if set, is given the value of a classic script if that is a string.
	Produced func(text string)
}

// A ScriptKind says how to read a script.
type ScriptKind uint8

// The kinds of script.
const (
	ClassicScript ScriptKind = iota + 1
	ModuleScript
	ImportMap
)
