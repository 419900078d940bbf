package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/detect"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/identity"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// A view is one snapshot of a tab, with what is worked out from it on demand.
type view struct {
	*page.Page
	options  detect.Options
	detected *detect.Result
	index    *identity.Index
	gates    map[*page.Target]*page.Target
}

func (v *view) detection() *detect.Result {
	if v.detected == nil {
		v.detected = detect.Read(v.Page, v.options)
	}
	return v.detected
}

func (v *view) identities() *identity.Index {
	if v.index == nil {
		v.index = identity.NewIndex(v.Page)
	}
	return v.index
}

func (v *view) hasDocument(id driver.DocumentID) bool {
	return slices.ContainsFunc(v.Frames, func(f *page.Frame) bool { return f.Document == id })
}

// wholePage is the scope of everything in the view.
func (v *view) wholePage() *page.Scope {
	return &page.Scope{Node: v.Top().Root, Frame: v.Top(), Kind: page.ScopeKind(PageScope)}
}

// look reads the tab as it is now.
func (s *Session) look(ctx context.Context, t *tab) (*view, error) {
	top, err := read(ctx, &s.conn, func(b driver.Browser) (*driver.Frame, error) { return b.Snapshot(ctx, t.ID) })
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", t.URL, err)
	}
	if t.view != nil && t.view.Top().Frame == top {
		return t.view, nil
	}
	t.Document, t.URL, t.Title = top.Document, top.URL, top.Title
	t.view = &view{
		Page:    page.Read(top, detect.Names),
		options: detect.Options{Rules: s.opts.Rules, TestIDAttribute: s.opts.TestIDAttribute, Masked: t.masked},
	}
	// A "show password" toggle must not show it to us.
	for target := range t.view.AllTargets() {
		if target.InputType == "password" {
			t.protected[target.Node.ID], t.masked[target.Node.ID] = true, true
		}
	}
	for _, e := range s.exposed {
		if e.tab == t && s.holderOf(e, t.view) != nil {
			t.protected[e.node] = true
		}
	}
	for _, target := range t.view.Targets {
		if t.protected[target.Node.ID] {
			target.Withhold()
		}
	}
	return t.view, nil
}

// takesCredential reports whether a control is for a password, or for the number of
// a card or a document.
func (v *view) takesCredential(t *page.Target) bool {
	switch v.detection().Fields[t].Meaning {
	case forms.CurrentPassword, forms.NewPassword, forms.DocumentNumber, "cc-number":
		return true
	}
	return t.InputType == "password"
}
