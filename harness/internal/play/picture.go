package play

import (
	"context"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// An outliner is a browser with pixels that can mark elements for a screenshot.
type outliner interface {
	Outline(ctx context.Context, page driver.PageID, captions map[driver.NodeID]string) error
}

// picture returns a PNG of the page with its detected fields outlined, or nil if
// there can be none. A failure here adds nothing to the one that is being shown.
func (p *player) picture(ctx context.Context) []byte {
	p.browser.faults = nil
	status, err := p.session.Status(ctx)
	if err != nil || status.OutcomeType != engine.BrowserAlive || p.showsSecret(ctx) {
		return nil
	}
	page := p.session.CurrentPage()
	if browser, ok := p.browser.Browser.(outliner); ok && p.observe(ctx, "") == nil {
		captions := map[driver.NodeID]string{}
		for _, target := range p.latest.Targets {
			if target.Meaning != "" {
				captions[p.session.Node(target.Ref)] = string(target.Ref) + " " + string(target.Meaning)
			}
		}
		_ = browser.Outline(ctx, page, captions)
	}
	png, _ := p.browser.Browser.Screenshot(ctx, page)
	return png
}

// showsSecret looks past exposure, as a later page may echo what was submitted.
func (p *player) showsSecret(ctx context.Context) bool {
	frame, err := p.browser.Browser.Snapshot(ctx, p.session.CurrentPage())
	if err != nil {
		return true
	}
	texts := []string{visibleText(frame.Root, breaksLine)}
	for node := range descendants(frame.Root) {
		if node.Control != nil {
			texts = append(texts, node.Control.Value, node.Attr("placeholder"))
		}
	}
	return slices.ContainsFunc(texts, func(text string) bool { return p.hide(text) != text })
}
