package differential

import "strings"

// This file has the generator's choices that decide where things are.

// arrangement returns a box that lays out, moves, clips or scrolls some blocks.
func (g *generator) arrangement(depth int, inForm bool) *element {
	style := g.pick(
		"display:flex", "display:flex;flex-wrap:wrap;gap:8px", "display:flex;flex-direction:column;align-items:center",
		"display:flex;justify-content:space-between;flex-direction:row-reverse",
		"display:grid;grid-template-columns:1fr 2fr", "display:grid;grid-template-columns:repeat(auto-fill,200px);gap:4px",
		"float:left", "float:right;width:300px", "display:inline-block", "direction:rtl", "margin-top:-30px",
		"position:relative;top:20px;left:40px", "position:absolute;top:10px;left:100px", "position:absolute;right:0",
		"position:fixed;bottom:0;right:0", "position:fixed;top:800px", "position:sticky;top:0", "position:relative;z-index:-1",
		"overflow:auto;height:60px", "overflow:hidden;height:30px", "overflow:hidden;max-height:0", "overflow:clip;width:40px",
		"overflow:auto;width:100px;white-space:nowrap", "transform:translate(30px,15px)", "transform:scale(0)", "pointer-events:none",
	)
	return g.blocks(g.element("div").with("style", style), depth, inForm)
}

// obstacle returns something empty that covers others, or pushes them out of view.
func (g *generator) obstacle() *element {
	style := g.pick(
		"height:900px", "height:900px", "height:2000px;width:3000px",
		"position:fixed;inset:0", "position:fixed;inset:0;pointer-events:none", "position:fixed;inset:0;visibility:hidden",
		"position:fixed;inset:0;z-index:-1", "position:fixed;inset:0;opacity:0", "position:fixed;inset:auto 0 0;height:300px",
		"position:sticky;top:0;height:400px;z-index:1", "position:absolute;width:100px;height:100px",
		"position:absolute;top:0;left:0;width:60px;height:500px;border-radius:30px", "position:relative;height:44px;margin-bottom:-44px",
	)
	e := g.element("div").with("style", style)
	if strings.HasPrefix(style, "position") {
		g.maybe(e, 20, "inert")
	}
	return e
}

// pointerCommand hovers, scrolls or measures.
func (g *generator) pointerCommand(id string) string {
	switch g.IntN(4) {
	case 0:
		return "act " + id + ` hover ""`
	case 1:
		return "act " + id + " scroll " + g.pick("down", "bottom", "top")
	}
	return "eval logBoxes()"
}
