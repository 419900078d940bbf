package simdom

import (
	"hash/maphash"
	"slices"
	"sync"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/selector"
)

// Matcher returns the simulator's selector engine for goquery's FindMatcher and its
// kin. It takes what Chrome takes, such as :is, :has, :invalid and :placeholder-shown,
// and works a control's state out from its attributes.
func Matcher(selectors string) (goquery.Matcher, error) {
	parsed, err := selector.Parse(selectors)
	if err != nil {
		return nil, err
	}
	return &matcher{selector: parsed, seed: maphash.MakeSeed()}, nil
}

// A matcher copies a tree into a DOM, where controls have their state. goquery asks it
// once for each node of a selection, so it keeps the answers until the tree changes.
type matcher struct {
	selector selector.List
	seed     maphash.Seed

	mu      sync.Mutex
	root    *html.Node
	digest  uint64
	matched map[*html.Node]bool
}

func (m *matcher) Match(n *html.Node) bool { return m.matchesAround(n)[n] }

func (m *matcher) MatchAll(n *html.Node) (found []*html.Node) {
	matched := m.matchesAround(n)
	if matched[n] {
		found = append(found, n)
	}
	for below := range n.Descendants() {
		if matched[below] {
			found = append(found, below)
		}
	}
	return found
}

func (m *matcher) Filter(nodes []*html.Node) []*html.Node {
	var root *html.Node
	var matched map[*html.Node]bool
	return slices.DeleteFunc(slices.Clone(nodes), func(n *html.Node) bool {
		if rootOf(n) != root {
			root, matched = rootOf(n), m.matchesAround(n)
		}
		return !matched[n]
	})
}

func rootOf(n *html.Node) *html.Node {
	for n.Parent != nil {
		n = n.Parent
	}
	return n
}

// matchesAround returns the matches in the whole tree of a node.
func (m *matcher) matchesAround(n *html.Node) map[*html.Node]bool {
	root := rootOf(n)
	var digest maphash.Hash
	digest.SetSeed(m.seed)
	writeTree(&digest, root)

	m.mu.Lock()
	defer m.mu.Unlock()
	if root == m.root && digest.Sum64() == m.digest {
		return m.matched
	}
	blank, _ := fetch.ParseURL("about:blank", nil) // it is valid
	agent := dom.NewAgent(driver.Limits{}.WithDefaults(), func() {})
	document := agent.NewDocument(nil, dom.DocumentInit{URL: blank})
	copies := map[*html.Node]*dom.Node{}
	copyTree(&document.Node, root, copies)
	m.root, m.digest, m.matched = root, digest.Sum64(), map[*html.Node]bool{}
	for source, element := range copies {
		m.matched[source] = element.Matches(m.selector, nil)
	}
	return m.matched
}

func writeTree(digest *maphash.Hash, n *html.Node) {
	maphash.WriteComparable(digest, n)
	digest.WriteString(n.Data)
	for _, attr := range n.Attr {
		maphash.WriteComparable(digest, attr)
	}
	for child := range n.ChildNodes() {
		writeTree(digest, child)
	}
	digest.WriteByte(0)
}

// copyTree passes over what the DOM can't hold, such as a second root element.
func copyTree(parent *dom.Node, source *html.Node, copies map[*html.Node]*dom.Node) {
	switch source.Type {
	case html.TextNode:
		_ = parent.AppendChild(parent.Document().CreateText(source.Data))
	case html.ElementNode:
		element := parent.Document().CreateElement(browser.Namespace(source.Namespace), source.Data)
		for _, attr := range source.Attr {
			element.SetAttr(attr.Key, attr.Val)
		}
		_ = parent.AppendChild(element)
		parent, copies[source] = element, element
	}
	for child := range source.ChildNodes() {
		copyTree(parent, child, copies)
	}
}
