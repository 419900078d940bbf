package chrome

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/domsnapshot"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// sketchedStyles are the properties that a sketch is made from.
var sketchedStyles = []string{
	"visibility", "opacity", "overflow-x", "position", "background-color", "border-bottom-width",
	"border-top-width", "border-bottom-color", "color", "font-size", "font-weight", "padding-left",
}

// Sketch implements [driver.Sketcher].
func (b *browser) Sketch(ctx context.Context, id driver.PageID) (driver.Sketch, error) {
	return onTab(ctx, b, id, func(ctx context.Context, t *tab) (driver.Sketch, error) {
		top, err := b.topFrame(ctx, t)
		if err != nil {
			return driver.Sketch{}, err
		}
		size := b.env.Viewport.WithDefaults()
		view := area{0, 0, float64(size.Width), float64(size.Height)}
		shapes, err := b.sketchProcess(ctx, top.main.session, view, view)
		return driver.Sketch{Width: view.right, Height: view.bottom, Shapes: shapes}, err
	})
}

// An area is a rectangle of the viewport.
type area struct{ left, top, right, bottom float64 }

func (a area) within(b area) area {
	return area{max(a.left, b.left), max(a.top, b.top), min(a.right, b.right), min(a.bottom, b.bottom)}
}

func (a area) isEmpty() bool { return a.right <= a.left || a.bottom <= a.top }

func (a area) shape(node driver.NodeID) driver.Shape {
	return driver.Shape{Node: node, X: a.left, Y: a.top, Width: a.right - a.left, Height: a.bottom - a.top}
}

// A processSketch draws the documents that share a renderer.
type processSketch struct {
	browser  *browser
	session  *session
	snapshot domsnapshot.CaptureSnapshotResult
	// remote has the frames that run in other processes, by their iframe.
	remote map[cdp.BackendNodeID]*session
}

// sketchProcess draws a session's root document in a frame's area, of which clip shows.
func (b *browser) sketchProcess(ctx context.Context, s *session, at, clip area) ([]driver.Shape, error) {
	params := domsnapshot.CaptureSnapshotParams{ComputedStyles: sketchedStyles, IncludePaintOrder: new(true)}
	snapshot, err := wire.Call(ctx, s.Session, domsnapshot.CaptureSnapshot, params)
	if err != nil || len(snapshot.Documents) == 0 {
		return nil, err
	}
	p := processSketch{b, s, snapshot, map[cdp.BackendNodeID]*session{}}
	children := read(b, func() (children []*session) {
		for _, child := range b.sessions {
			if child.parent == s && child.kind == typeFrame {
				children = append(children, child)
			}
		}
		return children
	})
	for _, child := range children {
		owner, err := wire.Call(ctx, s.Session, dom.GetFrameOwner, dom.GetFrameOwnerParams{FrameID: cdp.FrameID(child.target)})
		if err == nil {
			p.remote[owner.BackendNodeID] = child
		}
	}
	return p.document(ctx, 0, at, clip), nil
}

func (p processSketch) text(i domsnapshot.StringIndex) string {
	if i < 0 {
		return ""
	}
	return p.snapshot.Strings[i]
}

// A documentSketch is one document on its way to shapes. Its ints index the snapshot's
// tables: a node is one of the DOM, and a box one of the layout tree.
type documentSketch struct {
	processSketch
	*domsnapshot.DocumentSnapshot
	id       driver.DocumentID
	at, clip area
	// inside has the part of the viewport in which each node's children show.
	inside map[int64]area
}

func (p processSketch) document(ctx context.Context, index int64, at, clip area) []driver.Shape {
	d := documentSketch{processSketch: p, DocumentSnapshot: p.snapshot.Documents[index], at: at, clip: clip, inside: map[int64]area{}}
	d.id = read(p.browser, func() driver.DocumentID {
		if f := p.session.frame(cdp.FrameID(p.text(d.FrameID))); f != nil {
			return f.document
		}
		return 0
	})
	lines := map[int][]int{}
	for line, box := range d.TextBoxes.LayoutIndex {
		lines[int(box)] = append(lines[int(box)], line)
	}
	// Clips come down the tree, so the boxes are read in its order, and then sorted.
	type layer struct {
		order  int64
		shapes []driver.Shape
	}
	var layers []layer
	for box := range d.Layout.NodeIndex {
		if len(d.Layout.Styles[box]) == len(sketchedStyles) {
			layers = append(layers, layer{d.Layout.PaintOrders[box], d.shapes(ctx, box, lines[box])})
		}
	}
	slices.SortStableFunc(layers, func(a, b layer) int { return cmp.Compare(a.order, b.order) })
	var shapes []driver.Shape
	for _, l := range layers {
		shapes = append(shapes, l.shapes...)
	}
	return shapes
}

func (d documentSketch) style(box int, property string) string {
	return d.text(domsnapshot.StringIndex(d.Layout.Styles[box][slices.Index(sketchedStyles, property)]))
}

func (d documentSketch) number(box int, property string) float64 {
	n, _ := strconv.ParseFloat(strings.TrimSuffix(d.style(box, property), "px"), 64) // a keyword counts as zero
	return n
}

func (d documentSketch) place(bounds domsnapshot.Rectangle) area {
	left, top := d.at.left+bounds[0]-d.ScrollOffsetX, d.at.top+bounds[1]-d.ScrollOffsetY
	return area{left, top, left + bounds[2], top + bounds[3]}
}

// clipOf returns where a box can show, and notes that for its children.
func (d documentSketch) clipOf(box int) area {
	node, clip := d.Layout.NodeIndex[box], d.clip
	for parent := d.Nodes.ParentIndex[node]; parent >= 0; parent = d.Nodes.ParentIndex[parent] {
		if inherited, ok := d.inside[parent]; ok {
			clip = inherited
			break
		}
	}
	tag := d.text(d.Nodes.NodeName[node])
	if d.style(box, "position") == "fixed" && tag != "#text" && !clip.isEmpty() {
		clip = d.clip
	}
	if d.style(box, "opacity") == "0" {
		clip = area{}
	}
	d.inside[node] = clip
	if d.style(box, "overflow-x") != "visible" && tag != "HTML" && tag != "BODY" && tag != "#document" {
		d.inside[node] = clip.within(d.place(d.Layout.Bounds[box]))
	}
	return clip
}

func (d documentSketch) shapes(ctx context.Context, box int, lines []int) []driver.Shape {
	node, whole := d.Layout.NodeIndex[box], d.place(d.Layout.Bounds[box])
	clip := d.clipOf(box)
	seen := whole.within(clip)
	if seen.isEmpty() || d.style(box, "visibility") != "visible" {
		return nil
	}
	if len(lines) > 0 {
		return d.lines(box, lines, clip)
	}
	backend := d.Nodes.BackendNodeID[node]
	shape := seen.shape(nodeID(d.id, backend))
	shape.Background = d.style(box, "background-color")
	if d.number(box, "border-bottom-width") > 0 && d.number(box, "border-top-width") > 0 {
		shape.Border = d.style(box, "border-bottom-color")
	}
	shapes := []driver.Shape{shape}
	if value := d.shownValue(node); value != "" {
		seen.left += d.number(box, "padding-left")
		shapes = append(shapes, d.written(box, shape.Node, seen, value))
	}
	if i := slices.Index(d.Nodes.ContentDocumentIndex.Index, node); i >= 0 {
		shapes = append(shapes, d.document(ctx, d.Nodes.ContentDocumentIndex.Value[i], whole, seen)...)
	} else if child := d.remote[backend]; child != nil {
		content, _ := d.browser.sketchProcess(ctx, child, whole, seen) // a frame that has gone is blank
		shapes = append(shapes, content...)
	}
	return shapes
}

func (d documentSketch) lines(box int, lines []int, clip area) (shapes []driver.Shape) {
	units := utf16.Encode([]rune(d.text(d.Layout.Text[box])))
	holder := nodeID(d.id, d.Nodes.BackendNodeID[d.Nodes.ParentIndex[d.Layout.NodeIndex[box]]])
	for _, line := range lines {
		start := int(d.TextBoxes.Start[line])
		end := start + int(d.TextBoxes.Length[line])
		seen := d.place(d.TextBoxes.Bounds[line]).within(clip)
		if !seen.isEmpty() && end <= len(units) {
			shapes = append(shapes, d.written(box, holder, seen, string(utf16.Decode(units[start:end]))))
		}
	}
	return shapes
}

func (d documentSketch) written(box int, node driver.NodeID, at area, text string) driver.Shape {
	const bold = 600
	shape := at.shape(node)
	shape.Text, shape.Color = text, d.style(box, "color")
	shape.FontSize, shape.Bold = d.number(box, "font-size"), d.number(box, "font-weight") >= bold
	return shape
}

// shownValue returns the text in an input or a textarea.
func (d documentSketch) shownValue(node int64) string {
	value, kind := "", ""
	for _, values := range []*domsnapshot.RareStringData{d.Nodes.InputValue, d.Nodes.TextValue} {
		if i := slices.Index(values.Index, node); i >= 0 {
			value = d.text(values.Value[i])
		}
	}
	for pair := range slices.Chunk(d.Nodes.Attributes[node], 2) {
		if d.text(domsnapshot.StringIndex(pair[0])) == "type" {
			kind = strings.ToLower(d.text(domsnapshot.StringIndex(pair[1])))
		}
	}
	switch {
	case kind == "checkbox" || kind == "radio":
		return ""
	case kind == "password" && value != "":
		return "••••••••"
	}
	return value
}
