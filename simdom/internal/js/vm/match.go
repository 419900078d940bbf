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

// matchStatics are the names by which code reads of the last match.
var matchStatics = []string{
	"lastMatch", "$1", "$2", "$3", "$4", "$5", "$6", "$7", "$8", "$9", "$&", "$+", "$`", "$'",
	"leftContext", "rightContext", "lastParen", "RegExp.input", "RegExp.$_",
}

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
		m.lastMatch = Match{Input: match.Get("input").(goja.String), Index: int(match.Get("index").ToInteger())}
		for i := range match.Get("length").ToInteger() {
			m.lastMatch.Groups = append(m.lastMatch.Groups, match.GetIdx(i))
		}
	}
	return result
}

// A Match is the result of exec, as it was before a script could change it.
type Match struct {
	Input  goja.String
	Index  int
	Groups []goja.Value
}

// LastMatch returns what RegExp.$1 and the like tell of, which is empty before the first match. It
// fails if no code has named such a property, as matches are watched only from then on.
func (m *Machine) LastMatch() (last Match, ok bool) {
	return m.lastMatch, slices.Contains(m.guarded, "exec")
}
