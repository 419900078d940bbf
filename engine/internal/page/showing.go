package page

import (
	"golang.org/x/text/unicode/norm"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// Plain returns text on one line, without the differences that no reader sees.
func Plain(text string) string { return norm.NFC.String(collapse(text)) }

// Showing returns the first element that has a rendered run of text that is
// wanted, or nil.
func (p *Page) Showing(wanted func(text string) bool) *driver.Node {
	for _, frame := range p.Frames {
		if frame.Hidden {
			continue
		}
		for n := range Descendants(frame.Root) {
			if n.Tag == "" && n.Is(driver.Rendered) && n.Parent.Tag != "option" && hasWord(n.Text) && wanted(n.Text) {
				return n.Parent
			}
		}
	}
	return nil
}

// Prompt returns what an empty field shows in place of a value.
func (t *Target) Prompt() string {
	if t.Kind != Select && t.IsField() && !t.TakesText() && t.IsCombobox() {
		return t.Value()
	}
	return collapse(t.Node.Attr("placeholder"))
}
