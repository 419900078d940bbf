package chrome

import (
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/cdproto/runtime"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

const watchStep = 100 * time.Millisecond

// Chrome counts all of a renderer's nodes: text, garbage and the insides of controls too.
const (
	// heavyNodes is where laying a page out starts to take gigabytes.
	heavyNodes = 500_000
	// nodesPerElement is more than a page within the limit on elements comes to.
	nodesPerElement = 10
)

// A meter follows what one session's scripts cost during a call.
//
// Chrome's own figure for scripts leaves out promise jobs and Eval. So each
// reading sends a ping too, which unlike the reading waits for the running task
// to end. While a ping is stuck, all that the thread does but layout is script.
type meter struct {
	asking, measuring bool
	ping              *wire.Reply[runtime.EvaluateResult]
	last              *usage
	// spent is the time in scripts, and stretch the part since they last let a ping through.
	spent, stretch time.Duration
}

// A usage is one reading. Times are CPU time, so a busy machine doesn't count.
type usage struct {
	script, thread, layout time.Duration
	heap, nodes            int
}

// watch holds scripts to their limits until ctx ends. Chrome answers a request
// for metrics, and one to terminate, in the middle of a running script.
func (b *browser) watch(ctx context.Context) {
	ticker := time.NewTicker(watchStep)
	defer ticker.Stop()
	meters := map[*session]*meter{}
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		b.update(func() {
			for _, s := range b.sessions {
				if meters[s] == nil {
					meters[s] = &meter{}
				}
				if m := meters[s]; s.tab != nil && !s.crashed && !m.asking {
					b.readMeter(ctx, s, m)
				}
			}
		})
	}
}

func (b *browser) readMeter(ctx context.Context, s *session, m *meter) {
	m.asking = true
	wire.Then(s.Session, performance.GetMetrics, cdp.Empty{}, func(result performance.GetMetricsResult, err error) {
		b.update(func() {
			if m.asking = false; err != nil || ctx.Err() != nil {
				return
			}
			stuck := m.ping != nil && !m.ping.Answered()
			if !stuck {
				m.ping = new(wire.Send(s.Session, runtime.Evaluate, runtime.EvaluateParams{Expression: "0"}))
			}
			m.add(usageOf(result.Metrics), stuck && !s.surveying)
			root := b.frame(s.tab, cdp.FrameID(s.target))
			if breach := m.breach(b.env.Limits); breach != nil {
				breach.URL = root.url
				b.stop(s, m, breach)
			} else if m.last.nodes > heavyNodes && !m.measuring && root.isolated.session != nil {
				m.measuring = true
				go b.measureHeavy(ctx, *root, m)
			}
		})
	})
}

// measureHeavy counts a document's elements as soon as its running task ends,
// which is often before Chrome starts to lay them out.
func (b *browser) measureHeavy(ctx context.Context, root frame, m *meter) {
	var found size
	err := b.measure(root.isolated).value(ctx, &found)
	b.makeRoom(found.Elements)
	b.update(func() {
		m.measuring = false
		if breach, past := errors.AsType[*driver.LimitError](b.sizeError(found, root.url)); past && err == nil && ctx.Err() == nil {
			b.stop(root.isolated.session, m, breach)
		}
	})
}

// stop ends a session's scripts and fails the call. Layout can't be interrupted,
// so a heavy page loses its renderer instead, unless the tab is the user's own.
func (b *browser) stop(s *session, m *meter, breach *driver.LimitError) {
	if m.last.nodes <= heavyNodes || !b.profile.made {
		wire.Send(s.Session, runtime.TerminateExecution, cdp.Empty{})
		b.fail(breach)
	} else if s.fatalBreach == nil {
		s.fatalBreach = breach
		wire.Send(s.Session, page.Crash, cdp.Empty{})
	}
}

func usageOf(metrics []*performance.Metric) usage {
	var u usage
	for _, metric := range metrics {
		duration := time.Duration(metric.Value * float64(time.Second))
		switch metric.Name {
		case "ScriptDuration":
			u.script = duration
		case "ThreadTime":
			u.thread = duration
		case "LayoutDuration", "RecalcStyleDuration":
			u.layout += duration
		case "JSHeapUsedSize":
			u.heap = int(metric.Value)
		case "Nodes":
			u.nodes = int(metric.Value)
		}
	}
	return u
}

func (m *meter) add(now usage, stuck bool) {
	if last := m.last; last != nil {
		spent := max(0, now.script-last.script) // a new document starts again from 0
		if stuck {
			spent = max(spent, now.thread-last.thread-max(0, now.layout-last.layout))
			m.stretch += spent
		} else {
			m.stretch = 0
		}
		m.spent += spent
	}
	m.last = &now
}

func (m *meter) breach(limits driver.Limits) *driver.LimitError {
	switch {
	case m.last.heap > limits.ScriptMemory:
		return memoryBreach(limits, "")
	case m.last.nodes > max(heavyNodes, nodesPerElement*limits.Elements):
		return elementsBreach(limits.Elements, "")
	case m.stretch > limits.ScriptTime || m.spent/driver.StretchesPerCall > limits.ScriptTime:
		return &driver.LimitError{Limit: driver.LimitScriptTime, Max: limits.ScriptTime.String()}
	}
	return nil
}
