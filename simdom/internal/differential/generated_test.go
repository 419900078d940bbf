package differential

import (
	"flag"
	"fmt"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

var (
	seeds   = flag.Uint64("seeds", 12, "how many cases to generate")
	first   = flag.Uint64("first", 1, "the first seed")
	workers = flag.Int("workers", runtime.GOMAXPROCS(0), "how many tabs of Chrome run cases")
	shrink  = flag.Bool("shrink", true, "shrink a case that differs")
)

func TestGenerated(t *testing.T) {
	launcher := chrometest.Launcher(t)
	var taken, steps, differing atomic.Uint64
	t.Cleanup(func() { t.Logf("%d of %d cases differ, in %d steps", differing.Load(), *seeds, steps.Load()) })
	for worker := range *workers {
		t.Run(fmt.Sprint("worker ", worker), func(t *testing.T) {
			t.Parallel()
			c := comparer{t: t, launcher: launcher, chrome: newRunner(t, launcher)}
			defer func() { c.chrome.close() }()
			for n := taken.Add(1); n <= *seeds; n = taken.Add(1) {
				if !c.check(generate(*first + n - 1)) {
					differing.Add(1)
				}
			}
			steps.Add(uint64(c.steps))
		})
	}
}

// A comparer runs samples on both backends. For speed, one tab of Chrome serves them all.
type comparer struct {
	t        *testing.T
	launcher driver.Launcher
	chrome   *runner
	steps    int
}

func (c *comparer) compare(s sample) (transcript testCase, diff string) {
	got := runOnce(c.t, simdom.Backend{}, s.testCase())
	want := c.chrome.run(got)
	return want, difference(want, got)
}

// check reports a sample on which the backends differ, and says whether they do in a new browser too.
func (c *comparer) check(s sample) bool {
	want, diff := c.compare(s)
	c.steps += len(want.steps)
	if diff == "" {
		return true
	}
	c.chrome.close()
	c.chrome = newRunner(c.t, c.launcher)
	if _, again := c.compare(s); again == "" {
		c.t.Errorf("%s differs, but not on a second try in a new browser. It first did at:\n%s", s.name, diff)
		return false
	}
	if *shrink {
		s.shrink(func(smaller sample) bool {
			transcript, d := c.compare(smaller)
			if firstLine(d) != firstLine(diff) {
				return false // it must differ at the same step
			}
			want, diff = transcript, d
			return true
		})
	}
	for i := range want.steps {
		want.steps[i].transcript = nil
	}
	c.t.Errorf("the backends differ:\n%s\nfirst at:\n%s", want, diff)
	return false
}

func firstLine(s string) string {
	line, _, _ := strings.Cut(s, "\n")
	return line
}

func TestShrinkKeepsOnlyWhatFails(t *testing.T) {
	hasRadio := func(s sample) bool { return strings.Contains(s.testCase().String(), `type="radio"`) }
	seed := uint64(1)
	for !hasRadio(generate(seed)) {
		seed++
	}
	small := generate(seed).shrink(hasRadio)
	if got := small.body.content(&testCase{}); got != `<input type="radio">` || len(small.commands) > 0 {
		t.Errorf("shrunk to %s with steps %q", got, small.commands)
	}
}
