package script

import (
	"slices"
	"time"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/loop"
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

func (s *timerSet) cancel(id int) value {
	s.tasks[id].Cancel()
	delete(s.tasks, id)
	return nil
}

// once runs a callback, with the argument that arg gives, in a task that queue makes.
func (s *timerSet) once(c call, queue func(func()) *loop.Task, arg func() value) value {
	r, callback, id := c.realm, c.callback(0), s.newID()
	s.tasks[id] = queue(func() {
		delete(s.tasks, id)
		r.run(func() { r.Call(callback, goja.Undefined(), r.toJS(arg())) })
	})
	return id
}

func timerMembers() members {
	cancel := function(func(c call) value { return c.timeouts.cancel(c.int(0)) })
	return members{
		"setTimeout":    function(func(c call) value { return startTimer(c, false) }),
		"setInterval":   function(func(c call) value { return startTimer(c, true) }),
		"clearTimeout":  cancel,
		"clearInterval": cancel,
		"requestAnimationFrame": function(func(c call) value {
			return c.frames.once(c, c.window.RequestFrame, func() value { return c.elapsed() })
		}),
		"cancelAnimationFrame": function(func(c call) value { return c.frames.cancel(c.int(0)) }),
		"requestIdleCallback": function(func(c call) value {
			return c.idlers.once(c, c.window.RequestFrame, func() value { return c.create("IdleDeadline", c.realm) })
		}),
		"cancelIdleCallback": function(func(c call) value { return c.idlers.cancel(c.int(0)) }),
		"queueMicrotask": function(func(c call) value {
			callback := c.callback(0)
			c.queueMicrotask(func() { c.Call(callback, goja.Undefined()) })
			return nil
		}),
	}
}

func startTimer(c call, repeats bool) value {
	r, handler, id := c.realm, c.arg(0), c.timeouts.newID()
	delay := time.Duration(max(c.int(1), 0)) * time.Millisecond
	if repeats {
		delay = max(delay, time.Millisecond)
	}
	args := slices.Clone(c.args[min(2, len(c.args)):])
	var fire func()
	fire = func() {
		if repeats {
			r.timeouts.tasks[id] = r.window.SetTimeout(delay, fire)
		} else {
			delete(r.timeouts.tasks, id)
		}
		r.run(func() {
			if isFunction(handler) {
				r.Call(handler, r.global.proxy, args...)
			} else if r.doc.Policies().AllowEval() {
				r.evaluate(toString(handler), source{url: r.doc.URL().String()})
			}
		})
	}
	r.timeouts.tasks[id] = r.window.SetTimeout(delay, fire)
	return id
}

func idleDeadlineBinding() binding {
	const longestIdlePeriod = 50
	return binding{members: members{"didTimeout": fixed(false), "timeRemaining": returning(longestIdlePeriod)}}
}

// schedulerBinding runs tasks in the order in which they fall due, whatever their priority.
func schedulerBinding() binding {
	return binding{members: members{
		"yield": function(func(c call) value { return c.later(func() value { return nil }) }),
		"postTask": function(func(c call) value {
			callback, p := c.callback(0), c.newPromise()
			if c.options(1).get("signal") != nil {
				c.unsupported("Scheduler.postTask with a signal")
			}
			delay := time.Duration(toOffset(orUndefined(c.options(1).get("delay")))) * time.Millisecond
			c.window.After(delay, func() {
				c.run(func() { p.settle(func() value { return c.Call(callback, goja.Undefined()) }) })
			})
			return p.object
		}),
	}}
}
