package loop

import (
	"slices"
	"testing"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

func always() bool { return true }

func TestSettleWaitsForShortTimersOnly(t *testing.T) {
	var l Loop
	var ran []string
	note := func(name string) func() { return func() { ran = append(ran, name) } }
	l.Begin(t.Context())
	l.After(time.Second, note("long"))
	l.After(driver.SettleTimer, func() { l.After(100*time.Millisecond, note("chained")) })
	l.After(0, note("first"))
	l.After(0, note("second"))
	l.After(0, note("canceled")).Cancel()
	l.Settle(always)
	if want := []string{"first", "second", "chained"}; !slices.Equal(ran, want) || l.Now() != 600*time.Millisecond {
		t.Errorf("ran %q by %v, want %q by 600ms", ran, l.Now(), want)
	}
	if l.Advance(time.Second, always); ran[len(ran)-1] != "long" || l.Now() != 1600*time.Millisecond {
		t.Errorf("ran %q by %v, want the long timer by 1.6s", ran, l.Now())
	}
}

func TestEndlessWorkIsWaitedForOnce(t *testing.T) {
	for name, queue := range map[string]func(*Loop, func()){
		"interval":   func(l *Loop, run func()) { l.Timer(100*time.Millisecond, run) },
		"zero timer": func(l *Loop, run func()) { l.Timer(0, run) },
		"task":       func(l *Loop, run func()) { l.After(0, run) },
	} {
		var l Loop
		var again func()
		again = func() { queue(&l, again) }
		l.Begin(t.Context())
		again()
		l.Settle(always)
		first := l.Now()
		if first < driver.SettleLimit || first > driver.SettleLimit+time.Millisecond {
			t.Errorf("%s: settled at %v, want the limit", name, first)
		}
		l.Begin(t.Context())
		l.After(150*time.Millisecond, func() {})
		if l.Settle(always); l.Now()-first > 151*time.Millisecond {
			t.Errorf("%s: the next call took %v, want 150ms", name, l.Now()-first)
		}
	}
}
