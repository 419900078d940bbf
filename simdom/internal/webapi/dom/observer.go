package dom

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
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
	js.Wrapper
	serial   int
	callback goja.Value
	targets  []*dom.Node
	records  []*dom.Mutation
}

func (o *mutationObserver) Bind(r *js.Realm, object *goja.Object) {
	o.Wrapper = js.Wrapper{Realm: r, Object: object}
}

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

// Mutated queues a record of a change for the observers that want it.
func Mutated(r *js.Realm, change dom.Mutation) {
	var told []*mutationObserver
	for n := change.Target; n != nil && len(observing.Of(r).registered) > 0; n = n.Parent() {
		for _, reg := range observing.Of(r).registered[n] {
			if reg.subtree {
				trail(r, reg, change.Removed)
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
func trail(r *js.Realm, reg registration, removed []*dom.Node) {
	reg.transient = true
	for _, n := range removed {
		if slices.ContainsFunc(observing.Of(r).registered[n], func(other registration) bool { return other.observer == reg.observer }) {
			continue
		}
		if len(observing.Of(r).trailed) == 0 {
			r.QueueMicrotask(func() { notifyObservers(r) })
		}
		observing.Of(r).registered[n], observing.Of(r).trailed = append(observing.Of(r).registered[n], reg), append(observing.Of(r).trailed, n)
	}
}

func dropRegistrations(r *js.Realm, n *dom.Node, which func(registration) bool) {
	if observing.Of(r).registered[n] = slices.DeleteFunc(observing.Of(r).registered[n], which); len(observing.Of(r).registered[n]) == 0 {
		delete(observing.Of(r).registered, n)
	}
}

func (o *mutationObserver) add(record *dom.Mutation) {
	r := o.Realm
	o.records = append(o.records, record)
	if len(observing.Of(r).due) == 0 {
		r.QueueMicrotask(func() { notifyObservers(r) })
	}
	if !slices.Contains(observing.Of(r).due, o) {
		observing.Of(r).due = append(observing.Of(r).due, o)
	}
}

func notifyObservers(r *js.Realm) {
	due := observing.Of(r).due
	for _, n := range observing.Of(r).trailed {
		dropRegistrations(r, n, func(reg registration) bool { return reg.transient })
	}
	observing.Of(r).due, observing.Of(r).trailed = nil, nil
	slices.SortFunc(due, func(a, b *mutationObserver) int { return a.serial - b.serial })
	for _, o := range due {
		if len(o.records) > 0 {
			r.Enter(func() { r.Call(o.callback, o.Object, o.takeRecords(), o.Object) })
		}
	}
}

func (o *mutationObserver) takeRecords() goja.Value {
	records := make([]js.Value, len(o.records))
	for i, record := range o.records {
		records[i] = o.Realm.Create("MutationRecord", record)
	}
	o.records = nil
	return o.Realm.ToJS(records)
}

// unregister ends the observing of a node, and returns the realm that hears its changes.
func (o *mutationObserver) unregister(n *dom.Node) *js.Realm {
	home := env.RealmOf(o.Realm, browser.HomeOf(n.Document()))
	if observing.Of(home).registered == nil {
		observing.Of(home).registered = map[*dom.Node][]registration{}
	}
	dropRegistrations(home, n, func(reg registration) bool { return reg.observer == o })
	return home
}

func observe(c js.Call, o *mutationObserver) {
	n, init := NodeArg(c, 0), c.Options(1)
	reg := registration{observer: o, children: init.Bool("childList"), subtree: init.Bool("subtree"),
		oldAttr: init.Bool("attributeOldValue"), oldData: init.Bool("characterDataOldValue")}
	if filter := init.Field("attributeFilter"); filter != nil {
		reg.filter = []string{}
		for _, name := range c.List(filter) {
			reg.filter = append(reg.filter, js.ToString(name))
		}
	}
	reg.attributes = init.Bool("attributes") || reg.oldAttr || reg.filter != nil
	reg.data = init.Bool("characterData") || reg.oldData
	if !reg.children && !reg.attributes && !reg.data {
		panic(c.NewTypeError("The options object must set at least one of 'attributes', 'characterData', or 'childList' to true."))
	}
	home := o.unregister(n)
	observing.Of(home).registered[n] = append(observing.Of(home).registered[n], reg)
	o.targets, n.Document().Observed = append(o.targets, n), true
}

func mutationObserverBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any {
			observing.Of(c.Realm).observerCount++
			return &mutationObserver{serial: observing.Of(c.Realm).observerCount, callback: c.Callback(0)}
		},
		Members: js.Members{
			"observe":     js.Action(observe),
			"takeRecords": js.Method(func(_ js.Call, o *mutationObserver) js.Value { return o.takeRecords() }),
			"disconnect": js.Action(func(_ js.Call, o *mutationObserver) {
				for _, n := range slices.Concat(o.targets, observing.Of(o.Realm).trailed) {
					o.unregister(n)
				}
				o.targets, o.records = nil, nil
			}),
		},
	}
}

func mutationRecordBinding() js.Binding {
	types := map[dom.MutationKind]string{dom.ChildrenChanged: "childList", dom.AttrChanged: "attributes", dom.DataChanged: "characterData"}
	return js.Binding{Members: js.Members{
		"type":               js.Prop(func(m *dom.Mutation) string { return types[m.Kind] }),
		"target":             js.Prop(func(m *dom.Mutation) *dom.Node { return m.Target }),
		"addedNodes":         js.Cached(func(r *js.Realm, m *dom.Mutation) js.Value { return staticList(r, m.Added) }),
		"removedNodes":       js.Cached(func(r *js.Realm, m *dom.Mutation) js.Value { return staticList(r, m.Removed) }),
		"previousSibling":    js.Prop(func(m *dom.Mutation) *dom.Node { return m.Previous }),
		"nextSibling":        js.Prop(func(m *dom.Mutation) *dom.Node { return m.Next }),
		"attributeName":      js.Prop(func(m *dom.Mutation) js.Value { return js.OrNull(m.Name, m.Kind == dom.AttrChanged) }),
		"attributeNamespace": js.Fixed(goja.Null()),
		"oldValue":           js.Prop(func(m *dom.Mutation) js.Value { return js.OrNull(m.OldValue, m.HadValue) }),
	}}
}

var observing = js.PerRealm[observers]()
