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
	// preset is set for a dropdown that already showed the value, as it does again
	// once its form is reset. It gives nothing away.
	preset bool
}

// expose is called before the write, which may land even if it fails.
func (s *Session) expose(b *binding, t *page.Target, text string) {
	b.tab.protected[b.node] = true
	added := &exposure{tab: b.tab, node: b.node, document: t.Frame.Document, kind: t.Kind, name: t.Node.Attr("name"), text: text}
	added.preset = t.Kind == page.Select && t.Value() == text && !s.isHolder(b.node)
	s.exposed = slices.DeleteFunc(s.exposed, func(e *exposure) bool {
		return e.node == b.node || e.tab.closed || e.tab == b.tab && !b.tab.view.hasDocument(e.document)
	})
	s.exposed = append(s.exposed, added)
}

// isHolder reports whether the element shows a protected value, as far as is known.
func (s *Session) isHolder(id driver.NodeID) bool {
	return slices.ContainsFunc(s.exposed, func(e *exposure) bool { return e.node == id && !e.preset })
}

// holderOf returns the control that still holds the value, or nil. If the element
// has been replaced, the exposure follows the value, whether or not a ref can.
func (s *Session) holderOf(e *exposure, v *view) *page.Target {
	if t := v.Target(e.node); t != nil {
		if e.isIn(t) {
			return t
		}
		return nil
	}
	for t := range v.AllTargets() {
		if t.Frame.Document == e.document && t.Kind == e.kind && t.Node.Attr("name") == e.name &&
			e.text != "" && entry.Holds(t, t.Value(), e.text) && !s.isHolder(t.Node.ID) { // boxes may hold the same digits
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
		return t.Shows(e.text)
	default: // an empty mask may show its slots, as "__/__" or "MM/YY"
		return value == e.text || entry.Obscures(value, e.text) || strings.ContainsFunc(value, unicode.IsDigit) ||
			strings.ContainsFunc(value, unicode.IsLetter) && strings.ContainsFunc(e.text, unicode.IsLetter)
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
	var live []*exposure
	for _, e := range s.exposed {
		if e.tab == t {
			holder := s.holderOf(e, v)
			if holder == nil {
				continue
			}
			holders = append(holders, holder)
		}
		if !e.tab.closed {
			live = append(live, e)
		}
	}
	s.exposed = live
	return holders, nil
}

// isExposed counts a page that can't be read as still exposed.
func (s *Session) isExposed(ctx context.Context, t *tab) bool {
	holders, err := s.holders(ctx, t)
	return err != nil || slices.ContainsFunc(holders, func(holder *page.Target) bool { return s.isHolder(holder.Node.ID) })
}

// CancelExposure empties every control that still holds a protected value, which
// ends exposure. A dropdown that can't be emptied keeps its choice, which is one of
// the page's own options. The values stay redacted. It fails with act's codes.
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
			id := holder.Node.ID
			if !cleared[id] && (holder.TakesText() || holder.Kind == page.Select) {
				cleared[id] = true
				if err := a.empty(ctx, holder); err != nil && !isGone(err) {
					return err
				}
			}
			if !holder.TakesText() {
				s.exposed = slices.DeleteFunc(s.exposed, func(e *exposure) bool { return e.node == id })
			}
		}
	}
	return errors.New("the page keeps a value in its field; navigate away to end exposure")
}
