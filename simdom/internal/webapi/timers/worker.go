package timers

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/js"

// CancelAll ends the timers of a worker that has ended.
func CancelAll(r *js.Realm) {
	all := realmTimers.Of(r)
	for _, set := range []*timerSet{&all.timeouts, &all.frames} {
		for id := range set.tasks {
			set.cancel(id)
		}
	}
}

func workerTimerMembers() js.Members {
	return windowTimerMembers().Without("requestIdleCallback", "cancelIdleCallback", "webkitRequestAnimationFrame", "webkitCancelAnimationFrame")
}
