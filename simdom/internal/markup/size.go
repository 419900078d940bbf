package markup

import (
	"io"
	"runtime/metrics"
	"strings"

	"golang.org/x/net/html"
)

// A Size counts what is in a tree.
type Size struct{ Nodes, Elements, Attrs int }

func (s *Size) add(n *html.Node) {
	s.Nodes++
	s.Attrs += len(n.Attr)
	if n.Type == html.ElementNode {
		s.Elements++
	}
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		s.add(child)
	}
}

// For each element that a tree may have, it may have so many nodes or so many attributes.
const (
	nodesPerElement = 10
	attrsPerElement = 30
)

func (s *Size) exceeds(mostElements int) bool {
	return max(s.Elements, s.Nodes/nodesPerElement+s.Attrs/attrsPerElement) > mostElements
}

// firstAllowance is how many bytes parsing may allocate before its tree is counted.
const firstAllowance = 128 << 20

// parseWithin refuses a tree that is too large before it has filled memory.
//
// The text does not tell the size, as the parser copies every unclosed formatting
// element into each new block, and the parser shows no tree until its input ends.
// So the input ends early once much has been allocated. If the tree so far is
// within the limit, parsing starts again with twice the allowance: what other
// goroutines allocate can cost time, but never changes the result.
func parseWithin(source string, mostElements int, parse func(io.Reader) ([]*html.Node, error)) (*Tree, error) {
	source = NormalizeNewlines(source)
	for allowance := uint64(firstAllowance); ; allowance *= 2 {
		input := newMeteredReader(source, allowance)
		nodes, err := parse(input)
		if err != nil {
			return nil, classify(err)
		}
		t := &Tree{Source: source, Nodes: nodes}
		for _, n := range nodes {
			t.Size.add(n)
		}
		if t.Size.exceeds(mostElements) {
			return nil, ErrTooMany
		}
		if input.text.Len() == 0 {
			return t, nil
		}
	}
}

// A meteredReader reads a text in portions until the process has allocated too much.
type meteredReader struct {
	text    *strings.Reader
	portion int
	until   uint64 // 0 for a text of one portion
}

func newMeteredReader(text string, allowance uint64) *meteredReader {
	// A few bytes can make the parser copy all that came before them, so a longer
	// text gets smaller portions.
	r := &meteredReader{text: strings.NewReader(text), portion: max(16, 32<<20/(len(text)+1))}
	if len(text) > r.portion {
		r.until = allocated() + allowance
	}
	return r
}

func (r *meteredReader) Read(p []byte) (int, error) {
	if r.until > 0 && allocated() > r.until {
		return 0, io.EOF
	}
	return r.text.Read(p[:min(len(p), r.portion)])
}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
