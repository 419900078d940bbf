package vm

import (
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/compile"
)

// regExpLiteral leads to RegExp.prototype without naming the global.
var regExpLiteral = sync.OnceValue(func() *goja.Program { return goja.MustCompile("", "/a/", false) })

// matchStatics are the properties of RegExp that tell of the last match.
var matchStatics = []string{"lastMatch", "$1", "$2", "$3", "$4", "$5", "$6", "$7", "$8", "$9"}

// checkThrown aborts for the RangeError of a match that goja gave up. On a busy
// machine that comes before the script's time is used up.
func (m *Machine) checkThrown(v goja.Value) {
	thrown, ok := v.(*goja.Object)
	if !ok || thrown.ClassName() != "Error" {
		return
	}
	if message := thrown.Get("message"); message != nil && strings.HasPrefix(message.String(), "match timeout after") {
		limit := min(m.budget.limits.ScriptTime, compile.MatchTime).String() + " in one regular expression"
		m.Abort(&driver.LimitError{Limit: driver.LimitScriptTime, Max: limit, URL: m.url})
	}
}

// rememberMatch stands in for exec, which makes goja send every match through it.
func (m *Machine) rememberMatch(c goja.FunctionCall, exec Native) goja.Value {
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
