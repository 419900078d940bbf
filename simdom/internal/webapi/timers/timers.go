package timers

import (
	"slices"
	"time"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/loop"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// timers holds the tasks that a script can cancel by their ids.
type timers struct {
	timeouts, frames, idlers timerSet
}

type timerSet struct {
	last  int
	tasks map[int]*loop.Task
}

func (s *timerSet) newID() int {
	if s.tasks == nil {
		s.tasks = map[int]*loop.Task{}
	}
	s.last++
	return s.last
}

func (s *timerSet) cancel(id int) js.Value {
	s.tasks[id].Cancel()
	delete(s.tasks, id)
	return nil
}

// once runs a callback, with the argument that arg gives, in a task that queue makes.
func (s *timerSet) once(c js.Call, queue func(func()) *loop.Task, arg func() js.Value) js.Value {
	r, callback, id := c.Realm, c.Callback(0), s.newID()
	s.tasks[id] = queue(func() {
		delete(s.tasks, id)
		r.Enter(func() { r.Call(callback, goja.Undefined(), r.ToJS(arg())) })
	})
	return id
}

func timerMembers() js.Members {
	cancel := js.Function(func(c js.Call) js.Value { return realmTimers.Of(c.Realm).timeouts.cancel(c.Int(0)) })
	return js.Members{
		"setTimeout":    js.Function(func(c js.Call) js.Value { return startTimer(c, false) }),
		"setInterval":   js.Function(func(c js.Call) js.Value { return startTimer(c, true) }),
		"clearTimeout":  cancel,
		"clearInterval": cancel,
		"scheduler":     js.Replaceable("scheduler", domapi.Singleton("Scheduler")),
		"queueMicrotask": js.Function(func(c js.Call) js.Value {
			callback := c.Callback(0)
			c.QueueMicrotask(func() { c.Call(callback, goja.Undefined()) })
			return nil
		}),
	}
}

func startTimer(c js.Call, repeats bool) js.Value {
	r, handler, id := c.Realm, c.Arg(0), realmTimers.Of(c.Realm).timeouts.newID()
	delay := time.Duration(max(c.Int(1), 0)) * time.Millisecond
	if repeats {
		delay = max(delay, time.Millisecond)
	}
	args := slices.Clone(c.Args[min(2, len(c.Args)):])
	var fire func()
	fire = func() {
		if repeats {
			realmTimers.Of(r).timeouts.tasks[id] = env.Window(r).SetTimeout(delay, fire)
		} else {
			delete(realmTimers.Of(r).timeouts.tasks, id)
		}
		r.Enter(func() {
			if js.IsFunction(handler) {
				r.Call(handler, r.Global(), args...)
			} else if env.Window(r).Policies().AllowEval() {
				r.Evaluate(js.ToString(handler), js.Source{URL: env.Document(r).URL().String()})
			}
		})
	}
	realmTimers.Of(r).timeouts.tasks[id] = env.Window(r).SetTimeout(delay, fire)
	return id
}

func idleDeadlineBinding() js.Binding {
	const longestIdlePeriod = 50
	return js.Binding{Members: js.Members{"didTimeout": js.Fixed(false), "timeRemaining": js.Returning(longestIdlePeriod)}}
}

// windowTimerMembers are the timers that workers lack.
func windowTimerMembers() js.Members {
	ms := js.Members{
		"requestIdleCallback": js.Function(func(c js.Call) js.Value {
			return realmTimers.Of(c.Realm).idlers.once(c, env.Window(c.Realm).RequestFrame, func() js.Value { return c.Create("IdleDeadline", c.Realm) })
		}),
		"cancelIdleCallback": js.Function(func(c js.Call) js.Value { return realmTimers.Of(c.Realm).idlers.cancel(c.Int(0)) }),
		"requestAnimationFrame": js.Function(func(c js.Call) js.Value {
			return realmTimers.Of(c.Realm).frames.once(c, env.Window(c.Realm).RequestFrame, func() js.Value { return c.Elapsed() })
		}),
		"cancelAnimationFrame": js.Function(func(c js.Call) js.Value { return realmTimers.Of(c.Realm).frames.cancel(c.Int(0)) }),
	}
	return ms.With(js.Members{"webkitRequestAnimationFrame": ms["requestAnimationFrame"], "webkitCancelAnimationFrame": ms["cancelAnimationFrame"]})
}

var realmTimers = js.PerRealm[timers]()
