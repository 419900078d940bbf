package chrome

import (
	"context"
	"errors"
	"slices"

	"github.com/chromedp/cdproto/runtime"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A domRecord is one node, as readDOM in dom.js lists it.
type domRecord struct {
	Parent    int            `json:"parent"` // counts from 1
	Kind      driver.DOMKind `json:"kind"`
	Node      int            `json:"node"`
	Name      string         `json:"name"`
	Namespace string         `json:"namespace"`
	Data      string         `json:"data"`
	Attrs     [][2]string    `json:"attrs"`
	Value     string         `json:"value"`
	Checked   bool           `json:"checked"`
}

func (b *browser) ReadDOM(ctx context.Context, page driver.PageID) (*driver.DOMNode, error) {
	return onTab(ctx, b, page, func(ctx context.Context, t *tab) (*driver.DOMNode, error) {
		return steadily(ctx, b, t, b.readDOM)
	})
}

func (b *browser) readDOM(ctx context.Context, frames []frame) (*driver.DOMNode, error) {
	if frames[0].failed {
		return &driver.DOMNode{Kind: driver.DOMDocument}, nil
	}
	// This checks the page's size, and shows the isolated worlds their closed roots.
	if _, err := b.readFrames(ctx, frames); err != nil {
		return nil, err
	}
	documents := make([]*driver.DOMNode, len(frames))
	elements := map[driver.NodeID]*driver.DOMNode{}
	for i, f := range frames {
		var records []domRecord
		ids, err := f.isolated.callForNodes("readDOM").nodes(ctx, &records)
		if err != nil {
			return nil, err
		}
		documents[i] = buildDOM(f.document, records, ids, elements)
	}
	for i := 1; i < len(frames); i++ {
		owner, err := b.findOwner(&frames[i]).wait(ctx)
		if err != nil {
			return nil, err
		}
		if element := elements[owner]; element != nil {
			element.Children = []*driver.DOMNode{documents[i]}
		}
	}
	return documents[0], nil
}

// buildDOM returns the document, and adds its elements to those by id.
func buildDOM(document driver.DocumentID, records []domRecord, ids nodeList, elements map[driver.NodeID]*driver.DOMNode) *driver.DOMNode {
	nodes := make([]driver.DOMNode, len(records))
	for i, r := range records {
		n := &nodes[i]
		*n = driver.DOMNode{
			Handle: driver.Handle{Document: document, Index: i + 1}, ID: nodeID(document, ids[r.Node]),
			Kind: r.Kind, Name: r.Name, Namespace: r.Namespace, Data: r.Data, Value: r.Value, Checked: r.Checked,
		}
		for _, attr := range r.Attrs {
			n.Attrs = append(n.Attrs, driver.Attr{Name: attr[0], Value: attr[1]})
		}
		if n.ID != 0 {
			elements[n.ID] = n
		}
		if r.Parent > 0 {
			parent := &nodes[r.Parent-1]
			parent.Children = append(parent.Children, n)
		}
	}
	return &nodes[0]
}

// A domChange is a [driver.DOMChange] as changeDOM in dom.js takes it.
type domChange struct {
	Op        driver.DOMOp   `json:"op"`
	Node      int            `json:"node"`
	Name      string         `json:"name"`
	Value     string         `json:"value"`
	Kind      driver.DOMKind `json:"kind"`
	Namespace string         `json:"namespace"`
	Checked   bool           `json:"checked"`
	Parent    int            `json:"parent"`
	Before    int            `json:"before"`
}

func (b *browser) ChangeDOM(ctx context.Context, page driver.PageID, changes []driver.DOMChange) error {
	_, err := onTab(ctx, b, page, func(ctx context.Context, t *tab) (none struct{}, err error) {
		frames, err := b.liveFrames(ctx, t)
		if err != nil {
			return none, err
		}
		b.begin()
		for _, batch := range driver.ByDocument(changes) {
			i := slices.IndexFunc(frames, func(f frame) bool { return f.document == batch[0].Node.Document })
			if i < 0 {
				return none, driver.ErrGone
			}
			if err := changeDocument(ctx, frames[i].isolated, batch); err != nil && !errors.Is(err, wire.ErrDetached) {
				return none, goneIfRefused(err)
			}
		}
		if err := b.settleTab(ctx, t, true); err != nil {
			return none, err
		}
		return none, b.checkSize(ctx, t)
	})
	return err
}

func changeDocument(ctx context.Context, isolated world, changes []driver.DOMChange) error {
	var calls []domChange
	var scripts []string
	for _, c := range changes {
		if c.Op == driver.RunScript {
			scripts = append(scripts, c.Value)
			continue
		}
		calls = append(calls, domChange{c.Op, c.Node.Index, c.Name, c.Value, c.Kind, c.Namespace, c.Checked, c.Parent.Index, c.Before.Index})
	}
	_, err := isolated.call("changeDOM", calls).wait(ctx)
	for _, script := range scripts {
		if err == nil {
			_, err = isolated.start(runtime.CallFunctionOnParams{FunctionDeclaration: "() => {" + script + "\n}"}, nil).wait(ctx)
		}
	}
	return err
}
