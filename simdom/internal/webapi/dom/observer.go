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
	// slots are due a slotchange event, after the observers have been called.
	slots  []*dom.Node
	queued bool // the microtask is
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
		return reg.attributes && (reg.filter == nil || m.Namespace == "" && slices.Contains(reg.filter, m.Name)), reg.oldAttr
	case dom.DataChanged:
		return reg.data, reg.oldData
	}
	return reg.children, false
}

// Mutated queues a record of a change for the observers that want it.
func Mutated(r *js.Realm, change dom.Mutation) {
	state := observing.Peek(r)
	if state == nil {
		return
	}
	var told []*mutationObserver
	for n := change.Target; n != nil && len(state.registered) > 0; n = n.Parent() {
		for _, reg := range state.registered[n] {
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
	state := observing.Of(r)
	reg.transient = true
	for _, n := range removed {
		if slices.ContainsFunc(state.registered[n], func(other registration) bool { return other.observer == reg.observer }) {
			continue
		}
		state.queue(r)
		state.registered[n], state.trailed = append(state.registered[n], reg), append(state.trailed, n)
	}
}

func dropRegistrations(r *js.Realm, n *dom.Node, which func(registration) bool) {
	state := observing.Of(r)
	state.registered[n] = slices.DeleteFunc(state.registered[n], which)
	if len(state.registered[n]) == 0 {
		delete(state.registered, n)
	}
}

func (o *mutationObserver) add(record *dom.Mutation) {
	r := o.Realm
	state := observing.Of(r)
	o.records = append(o.records, record)
	state.queue(r)
	if !slices.Contains(state.due, o) {
		state.due = append(state.due, o)
	}
}

func notifyObservers(r *js.Realm) {
	state := observing.Of(r)
	due, slots := state.due, state.slots
	for _, n := range state.trailed {
		dropRegistrations(r, n, func(reg registration) bool { return reg.transient })
	}
	state.due, state.trailed, state.slots, state.queued = nil, nil, nil, false
	slices.SortFunc(due, func(a, b *mutationObserver) int { return a.serial - b.serial })
	for _, o := range due {
		if len(o.records) > 0 {
			r.Enter(func() { r.Call(o.callback, o.Object, o.takeRecords(), o.Object) })
		}
	}
	for _, slot := range slots {
		slot.Fire(&dom.Event{Type: "slotchange", Bubbles: true})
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
		reg.filter = c.Strings(filter)
	}
	implied := func(name string, present, needed bool) bool {
		if init.Field(name) == nil {
			return present
		}
		if needed && !init.Bool(name) {
			panic(c.NewTypeError("The options object may only ask for old values or set a filter when '%s' is true or not present.", name))
		}
		return init.Bool(name)
	}
	reg.attributes = implied("attributes", init.Field("attributeOldValue") != nil || reg.filter != nil, reg.oldAttr || reg.filter != nil)
	reg.data = implied("characterData", init.Field("characterDataOldValue") != nil, reg.oldData)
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
		"attributeNamespace": js.Prop(func(m *dom.Mutation) js.Value { return js.EmptyAsNull(m.Namespace) }),
		"oldValue":           js.Prop(func(m *dom.Mutation) js.Value { return js.OrNull(m.OldValue, m.HadValue) }),
	}}
}

var observing = js.PerRealm[observers]()

func (state *observers) queue(r *js.Realm) {
	if !state.queued {
		state.queued = true
		r.QueueMicrotask(func() { notifyObservers(r) })
	}
}

// SlotChanged serves [dom.ScriptHost].
func SlotChanged(r *js.Realm, slot *dom.Node) {
	state := observing.Of(r)
	if !slices.Contains(state.slots, slot) {
		state.slots = append(state.slots, slot)
	}
	state.queue(r)
}
