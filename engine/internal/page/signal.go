package page

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A SignalKind is a signal's kind.
type SignalKind string

// The kinds of signal.
const (
	DialogSignal SignalKind = "dialog"
	AlertSignal  SignalKind = "alert"
	StatusSignal SignalKind = "status"
	NoticeSignal SignalKind = "notice"
)

// A Signal is something that the page is telling its user.
type Signal struct {
	Node  *driver.Node
	Frame *Frame
	Kind  SignalKind
	Text  string
	// After is the last rendered field before it, unless a submit button stands between.
	After *Target
}

// maxNotice tells a message from a section that merely has such a class.
const maxNotice = 400

// signal lists an element that has just been walked, if it is a message. An
// outer message replaces those in it, but for a dialog, and a notice gives way
// to them.
func (r *reader) signal(n *driver.Node, m marks, frame *Frame, before tally) {
	kind := signalKindOf(n, m)
	if kind == "" {
		return
	}
	signal := Signal{Node: n, Frame: frame, Kind: kind, After: before.lastField}
	if r.pastSubmit {
		signal.After = nil
	}
	if kind == DialogSignal {
		signal.Text = r.dialogText(n, r.lastField != before.lastField)
		r.Signals = slices.Insert(r.Signals, before.signals, signal)
		return
	}
	if r.lastField != before.lastField || kind == NoticeSignal && len(r.Signals) > before.signals {
		return
	}
	signal.Text = textOf(n, textStyle{noButtons: true})
	if hasWord(signal.Text) && (kind != NoticeSignal || len(signal.Text) <= maxNotice) {
		r.Signals = append(r.Signals[:before.signals], signal)
	}
}

// dialogText is what a dialog says. One with fields says its title: the rest is
// their labels.
func (r *reader) dialogText(n *driver.Node, hasFields bool) string {
	title := r.scopes[n.ID].Label
	if hasFields && title != "" {
		return title
	}
	return cmp.Or(textOf(n, textStyle{noButtons: true}), title)
}

func signalKindOf(n *driver.Node, m marks) SignalKind {
	switch {
	case scopeKindOf(n, m) == DialogScope:
		return DialogSignal
	case m.role == "alert", m.live == "assertive":
		return AlertSignal
	case m.role == "status", m.live == "polite", n.Tag == "output":
		return StatusSignal
	case n.Tag != "html" && n.Tag != "body" && classWord(m.class, isMessageWord):
		return NoticeSignal
	}
	return ""
}

func isErrorWord(word string) bool {
	switch word {
	case "err", "error", "errors", "invalid", "danger":
		return true
	}
	return false
}

func isMessageWord(word string) bool {
	switch word {
	case "alert", "notice", "warning", "success", "toast", "flash", "notification", "snackbar":
		return true
	}
	return isErrorWord(word)
}

// classWord reports whether a class attribute has a word that is wanted, as
// "field-error" and "errorText" have "error".
func classWord(class string, wanted func(string) bool) bool {
	start := 0
	for i := 0; i <= len(class); i++ {
		if i < len(class) && 'a' <= class[i] && class[i] <= 'z' {
			continue
		}
		if i-start >= len("err") && wanted(strings.ToLower(class[start:i])) {
			return true
		}
		start = i + 1
		if i < len(class) && 'A' <= class[i] && class[i] <= 'Z' {
			start = i
		}
	}
	return false
}
