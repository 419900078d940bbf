package differential

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// A generator makes the sample of one seed.
type generator struct {
	*rand.Rand
	ids     int
	targets []*element
	forms   []string
	shadows int // around the block that is being made
}

func generate(seed uint64) sample {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	s := sample{name: fmt.Sprint("seed ", seed), body: &element{tag: "body"}}
	if g.chance(40) {
		s.body.add(&element{tag: "script", children: []*element{{text: "ignoreKeys()"}}})
	}
	if g.chance(75) {
		s.body.add(g.form(1))
	}
	for len(g.targets) < 3 || g.chance(30) {
		s.body.add(g.block(1, false))
	}
	for range 4 + g.IntN(6) {
		s.commands = append(s.commands, g.command())
	}
	return s
}

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) element(tag string) *element {
	g.ids++
	return (&element{tag: tag}).with("id", "e"+strconv.Itoa(g.ids))
}

func (g *generator) target(tag string) *element {
	e := g.element(tag)
	g.targets = append(g.targets, e)
	return e
}

// maybe gives an element an attribute, with one of the values or with none.
func (g *generator) maybe(e *element, percent int, name string, values ...string) {
	if g.chance(percent) && !slices.ContainsFunc(e.attrs, func(a attr) bool { return a.name == name }) {
		e.with(name, g.pick(append(values, "")[:max(1, len(values))]...))
	}
}

func (g *generator) words() *element {
	return &element{text: g.pick("Email", "Password", "Card number", "Name *", "Country:", "Continue", "Größe", "I agree")}
}

func (g *generator) blocks(parent *element, depth int, inForm bool) *element {
	for range 1 + g.IntN(max(1, 5-depth)) {
		parent.add(g.block(depth+1, inForm))
	}
	return parent
}

func (g *generator) block(depth int, inForm bool) *element {
	switch {
	case g.chance(10):
		return g.obstacle()
	case depth <= 3 && g.chance(15):
		return g.arrangement(depth, inForm)
	case depth > 3 || g.chance(65):
		return g.row()
	}
	switch g.IntN(10) {
	case 0, 1:
		if !inForm {
			return g.form(depth)
		}
		return g.blocks(g.hide(g.element("div"), 80), depth, inForm)
	case 2, 3:
		set := g.element("fieldset")
		g.maybe(set, 50, "disabled")
		for g.chance(45) {
			set.add(g.element("legend").add(g.words(), g.row()))
		}
		return g.blocks(set, depth, inForm)
	case 4:
		details := g.element("details").add(g.target("summary").add(g.words()))
		g.maybe(details, 50, "open")
		g.maybe(details, 30, "name", "group")
		return g.blocks(details, depth, inForm)
	case 5:
		return g.frame(depth)
	case 6:
		root := (&element{tag: "template"}).with("shadowrootmode", g.pick("open", "open", "closed"))
		g.maybe(root, 15, "shadowrootdelegatesfocus")
		g.shadows++
		g.blocks(root, depth, inForm)
		if g.shadows--; g.chance(70) {
			root.add(g.hide(g.element("slot"), 20))
		}
		return g.element("div").add(root, g.row())
	case 7:
		return g.overlay(depth, inForm)
	case 8:
		if !inForm && g.shadows == 0 { // in a template, x/net/html drops such a form and Chrome leaves it empty
			cell := g.blocks(&element{tag: "td"}, depth, true)
			form := g.element("form").with("action", "/submit").add((&element{tag: "tr"}).add(cell))
			return (&element{tag: "table"}).add(form)
		}
	}
	return g.blocks(g.hide(g.element("div"), 80), depth, inForm)
}

func (g *generator) form(depth int) *element {
	form := g.element("form").with("action", g.pick("/submit", "/submit?old=1", "https://pay.test/submit"))
	g.forms = append(g.forms, form.attr("id"))
	g.maybe(form, 60, "method", "post", "POST", "get", "put")
	g.maybe(form, 30, "enctype", "multipart/form-data", "text/plain", "bogus")
	g.maybe(form, 35, "novalidate")
	g.maybe(form, 10, "accept-charset", "iso-8859-1", "shift_jis", "utf-16")
	g.maybe(form, 8, "onsubmit", "return false", "this.reset()")
	if g.blocks(form, depth, true); g.chance(70) {
		form.add((&element{tag: "div"}).with("class", "row").add(g.button()))
	}
	return form
}

func (g *generator) frame(depth int) *element {
	frame := g.hide(g.element("iframe"), 15)
	name := frame.attr("id")
	frame.with("name", name)
	g.maybe(frame, 60, "src", home+name, "https://pay.test/"+name)
	g.maybe(frame, 20, "sandbox", "allow-scripts", "allow-scripts allow-forms", "allow-scripts allow-same-origin allow-forms")
	return g.blocks(frame, depth, false)
}

func (g *generator) overlay(depth int, inForm bool) *element {
	opener, box := g.target("button").with("type", "button").add(g.words()), g.element("dialog")
	if g.chance(50) {
		opener.with("commandfor", box.attr("id")).with("command", "show-modal")
	} else {
		box.tag = "div"
		opener.with("popovertarget", box.with("popover", g.pick("", "manual")).attr("id"))
	}
	return (&element{tag: "div"}).add(opener, g.blocks(box, depth, inForm))
}

func (g *generator) hide(e *element, percent int) *element {
	if !g.chance(percent) {
		return e
	}
	name, value, _ := strings.Cut(g.pick(
		"hidden", "inert", "aria-hidden=true", "class=gone", "class=ghost", "class=shown", "class=next", "class=bad",
		"style=display:none", "style=visibility:hidden", "style=visibility:collapse", "style=visibility:visible",
		"style=opacity:0", "style=position:absolute;left:-9999px", "style=display:contents",
		"style=content-visibility:hidden", "hidden=until-found"), "=")
	return e.with(name, value)
}

// row returns a control, with a label of some kind.
func (g *generator) row() *element {
	row, control := (&element{tag: "div"}).with("class", "row"), g.control()
	caption := func() *element {
		if control.attr("type") == "color" { // its label opens a picker, which takes the keys
			return g.words()
		}
		return g.target("span").add(g.words())
	}
	switch g.IntN(5) {
	case 0:
		return row.add(g.element("label").with("for", control.attr("id")).add(caption()), control)
	case 1:
		return row.add(g.element("label").add(caption(), control))
	case 2:
		return row.add(g.words(), control)
	}
	return row.add(control)
}

func (g *generator) control() *element {
	var e *element
	switch roll := g.IntN(20); {
	case roll < 8:
		e = g.textInput()
	case roll < 10:
		e = g.rangedInput()
	case roll < 14:
		e = g.target("input").with("type", g.pick("checkbox", "radio", "radio"))
		g.maybe(e, 35, "checked")
		g.maybe(e, 50, "value", "1", "yes", "")
	case roll < 16:
		e = g.dropdown()
	case roll < 17:
		e = g.target("textarea").add(&element{text: g.pick("", "old", "\ntwo\nlines")})
		g.maybe(e, 25, "maxlength", "3", "8")
	case roll < 18:
		return g.widget()
	default:
		return g.button()
	}
	g.maybe(e, 85, "name", "a", "a", "b", "c d", "é")
	g.maybe(e, 20, "required")
	g.maybe(e, 7, "readonly")
	g.maybe(e, 6, "oninput", "this.value=this.value.toUpperCase()", "this.setCustomValidity('no')", "this.blur()", "this.disabled=true")
	g.maybe(e, 5, "onchange", "this.form?.requestSubmit()", "this.hidden=true", "this.replaceWith(this.cloneNode(true))", "this.form?.submit()", "this.form?.reset()")
	g.maybe(e, 10, "onkeydown", "", "if(event.key=='1')return false")
	g.maybe(e, 2, "onfocus", "this.blur()", "this.getRootNode().querySelector('input')?.focus()")
	return g.common(e)
}

// widget returns a target that is no form control.
func (g *generator) widget() *element {
	if g.chance(30) {
		return g.hide(g.target("div").with("contenteditable", "").add(g.words()), 10)
	}
	if g.chance(30) {
		e := g.target("b").with("role", "button").with("onclick", "this.title+='x'").add(g.words())
		g.maybe(e, 50, "tabindex", "0", "-1")
		return g.hide(e, 10)
	}
	return g.target("a").with("href", g.pick("/link", "#e2", "/link?q=é")).add(g.words())
}

func (g *generator) common(e *element) *element {
	g.maybe(e, 7, "disabled")
	g.maybe(e, 7, "tabindex", "-1", "0", "1", "2")
	g.maybe(e, 2, "autofocus")
	g.maybe(e, 4, "onclick", "return false")
	g.maybe(e, 7, "form", append(g.forms, "none")...)
	return g.hide(e, 10)
}

func (g *generator) textInput() *element {
	e := g.target("input")
	g.maybe(e, 80, "type", "text", "email", "password", "tel", "url", "search", "number", "number", "EMAIL", "bogus", "hidden")
	g.maybe(e, 35, "value", "old", " a@b.test ", "12", "x\ny", "1.50")
	g.maybe(e, 15, "maxlength", "0", "3", "8", "-1", " 4x")
	g.maybe(e, 10, "minlength", "3", "8")
	g.maybe(e, 15, "pattern", `\d+`, `[a-z]{3}`, `[a-z-]+`, `(?=.*\d).{2,}`, `a|12`, `\p{L}+`, `(`)
	g.maybe(e, 10, "placeholder", "MM/YY", "Search")
	g.maybe(e, 5, "multiple")
	g.maybe(e, 3, "dirname", "dir")
	g.maybe(e, 20, "min", "0", "5", "1.5")
	g.maybe(e, 20, "max", "10", "100")
	g.maybe(e, 20, "step", "2", "0.1", "any")
	return e
}

var rangedValues = map[string][]string{
	"date":           {"2024-02-29", "2023-02-29", "1990-04-03", "03/04/1990"},
	"time":           {"09:30", "23:59:30", "9:30", "00:00"},
	"month":          {"2030-12", "2020-01", "2030-13"},
	"week":           {"2020-W53", "2021-W53", "2021-W02"},
	"datetime-local": {"2024-01-02T03:04", "2024-01-02 03:04:00", "2025-06-07T08:09:10"},
	"range":          {"0", "7", "33.4", "250", "x"},
	"color":          {"#ABCDEF", "#123", "red", "x"},
}

func (g *generator) rangedInput() *element {
	kind := g.pick("date", "time", "month", "week", "datetime-local", "range", "range", "color")
	e := g.target("input").with("type", kind)
	for _, name := range []string{"value", "min", "max"} {
		g.maybe(e, 35, name, rangedValues[kind]...)
	}
	g.maybe(e, 25, "step", "2", "7", "0.5", "any")
	return e
}

func (g *generator) dropdown() *element {
	list := g.target("select")
	g.maybe(list, 15, "multiple")
	g.maybe(list, 15, "size", "1", "2")
	parent := list
	for range g.IntN(5) {
		if g.chance(15) {
			parent = g.element("optgroup").with("label", "Group")
			g.maybe(parent, 30, "disabled")
			list.add(parent)
		}
		option := g.element("option").add(&element{text: g.pick("One", "Two", " Three  3 ", "")})
		g.maybe(option, 50, "value", "", "1", "2", "Two")
		g.maybe(option, 20, "selected")
		g.maybe(option, 12, "disabled")
		g.maybe(option, 6, "hidden")
		parent.add(option)
	}
	return list
}

func (g *generator) button() *element {
	e := g.target("button").add(g.words())
	if g.chance(20) {
		e.children = []*element{g.element("b").add(g.words())}
	}
	g.maybe(e, 35, "type", "submit", "reset", "button", "bogus")
	if g.chance(30) {
		e.tag, e.children, e.attrs = "input", nil, e.attrs[:1]
		e.with("type", g.pick("submit", "submit", "reset", "button"))
	}
	g.maybe(e, 50, "name", "go")
	g.maybe(e, 50, "value", "Go on", "1")
	g.maybe(e, 10, "formaction", "/other")
	g.maybe(e, 10, "formmethod", "get", "post", "dialog")
	g.maybe(e, 10, "formenctype", "text/plain", "multipart/form-data")
	g.maybe(e, 15, "formnovalidate")
	return g.common(e)
}

func (g *generator) command() string {
	if g.chance(10) {
		return "observe"
	}
	e := g.targets[g.IntN(len(g.targets))]
	id, kind := "#"+e.attr("id"), e.attr("type")
	act := func(action string, values ...string) string {
		return fmt.Sprintf("act %s %s %q", id, action, g.pick(values...))
	}
	switch {
	case g.chance(15):
		return g.pointerCommand(id)
	case e.tag == "span":
		return "click " + id
	case e.tag == "div":
		return act(g.pick("fill", "type"), "abc", "", "é日😀")
	case e.tag == "select" && g.chance(65):
		return act("select", "One", "Two", "Three 3", "1", "2")
	case e.tag == "select":
		return act("press", "ArrowDown", "ArrowUp", "End", "Tab", "t", "Enter")
	case kind == "range" && g.chance(40):
		return act("press", "ArrowRight", "ArrowDown", "Home", "End", "PageUp", "Enter", "Tab")
	case rangedValues[kind] != nil && (kind == "color" || g.chance(80)):
		return act("fill", append(rangedValues[kind], "")...)
	case rangedValues[kind] != nil:
		return act("press", "Enter", "Tab", "Shift+Tab")
	case e.tag != "textarea" && e.tag != "input" || slices.Contains([]string{"checkbox", "radio", "submit", "reset", "button"}, kind):
		if g.chance(65) {
			return act("click", "")
		}
		return act("press", "Enter", "Space", "Tab", "Shift+Tab", "ArrowDown", "ArrowLeft", "Escape")
	case g.chance(60):
		return act(g.pick("fill", "fill", "type"), "abc", "12", "1.5", "-3e2", "", " a@b.test ", "é日😀", "a&b=c d", "https://x.test/", "two\nlines", "1,5")
	}
	return act("press", "Enter", "Enter", "Enter", "Tab", "Shift+Tab", "Backspace", "Delete", "1", "Space", "End", "ArrowLeft", "Escape")
}
