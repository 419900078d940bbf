// Package vm runs JavaScript within limits. A [Machine] is a goja runtime that
// has a given clock, seeded randomness and the time zone UTC, and that stops
// a runaway script.
package vm

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// MaxCallDepth is how deep calls may nest. Unwinding calls that pass through Go
// is quadratic in goja, so it is lower than Chrome's.
const MaxCallDepth = 4000

// A Native is a function that scripts can call. It throws by panicking with a value.
type Native = func(goja.FunctionCall) goja.Value

// A Machine is the JavaScript side of one document. All use of it that can run
// a script belongs inside [Machine.Run].
type Machine struct {
	*goja.Runtime
	// Drained, if set, is called when the microtask queue has been emptied.
	Drained func()

	budget          *Budget
	url             string
	now             func() time.Time
	depth           int // of Run
	call            Native
	drain           goja.Callable
	arrays, strings *goja.Object // their prototypes
	reserved        float64      // bytes, since the last look at the heap
	guarded         []string
	lastMatch       Match
}

// New returns a machine for the document at url.
func New(budget *Budget, url string, now func() time.Time) *Machine {
	m := &Machine{Runtime: goja.New(), budget: budget, url: url, now: now}
	m.SetMaxCallStackSize(MaxCallDepth)
	m.SetTimeSource(now)
	// With source maps on, eval would read files that a script names.
	m.SetParserOptions(parser.WithDisableSourceMaps)
	nothing := m.ToValue(func(goja.FunctionCall) goja.Value { return goja.Undefined() }).(*goja.Object)
	m.drain, _ = goja.AssertFunction(nothing)
	m.call = NativeOf(nothing.Get("call"))
	m.arrays, m.strings = m.NewArray().Prototype(), m.ToValue("").ToObject(m.Runtime).Prototype()
	return m
}

// NativeOf returns the Go function behind one of goja's own.
func NativeOf(builtin goja.Value) Native { return builtin.Export().(Native) }

// Seed makes Math.random the sequence of mulberry32 from a state.
func (m *Machine) Seed(state uint32) { m.SetRandSource(Mulberry32(state)) }

// Mulberry32 returns the generator that both backends use, of numbers from 0 up to 1.
func Mulberry32(state uint32) func() float64 {
	return func() float64 {
		state += 0x6D2B79F5
		t := (state ^ state>>15) * (state | 1)
		t ^= t + (t^t>>7)*(t|61)
		return float64(t^t>>14) / (1 << 32)
	}
}

// Run calls f, and gives caught what it throws. It does nothing once the budget
// has failed.
func (m *Machine) Run(f func(), caught func(*goja.Exception)) {
	b := m.budget
	if !b.push(m, false) {
		return
	}
	defer b.pop()
	if !slices.Contains(b.pending, m) {
		b.pending = append(b.pending, m)
	}
	m.guard(func() {
		if len(b.running) > MaxCallDepth {
			m.Abort(m.limitError(driver.LimitCallDepth))
		}
		if thrown := m.Try(f); thrown != nil && !b.failed() {
			// A failure to report has nowhere to go.
			_ = m.Try(func() {
				m.checkThrown(thrown.Value())
				caught(thrown)
			})
		}
	})
}

// guard turns what no script can catch into the budget's failure.
func (m *Machine) guard(f func()) {
	m.depth++
	defer func() {
		m.depth--
		if cause := recover(); cause != nil {
			m.crashed(cause)
		}
	}()
	if len(m.budget.running) > 1 {
		f()
		return
	}
	chargeTo(m.budget.heap.owner, f)
}

func (m *Machine) crashed(cause any) {
	switch cause.(type) {
	case *goja.StackOverflowError:
		m.budget.fail(m.limitError(driver.LimitCallDepth))
	default:
		// After an interrupt the budget has its failure already, and keeps it.
		m.budget.fail(fmt.Errorf("the simulator failed in a script of %s: %v; run it on Chrome (backends: [chrome])", m.url, cause))
	}
}

// runMicrotasks empties goja's job queue, which it does after any call from Go.
func (m *Machine) runMicrotasks() {
	if !m.budget.push(m, true) {
		m.dropMicrotasks()
		return
	}
	defer m.budget.pop()
	m.guard(func() {
		if _, err := m.drain(nil); err != nil {
			panic(err)
		}
		if m.Drained != nil {
			m.Drained()
		}
	})
}

func (m *Machine) dropMicrotasks() {
	m.Interrupt(nil)
	_, _ = m.RunString("0") // An interrupted run empties the queue.
}

// Call calls a function as a script would: what it throws goes on as a panic,
// and no microtask runs.
func (m *Machine) Call(fn, this goja.Value, args ...goja.Value) goja.Value {
	all := append(append(make([]goja.Value, 0, len(args)+1), this), args...)
	return m.call(goja.FunctionCall{This: fn, Arguments: all})
}

// Execute runs a program, and passes on what it throws as [Machine.Call] does.
func (m *Machine) Execute(program *goja.Program) goja.Value {
	result, err := m.RunProgram(program)
	if err != nil {
		panic(err)
	}
	return result
}

// Abort fails the browser's call with err and ends the running scripts, whatever
// they try to catch.
func (m *Machine) Abort(err error) {
	m.budget.fail(err)
	panic(m.ToValue(err.Error()))
}

// Poll lets a loop in Go end when the budget has failed.
func (m *Machine) Poll() {
	if m.budget.failed() {
		panic(goja.Undefined())
	}
}

// Reserve aborts if one allocation of so many bytes is past the limit. Large ones
// would outrun the watchdog, so every so often the script waits for a look at the heap.
func (m *Machine) Reserve(bytes float64) {
	limit := float64(m.budget.limits.ScriptMemory)
	if bytes > limit {
		m.Abort(m.limitError(driver.LimitScriptMemory))
	}
	if bytes > 0 {
		m.reserved += bytes
	}
	if m.reserved >= limit/8 {
		m.reserved = 0
		m.budget.checkMemory()
		m.Poll()
	}
}

// CheckDepth aborts if a recursion in Go is past the limit.
func (m *Machine) CheckDepth(depth int) {
	if depth > MaxCallDepth {
		m.Abort(m.limitError(driver.LimitCallDepth))
	}
}

func (m *Machine) limitError(limit driver.Limit) error {
	err := &driver.LimitError{Limit: limit, URL: m.url}
	switch limit {
	case driver.LimitScriptTime:
		err.Max = m.budget.limits.ScriptTime.String()
	case driver.LimitScriptMemory:
		err.Max = strconv.FormatFloat(float64(m.budget.limits.ScriptMemory)/(1<<20), 'g', 4, 64) + " MiB"
	default:
		err.Max = strconv.Itoa(MaxCallDepth) + " calls"
	}
	return err
}

// Function returns a function with a name, which goja would take from Go's.
func (m *Machine) Function(name string, f Native) *goja.Object {
	fn := m.ToValue(f).(*goja.Object)
	_ = fn.DefineDataProperty("name", m.ToValue(name), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	return fn
}

// Hide gives an object a property that is not enumerable, as built-ins are.
func Hide(o *goja.Object, name string, v goja.Value) {
	_ = o.DefineDataProperty(name, v, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
}
