package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/entry"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// An exposure is a protected value that was written to a control.
type exposure struct {
	tab      *tab
	node     driver.NodeID
	document driver.DocumentID
	kind     page.Kind
	name     string
	text     string
}

// expose is called before the write, which may land even if it fails.
func (s *Session) expose(b *binding, t *page.Target, text string) {
	b.tab.protected[b.node] = true
	s.exposed = slices.DeleteFunc(s.exposed, func(e *exposure) bool {
		return e.node == b.node || e.tab.closed || e.tab == b.tab && !b.tab.view.hasDocument(e.document)
	})
	s.exposed = append(s.exposed, &exposure{b.tab, b.node, b.document, t.Kind, b.name, text})
}

func (v *view) hasDocument(id driver.DocumentID) bool {
	return slices.ContainsFunc(v.Frames, func(f *page.Frame) bool { return f.Document == id })
}

// holder returns the control that still holds the value, or nil. If the element
// has been replaced, the exposure follows the value, whether or not a ref can.
func (e *exposure) holder(v *view) *page.Target {
	if t := v.Target(e.node); t != nil {
		if e.isIn(t) {
			return t
		}
		return nil
	}
	for t := range v.AllTargets() {
		if t.Frame.Document == e.document && t.Kind == e.kind && t.Node.Attr("name") == e.name &&
			e.text != "" && entry.Holds(t, t.Value(), e.text) {
			e.node = t.Node.ID
			return t
		}
	}
	return nil
}

func (e *exposure) isIn(t *page.Target) bool {
	switch value := t.Value(); {
	case value == "":
		return false
	case t.Kind == page.Select:
		return value == e.text
	case !t.TakesText():
		return showsChoice(t, e.text)
	default: // an empty mask may show its slots
		return value == e.text || strings.ContainsFunc(value, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
	}
}

// holders returns the tab's controls that hold a protected value, and forgets
// the exposures that have ended.
func (s *Session) holders(ctx context.Context, t *tab) ([]*page.Target, error) {
	if !slices.ContainsFunc(s.exposed, func(e *exposure) bool { return e.tab == t }) {
		return nil, nil
	}
	v, err := s.look(ctx, t)
	if err != nil {
		return nil, err
	}
	var holders []*page.Target
	s.exposed = slices.DeleteFunc(s.exposed, func(e *exposure) bool {
		if e.tab != t {
			return e.tab.closed
		}
		holder := e.holder(v)
		if holder != nil {
			holders = append(holders, holder)
		}
		return holder == nil
	})
	return holders, nil
}

// isExposed counts a page that can't be read as still exposed.
func (s *Session) isExposed(ctx context.Context, t *tab) bool {
	holders, err := s.holders(ctx, t)
	return len(holders) > 0 || err != nil
}

// CancelExposure empties every control that still holds a protected value, which
// ends exposure. The values stay redacted. It fails with act's codes.
func (s *Session) CancelExposure(ctx context.Context) (Outcome, error) {
	return run(ctx, s, commandCancelExposure, CodeActFailed, func() (Outcome, error) {
		if _, err := s.syncTabs(ctx, false); err != nil {
			return Outcome{}, err
		}
		for _, t := range s.tabs.open {
			if err := s.clear(ctx, t); err != nil {
				return Outcome{}, fmt.Errorf("clearing protected values: %w", err)
			}
		}
		return succeeded(""), nil
	})
}

const commandCancelExposure Command = "cancel_exposure"

func (s *Session) clear(ctx context.Context, t *tab) error {
	a := attempt{s: s, tab: t}
	cleared := map[driver.NodeID]bool{}
	// Clearing one may redraw the others, so each round reads the page again.
	for range len(s.exposed) + 1 {
		holders, err := s.holders(ctx, t)
		if err != nil || len(holders) == 0 {
			return err
		}
		for _, holder := range holders {
			if cleared[holder.Node.ID] || !holder.TakesText() && holder.Kind != page.Select {
				continue
			}
			cleared[holder.Node.ID] = true
			if err := a.send(ctx, driver.Input{Kind: driver.Set, Target: holder.Node.ID}); err != nil && !isGone(err) {
				return err
			}
		}
	}
	return errors.New("the page keeps a value in its field; navigate away to end exposure")
}

// keepCommonOptions notes the options that the page's dropdowns have before a
// write. They say nothing of a secret, so redacting one would only give it away.
func (s *Session) keepCommonOptions(v *view) {
	if s.commonOptions == nil {
		s.commonOptions = map[Option]bool{}
	}
	for t := range v.AllTargets() {
		if t.Kind != page.Select {
			continue
		}
		for _, choice := range page.Choices(t.Node) {
			if s.Redact(choice.Label) == choice.Label && s.Redact(choice.Value) == choice.Value {
				s.commonOptions[Option{Label: choice.Label, Value: choice.Value}] = true
			}
		}
	}
}
