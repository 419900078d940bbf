package chrome

import (
	"context"
	"errors"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/domsnapshot"
	"github.com/chromedp/cdproto/runtime"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A snapshot joins two readings of each document. Chrome's own has the flat
// tree, closed shadow roots included, and the click listeners. The survey by
// facts.js has every other fact.

// rereads is how often a page that changes under a reading is read again.
const rereads = 8

var errChanging = errors.New("the page kept loading new documents while it was read")

// A reading is both halves for one frame.
type reading struct {
	frame    frame
	tree     *flatTree
	survey   survey
	nodes    nodeList
	findings map[cdp.BackendNodeID]*finding
}

// A survey is what survey in facts.js returns.
type survey struct {
	documentInfo
	Size     size      `json:"size"`
	Findings []finding `json:"findings"`
}

// A finding is about an element that does not simply share its parent's state.
type finding struct {
	Node     int             `json:"node"`
	Tree     int             `json:"tree"`
	Facts    driver.Facts    `json:"facts"`
	Text     bool            `json:"text"` // whether its text is rendered
	Value    *string         `json:"value"`
	Form     int             `json:"form"`
	Validity driver.Validity `json:"validity"`
}

func (b *browser) Snapshot(ctx context.Context, id driver.PageID) (*driver.Frame, error) {
	return onTab(ctx, b, id, func(ctx context.Context, t *tab) (*driver.Frame, error) {
		if b.isCurrent(t.snapshotAt) {
			return t.snapshot, nil
		}
		at := b.moment()
		frame, err := steadily(ctx, b, t, b.snapshot)
		if err == nil {
			t.snapshot, t.snapshotAt = frame, at.untilNow()
		}
		return frame, err
	})
}

// steadily gives read the tab's frames, top first, and does so again if one of
// them loses its document meanwhile.
func steadily[T any](ctx context.Context, b *browser, t *tab, f func(context.Context, []frame) (T, error)) (result T, err error) {
	for range rereads {
		frames, err := b.liveFrames(ctx, t)
		if err != nil {
			return result, err
		}
		result, err = f(ctx, frames)
		if !wire.Refused(err) && !errors.Is(err, errChanging) && !errors.Is(err, errCrashed) {
			return result, err
		}
	}
	return result, errChanging
}

// liveFrames returns copies of the frames that have a document, top first.
func (b *browser) liveFrames(ctx context.Context, t *tab) (frames []frame, err error) {
	top, err := b.topFrame(ctx, t)
	if err != nil {
		return nil, err
	}
	frames = []frame{top}
	b.update(func() {
		for _, f := range t.frames {
			if breach := b.frameBreach(t, f); breach != nil {
				err = breach
			}
			if s := f.isolated.session; f.parent != nil && s != nil && !f.failed && (s == t.session || !s.held()) {
				frames = append(frames, *f)
			}
		}
	})
	return frames, err
}

func (b *browser) snapshot(ctx context.Context, frames []frame) (*driver.Frame, error) {
	if top := frames[0]; top.failed {
		return &driver.Frame{Document: top.document, URL: top.url, Origin: driver.OpaqueOrigin}, nil
	}
	owners := make([]*ownerLookup, len(frames))
	for i := range frames[1:] {
		owners[i+1] = b.findOwner(&frames[i+1])
	}
	readings, err := b.readFrames(ctx, frames)
	if err != nil {
		return nil, err
	}
	built := make([]*driver.Frame, len(frames))
	embedders := map[driver.NodeID]*driver.Node{}
	for i, r := range readings {
		built[i] = r.build(embedders)
	}
	for i := 1; i < len(frames); i++ {
		owner, err := owners[i].wait(ctx)
		if err != nil {
			return nil, err
		}
		if node := embedders[owner]; node != nil {
			node.Content = built[i]
		}
	}
	return built[0], nil
}

// An ownerLookup finds the element that embeds a frame.
type ownerLookup struct {
	document driver.DocumentID
	reply    wire.Reply[dom.GetFrameOwnerResult]
}

// findOwner returns nil if the parent has no document.
func (b *browser) findOwner(f *frame) *ownerLookup {
	parent := read(b, func() frame { return *f.parent })
	s := parent.isolated.session
	if s == nil || read(b, func() bool { return s.kind == typeFrame && s.held() }) {
		return nil
	}
	return &ownerLookup{parent.document, wire.Send(s.Session, dom.GetFrameOwner, dom.GetFrameOwnerParams{FrameID: f.id})}
}

func (l *ownerLookup) wait(ctx context.Context) (driver.NodeID, error) {
	if l == nil {
		return 0, nil
	}
	owner, err := l.reply.Wait(ctx)
	return nodeID(l.document, owner.BackendNodeID), err
}

// readFrames reads all frames at once, and leaves the isolated worlds knowing
// every closed shadow root.
func (b *browser) readFrames(ctx context.Context, frames []frame) ([]*reading, error) {
	captures := map[*session]wire.Reply[capture]{}
	surveys := make([]scriptCall, len(frames))
	for i, f := range frames {
		if s := f.isolated.session; captures[s] == (wire.Reply[capture]{}) {
			captures[s] = wire.Send(s.Session, captureSnapshot, domsnapshot.CaptureSnapshotParams{ComputedStyles: []string{}})
		}
		surveys[i] = b.startSurvey(f)
	}
	readings := make([]*reading, len(frames))
	trees := map[*session]map[cdp.FrameID]*flatTree{}
	var total size
	for i, f := range frames {
		r := &reading{frame: f}
		if err := b.takeSurvey(ctx, r, surveys[i]); err != nil {
			return nil, err
		}
		s := f.isolated.session
		if trees[s] == nil {
			captured, err := captures[s].Wait(ctx)
			if err != nil {
				return nil, err
			}
			trees[s] = captured.trees()
		}
		r.tree = trees[s][f.id]
		if r.tree != nil && r.tree.Nodes.ID[0] != r.nodes[1] { // the survey names its document first
			return nil, errChanging
		}
		if err := b.openClosedRoots(ctx, r); err != nil {
			return nil, err
		}
		readings[i] = r
		total.add(r.survey.Size)
		if err := b.sizeError(total, r.survey.URL); err != nil {
			return nil, err
		}
	}
	return readings, nil
}

// startSurvey tells the watchdog when the survey runs, as on a large page that
// takes seconds which are not the page's.
func (b *browser) startSurvey(f frame) scriptCall {
	s := f.isolated.session
	mark := func(surveying bool) {
		wire.Then(s.Session, runtime.Evaluate, runtime.EvaluateParams{Expression: "0"}, func(runtime.EvaluateResult, error) {
			b.update(func() { s.surveying = surveying })
		})
	}
	mark(true)
	defer mark(false)
	return f.isolated.callForNodes("survey", b.env.Limits.Elements, driver.MaxNesting)
}

func (b *browser) takeSurvey(ctx context.Context, r *reading, call scriptCall) (err error) {
	r.survey = survey{}
	if r.nodes, err = call.nodes(ctx, &r.survey); err != nil {
		return err
	}
	r.findings = make(map[cdp.BackendNodeID]*finding, len(r.survey.Findings))
	for i := range r.survey.Findings {
		f := &r.survey.Findings[i]
		r.findings[r.nodes[f.Node]] = f
	}
	return b.sizeError(r.survey.Size, r.survey.URL)
}

// openClosedRoots shows the isolated world the closed shadow roots that only
// Chrome's reading found, one layer at a time, and surveys again.
func (b *browser) openClosedRoots(ctx context.Context, r *reading) error {
	tried := map[cdp.BackendNodeID]bool{}
	for {
		var lookups []wire.Reply[dom.ResolveNodeResult]
		for _, id := range r.unseenInClosedRoots(tried) {
			lookups = append(lookups, r.frame.isolated.resolve(id))
		}
		if len(lookups) == 0 {
			return nil
		}
		for _, lookup := range lookups {
			node, err := lookup.Wait(ctx)
			if err != nil {
				return err
			}
			r.frame.isolated.call("learnRoot", object(node.Object.ObjectID))
		}
		if err := b.takeSurvey(ctx, r, b.startSurvey(r.frame)); err != nil {
			return err
		}
	}
}
