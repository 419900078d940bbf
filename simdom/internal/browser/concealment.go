package browser

import (
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// concealments are the facts by which a rendered element can't be seen.
const concealments = driver.Transparent | driver.OutOfSight

// concealment returns those that hold for a rendered element, as it is styled now.
func concealment(n *dom.Node, style *css.Document) (facts driver.Facts) {
	concealable := n.IsField() && n.LocalName() != "button" || n.Is("iframe")
	if (concealable || n.LocalName() == "label" || n.HasAttr("aria-modal")) && style.Transparent(n.Styled()) {
		facts |= driver.Transparent
	}
	if concealable && n.OutOfSight() {
		facts |= driver.OutOfSight
	}
	return facts
}

// described is an element with what has been said of it.
type described struct {
	element *dom.Node
	out     *driver.Node
}

// revealArriving drops the concealments that a running animation will end.
func revealArriving(style *css.Document, concealed ...described) {
	if len(concealed) == 0 {
		return
	}
	style.AtAnimationEnds(func() {
		for _, c := range concealed {
			ended := concealments &^ concealment(c.element, style)
			c.out.Facts &^= ended
		}
	})
}
