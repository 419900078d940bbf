package capture

import "github.com/agentbrowse-go/agentbrowse/engine/driver"

// splitSecrets returns a document's texts, less each one's share of a secret that runs on
// from one element to the next, as the groups of a card number do.
func (s *scrubber) splitSecrets(root *driver.Node) map[*driver.Node]*string {
	byNode := map[*driver.Node]*string{}
	var texts []*string
	var collect func(n *driver.Node)
	collect = func(n *driver.Node) {
		if n.Tag == "" {
			byNode[n] = new(n.Text)
			texts = append(texts, byNode[n])
		}
		if n.Tag != "select" && n.Tag != "datalist" { // options in a row spell any short number
			for _, child := range n.Children {
				collect(child)
			}
		}
	}
	collect(root)
	s.inProse.AcrossNodes(texts, s.standIn)
	return byNode
}
