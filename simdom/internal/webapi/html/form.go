package html

import (
	"cmp"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	formdataapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/formdata"
)

// controlIndex caches one form's controls, in order and by id and name, as
// every property that is read from a form is first looked for among them.
type controlIndex struct {
	shape  int64
	list   []*dom.Node
	byName map[string][]*dom.Node
}

func controlsOf(r *js.Realm, form *dom.Node) *controlIndex {
	cache := controlIndices.Of(r)
	if index := (*cache)[form]; index != nil && index.shape == form.Document().Shape() {
		return index
	}
	index := &controlIndex{form.Document().Shape(), form.Elements(), map[string][]*dom.Node{}}
	for _, el := range index.list {
		for _, name := range slices.Compact([]string{el.Attr("id"), el.Attr("name")}) {
			if name != "" {
				index.byName[name] = append(index.byName[name], el)
			}
		}
	}
	// If this form was in it, the others are stale too, or gone.
	if *cache == nil || (*cache)[form] != nil || len(*cache) == mostIndexedForms {
		*cache = map[*dom.Node]*controlIndex{}
	}
	(*cache)[form] = index
	return index
}

// namedControl returns a control, a list of those that share a name, or nil.
func namedControl(r *js.Realm, form *dom.Node, name string) js.Value {
	if !form.Document().MayExpose(name) {
		return nil // so that form.append, in a loop, does not list the controls each time
	}
	switch found := controlsOf(r, form).byName[name]; len(found) {
	case 0:
		return nil
	case 1:
		return found[0]
	}
	return domapi.LiveList(r, "RadioNodeList", form, func(form *dom.Node) []*dom.Node { return controlsOf(r, form).byName[name] })
}

// namedInForm is namedControl for the form itself, which also has its images, and the names that controls once had.
func namedInForm(r *js.Realm, form *dom.Node, name string) js.Value {
	if !form.Document().MayExpose(name) {
		return nil
	}
	found := namedControl(r, form, name)
	if control, ok := found.(*dom.Node); ok {
		form.NoteName(name, control)
	}
	if found != nil {
		return found
	}
	images := domapi.Where(func(el *dom.Node) bool { return el.Is("img") && domapi.IsNamed(el, name) })(form)
	if other := cmp.Or(domapi.First(images), form.FormerlyNamed(name)); other != nil {
		return other
	}
	return nil
}

func formBinding() js.Binding {
	enctype := Enumerated("enctype", formdataapi.URLEncoded, formdataapi.URLEncoded, formdataapi.FormTypes)
	list := func(form *dom.Node) []*dom.Node { return controlsOf(form.Wrapper.(*js.Wrapper).Realm, form).list }
	controls := js.Indexed(list)
	controls.Override, controls.Hidden = true, true
	controls.Names = func(this any) []string { return domapi.NamesOf(list(this.(*dom.Node))) }
	controls.Named = func(r *js.Realm, this any, name string) js.Value { return namedInForm(r, this.(*dom.Node), name) }
	return js.Binding{Properties: controls, Members: js.Members{
		"action":         actionMember("action"),
		"enctype":        enctype,
		"encoding":       enctype,
		"autocomplete":   Enumerated("autocomplete", "on", "on", "off"),
		"length":         js.Prop(controls.Length),
		"elements":       domapi.LiveMember("HTMLFormControlsCollection", list),
		"submit":         js.Action(func(_ js.Call, n *dom.Node) { n.Submit() }),
		"requestSubmit":  js.Action(func(c js.Call, n *dom.Node) { c.Check(n.RequestSubmit(domapi.NodeArgOrNil(c, 0))) }),
		"reset":          js.Action(func(_ js.Call, n *dom.Node) { n.Reset() }),
		"checkValidity":  js.Method(func(_ js.Call, n *dom.Node) js.Value { return n.CheckValidity() }),
		"reportValidity": js.Method(func(_ js.Call, n *dom.Node) js.Value { return n.ReportValidity() }),
	}}
}

func formControlsBinding() js.Binding {
	return domapi.CollectionBinding(func(r *js.Realm, l *domapi.NodeList, name string) js.Value { return namedControl(r, l.Owner, name) })
}

func radioListBinding() js.Binding {
	radio := func(l *domapi.NodeList, test func(*dom.Node) bool) *dom.Node {
		return domapi.First(slices.DeleteFunc(slices.Clone(l.Items()), func(n *dom.Node) bool { return n.Type() != field.Radio || !test(n) }))
	}
	return js.Binding{Members: js.Members{"value": js.TextProp(func(l *domapi.NodeList) string {
		if checked := radio(l, (*dom.Node).Checked); checked != nil {
			return checked.Value()
		}
		return ""
	}, func(l *domapi.NodeList, v string) {
		if wanted := radio(l, func(n *dom.Node) bool { return n.Value() == v }); wanted != nil {
			wanted.SetChecked(true)
		}
	})}}
}

// mostIndexedForms keeps the cache from holding on to every form of a long session.
const mostIndexedForms = 256

var controlIndices = js.PerRealm[map[*dom.Node]*controlIndex]()
