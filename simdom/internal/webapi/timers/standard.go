// Package timers binds timers, animation frames and the scheduler.
package timers

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/js"

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"TaskController":             taskControllerBinding,
			"TaskSignal":                 js.Partial(taskSignalMembers),
			js.AnyGlobal:                 js.Partial(timerMembers),
			"Window":                     js.Partial(windowTimerMembers),
			"DedicatedWorkerGlobalScope": js.Partial(workerTimerMembers),
			"IdleDeadline":               idleDeadlineBinding,
			"Scheduler":                  schedulerBinding,
		},
	}
}
