package dom

import (
	"slices"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/formdata"
)

// An Interface names the Web IDL interface of an event. The zero value is Event.
type Interface string

// The interfaces of the events that the browser fires.
const (
	FocusEvent          Interface = "FocusEvent"
	MouseEvent          Interface = "MouseEvent"
	PointerEvent        Interface = "PointerEvent"
	KeyboardEvent       Interface = "KeyboardEvent"
	InputEvent          Interface = "InputEvent"
	TextEvent           Interface = "TextEvent"
	SubmitEvent         Interface = "SubmitEvent"
	FormDataEvent       Interface = "FormDataEvent"
	ToggleEvent         Interface = "ToggleEvent"
	CommandEvent        Interface = "CommandEvent"
	HashChangeEvent     Interface = "HashChangeEvent"
	PopStateEvent       Interface = "PopStateEvent"
	PageTransitionEvent Interface = "PageTransitionEvent"
	BeforeUnloadEvent   Interface = "BeforeUnloadEvent"
)

// A Phase is an event's eventPhase.
type Phase uint8

// The phases.
const (
	NoPhase Phase = iota
	Capturing
	AtTarget
	Bubbling
)

// An Event is an event of any interface.
type Event struct {
	// Wrapper belongs to the [ScriptHost].
	Wrapper any

	Type string
	// Interface matters to the DOM in one way: only a click that is a MouseEvent
	// or a PointerEvent activates its target.
	Interface                              Interface
	Bubbles, Cancelable, Composed, Trusted bool
	// Time is the window's [View.Elapsed] when the browser fired the event.
	Time time.Duration

	// Dispatch sets these, and retargets Related, the relatedTarget.
	Target, CurrentTarget, Related Target
	Phase                          Phase

	// Listeners set these, Canceled through PreventDefault.
	Canceled, Stopped, StoppedNow bool

	Detail, Buttons   int         // of a mouse event; the button is the left one
	Mouse             *MousePlace // nil unless the mouse set it off
	Key               driver.Key  // of a keyboard event
	KeyCode, CharCode int
	InputType         string
	Data              string // of an input or text event; "" stands for null, unless EmptyData is set
	EmptyData         bool
	Source            *Node // the submitter, or the source of a toggle or command
	Command           string
	Old, New          string         // states of a toggle, URLs of a hash change
	State             any            // of popstate, as given to pushState
	Ranges            []Point        // the start and the end of what a beforeinput event will change
	Entries           *formdata.List // of formdata; listeners may change them

	path    []stop
	passive bool
}

// PreventDefault cancels the event, if the running listener may.
func (e *Event) PreventDefault() {
	e.Canceled = e.Canceled || e.Cancelable && !e.passive
}

// Dispatching reports whether the event is on its way.
func (e *Event) Dispatching() bool { return e.path != nil }

// A Target is a *[Node], a [View], or a pointer to anything else that embeds
// an [EventTarget].
type Target interface {
	Events() *EventTarget
}

// An EventTarget holds listeners. The zero value has none.
type EventTarget struct {
	listeners []*listener // never changed in place, as a dispatch may be reading it
	node      *Node
}

// A Listener is what addEventListener registers.
type Listener struct {
	Type string
	// Key is comparable. With Type and Capture it identifies the listener.
	Key                    any
	Call                   func(*Event)
	Capture, Once, Passive bool
}

type listener struct {
	Listener
	handler any // the value of an on… property, or the Source of an attribute
	removed bool
}

// Source is the handler that an attribute such as onclick stands for.
type Source string

type handlerKey struct{}

// Events returns t, which makes whatever embeds an EventTarget a [Target].
func (t *EventTarget) Events() *EventTarget { return t }

// Events returns the node's listeners.
func (n *Node) Events() *EventTarget {
	t := &n.extra().events
	t.node = n
	return t
}

func (t *EventTarget) find(eventType string, key any, capture bool) *listener {
	for _, l := range t.listeners {
		if l.Type == eventType && l.Key == key && l.Capture == capture {
			return l
		}
	}
	return nil
}

// AddListener adds a listener, unless the target has it.
func (t *EventTarget) AddListener(l Listener) {
	if t.find(l.Type, l.Key, l.Capture) == nil {
		t.listeners = append(t.listeners, &listener{Listener: l})
		t.changed()
	}
}

// RemoveListener removes a listener, if the target has it.
func (t *EventTarget) RemoveListener(eventType string, key any, capture bool) {
	if l := t.find(eventType, key, capture); l != nil {
		l.removed = true
		t.listeners = slices.DeleteFunc(slices.Clone(t.listeners), func(other *listener) bool { return other == l })
		t.changed()
	}
}

// changed retires the snapshot, which tells what is clickable.
func (t *EventTarget) changed() {
	if t.node != nil {
		t.node.doc.agent.version++
	}
}

// SetHandler sets a property such as onclick, which keeps its place among the
// listeners. Handler returns value. A nil call removes it.
func (t *EventTarget) SetHandler(eventType string, value any, call func(*Event)) {
	if call == nil {
		t.RemoveListener(eventType, handlerKey{}, false)
		return
	}
	t.AddListener(Listener{Type: eventType, Key: handlerKey{}})
	l := t.find(eventType, handlerKey{}, false)
	l.handler, l.Call = value, call
}

// Handler returns the value given to SetHandler, or a [Source], or nil.
func (t *EventTarget) Handler(eventType string) any {
	if l := t.find(eventType, handlerKey{}, false); l != nil {
		return l.handler
	}
	return nil
}

// Hears reports whether the target has a listener for any of the types.
func (t *EventTarget) Hears(types ...string) bool {
	return slices.ContainsFunc(t.listeners, func(l *listener) bool { return slices.Contains(types, l.Type) })
}

// HandlerTarget returns where the element's handler for a type of event goes:
// a body passes some on to its window.
func (n *Node) HandlerTarget(eventType string) *EventTarget {
	if (n.Is("body") || n.Is("frameset")) && n.doc.view != nil {
		switch eventType {
		case "load", "unload", "beforeunload", "error", "focus", "blur", "resize", "scroll", "afterprint", "beforeprint",
			"languagechange", "messageerror", "offline", "online", "rejectionhandled",
			"message", "hashchange", "popstate", "pageshow", "pagehide", "storage", "unhandledrejection":
			return n.doc.view.Events()
		}
	}
	return n.Events()
}

func (n *Node) handlerAttrChanged(name, source string, has bool) {
	eventType, ok := strings.CutPrefix(name, "on")
	if !ok || n.doc.view != nil && !n.doc.scripting() {
		return
	}
	if !has {
		n.HandlerTarget(eventType).SetHandler(HandlerType(eventType), nil, nil)
		return
	}
	n.HandlerTarget(eventType).SetHandler(HandlerType(eventType), Source(source), func(e *Event) {
		if n.doc.view != nil {
			n.doc.view.RunHandler(n, source, e)
		}
	})
	// These happen only once something listens.
	if n.doc.view != nil && (IsAnimationEvent(eventType) || eventType == "resize" || n.Is("audio") || n.Is("video")) {
		n.doc.view.HandlerAdded(n, eventType)
	}
}

// IsAnimationEvent reports whether a type of event is a CSS animation's or transition's.
func IsAnimationEvent(eventType string) bool {
	return strings.HasPrefix(eventType, "transition") || strings.HasPrefix(eventType, "animation")
}

// HasListeners reports whether the target has a listener of any type.
func (t *EventTarget) HasListeners() bool { return len(t.listeners) > 0 }

// HandlerType returns the type of event that a handler hears, given its name after "on".
func HandlerType(name string) string {
	if !strings.HasPrefix(name, "webkit") {
		return name
	}
	for _, eventType := range []string{"webkitAnimationEnd", "webkitAnimationIteration", "webkitAnimationStart", "webkitTransitionEnd"} {
		if strings.EqualFold(eventType, name) {
			return eventType
		}
	}
	return name
}

// RemoveAll removes every listener.
func (t *EventTarget) RemoveAll() {
	for _, l := range t.listeners {
		l.removed = true
	}
	t.listeners = nil
}
