package simdom

import (
	"context"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
)

func (b *session) ReadDOM(ctx context.Context, page driver.PageID) (top *driver.DOMNode, err error) {
	err = b.read(ctx, b.on(page, func(tab *browser.Tab) error {
		b.reading = tab.ReadDOM()
		top = b.reading.Top
		return nil
	}))
	return top, err
}

func (b *session) ChangeDOM(ctx context.Context, page driver.PageID, changes []driver.DOMChange) error {
	return b.run(ctx, b.on(page, func(*browser.Tab) error {
		if b.reading == nil {
			return driver.ErrGone
		}
		return b.reading.Change(changes)
	}))
}
