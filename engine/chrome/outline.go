package chrome

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// Outline draws a box and a caption on each element that is still there, and
// scrolls the first into view. It changes the page for good, so it is for the
// last screenshot before the browser closes.
func (b *browser) Outline(ctx context.Context, page driver.PageID, captions map[driver.NodeID]string) error {
	_, err := onTab(ctx, b, page, func(ctx context.Context, t *tab) (none struct{}, err error) {
		first := true
		for _, id := range slices.Sorted(maps.Keys(captions)) {
			el, err := b.element(ctx, t, id)
			if errors.Is(err, driver.ErrGone) {
				continue
			}
			if err == nil {
				_, err = el.frame.isolated.call("outline", el.object, captions[id], first).wait(ctx)
			}
			if err != nil {
				return none, err
			}
			first = false
		}
		b.begin()
		return none, b.settle(ctx, true)
	})
	return err
}
