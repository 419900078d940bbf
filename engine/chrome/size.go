package chrome

import (
	"bytes"
	"context"
	"strconv"

	"golang.org/x/net/html"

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

func (b *browser) measure(isolated world) scriptCall {
	return isolated.call("measure", b.env.Limits.Elements, driver.MaxNesting)
}

// checkSize fails if the tab has too many elements, or nests them too deep.
func (b *browser) checkSize(ctx context.Context, t *tab) error {
	var urls []string
	var calls []scriptCall
	b.update(func() {
		for _, f := range t.frames {
			if s := f.isolated.session; s != nil && !s.held() {
				urls = append(urls, f.url)
				calls = append(calls, b.measure(f.isolated))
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
	b.makeRoom(total.Elements)
	return nil
}

// checkMarkup fails a page whose tags alone are too many, before Chrome spends
// gigabytes on laying them out.
func (b *browser) checkMarkup(page []byte, url string) error {
	tags := bytes.Count(page, []byte("<")) // at most
	b.makeRoom(tags)
	if tags <= b.env.Limits.Elements {
		return nil
	}
	var found size
	for tokens := html.NewTokenizer(bytes.NewReader(page)); ; {
		switch tokens.Next() {
		case html.StartTagToken, html.SelfClosingTagToken:
			found.Elements++
		case html.ErrorToken:
			return b.sizeError(found, url)
		default:
		}
	}
}

func (b *browser) sizeError(s size, url string) error {
	switch most := b.env.Limits.Elements; {
	case s.Elements > most:
		return elementsBreach(most, url)
	case s.Depth > driver.MaxNesting:
		return &driver.LimitError{Limit: driver.LimitNesting, Max: strconv.Itoa(driver.MaxNesting), URL: url}
	}
	return nil
}

func elementsBreach(limit int, url string) *driver.LimitError {
	return &driver.LimitError{Limit: driver.LimitElements, Max: strconv.Itoa(limit), URL: url}
}
