package browser

import (
	"cmp"
	"time"

	"github.com/agentbrowse-go/agentbrowse/internal/web"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

// A Milestone is a step of a document's load.
type Milestone int

// The milestones, in order.
const (
	Parsed Milestone = iota
	ContentLoaded
	LoadBegun
	LoadEnded
)

// A Timing tells of a request that a window has made. Its times are as [Window.Elapsed] gives them.
type Timing struct {
	URL, Initiator string
	Start, End     time.Duration
	Status, Bytes  int
}

// usualTimings is how many requests Chrome keeps the timing of.
const usualTimings = 250

// timeline is what a window records for the Performance API.
type timeline struct {
	milestones []time.Duration
	timings    []Timing // until someone follows them
	follow     func(Timing)
	timed      int
	extra      int // how many more than the usual are kept
}

func (w *Window) reach(m Milestone) {
	for len(w.milestones) <= int(m) {
		w.milestones = append(w.milestones, w.Elapsed())
	}
}

// Reached returns when the load got to a milestone, or false if it has not.
func (w *Window) Reached(m Milestone) (time.Duration, bool) {
	if int(m) >= len(w.milestones) {
		return 0, false
	}
	return w.milestones[m], true
}

// Status is that of the answer that brought the document.
func (w *Window) Status() int { return w.status }

// FollowTimings calls f for each request that has been answered, and for each that will be.
func (w *Window) FollowTimings(f func(Timing)) {
	for _, t := range w.timings {
		f(t)
	}
	w.timings, w.follow = nil, f
}

// KeepTimings sets how many requests are recorded.
func (w *Window) KeepTimings(count int) { w.extra = count - usualTimings }

func (w *Window) recordTiming(req *fetch.Request, start time.Duration, resp *fetch.Response, size int) {
	if w.timed >= usualTimings+w.extra || !fetch.IsHTTP(req.URL) {
		return
	}
	w.timed++
	t := Timing{URL: req.URL.Href(true), Initiator: initiatorOf(req), Start: start, End: w.Elapsed()}
	if !resp.Foreign {
		t.Status, t.Bytes = resp.Status, size
	}
	if w.follow != nil {
		w.follow(t)
	} else {
		w.timings = append(w.timings, t)
	}
}

func initiatorOf(req *fetch.Request) string {
	switch req.Destination {
	case "":
		return cmp.Or(req.Initiator, "fetch")
	case web.Style:
		return "link"
	case web.Image:
		return "img"
	}
	return string(req.Destination)
}
