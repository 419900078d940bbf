package vm

import (
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dlclark/regexp2/v2"
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A match can't be interrupted, and goja offers only this way to bound one. It
// is set at start-up as anything that compiles a pattern reads it.
func init() { regexp2.DefaultMatchTimeout = matchTime + time.Second }

// matchTime is how long one match may take. Soon after it, by a coarse clock,
// goja gives up with a RangeError, which a script could catch.
const matchTime = 3 * time.Second

// regExpLiteral leads to RegExp.prototype without naming the global.
var regExpLiteral = sync.OnceValue(func() *goja.Program { return goja.MustCompile("", "/a/", false) })

// matchStatics are the properties of RegExp that tell of the last match.
var matchStatics = []string{"lastMatch", "$1", "$2", "$3", "$4", "$5", "$6", "$7", "$8", "$9"}

// checkThrown aborts for the RangeError of a match that goja gave up. On a busy
// machine that can come before the script's time is used up.
func (m *Machine) checkThrown(v goja.Value) {
	thrown, ok := v.(*goja.Object)
	if !ok || thrown.ClassName() != "Error" || !m.budget.hasRun(matchTime) {
		return
	}
	if message := thrown.Get("message"); message != nil && strings.HasPrefix(message.String(), "match timeout after") {
		m.Abort(m.matchError())
	}
}

// matchError names the limit that a match which was cut off went past first.
func (m *Machine) matchError() error {
	if m.budget.limits.ScriptTime <= matchTime {
		return m.limitError(driver.LimitScriptTime)
	}
	return m.limitError(driver.LimitMatchTime)
}

// watchMatch stands in for exec, which makes goja send every match through it.
func (m *Machine) watchMatch(c goja.FunctionCall, exec Native) goja.Value {
	m.Poll()
	start := time.Now()
	defer func() {
		if time.Since(start) >= matchTime {
			m.budget.fail(m.matchError())
		}
	}()
	result := exec(c)
	if match, ok := result.(*goja.Object); ok {
		for i := range m.lastMatch {
			m.lastMatch[i] = match.GetIdx(int64(i))
		}
	}
	return result
}

// LastMatch returns a group of the last match, as RegExp.$1 does. It fails if
// no code has named such a property, as matches are watched only from then on.
func (m *Machine) LastMatch(group int) (text string, ok bool) {
	if v := m.lastMatch[group]; v != nil && goja.IsString(v) {
		text = v.String()
	}
	return text, slices.Contains(m.guarded, "exec")
}
