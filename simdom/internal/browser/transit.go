package browser

import (
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/loop"
)

// A transit is a navigation that a page has started, on its way. The old
// document goes on running until the new one is there.
type transit struct {
	task *loop.Task
	job  *loop.Job
}

// Cancel ends the navigation. It takes nil.
func (t *transit) Cancel() {
	if t != nil {
		t.task.Cancel()
		t.job.Cancel()
	}
}

func (f *Frame) travel(nav navigation) *transit {
	b := f.tab.browser
	t := &transit{job: b.loop.NewJob()}
	if f.parent == nil {
		t.job.Essential()
	}
	end := func(err error) {
		if err != nil && f.pending == nil {
			f.releaseOwner()
		}
		b.endTask()
	}
	receive := func(resp *fetch.Response, err error) {
		b.failForLimit(err)
		t.task = b.loop.After(0, func() {
			f.pending = nil
			end(f.arrive(nav, resp, err))
		})
	}
	t.task = b.loop.After(Latency, func() {
		f.pending = nil
		if asks, err := f.depart(nav); !asks {
			end(err)
			return
		}
		f.pending.Cancel() // A beforeunload listener can't lead elsewhere.
		f.pending = t
		b.client.Start(t.job, f.request(nav), fetch.Whole(receive))
		b.endTask()
	})
	return t
}
