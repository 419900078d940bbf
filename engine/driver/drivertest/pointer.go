package drivertest

import (
	"errors"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// pointerCases check what needs to know where things are.
func pointerCases() []Case {
	return []Case{
		{"click/between sticky bars", Pixels, checkStickyBars},
		{"click/after animations", Pixels | Scripts, checkAnimatedClicks},
		{"click/through a hole in a shape", Pixels, clickThrough(holedShape)},
		{"click/through a hole in a clip", Pixels, clickThrough(holedClip)},
		{"click/through a hidden back face", Pixels, clickThrough(turnedFace)},
		{"click/in a menu that focus holds open", Pixels | Scripts, checkFocusMenu},
		{"facts/arriving", Pixels, checkArriving},
		{"hover", Pixels, checkHover},
		{"scroll", Pixels | Scripts, checkScroll},
		{"viewport", Pixels | Scripts, checkViewport},
		{"facts/pointer", Pixels, checkPointer},
		{"facts/boxed", Pixels, checkBoxed},
	}
}

func checkStickyBars(t *trial) {
	t.open(`<body style="margin: 0"><header style="position: sticky; top: 0; height: 420px; z-index: 1"></header>
		<input id=box type=checkbox hidden><div style="height: 2000px"></div><label id=far for=box>Far</label>
		<div style="position: relative"><label id=half for=box style="display: block; width: 200px">Half</label>
		<div style="position: absolute; inset: 0; width: 150px"></div></div>
		<div style="height: 2000px"></div><footer style="position: fixed; inset: auto 0 0; height: 100px"></footer>`)
	t.click("far")
	equal(t, "Checked after a click between the bars", t.node("box").Is(driver.Checked), true)
	t.click("half")
	equal(t, "Checked after a click beside a cover", t.node("box").Is(driver.Checked), false)
}

func checkAnimatedClicks(t *trial) {
	t.open(logger + `<style>@keyframes arrive { to { transform: none } }</style>
		<div id=late hidden style="transform: translateX(-100%); animation: arrive .8s forwards"><button id=slides onclick="log('slides')">a</button></div>
		<div id=veil hidden style="position: fixed; inset: 0; transition: opacity .8s"></div><button id=under onclick="log('under')">b</button>`)
	t.eval(`late.hidden = false`)
	t.click("slides")
	t.eval(`veil.hidden = false; veil.offsetWidth; veil.style.opacity = 0; setTimeout(() => veil.remove(), 800)`)
	t.click("under")
	t.heard("of clicks", "slides under")
}

// These lie over a checkbox, and let a click through to it.
const (
	rings      = "M0 0H900V500H0Z M0 0H200V60H0Z"
	holedShape = `<svg style="position: absolute; inset: 0; pointer-events: none" width=900 height=500>
		<path fill-rule=evenodd pointer-events=auto d="` + rings + `"/></svg>`
	holedClip  = `<div style="position: absolute; inset: 0; clip-path: path(evenodd, '` + rings + `')"></div>`
	turnedFace = `<div style="position: absolute; inset: 0; transform: rotateY(180deg); transform-style: preserve-3d; pointer-events: none">
		<div style="position: absolute; inset: 0; backface-visibility: hidden; pointer-events: auto"></div></div>`
)

func clickThrough(cover string) func(*trial) {
	return func(t *trial) {
		t.open(`<input id=box type=checkbox>` + cover)
		t.click("box")
		equal(t, "Checked", t.node("box").Is(driver.Checked), true)
	}
}

func checkFocusMenu(t *trial) {
	t.open(logger + `<style>div:not(:focus-within) #item { display: none }</style>
		<div><button id=menu>Menu</button><button id=item onclick="log('item')">Item</button></div>`)
	t.click("menu")
	t.click("item")
	t.heard("of the menu", "item")
}

func checkArriving(t *trial) {
	t.open(`<style>@keyframes show { to { opacity: 1; left: 0 } } @keyframes leave { to { visibility: hidden } }
		form { opacity: 0; position: relative; left: -9999px; animation: show 20s 20s forwards }</style>
		<form><input id=arrives class=no><input id=trap class=yes style="opacity: 0; position: absolute; left: -9999px"></form>
		<p id=notice style="animation: leave 0s 1.5s forwards">Saved</p>`)
	t.hasFact("Transparent", driver.Transparent)
	t.hasFact("OutOfSight", driver.OutOfSight)
	t.must("Wait", t.browser.Wait(t.ctx, 1600*time.Millisecond))
	equal(t, "Rendered after its animation", t.node("notice").Is(driver.Rendered), false)
}

func checkHover(t *trial) {
	t.open(`<style>#item { display: none } #menu:hover #item { display: inline }</style>
		<div id=menu>Menu <a id=item href=#>Item</a></div><p id=away>Away</p>
		<div style="position: relative"><p id=under>Under</p><div id=cover style="position: absolute; inset: 0"></div></div>`)
	t.send("menu", driver.Input{Kind: driver.Hover})
	equal(t, "Rendered under the mouse", t.node("item").Is(driver.Rendered), true)
	t.send("away", driver.Input{Kind: driver.Hover})
	equal(t, "Rendered once the mouse has left", t.node("item").Is(driver.Rendered), false)
	_, err := t.try("under", driver.Input{Kind: driver.Hover})
	covered, _ := errors.AsType[*driver.CoveredError](err)
	equal(t, "the error", covered, &driver.CoveredError{By: t.node("cover").ID})
}

func checkScroll(t *trial) {
	t.open(`<html id=root>` + logger + `<body style="margin: 0; height: 3000px" onscroll="log('page' + scrollY)">
		<div style="height: 100px; overflow: auto" onscroll="log('box' + this.scrollTop)"><div id=inner style="height: 450px"></div></div>`)
	scroll := func(id string, to driver.Direction) bool {
		return t.send(id, driver.Input{Kind: driver.Scroll, Direction: to}).Scrolled
	}
	for _, id := range []string{"inner", "root"} {
		for _, to := range []driver.Direction{driver.Down, driver.Bottom, driver.Up, driver.Top} {
			equal(t, "Scrolled of #"+id+" "+string(to), scroll(id, to), true)
		}
		equal(t, "Scrolled of #"+id+" past the top", scroll(id, driver.Up), false)
	}
	t.heard("of scrolling", "box100 box350 box250 box0 page720 page2280 page1560 page0")
	t.eval(`document.body.style.height = "auto"; inner.parentNode.style.height = "440px"`)
	scroll("root", driver.Bottom)
	t.heard("where only a box in the middle scrolls", "box10")
}

func checkViewport(t *trial) {
	t.env.Viewport = driver.Viewport{Width: 390, Height: 844}
	t.open(logger + `<script>log(innerWidth); log(innerHeight); log(screen.width); log(matchMedia("(max-width: 400px)").matches)</script>`)
	t.heard("of its size", "390 844 390 true")
}

func checkBoxed(t *trial) {
	t.open(`<p style="display: flex"><span id=item class=yes>a</span><b id=next class=yes>b</b></p>
		<p><span id=inline class=no>c</span><small id=block class=yes style="display: block">d</small><span id=float class=yes style="float: right">e</span></p>
		<p>f <b id=after class=no>g</b> <span id=spaced class=no style="display: block">h</span> </p>
		<p><span id=absolute class=yes style="position: absolute">i</span><span id=relative class=no style="position: relative">j</span></p>
		<p style="display: grid"><i style="display: contents"><b id=lifted class=yes>k</b><b id=boxless class=no style="display: contents">l</b></i></p>`)
	t.hasFact("Boxed", driver.Boxed)
}

func checkPointer(t *trial) {
	t.open(`<div id=row class=yes style="cursor: pointer"><b id=inside class=yes>a</b><i id=reset class=no style="cursor: auto">b</i>
		<i id=hidden class=no hidden>c</i></div><p id=plain class=no>d</p><a id=link class=yes href=#>e</a>`)
	t.hasFact("Pointer", driver.Pointer)
}
