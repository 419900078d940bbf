package chrome

import (
	"context"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// An element is a node that the running call holds in the isolated world.
type element struct {
	frame  frame
	object object
}

// A description is what describe in facts.js returns.
type description struct {
	finding
	Tag       string      `json:"tag"`
	Attrs     [][2]string `json:"attrs"`
	URL       string      `json:"url"`
	Origin    string      `json:"origin"`
	LabelText string      `json:"labelText"`
	Generated []string    `json:"generated"`
}

func (w world) resolve(id cdp.BackendNodeID) wire.Reply[dom.ResolveNodeResult] {
	w.session.holding.Store(true)
	return wire.Send(w.session.Session, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: id, ExecutionContextID: w.id, ObjectGroup: objectGroup})
}

// frameOf returns a copy of the frame that shows the node's document.
func (b *browser) frameOf(t *tab, id driver.NodeID) (found frame, err error) {
	document, _ := splitNodeID(id)
	err = read(b, func() error {
		for _, f := range t.frames {
			if f.document == document && f.isolated.session != nil && f.main.session != nil {
				found = *f
				return nil
			}
		}
		if err := t.health(); err != nil {
			return err
		}
		return driver.ErrGone
	})
	return found, err
}

func (b *browser) element(ctx context.Context, t *tab, id driver.NodeID) (element, error) {
	f, err := b.frameOf(t, id)
	if err != nil {
		return element{}, err
	}
	_, node := splitNodeID(id)
	resolved, err := f.isolated.resolve(node).Wait(ctx)
	if err != nil {
		return element{}, goneIfRefused(err)
	}
	if resolved.Object.ObjectID == "" {
		return element{}, driver.ErrGone
	}
	return element{f, object(resolved.Object.ObjectID)}, nil
}

// goneIfRefused is for a command about one node. Chrome refuses it when the
// node or its document is no more.
func goneIfRefused(err error) error {
	if wire.Refused(err) {
		return driver.ErrGone
	}
	return err
}

func (b *browser) Inspect(ctx context.Context, page driver.PageID, id driver.NodeID) (driver.Element, error) {
	return onTab(ctx, b, page, func(ctx context.Context, t *tab) (driver.Element, error) {
		inspected, err := b.inspect(ctx, t, id)
		return inspected, goneIfRefused(err)
	})
}

func (b *browser) inspect(ctx context.Context, t *tab, id driver.NodeID) (inspected driver.Element, err error) {
	f, err := b.frameOf(t, id)
	if err != nil {
		return inspected, err
	}
	_, node := splitNodeID(id)
	listeners := askListeners(f.main, node)
	el, err := b.element(ctx, t, id)
	if err != nil {
		return inspected, err
	}
	describing := f.isolated.callForNodes("inspect", el.object)
	heard, err := listeners.hearKeys(ctx)
	if err != nil {
		return inspected, err
	}
	var described *description
	closedSlots, err := describing.nodes(ctx, &described)
	if err != nil {
		return inspected, err
	}
	if described == nil {
		return inspected, driver.ErrGone
	}
	if !heard.Hears && len(closedSlots) > 1 {
		heard, err = askListeners(f.main, closedSlots[1:]...).hearKeys(ctx)
		heard.Itself = false
	}
	inspected = described.element(id, read(b, func() string { return t.top.url }))
	inspected.HearsKeys, inspected.HearsKeysItself = heard.Hears, heard.Itself
	return inspected, err
}

// A listenerQuery is about the listeners on some nodes and above them. They show
// only in the world that added them, and only to a function of the console.
type listenerQuery struct {
	world  world
	lister wire.Reply[runtime.EvaluateResult]
	nodes  []wire.Reply[dom.ResolveNodeResult]
}

func askListeners(main world, nodes ...cdp.BackendNodeID) listenerQuery {
	q := listenerQuery{world: main}
	for _, node := range nodes {
		q.nodes = append(q.nodes, main.resolve(node))
	}
	q.lister = wire.Send(main.session.Session, runtime.Evaluate, runtime.EvaluateParams{
		Expression: "getEventListeners", IncludeCommandLineAPI: new(true), UniqueContextID: main.unique, ObjectGroup: objectGroup,
	})
	return q
}

// A hearing is what listeners.js returns.
type hearing struct {
	Hears  bool `json:"hears"`
	Itself bool `json:"itself"`
}

func (q listenerQuery) hearKeys(ctx context.Context) (heard hearing, err error) {
	lister, err := q.lister.Wait(ctx)
	if err != nil {
		return heard, err
	}
	args := []any{object(lister.Result.ObjectID)}
	for _, node := range q.nodes {
		resolved, err := node.Wait(ctx)
		if err != nil {
			return heard, err
		}
		args = append(args, object(resolved.Object.ObjectID))
	}
	err = q.world.start(runtime.CallFunctionOnParams{FunctionDeclaration: listenersJS, ReturnByValue: new(true)}, args).value(ctx, &heard)
	return heard, err
}

func (d *description) element(id driver.NodeID, pageURL string) driver.Element {
	node := driver.Node{ID: id, Tag: strings.ToLower(d.Tag), Facts: d.Facts}
	for _, attr := range d.Attrs {
		node.Attrs = append(node.Attrs, driver.Attr{Name: attr[0], Value: attr[1]})
	}
	if d.Value != nil {
		node.Control = &driver.Control{Value: *d.Value, Validity: d.Validity}
	}
	return driver.Element{Node: node, FrameURL: d.URL, Origin: d.Origin, PageURL: pageURL, LabelText: d.LabelText, Generated: d.Generated}
}

func (b *browser) Query(ctx context.Context, page driver.PageID, selector string) ([]driver.Element, error) {
	return onTab(ctx, b, page, func(ctx context.Context, t *tab) ([]driver.Element, error) {
		return steadily(ctx, b, t, func(ctx context.Context, frames []frame) ([]driver.Element, error) {
			if !b.isCurrent(t.snapshotAt) { // a snapshot has found the closed roots
				if err := b.findClosedRoots(ctx, frames); err != nil {
					return nil, err
				}
			}
			return b.query(ctx, frames, selector)
		})
	})
}

func (b *browser) query(ctx context.Context, frames []frame, selector string) (matches []driver.Element, err error) {
	if frames[0].failed {
		return nil, nil
	}
	calls := make([]scriptCall, len(frames))
	for i, f := range frames {
		calls[i] = f.isolated.callForNodes("query", selector)
	}
	for i, call := range calls {
		var found []description
		nodes, err := call.nodes(ctx, &found)
		if err != nil {
			return nil, err
		}
		for _, d := range found {
			matches = append(matches, d.element(nodeID(frames[i].document, nodes[d.Node]), frames[0].url))
		}
	}
	return matches, nil
}

// findClosedRoots leaves the isolated worlds knowing them.
func (b *browser) findClosedRoots(ctx context.Context, frames []frame) error {
	if frames[0].failed {
		return nil
	}
	closed, err := withClosedRoots(ctx, frames)
	if err == nil {
		_, err = b.readFrames(ctx, closed)
	}
	return err
}

// withClosedRoots returns the frames that may have a closed shadow root. Their
// markup tells that for a small part of what a reading costs.
func withClosedRoots(ctx context.Context, frames []frame) (closed []frame, err error) {
	documents := make([]scriptCall, len(frames))
	for i, f := range frames {
		documents[i] = f.isolated.start(runtime.CallFunctionOnParams{FunctionDeclaration: "() => document", ObjectGroup: objectGroup}, nil)
	}
	for i, f := range frames {
		document, err := documents[i].wait(ctx)
		if err != nil {
			return nil, err
		}
		markup, err := wire.Call(ctx, f.isolated.session.Session, dom.GetOuterHTML, dom.GetOuterHTMLParams{ObjectID: document.ObjectID, IncludeShadowDOM: new(true)})
		if err != nil {
			return nil, err
		}
		if strings.Contains(markup.OuterHTML, `shadowrootmode="closed"`) {
			closed = append(closed, f)
		}
	}
	return closed, nil
}
