package script

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/formdata"
)

// controlIndex caches one form's controls, in order and by id and name, as
// every property that is read from a form is first looked for among them.
type controlIndex struct {
	shape  int64
	list   []*dom.Node
	byName map[string][]*dom.Node
}

func (r *realm) controlsOf(form *dom.Node) *controlIndex {
	if index := r.controls[form]; index != nil && index.shape == form.Document().Shape() {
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
	if r.controls == nil || r.controls[form] != nil { // then the others are stale too, or gone
		r.controls = map[*dom.Node]*controlIndex{}
	}
	r.controls[form] = index
	return index
}

// namedControl returns a control, a list of those that share a name, or nil.
func (r *realm) namedControl(form *dom.Node, name string) value {
	if !form.Document().MayNameControl(name) {
		return nil // so that form.append, in a loop, does not list the controls each time
	}
	switch found := r.controlsOf(form).byName[name]; len(found) {
	case 0:
		return nil
	case 1:
		return found[0]
	}
	return r.liveList("RadioNodeList", form, func(form *dom.Node) []*dom.Node { return r.controlsOf(form).byName[name] })
}

func formBinding() binding {
	enctype := enumerated("enctype", urlEncoded, urlEncoded, formTypes)
	list := func(form *dom.Node) []*dom.Node { return form.Wrapper.(*wrapper).realm.controlsOf(form).list }
	controls := indexed(list)
	controls.override = true
	controls.named = func(r *realm, this any, name string) value { return r.namedControl(this.(*dom.Node), name) }
	return binding{properties: controls, members: members{
		"action":         actionMember("action"),
		"method":         enumerated("method", "get", "get", formMethods),
		"enctype":        enctype,
		"encoding":       enctype,
		"autocomplete":   enumerated("autocomplete", "on", "on", "off"),
		"relList":        tokenListMember("rel"),
		"length":         prop(controls.length),
		"elements":       liveMember("HTMLFormControlsCollection", list),
		"submit":         action(func(_ call, n *dom.Node) { n.Submit() }),
		"requestSubmit":  action(func(c call, n *dom.Node) { c.check(n.RequestSubmit(c.nodeOrNil(0))) }),
		"reset":          action(func(_ call, n *dom.Node) { n.Reset() }),
		"checkValidity":  method(func(_ call, n *dom.Node) value { return n.CheckValidity() }),
		"reportValidity": method(func(_ call, n *dom.Node) value { return n.ReportValidity() }),
	}}
}

func formControlsBinding() binding {
	return collectionBinding(func(r *realm, l *nodeList, name string) value { return r.namedControl(l.owner, name) })
}

func radioListBinding() binding {
	radio := func(l *nodeList, test func(*dom.Node) bool) *dom.Node {
		return first(slices.DeleteFunc(slices.Clone(l.items()), func(n *dom.Node) bool { return n.Type() != field.Radio || !test(n) }))
	}
	return binding{members: members{"value": textProp(func(l *nodeList) string {
		if checked := radio(l, (*dom.Node).Checked); checked != nil {
			return checked.Value()
		}
		return ""
	}, func(l *nodeList, v string) {
		if wanted := radio(l, func(n *dom.Node) bool { return n.Value() == v }); wanted != nil {
			wanted.SetChecked(true)
		}
	})}}
}

// An entryList is the Go side of a FormData or a URLSearchParams.
type entryList interface {
	entries() formdata.List
	update(formdata.List)
}

func (r *realm) entryValue(e formdata.Entry) value {
	if e.File == nil {
		return e.Value
	}
	return r.wrapBlob(&blob{data: e.Value, mediaType: e.File.Type, isFile: true, name: e.File.Name, modified: r.now().UnixMilli()})
}

// entryListMembers are those of an entryList. entry reads the arguments of append and set.
func entryListMembers(entry func(c call) formdata.Entry) members {
	// matching tests for the name in argument 0 and, if asked, the value in argument 1.
	matching := func(c call, byValue bool) func(formdata.Entry) bool {
		name := c.text(0)
		return func(e formdata.Entry) bool { return e.Name == name && (!byValue || e.Value == c.text(1)) }
	}
	return members{
		"append": action(func(c call, l entryList) { l.update(append(l.entries(), entry(c))) }),
		"delete": action(func(c call, l entryList) { l.update(slices.DeleteFunc(l.entries(), matching(c, c.has(1)))) }),
		"has":    method(func(c call, l entryList) value { return slices.ContainsFunc(l.entries(), matching(c, c.has(1))) }),
		"set": action(func(c call, l entryList) {
			list, named, e := l.entries(), matching(c, false), entry(c)
			i := slices.IndexFunc(list, named)
			if i < 0 {
				i = len(list)
			}
			l.update(slices.Insert(slices.DeleteFunc(list, named), i, e))
		}),
		"get": method(func(c call, l entryList) value {
			if i := slices.IndexFunc(l.entries(), matching(c, false)); i >= 0 {
				return c.entryValue(l.entries()[i])
			}
			return goja.Null()
		}),
		"getAll": method(func(c call, l entryList) value {
			var values []value
			named := matching(c, false)
			for _, e := range l.entries() {
				if named(e) {
					values = append(values, c.entryValue(e))
				}
			}
			return values
		}),
	}.with(pairMembers(func(r *realm, l entryList) []pair {
		pairs := make([]pair, len(l.entries()))
		for i, e := range l.entries() {
			pairs[i] = pair{e.Name, r.entryValue(e)}
		}
		return pairs
	}))
}

// A formData is the Go side of a FormData. A formdata event shares its list.
type formData struct{ list *formdata.List }

func (f *formData) entries() formdata.List    { return *f.list }
func (f *formData) update(list formdata.List) { *f.list = list }

// entryOf makes an entry of a string or a Blob.
func (r *realm) entryOf(name string, v goja.Value, filename string) formdata.Entry {
	if b, ok := as[*blob](r, v); ok {
		if !b.isFile {
			filename = cmp.Or(filename, "blob")
		}
		return formdata.Entry{Name: name, Value: b.data, File: &formdata.File{Name: cmp.Or(filename, b.name), Type: b.mediaType}}
	}
	return formdata.Entry{Name: name, Value: toString(v)}
}

func formDataBinding() binding {
	return binding{
		construct: func(c call) any {
			if !c.has(0) {
				return &formData{new(formdata.List)}
			}
			form, _ := as[*dom.Node](c.realm, c.arg(0))
			if form.HTMLTag() != "form" {
				panic(c.NewTypeError("Failed to construct 'FormData': parameter 1 is not of type 'HTMLFormElement'."))
			}
			list, err := form.Entries(c.nodeOrNil(1))
			c.check(err)
			return &formData{new(slices.Clone(list))}
		},
		iterator: "entries",
		members:  entryListMembers(func(c call) formdata.Entry { return c.entryOf(c.text(0), c.arg(1), c.textOr(2, "")) }),
	}
}
