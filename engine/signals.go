package engine

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

func (s *Session) signals(from []page.Signal) []Signal {
	signals := make([]Signal, len(from))
	for i, signal := range from {
		signals[i] = Signal{Kind: SignalKind(signal.Kind), Text: s.clip(signal.Text), FramePath: slices.Clone(signal.Frame.Path)}
	}
	return signals
}

func (s *Session) dialogSignals(dialogs []driver.Dialog) []Signal {
	var signals []Signal
	for _, dialog := range dialogs {
		signals = append(signals, Signal{Kind: SignalDialog, Text: s.clip(dialog.Message)})
	}
	return signals
}

// maxKeptDialogs bounds the dialogs that wait for an observe.
const maxKeptDialogs = 100

// keepDialogs has the next observe list the dialogs.
func (s *Session) keepDialogs(dialogs []driver.Dialog) {
	s.dialogs = append(s.dialogs, dialogs...)
	s.dialogs = s.dialogs[max(0, len(s.dialogs)-maxKeptDialogs):]
}

// newSignals returns the signals of after that before does not have.
func newSignals(before, after *view) []page.Signal {
	type key struct {
		document driver.DocumentID
		kind     page.SignalKind
		text     string
	}
	old := map[key]int{}
	for _, signal := range before.Signals {
		old[key{signal.Frame.Document, signal.Kind, signal.Text}]++
	}
	var fresh []page.Signal
	for _, signal := range after.Signals {
		k := key{signal.Frame.Document, signal.Kind, signal.Text}
		old[k]--
		if old[k] < 0 {
			fresh = append(fresh, signal)
		}
	}
	return fresh
}
