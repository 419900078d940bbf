package browser

import (
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
)

const chaosPage = `<!doctype html><title>t</title><base target=_self><style>.x{display:none}</style>
<form id=f action=/><label id=l for=a>a</label><input id=a name=a required><input id=n type=number><textarea id=t></textarea>
<input type=radio name=r checked><input type=radio name=r required><input type=checkbox><input type=date>
<fieldset><legend>l</legend><select id=s><option>a<optgroup><option selected>b</select></fieldset><button>go</button><input type=reset></form>
<div id=h><template shadowrootmode=open><style>slot{color:red}</style><slot></slot><input autofocus></template><input form=f></div>
<details name=g open><summary>s</summary><a href=#a>a</a><a href=/ target=_blank>b</a></details><div contenteditable>e</div>
<button commandfor=d command=show-modal>d</button><dialog id=d><form method=dialog><button>x</button></form></dialog>
<button popovertarget=p>p</button><div id=p popover><input></div><template><input id=a></template><iframe src=/inner></iframe>`

var chaosEvents = strings.Fields(`focus blur focusin focusout pointerdown mousedown mouseover mouseup click keydown keypress keyup
	beforeinput textInput input change invalid submit formdata reset beforetoggle toggle command cancel load unload beforeunload popstate`)

// chaos does to a browser, from inside its listeners too, what scripts can.
type chaos struct {
	*rand.Rand
	browser *Browser
	nodes   []*dom.Node
	budget  int
}

func (c *chaos) node() *dom.Node { return c.nodes[c.IntN(len(c.nodes))] }

func (c *chaos) pick(choices ...string) string { return choices[c.IntN(len(choices))] }

// discover adopts the elements of every frame, and listens to its window.
func (c *chaos) discover(tab *Tab) {
	for f := range tab.top.walk {
		if f.window.Wrapper != nil {
			continue
		}
		f.window.Wrapper = c
		f.window.doc.WalkComposed(func(n *dom.Node) {
			if n.IsElement() {
				c.nodes = append(c.nodes, n)
			}
		})
		for _, eventType := range chaosEvents {
			f.window.AddListener(dom.Listener{Type: eventType, Capture: true, Call: func(*dom.Event) {
				if c.budget--; c.budget > 0 && c.IntN(2) == 0 {
					c.meddle()
				}
			}})
		}
	}
}

// meddle ignores errors: they are the exceptions that a script would get.
func (c *chaos) meddle() {
	n, other := c.node(), c.node()
	if active := n.Document().ActiveElement(); active != nil && c.IntN(3) == 0 {
		n = active
	}
	w := HomeOf(n.Document())
	moves := []func(){
		n.Remove, n.Focus, n.Blur, n.Click, n.SelectAll,
		func() { _ = n.AppendChild(other) },
		func() {
			if clone, err := other.Clone(n.Document(), true); err == nil {
				_ = n.AppendChild(clone)
			}
		},
		func() { _ = n.ReplaceChildren(other) },
		func() { _ = n.Root().InsertBefore(other, n.Root().FirstChild()) },
		func() {
			if n.Parent() != nil {
				_ = n.Parent().ReplaceChild(other, n)
			}
		},
		func() {
			_ = n.SetInnerHTML(`<option selected>x<input id=a><iframe></iframe><slot>`, dom.ParseOptions{})
		},
		func() { _ = n.Document().ParseDocument("", dom.ParseOptions{}).Adopt(n) },
		func() {
			n.SetAttr(c.pick("id", "name", "form", "slot", "class", "popover"), c.pick("a", "f", "r", "x", ""))
		},
		func() { n.SetAttr("type", c.pick("radio", "text", "range", "submit", "file")) },
		func() {
			n.ToggleAttr(c.pick("disabled", "hidden", "open", "inert", "checked", "multiple", "src"), c.IntN(2) == 0)
		},
		func() { _ = n.SetValue(c.pick("", "a", "5")) },
		func() { n.SetChecked(true) },
		func() { _ = n.ShowPopover(nil) },
		func() { _, _ = n.AttachShadow(dom.ShadowInit{}) },
		func() { w.PushState(nil, w.doc.URL(), false) },
		func() { w.frame.Go(c.IntN(3) - 1) },
		func() {
			if owner := w.frame.owner; owner != nil {
				owner.Remove()
			}
		},
	}
	moves[c.IntN(len(moves))]()
}

func (c *chaos) input(tab *Tab) driver.Input {
	key, _ := driver.KeyNamed(c.pick("Enter", "Tab", "Shift+Tab", "Space", "Escape", "Backspace", "ArrowDown", "a"))
	in := driver.Input{Kind: driver.InputKind(1 + c.IntN(int(driver.Set))), Text: c.pick("", "ab", "\n"), Key: key}
	c.nodes = slices.DeleteFunc(c.nodes, func(n *dom.Node) bool { return len(c.nodes) > 100 && !n.InActiveDocument() && n != c.nodes[0] })
	if n := c.node(); n.InActiveDocument() && WindowOf(n.Document()).frame.tab == tab {
		in.Target = n.ID()
		if options := n.Options(); len(options) > 0 {
			in.Option = options[0].ID()
		}
	}
	return in
}

func FuzzListenersThatChangeEverything(f *testing.F) {
	for seed := range uint64(100) {
		f.Add(seed)
	}
	app := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/inner" {
			_, _ = io.WriteString(w, "<form><input autofocus><select><option>a</select><button>go</button></form>")
		} else {
			_, _ = io.WriteString(w, chaosPage)
		}
	})
	f.Fuzz(func(t *testing.T, seed uint64) {
		b := NewBrowser(driver.Environment{Transport: driver.HandlerTransport(app)}, nil)
		c, tab := &chaos{Rand: rand.New(rand.NewPCG(seed, 0)), browser: b}, b.tabs[0]
		if err := b.Run(t.Context(), func() error { return tab.Navigate("https://shop.test/") }); err != nil {
			t.Fatal(err)
		}
		for step := range 30 {
			c.discover(tab)
			c.budget = 40
			_ = b.Run(t.Context(), func() error { return tab.Send(c.input(tab)) }) // an input may be refused
			tab.Snapshot()
			for frame := range tab.top.walk {
				if err := audit(frame.window.doc); err != nil {
					t.Fatalf("after step %d: %v", step, err)
				}
			}
		}
	})
}

// audit works out anew what a document keeps up to date as it changes.
func audit(d *dom.Document) error {
	type radioGroup struct {
		owner *dom.Node
		name  string
	}
	var err error
	elements, checked := 0, map[radioGroup]bool{}
	d.WalkComposed(func(n *dom.Node) {
		if !n.IsElement() {
			return
		}
		elements++
		first := n
		for el := range n.Root().Descendants() {
			if el.Attr("id") == n.Attr("id") {
				first = el
				break
			}
		}
		group := radioGroup{cmp.Or(n.Form(), n.Root()), n.Attr("name")}
		claims := n.Type() == field.Radio && group.name != "" && n.Checked() && !n.HasAttr("form")
		switch {
		case n.Document() != d || !n.IsConnected() || n.Root() != n.Parent().Root():
			err = fmt.Errorf("%s doesn't know where it is", n.LocalName())
		case n.Attr("id") != "" && n.ElementByID(n.Attr("id")) != first:
			err = fmt.Errorf("#%s finds the wrong element", n.Attr("id"))
		case claims && checked[group]:
			err = fmt.Errorf("two radios called %s are checked", group.name)
		}
		checked[group] = checked[group] || claims
	})
	switch focused, modal := d.Focused(), d.ModalDialog(); {
	case elements != d.ElementCount():
		return fmt.Errorf("%d elements are counted as %d", elements, d.ElementCount())
	case focused != nil && (focused.Document() != d || !focused.IsConnected()):
		return fmt.Errorf("a removed %s has focus", focused.LocalName())
	case modal != nil && !modal.IsConnected():
		return fmt.Errorf("a removed element is in the top layer")
	}
	return err
}
