package engine

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

type tabs struct {
	open    []*tab // oldest first
	current *tab   // nil if none is open
	issued  int
}

// A tab is an open page and what the session remembers of it.
type tab struct {
	driver.Page
	ref    PageRef
	closed bool
	// lastFill is the latest protected fill that wrote to it.
	lastFill Exposure

	view      *view // the latest
	targets   map[driver.NodeID]*binding
	scopes    map[driver.NodeID]*scopeBinding
	forms     []*formBinding
	popup     *popup                 // that an input has left open, if any
	protected map[driver.NodeID]bool // controls that must never show their value
	masked    map[driver.NodeID]bool // those of them that were ever of type password
}

func (t *tab) location() Location {
	if t == nil {
		return Location{}
	}
	return Location{PageRef: t.ref, URL: t.URL, Title: t.Title}
}

// errorStatus returns the HTTP status of an error page, and else zero.
func (t *tab) errorStatus() int {
	if t == nil || t.Status < http.StatusBadRequest {
		return 0
	}
	return t.Status
}

// syncTabs catches up with the browser's tabs, and returns the newest one that
// the session had not seen, if any. With follow, that becomes the current page.
func (s *Session) syncTabs(ctx context.Context, follow bool) (opened *tab, err error) {
	pages, err := read(ctx, &s.conn, func(b driver.Browser) ([]driver.Page, error) { return b.Pages(ctx) })
	if err != nil {
		return nil, err
	}
	open := make([]*tab, len(pages))
	for i, p := range pages {
		if known := slices.IndexFunc(s.tabs.open, func(t *tab) bool { return t.ID == p.ID }); known >= 0 {
			open[i] = s.tabs.open[known]
		} else {
			opened = s.tabs.issue()
			open[i] = opened
		}
		open[i].Page = p
	}
	for _, t := range s.tabs.open {
		t.closed = !slices.Contains(open, t)
		if t.closed {
			s.retireDocument(t)
		}
	}
	s.tabs.open = open
	switch {
	case len(open) == 0:
		s.tabs.current = nil
	case opened != nil && follow:
		s.tabs.current = opened
	case s.tabs.current == nil || s.tabs.current.closed:
		s.tabs.current = open[len(open)-1]
	}
	return opened, nil
}

func (ts *tabs) issue() *tab {
	t := &tab{
		ref:       PageRef("p" + strconv.Itoa(ts.issued)),
		targets:   map[driver.NodeID]*binding{},
		scopes:    map[driver.NodeID]*scopeBinding{},
		protected: map[driver.NodeID]bool{},
		masked:    map[driver.NodeID]bool{},
	}
	ts.issued++
	return t
}

var errNoPage = fmt.Errorf("%w, and no other is open; start a new session", driver.ErrPageClosed)

// openTab returns the tab with that ref, or the current one for no ref. A tab
// that an attached browser's own user opens is not followed.
func (s *Session) openTab(ctx context.Context, ref PageRef) (*tab, error) {
	if _, err := s.syncTabs(ctx, !s.attached); err != nil {
		return nil, err
	}
	if ref == "" && s.tabs.current != nil {
		return s.tabs.current, nil
	}
	for _, t := range s.tabs.open {
		if t.ref == ref {
			return t, nil
		}
	}
	if ref == "" {
		return nil, errNoPage
	}
	return nil, fmt.Errorf("%s: %w", ref, driver.ErrPageClosed)
}

// isGone reports whether err means that an element, or its whole tab, has gone.
func isGone(err error) bool {
	return errors.Is(err, driver.ErrGone) || errors.Is(err, driver.ErrPageClosed)
}
