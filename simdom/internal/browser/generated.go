package browser

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// generatedAround returns [driver.Element.Generated].
func generatedAround(input *dom.Node) []string {
	var texts []string
	style := input.Document().Style()
	around := surroundings(input)
	for i, n := range around {
		if n == nil || n == input || slices.Contains(around[:i], n) || !style.Rendered(n.Styled()) {
			continue
		}
		for _, pseudo := range []css.Pseudo{css.Before, css.After} {
			if s := style.PseudoStyle(n.Styled(), pseudo); s != nil && s.Content != nil && s.Content.Text != "" {
				texts = append(texts, s.Content.Text)
			}
		}
	}
	return texts
}

func surroundings(input *dom.Node) []*dom.Node {
	around := slices.Concat(input.Labels(), []*dom.Node{input.NextElementSibling()})
	wrapper := input.FlatParent()
	for range 2 {
		if wrapper == nil || wrapper.Kind() != dom.ElementNode {
			break
		}
		family := []*dom.Node{wrapper}
		for child := range wrapper.FlatChildren {
			if child.Kind() == dom.ElementNode {
				family = append(family, child)
			}
			if len(family) > 1+driver.FewChildren {
				return around
			}
		}
		around = append(around, family...)
		wrapper = wrapper.FlatParent()
	}
	return around
}
