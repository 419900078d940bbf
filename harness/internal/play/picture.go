package play

import (
	"context"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/leak"
	"github.com/agentbrowse-go/agentbrowse/harness/trace"
)

// A pageState is the page after a step, before anything in it is hidden. A secret may become
// known only later, so what a trace can show of it is decided at the end.
type pageState struct {
	sketch driver.Sketch
	png    []byte
	marks  []trace.Mark
	// texts are all that the page shows, and controls the elements that hold a value.
	texts    []string
	controls map[driver.NodeID]bool
	exposed  bool
}

// readPage reads the page, or returns nil if it is gone. A failure here adds nothing to the
// run's. With detect it observes first, which only the end of a run can afford: that
// gives out refs.
func (p *player) readPage(ctx context.Context, detect bool) *pageState {
	sketcher, ok := p.browser.Browser.(driver.Sketcher)
	if p.session == nil || !ok {
		return nil
	}
	page := p.session.CurrentPage()
	taken := p.readTexts(ctx)
	if taken == nil {
		return nil
	}
	if detect {
		p.browser.faults = nil
		status, err := p.session.Status(ctx)
		taken.exposed = err != nil || status.OutcomeType == engine.ProtectedExposureActive
		_ = p.observe(ctx, "")
	}
	var err error
	if taken.sketch, err = sketcher.Sketch(ctx, page); err != nil {
		return nil
	}
	if !taken.exposed && !slices.ContainsFunc(taken.texts, p.holdsSecret) {
		taken.png, _ = p.browser.Browser.Screenshot(ctx, page) // the simulator has none
	}
	taken.marks = p.marks(taken.sketch)
	return taken
}

// readTexts reads what the page shows, or returns nil if it is gone.
func (p *player) readTexts(ctx context.Context) *pageState {
	frame, err := p.browser.Browser.Snapshot(ctx, p.session.CurrentPage())
	if err != nil {
		return nil
	}
	taken := &pageState{texts: []string{visibleText(frame.Root, breaksLine)}, controls: map[driver.NodeID]bool{}}
	var values []string
	for node := range descendants(frame.Root) {
		if node.Control != nil && node.Attr("type") != "hidden" {
			values = append(values, node.Control.Value)
			taken.texts = append(taken.texts, node.Control.Value, node.Attr("placeholder"))
			taken.exposed = taken.exposed || p.browser.written[node.ID] && node.Control.Value != ""
		}
		isField := node.Tag == "input" && node.Attr("type") != "submit" || node.Tag == "select" || node.Tag == "textarea"
		if isField || p.browser.written[node.ID] {
			taken.controls[node.ID] = true
		}
	}
	// A row of boxes may hold one secret between them.
	taken.texts = append(taken.texts, strings.Join(values, " "))
	return taken
}

func (p *player) holdsSecret(text string) bool { return p.hide(text) != text }

// marks outlines the targets of the latest observe, the step's own, and what covered that.
func (p *player) marks(sketch driver.Sketch) []trace.Mark {
	wanted := map[driver.NodeID]trace.Mark{}
	if p.latest != nil {
		for _, target := range p.latest.Targets {
			mark := trace.Mark{Kind: trace.MarkTarget}
			if target.Meaning != "" {
				mark.Label = string(target.Ref) + " " + string(target.Meaning)
			}
			wanted[p.session.Node(target.Ref)] = mark
		}
	}
	wanted[p.browser.coveredBy] = trace.Mark{Kind: trace.MarkCover, Label: "covers the target"}
	wanted[p.browser.acted] = trace.Mark{Kind: trace.MarkActed, Label: "this step's target"}
	var marks []trace.Mark
	for _, shape := range sketch.Shapes {
		if mark, ok := wanted[shape.Node]; ok && shape.Node != 0 && shape.Text == "" {
			mark.Box = shape
			marks = append(marks, mark)
			delete(wanted, shape.Node)
		}
	}
	// The step's own target goes on top.
	rank := map[trace.MarkKind]int{trace.MarkCover: 1, trace.MarkActed: 2}
	slices.SortStableFunc(marks, func(a, b trace.Mark) int { return rank[a.Kind] - rank[b.Kind] })
	return marks
}

// picture is the screenshot if that shows no secret, and else a drawing that shows none.
func (taken *pageState) picture(hide func(string) string) *trace.Picture {
	if taken == nil {
		return nil
	}
	picture := &trace.Picture{Width: taken.sketch.Width, Height: taken.sketch.Height, Marks: taken.marks}
	showsSecret := taken.exposed || slices.ContainsFunc(taken.texts, func(text string) bool { return hide(text) != text })
	switch {
	case showsSecret:
		picture.Caption = "Drawn from the page's boxes, and no screenshot: a protected value was on the page"
		picture.Shapes = taken.redactedShapes(hide)
	case taken.png != nil:
		picture.Caption, picture.PNG = "Screenshot of the page", taken.png
	default:
		picture.Caption, picture.Shapes = "Drawn from the page's boxes", taken.sketch.Shapes
	}
	return picture
}

func (taken *pageState) redactedShapes(hide func(string) string) []driver.Shape {
	shapes := slices.Clone(taken.sketch.Shapes)
	var texts []string
	for i := range shapes {
		shape := &shapes[i]
		if shape.Text == "" {
			continue
		}
		shape.Text = hide(shape.Text)
		// A part of a secret, such as its month, is nothing that a search would find.
		if taken.exposed && taken.controls[shape.Node] {
			shape.Text = leak.Hidden
		}
		texts = append(texts, shape.Text)
	}
	// A secret that runs over lines or elements is in no one of them. Then no text is safe.
	for _, joined := range []string{strings.Join(texts, ""), strings.Join(texts, " ")} {
		if strings.Count(hide(joined), leak.Hidden) > strings.Count(joined, leak.Hidden) {
			return asBars(shapes)
		}
	}
	return shapes
}

func asBars(shapes []driver.Shape) []driver.Shape {
	for i, s := range shapes {
		if s.Text != "" {
			shapes[i] = driver.Shape{X: s.X, Y: s.Y + s.Height/4, Width: s.Width, Height: s.Height / 2, Background: "#ccc"}
		}
	}
	return shapes
}
