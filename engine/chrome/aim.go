package chrome

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/runtime"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// aimAt finds a point on the element and follows it out through each frame
// above. It returns the point in the outermost frame of the element's session.
func (b *browser) aimAt(ctx context.Context, t *tab, el element, pressed bool) (driver.Hit, error) {
	aim := driver.Aim
	if pressed {
		aim = driver.AimAgain
	}
	g := geometry{ctx: ctx, browser: b, el: el, pressed: pressed, top: read(b, func() world { return t.top.isolated })}
	at, err := aim(g)
	local, sameSession := at, true
	for err == nil && g.el.frame.parent != nil {
		var owner driver.NodeID
		if owner, err = b.findOwner(&g.el.frame).wait(ctx); err != nil {
			break
		}
		if g.el, err = b.element(ctx, t, owner); err != nil {
			break
		}
		g.inner = &driver.Spot{X: at.X, Y: at.Y}
		at, err = aim(g)
		sameSession = sameSession && g.el.session() == el.session()
		if sameSession {
			local = at
		}
	}
	return local, err
}

// A geometry implements [driver.Geometry] with aim.js, for the length of one call.
type geometry struct {
	ctx     context.Context
	browser *browser
	el      element
	top     world
	pressed bool
	inner   *driver.Spot // for an iframe, the point in its own viewport
}

func (g geometry) Hit(spots []driver.Spot) (driver.Hit, error) {
	name, where := "hit", any(spots)
	if g.inner != nil {
		name, where = "hitThrough", g.inner
	}
	var found struct {
		driver.Spot
		Gone  bool `json:"gone"`
		Lands bool `json:"lands"`
		By    int  `json:"by"`
		// Left has the milliseconds that each animation still runs.
		Left []float64 `json:"left"`
	}
	nodes, err := g.el.frame.isolated.callForNodes(name, g.el.object, g.pressed, where).nodes(g.ctx, &found)
	switch {
	case err != nil:
		return driver.Hit{}, err
	case found.Gone:
		return driver.Hit{}, driver.ErrGone
	}
	by := nodeID(g.el.frame.document, nodes[found.By])
	return driver.Hit{Lands: found.Lands, X: found.X, Y: found.Y, By: by, Moving: driver.LongestAwaited(found.Left)}, nil
}

func (g geometry) Wait(d time.Duration) error { return g.browser.sleep(g.ctx, d) }

func (g geometry) ScrollTo(position driver.ScrollPosition) error {
	var moved bool
	err := g.el.frame.isolated.call("scrollToPosition", g.el.object, position).value(g.ctx, &moved)
	if moved && g.top.session != nil {
		g.top.awaitDrawing(g.ctx, "nextFrame") // the top frame is drawn wherever the others are
	}
	return err
}

// paintWait ends the wait for a frame that Chrome does not draw.
const paintWait = time.Second

// awaitDrawing waits for the promise of a function in aim.js. Whatever is wrong
// with the page fails the next command.
func (w world) awaitDrawing(ctx context.Context, name string) {
	ctx, cancel := context.WithTimeout(ctx, paintWait)
	defer cancel()
	_, _ = w.start(runtime.CallFunctionOnParams{FunctionDeclaration: "abtest." + name, AwaitPromise: new(true)}, nil).wait(ctx)
}
