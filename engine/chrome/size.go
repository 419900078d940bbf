package chrome

import (
	"context"
	"strconv"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A size is what measure in tree.js returns.
type size struct {
	Elements int `json:"elements"`
	Depth    int `json:"depth"`
}

// add counts in another document of the same tab.
func (s *size) add(other size) {
	s.Elements, s.Depth = s.Elements+other.Elements, max(s.Depth, other.Depth)
}

// checkSize fails if the tab has too many elements, or nests them too deep.
func (b *browser) checkSize(ctx context.Context, t *tab) error {
	var urls []string
	var calls []scriptCall
	b.update(func() {
		for _, f := range t.frames {
			if s := f.isolated.session; s != nil && !s.held() {
				urls = append(urls, f.url)
				calls = append(calls, f.isolated.call("measure", b.env.Limits.Elements, driver.MaxNesting))
			}
		}
	})
	var total size
	for i, call := range calls {
		var document size
		if err := call.value(ctx, &document); err != nil && !wire.Refused(err) {
			return err
		}
		total.add(document)
		if err := b.sizeError(total, urls[i]); err != nil {
			return err
		}
	}
	return nil
}

func (b *browser) sizeError(s size, url string) error {
	switch most := b.env.Limits.Elements; {
	case s.Elements > most:
		return &driver.LimitError{Limit: driver.LimitElements, Max: strconv.Itoa(most), URL: url}
	case s.Depth > driver.MaxNesting:
		return &driver.LimitError{Limit: driver.LimitNesting, Max: strconv.Itoa(driver.MaxNesting), URL: url}
	}
	return nil
}
