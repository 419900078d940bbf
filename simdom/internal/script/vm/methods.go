package vm

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/script/compile"
)

// A guard costs every page that gets it, so most wait for code that may read their method.
var (
	// These visit every index up to an array's length, holes too.
	scanningMethods = []string{"copyWithin", "every", "filter", "flat", "flatMap", "forEach", "includes", "indexOf", "lastIndexOf", "map",
		"reduce", "reduceRight", "reverse", "shift", "slice", "some", "sort", "splice", "toReversed", "toSorted", "toSpliced", "unshift", "with"}
	replacingMethods = []string{"replace", "replaceAll"}
)

// Admit guards the built-ins that a unit may use. Call it before the unit runs.
func (m *Machine) Admit(unit *compile.Unit) {
	if unit.Accumulates {
		m.budget.suspectOfGrowth()
	}
	if unit.Names(compile.CheckKeys) && m.firstTime(compile.CheckKeys) {
		Hide(m.globals, compile.CheckKeys, m.passing(m.checkKeys))
	}
	if unit.Names(compile.CheckCaught) && m.firstTime(compile.CheckCaught) {
		Hide(m.globals, compile.CheckCaught, m.passing(m.checkThrown))
	}
	for _, name := range scanningMethods {
		if unit.MayRead(name) && m.firstTime(name) {
			m.before(m.arrays, name, m.checkScanning)
		}
	}
	for _, name := range replacingMethods {
		if unit.MayRead(name) && m.firstTime(name) {
			m.before(m.strings, name, func(c goja.FunctionCall) { m.checkReplacing(c, name == "replaceAll") })
		}
	}
	if unit.MayRead("match") && m.firstTime("match") {
		m.before(m.strings, "match", m.checkPieces)
	}
	if unit.MayRead("apply") && m.firstTime("apply") {
		m.before(m.functions, "apply", func(c goja.FunctionCall) { m.Reserve(size(c.Argument(1)) * valueBytes) })
	}
	// Watching slows every match, so it waits for code that needs it or has time to spare.
	if (m.budget.limits.ScriptTime > matchTime || slices.ContainsFunc(matchStatics, unit.Names)) && m.firstTime("exec") {
		m.around(m.Execute(regExpLiteral()).(*goja.Object).Prototype(), "exec", m.watchMatch)
	}
}

func (m *Machine) firstTime(name string) bool {
	if slices.Contains(m.guarded, name) {
		return false
	}
	m.guarded = append(m.guarded, name)
	return true
}

// checkReplacing counts the matches if there could be enough to fill memory.
func (m *Machine) checkReplacing(c goja.FunctionCall, all bool) {
	pattern, replacement := c.Argument(0), c.Argument(1)
	if !goja.IsString(replacement) || size(c.This)*size(replacement) <= float64(m.budget.limits.ScriptMemory) {
		return
	}
	if re, ok := pattern.(*goja.Object); ok && re.ClassName() == "RegExp" && re.Get("global").ToBoolean() {
		m.Reserve(size(m.Call(re.GetSymbol(goja.SymMatch), re, c.This)) * size(replacement))
	} else if all && goja.IsString(pattern) {
		m.Reserve(float64(strings.Count(c.This.String(), pattern.String())) * size(replacement))
	}
}
