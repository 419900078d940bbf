package dom

import (
	"time"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/font"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/loop"
)

// A View is the window that shows a document. It is all that the DOM knows of
// tabs, frames, time and the network.
type View interface {
	Target
	Loader
	// Elapsed is the time since the window was made.
	Elapsed() time.Duration
	// Post queues a task.
	Post(work func()) *loop.Task
	// RequestFrame queues a task for the next animation frame.
	RequestFrame(work func()) *loop.Task
	// Fire dispatches a trusted event.
	Fire(target Target, e *Event) bool
	// Document returns the document that it shows.
	Document() *Document
	// Container returns the element that holds the window's frame, or nil.
	Container() *Node
	// FocusedDocument returns the document of the tab that gets keys.
	FocusedDocument() *Document
	// Focus makes the window the one of its tab that gets keys.
	Focus()
	// UsedMouse reports whether the tab's last input was a click.
	UsedMouse() bool
	// CountElements adds to the count of the tab's elements, and returns it.
	CountElements(change int) int
	// Follow navigates for a link or a form.
	Follow(element *Node, to Destination)
	// OpenChooser asks the user for a file input's files.
	OpenChooser(input *Node)
	// FoundInvalid tells of a control that has failed validation.
	FoundInvalid(control *Node)
	// AllowsScripts and AllowsForms report what the window's sandbox allows.
	AllowsScripts() bool
	AllowsForms() bool
	// Scripts returns what runs the window's scripts, or nil if none has run.
	Scripts() ScriptHost
	// RunHandler runs the source of an attribute such as onclick for an event.
	RunHandler(element *Node, source string, e *Event)
	// HandlerAdded says that such an attribute waits for an event that is sent only on demand.
	HandlerAdded(element *Node, eventType string)
}

// A Loader hears of the changes to elements that start or end a load. The tree
// may be in the middle of a change, so it runs script only through [Agent.Later].
type Loader interface {
	ElementConnected(n *Node)
	ElementDisconnected(n *Node)
	AttrChanged(n *Node, change Mutation)
	// ScriptChanged tells of a connected script element whose text has changed.
	ScriptChanged(n *Node)
	// ScriptParsed tells of a script element whose end tag the parser has
	// reached. It may run script.
	ScriptParsed(n *Node, line int)
	// LoadLink loads what a link element names.
	LoadLink(n *Node)
	// AllowsStyle reports whether the document's policy allows a style element.
	AllowsStyle(n *Node) bool
	// AllowsStyleAttr and AllowsBase do so for a style attribute and a base element.
	AllowsStyleAttr(text string) bool
	AllowsBase(url *fetch.URL) bool
	// ImportSheet fetches the stylesheet of an @import rule.
	ImportSheet(base, ref string) (url, text string, ok bool)
	// LoadFont fetches a web font, once. It returns nil if there is none.
	LoadFont(base, url string) *font.File
}

// A Destination is where a link or a form leads.
type Destination struct {
	URL *fetch.URL
	// Target names the frame, as the attribute does.
	Target      string
	Body        []byte // nil unless it is a POST
	ContentType string
	// Query is set for a submission by GET, which loads even the document's own URL anew.
	Query bool
	// Supersedes is set for a submission by a button, which ends one that the form has under way.
	Supersedes bool
}

// Resource returns what the view keeps for the element, such as its frame, or nil.
func (n *Node) Resource() any { return n.peek().resource }

// SetResource keeps something for the view. A frame has a method Document.
func (n *Node) SetResource(resource any) { n.extra().resource = resource }

// ContentDocument returns the document that an iframe or a frame shows, or nil.
func (n *Node) ContentDocument() *Document {
	if frame, ok := n.Resource().(interface{ Document() *Document }); ok {
		return frame.Document()
	}
	return nil
}

// Container returns the element whose frame shows the document, or nil.
func (d *Document) Container() *Node {
	if d.view == nil {
		return nil
	}
	return d.view.Container()
}

// Top returns the document at the top of d's tab.
func (d *Document) Top() *Document {
	for d.Container() != nil {
		d = d.Container().doc
	}
	return d
}

// embeds reports whether other is d, or is in a frame within d.
func (d *Document) embeds(other *Document) bool {
	for other != d && other.Container() != nil {
		other = other.Container().doc
	}
	return other == d
}
