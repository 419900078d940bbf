package vm

import (
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/script/compile"
)

// A guard costs every page that gets it, so most wait for code that names their method.
var (
	// These visit every index up to an array's length, holes too.
	scanningMethods = []string{"copyWithin", "every", "filter", "flat", "flatMap", "forEach", "includes", "indexOf", "lastIndexOf", "map",
		"reduce", "reduceRight", "reverse", "shift", "slice", "some", "sort", "splice", "toReversed", "toSorted", "toSpliced", "unshift", "with"}
	replacingMethods = []string{"replace", "replaceAll"}
	// These are the statics of RegExp that tell of the last match.
	matchStatics = []string{"lastMatch", "$1", "$2", "$3", "$4", "$5", "$6", "$7", "$8", "$9"}
)

// Admit guards the built-ins that a unit names. Call it before the unit runs.
func (m *Machine) Admit(unit *compile.Unit) {
	if unit.Accumulates {
		m.budget.suspectOfGrowth()
	}
	for _, name := range scanningMethods {
		if unit.Names(name) && m.firstTime(name) {
			m.before(m.NewArray().Prototype(), name, func(c goja.FunctionCall) { m.Reserve(size(c.This) * valueBytes) })
		}
	}
	for _, name := range replacingMethods {
		if unit.Names(name) && m.firstTime(name) {
			m.before(m.ToValue("").ToObject(m.Runtime).Prototype(), name, func(c goja.FunctionCall) { m.checkReplacing(c, name == "replaceAll") })
		}
	}
	if unit.Names("match") && m.firstTime("match") {
		m.before(m.ToValue("").ToObject(m.Runtime).Prototype(), "match", m.checkPieces)
	}
	if unit.Names("apply") && m.firstTime("apply") {
		m.before(m.functions, "apply", func(c goja.FunctionCall) { m.Reserve(size(c.Argument(1)) * valueBytes) })
	}
	// Up to matchTime, a match that is cut off has used up the script's time anyway.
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

// watchMatch stands in for exec, which makes goja send every match through it.
func (m *Machine) watchMatch(c goja.FunctionCall, exec Native) goja.Value {
	m.Poll()
	start := time.Now()
	defer func() {
		if time.Since(start) >= matchTime {
			m.budget.fail(&driver.LimitError{Limit: driver.LimitMatchTime, Max: matchTime.String(), URL: m.url})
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

// maxBigIntBits keeps one operation on a BigInt well under a second.
const maxBigIntBits = 1 << 20

// checkBigInt implements [compile.CheckBigInt].
func (m *Machine) checkBigInt(c goja.FunctionCall) goja.Value {
	if !goja.IsBigInt(c.Argument(0)) {
		return c.Argument(0)
	}
	right, leftBits := c.Argument(0).Export().(*big.Int), 2
	if goja.IsBigInt(c.Argument(2)) {
		leftBits = c.Argument(2).Export().(*big.Int).BitLen()
	}
	bits := float64(leftBits + right.BitLen())
	if multiplies := c.Argument(1).ToBoolean(); !multiplies {
		exponent, _ := right.Float64()
		bits = float64(max(leftBits-1, 0)) * exponent
	}
	if bits > maxBigIntBits {
		m.Abort(&driver.LimitError{Limit: driver.LimitBigInt, Max: strconv.Itoa(maxBigIntBits) + " bits", URL: m.url})
	}
	return c.Argument(0)
}
