package capture

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// splitSecrets returns a document's texts, less each one's share of a secret that runs on
// from one element to the next, as the groups of a card number do.
func (s *scrubber) splitSecrets(root *driver.Node) map[*driver.Node]string {
	var nodes []*driver.Node
	var collect func(n *driver.Node)
	collect = func(n *driver.Node) {
		if n.Tag == "" && strings.TrimSpace(n.Text) != "" {
			nodes = append(nodes, n)
		}
		if n.Tag != "select" && n.Tag != "datalist" { // options in a row spell any short number
			for _, child := range n.Children {
				collect(child)
			}
		}
	}
	collect(root)

	scrubbed := map[*driver.Node]string{}
	// Whether two elements' texts make one word is up to styles, so both are tried.
	for _, joint := range []string{" ", ""} {
		var joined strings.Builder
		starts := make([]int, len(nodes))
		for i, n := range nodes {
			if _, changed := scrubbed[n]; !changed {
				scrubbed[n] = n.Text
			}
			starts[i] = joined.Len()
			joined.WriteString(strings.TrimSpace(scrubbed[n]) + joint)
		}
		text := joined.String()
		// From the end, so that the offsets of what is still to come hold.
		for _, at := range slices.Backward(s.inProse.Find(text)) {
			first, _ := slices.BinarySearch(starts, at.Start+1)
			end, _ := slices.BinarySearch(starts, at.End)
			for i := first - 1; i < end && end > first; i++ {
				own := scrubbed[nodes[i]]
				indent := len(own) - len(strings.TrimLeftFunc(own, unicode.IsSpace))
				from := indent + max(at.Start-starts[i], 0)
				to := min(indent+at.End-starts[i], len(strings.TrimRightFunc(own, unicode.IsSpace)))
				scrubbed[nodes[i]] = own[:min(from, to)] + s.standIn(text[at.Start:at.End]) + own[to:]
			}
		}
	}
	return scrubbed
}
