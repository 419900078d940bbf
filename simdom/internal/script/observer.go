package script

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// observers holds the MutationObservers of a realm's nodes.
type observers struct {
	registered map[*dom.Node][]registration
	// due are the observers that have records, until the microtask that calls them.
	due           []*mutationObserver
	observerCount int
	// trailed are removed nodes that stay observed until the observers are called.
	trailed []*dom.Node
}

// A mutationObserver is the Go side of a MutationObserver.
type mutationObserver struct {
	wrapper
	serial   int
	callback goja.Value
	targets  []*dom.Node
	records  []*dom.Mutation
}

func (o *mutationObserver) bind(r *realm, object *goja.Object) { o.wrapper = wrapper{r, object} }

// A registration is one call of observe.
type registration struct {
	observer                   *mutationObserver
	children, attributes, data bool
	subtree, oldAttr, oldData  bool
	transient                  bool
	filter                     []string // nil for all attributes
}

func (reg registration) wants(m *dom.Mutation) (wanted, withOld bool) {
	switch m.Kind {
	case dom.AttrChanged:
		return reg.attributes && (reg.filter == nil || slices.Contains(reg.filter, m.Name)), reg.oldAttr
	case dom.DataChanged:
		return reg.data, reg.oldData
	}
	return reg.children, false
}

// Mutated implements [dom.Host].
func (r *realm) Mutated(change dom.Mutation) {
	if change.Name == "class" || change.Name == "style" {
		r.noteRestyle(change)
	}
	if change.Name == "src" {
		change.Target.LoadImage(true)
	}
	r.checkBoxes()
	var told []*mutationObserver
	for n := change.Target; n != nil && len(r.registered) > 0; n = n.Parent() {
		for _, reg := range r.registered[n] {
			if reg.subtree {
				r.trail(reg, change.Removed)
			}
			wanted, withOld := reg.wants(&change)
			if wanted && (reg.subtree || n == change.Target) && !slices.Contains(told, reg.observer) {
				record := change
				record.HadValue = record.HadValue && withOld
				reg.observer.add(&record)
				told = append(told, reg.observer)
			}
		}
	}
}

// trail keeps observing the nodes that have left an observed subtree.
func (r *realm) trail(reg registration, removed []*dom.Node) {
	reg.transient = true
	for _, n := range removed {
		if slices.ContainsFunc(r.registered[n], func(other registration) bool { return other.observer == reg.observer }) {
			continue
		}
		if len(r.trailed) == 0 {
			r.queueMicrotask(r.notifyObservers)
		}
		r.registered[n], r.trailed = append(r.registered[n], reg), append(r.trailed, n)
	}
}

func (r *realm) dropRegistrations(n *dom.Node, which func(registration) bool) {
	if r.registered[n] = slices.DeleteFunc(r.registered[n], which); len(r.registered[n]) == 0 {
		delete(r.registered, n)
	}
}

func (o *mutationObserver) add(record *dom.Mutation) {
	r := o.realm
	o.records = append(o.records, record)
	if len(r.due) == 0 {
		r.queueMicrotask(r.notifyObservers)
	}
	if !slices.Contains(r.due, o) {
		r.due = append(r.due, o)
	}
}

func (r *realm) notifyObservers() {
	due := r.due
	for _, n := range r.trailed {
		r.dropRegistrations(n, func(reg registration) bool { return reg.transient })
	}
	r.due, r.trailed = nil, nil
	slices.SortFunc(due, func(a, b *mutationObserver) int { return a.serial - b.serial })
	for _, o := range due {
		if len(o.records) > 0 {
			r.run(func() { r.Call(o.callback, o.object, o.takeRecords(), o.object) })
		}
	}
}

func (o *mutationObserver) takeRecords() goja.Value {
	records := make([]value, len(o.records))
	for i, record := range o.records {
		records[i] = o.realm.create("MutationRecord", record)
	}
	o.records = nil
	return o.realm.toJS(records)
}

// unregister ends the observing of a node, and returns the realm that hears its changes.
func (o *mutationObserver) unregister(n *dom.Node) *realm {
	home := o.realm.realmOf(n.Document().Realm())
	if home.registered == nil {
		home.registered = map[*dom.Node][]registration{}
	}
	home.dropRegistrations(n, func(reg registration) bool { return reg.observer == o })
	return home
}

func observe(c call, o *mutationObserver) {
	n, init := c.node(0), c.options(1)
	reg := registration{observer: o, children: init.bool("childList"), subtree: init.bool("subtree"),
		oldAttr: init.bool("attributeOldValue"), oldData: init.bool("characterDataOldValue")}
	if filter := init.get("attributeFilter"); filter != nil {
		reg.filter = []string{}
		for _, name := range c.list(filter) {
			reg.filter = append(reg.filter, toString(name))
		}
	}
	reg.attributes = init.bool("attributes") || reg.oldAttr || reg.filter != nil
	reg.data = init.bool("characterData") || reg.oldData
	if !reg.children && !reg.attributes && !reg.data {
		panic(c.NewTypeError("The options object must set at least one of 'attributes', 'characterData', or 'childList' to true."))
	}
	home := o.unregister(n)
	home.registered[n] = append(home.registered[n], reg)
	o.targets, n.Document().Observed = append(o.targets, n), true
}

func mutationObserverBinding() binding {
	return binding{
		construct: func(c call) any {
			c.observerCount++
			return &mutationObserver{serial: c.observerCount, callback: c.callback(0)}
		},
		members: members{
			"observe":     action(observe),
			"takeRecords": method(func(_ call, o *mutationObserver) value { return o.takeRecords() }),
			"disconnect": action(func(_ call, o *mutationObserver) {
				for _, n := range slices.Concat(o.targets, o.realm.trailed) {
					o.unregister(n)
				}
				o.targets, o.records = nil, nil
			}),
		},
	}
}

func mutationRecordBinding() binding {
	types := map[dom.MutationKind]string{dom.ChildrenChanged: "childList", dom.AttrChanged: "attributes", dom.DataChanged: "characterData"}
	return binding{members: members{
		"type":               prop(func(m *dom.Mutation) string { return types[m.Kind] }),
		"target":             prop(func(m *dom.Mutation) *dom.Node { return m.Target }),
		"addedNodes":         cached(func(r *realm, m *dom.Mutation) value { return r.staticList(m.Added) }),
		"removedNodes":       cached(func(r *realm, m *dom.Mutation) value { return r.staticList(m.Removed) }),
		"previousSibling":    prop(func(m *dom.Mutation) *dom.Node { return m.Previous }),
		"nextSibling":        prop(func(m *dom.Mutation) *dom.Node { return m.Next }),
		"attributeName":      prop(func(m *dom.Mutation) value { return orNull(m.Name, m.Kind == dom.AttrChanged) }),
		"attributeNamespace": fixed(goja.Null()),
		"oldValue":           prop(func(m *dom.Mutation) value { return orNull(m.OldValue, m.HadValue) }),
	}}
}
