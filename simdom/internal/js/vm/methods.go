package vm

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/compile"
)

// scanningMethods visit every index up to an array's length, holes too.
var scanningMethods = []string{
	"copyWithin", "every", "fill", "filter", "flatMap", "forEach", "includes", "indexOf", "lastIndexOf", "map", "reduce",
	"reduceRight", "reverse", "shift", "slice", "some", "sort", "splice", "toReversed", "toSorted", "toSpliced", "unshift", "with",
}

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
	m.guardMethods(unit)
	// Watching slows every match, so it waits for code that needs it or has time to spare.
	if (m.budget.limits.ScriptTime > matchTime || slices.ContainsFunc(matchStatics, unit.Names)) && m.firstTime("exec") {
		m.around(m.Execute(regExpLiteral()).(*goja.Object).Prototype(), "exec", m.watchMatch)
	}
}

// guardMethods waits for code that may read a method, as a guard costs every page that gets it.
func (m *Machine) guardMethods(unit *compile.Unit) {
	guard := func(name string, holder *goja.Object, check func(*Machine, goja.FunctionCall)) {
		if m.FirstReader(unit, name) {
			m.before(holder, name, func(c goja.FunctionCall) { check(m, c) })
		}
	}
	for _, name := range scanningMethods {
		guard(name, m.arrays, (*Machine).checkScanning)
	}
	guard("flat", m.arrays, func(m *Machine, c goja.FunctionCall) {
		m.checkScanning(c)
		m.checkNesting(c.This, 0, number(c.Argument(0)))
	})
	guard("apply", m.functions, func(m *Machine, c goja.FunctionCall) { m.Reserve(size(c.Argument(1)) * valueBytes) })
	guard("match", m.strings, (*Machine).checkPieces)
	guard("split", m.strings, (*Machine).checkPieces)
	guard("padStart", m.strings, (*Machine).checkPadding)
	guard("padEnd", m.strings, (*Machine).checkPadding)
	guard("repeat", m.strings, func(m *Machine, c goja.FunctionCall) { m.Reserve(size(c.This) * number(c.Argument(0))) })
	guard("replace", m.strings, func(m *Machine, c goja.FunctionCall) { m.checkReplacing(c, false) })
	guard("replaceAll", m.strings, func(m *Machine, c goja.FunctionCall) { m.checkReplacing(c, true) })
	if m.FirstReader(unit, "concat") {
		m.before(m.arrays, "concat", m.checkConcat)
		m.before(m.strings, "concat", func(c goja.FunctionCall) { m.Reserve(size(c.This) + sizeOfAll(c.Arguments)) })
	}
}

// FirstReader reports, once for each name, that a unit may read a method.
func (m *Machine) FirstReader(unit *compile.Unit, name string) bool {
	return unit.MayRead(name) && m.firstTime(name)
}

func (m *Machine) checkPadding(c goja.FunctionCall) { m.Reserve(number(c.Argument(0))) }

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
