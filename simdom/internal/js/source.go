package js

import (
	"errors"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/compile"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/vm"
)

// A Source says where a compiled unit came from.
type Source struct {
	unit *compile.Unit
	URL  string
	Line int // of the unit's first line, or 0 if unknown
	// Handler is the text of an attribute such as onclick. Its line is looked for
	// only when it fails.
	Handler string
	// Muted is set for another origin's script, whose errors the page may not read.
	Muted bool
}

// A syntaxError is thrown for a script that does not compile.
type syntaxError struct {
	url  string
	line int
}

// Compile returns a unit, or throws a SyntaxError.
func (r *Realm) Compile(as func(string) (*compile.Unit, error), text string, from Source) *compile.Unit {
	var err error
	r.Agent.Budget.Excuse(func() { from.unit, err = as(text) })
	if bad, ok := errors.AsType[*compile.SyntaxError](err); ok {
		if bad.Unsupported {
			r.Abort(&driver.UnsupportedError{API: "JavaScript syntax (" + bad.Message + ")", URL: from.URL})
		}
		r.ThrowSyntaxError(bad.Message, from.URL, r.lineIn(from, bad.Line))
	}
	r.admit(from.unit)
	r.sources[from.unit.Name] = from
	return from.unit
}

// ThrowSyntaxError throws for a place in code that has not run.
func (r *Realm) ThrowSyntaxError(message, url string, line int) {
	thrown := r.NewBuiltin("SyntaxError", r.ToValue(message))
	r.register(thrown, &Instance{Native: syntaxError{url, line}})
	panic(thrown)
}

// admit readies the built-ins that a unit may use.
func (r *Realm) admit(unit *compile.Unit) {
	r.Admit(unit)
	if unit.Names("constructor") || unit.Names("source") {
		// Their instances come without the global being named, and must lead to what completes it.
		r.global.ensure("RegExp")
		r.global.ensure("ArrayBuffer")
	}
	for _, s := range r.Agent.platform.Standards {
		if s.Admit != nil {
			s.Admit(r, unit)
		}
	}
}

// A SourceHolder is the Go side of an object that eval runs as it does a string.
type SourceHolder interface{ SourceText() string }

// checkSource implements [compile.CheckSource].
func (r *Realm) checkSource(c goja.FunctionCall) goja.Value {
	code := c.Argument(0)
	if holder, ok := r.NativeOf(code).(SourceHolder); ok {
		code = r.ToValue(holder.SourceText())
	}
	if !goja.IsString(code) {
		return code
	}
	if !r.Host.AllowsEval() {
		panic(r.NewBuiltin("EvalError", r.ToValue("Evaluating a string as JavaScript violates the Content Security Policy.")))
	}
	source := code.String()
	text, unit := compile.Text(source)
	r.admit(unit)
	if text == source {
		return code
	}
	return r.ToValue(text)
}

// lineIn turns a line of a unit into a line of its file.
func (r *Realm) lineIn(s Source, line int) int {
	first := s.Line
	if s.Handler != "" {
		first = r.Host.LineOf(s.Handler)
	}
	if first == 0 || line == 0 {
		return 0
	}
	return first + line - 1
}

// Locate returns the innermost place on a stack that is in one of the page's scripts.
func (r *Realm) Locate(stack []goja.StackFrame) (url string, line int) {
	for _, frame := range stack {
		if s, ok := r.sources[frame.SrcName()]; ok {
			return s.URL, r.lineIn(s, frame.Position().Line)
		}
	}
	return r.Host.URL(), 0
}

// Evaluate compiles and runs a classic script.
func (r *Realm) Evaluate(text string, from Source) goja.Value {
	return r.Execute(r.Compile(compile.Script, text, from).Program)
}

// templateKeeper returns a realm's [compile.Template].
func templateKeeper() vm.Native {
	kept := map[int64]goja.Value{}
	return func(c goja.FunctionCall) goja.Value {
		site := c.Argument(0).ToInteger()
		if len(c.Arguments) > 1 {
			kept[site] = c.Arguments[1]
		}
		return OrUndefined(kept[site])
	}
}
