package timers

import (
	"cmp"
	"slices"
	"time"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// priorities are in the order in which their tasks run.
var priorities = []string{"user-blocking", usualPriority, "background"}

const usualPriority = "user-visible"

func toPriority(r *js.Realm, v goja.Value) string {
	if v == nil {
		return usualPriority
	}
	return r.Enum(v, priorities...)
}

// A scheduledTask is one of postTask that is due.
type scheduledTask struct {
	priority func() string
	run      func()
}

// scheduling is a realm's state. The priorities are those of its TaskSignals.
type scheduling struct {
	due        []scheduledTask
	priorities map[*domapi.AbortSignal]string
}

var schedulings = js.PerRealm[scheduling]()

// runNext runs the oldest of the tasks that have the highest priority.
func (s *scheduling) runNext() {
	for _, priority := range priorities {
		if i := slices.IndexFunc(s.due, func(t scheduledTask) bool { return t.priority() == priority }); i >= 0 {
			next := s.due[i]
			s.due = slices.Delete(s.due, i, i+1)
			next.run()
			return
		}
	}
}

func postTask(c js.Call, p js.Promise) {
	r, s, callback, options := c.Realm, schedulings.Of(c.Realm), c.Callback(0), c.Options(1)
	signal, _ := js.As[*domapi.AbortSignal](r, options.Field("signal"))
	if signal != nil && signal.Reason != nil {
		panic(signal.Reason)
	}
	if signal != nil {
		signal.Follow(func() { p.Reject(signal.Reason) })
	}
	task := scheduledTask{priority: func() string { return cmp.Or(s.priorities[signal], usualPriority) }}
	if given := options.Field("priority"); given != nil {
		fixed := toPriority(r, given)
		task.priority = func() string { return fixed }
	}
	task.run = func() {
		if signal == nil || signal.Reason == nil {
			p.Settle(func() js.Value { return r.Call(callback, goja.Undefined()) })
		}
	}
	enqueue := func() {
		s.due = append(s.due, task)
		r.Post(s.runNext)
	}
	if delay := js.ToOffset(js.OrUndefined(options.Field("delay"))); delay > 0 {
		env.Window(r).After(time.Duration(delay)*time.Millisecond, enqueue)
	} else {
		enqueue()
	}
}

func schedulerBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"yield":    js.Function(func(c js.Call) js.Value { return c.Later(func() js.Value { return nil }) }),
		"postTask": js.Function(func(c js.Call) js.Value { return c.Eventually(func(p js.Promise) { postTask(c, p) }) }),
	}}
}

func taskControllerBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any {
			s, signal := schedulings.Of(c.Realm), &domapi.AbortSignal{}
			c.Spawn("TaskSignal", signal)
			if s.priorities == nil {
				s.priorities = map[*domapi.AbortSignal]string{}
			}
			s.priorities[signal] = toPriority(c.Realm, c.Options(0).Field("priority"))
			return domapi.AbortController{Signal: signal}
		},
		Members: js.Members{"setPriority": js.Action(func(c js.Call, controller domapi.AbortController) {
			current := schedulings.Of(c.Realm).priorities
			previous, next := current[controller.Signal], toPriority(c.Realm, c.Arg(0))
			current[controller.Signal] = next
			if next != previous {
				controller.Signal.Emit("TaskPriorityChangeEvent", "prioritychange", js.Field("previousPriority", previous))
			}
		})},
	}
}

func taskSignalMembers() js.Members {
	return js.Members{"priority": js.Get(func(r *js.Realm, signal *domapi.AbortSignal) js.Value { return schedulings.Of(r).priorities[signal] })}
}
