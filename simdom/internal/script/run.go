package script

import (
	"errors"
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/compile"
)

// A source says where a compiled unit came from.
type source struct {
	unit *compile.Unit
	url  string
	line int // of the unit's first line, or 0 if unknown
	// handler is the text of an attribute such as onclick. Its line is looked for
	// only when it fails.
	handler string
	// muted is set for another origin's script, whose errors the page may not read.
	muted bool
}

// A syntaxError is thrown for a script that does not compile.
type syntaxError struct {
	url  string
	line int
}

// compile returns a unit, or throws a SyntaxError.
func (r *realm) compile(as func(string) (*compile.Unit, error), text string, from source) *compile.Unit {
	var err error
	r.host.budget.Excuse(func() { from.unit, err = as(text) })
	if bad, ok := errors.AsType[*compile.SyntaxError](err); ok {
		if bad.Unsupported {
			r.Abort(&driver.UnsupportedError{API: "JavaScript syntax (" + bad.Message + ")", URL: from.url})
		}
		thrown := r.newBuiltin("SyntaxError", r.ToValue(bad.Message))
		r.register(thrown, &instance{native: syntaxError{from.url, r.lineIn(from, bad.Line)}})
		panic(thrown)
	}
	r.admit(from.unit)
	r.sources[from.unit.Name] = from
	return from.unit
}

// admit readies the built-ins that a unit may use.
func (r *realm) admit(unit *compile.Unit) {
	r.Admit(unit)
	r.localisePrimitives(unit)
}

// checkSource implements [compile.CheckSource].
func (r *realm) checkSource(c goja.FunctionCall) goja.Value {
	if !goja.IsString(c.Argument(0)) {
		return c.Argument(0)
	}
	if !r.doc.Policies().AllowEval() {
		panic(r.newBuiltin("EvalError", r.ToValue("Evaluating a string as JavaScript violates the Content Security Policy.")))
	}
	source := c.Argument(0).String()
	text, unit := compile.Text(source)
	if r.admit(unit); text == source {
		return c.Argument(0)
	}
	return r.ToValue(text)
}

// lineIn turns a line of a unit into a line of its file.
func (r *realm) lineIn(s source, line int) int {
	first := s.line
	if s.handler != "" {
		first = r.doc.LineOf(s.handler)
	}
	if first == 0 || line == 0 {
		return 0
	}
	return first + line - 1
}

// locate returns the innermost place on a stack that is in one of the page's scripts.
func (r *realm) locate(stack []goja.StackFrame) (url string, line int) {
	for _, frame := range stack {
		if s, ok := r.sources[frame.SrcName()]; ok {
			return s.url, r.lineIn(s, frame.Position().Line)
		}
	}
	return r.doc.URL().String(), 0
}

func (r *realm) evaluate(text string, from source) goja.Value {
	return r.Execute(r.compile(compile.Script, text, from).Program)
}

// RunScript implements [dom.Host].
func (r *realm) RunScript(s dom.Script) {
	r.run(func() {
		switch s.Kind {
		case dom.ClassicScript:
			muted := !s.Inline && !s.Element.HasAttr("crossorigin") && r.isForeign(specifierURL(s.URL, nil))
			r.evaluate(s.Source, source{url: s.URL, line: s.Line, muted: muted})
			r.finishWriting(s.Element)
		case dom.ModuleScript:
			r.runModuleScript(s)
		case dom.ImportMap:
			r.addImportMap(s.Source)
		}
	})
}

// Eval implements [dom.Host].
func (r *realm) Eval(text string) error {
	var err error
	r.try(func() { r.evaluate(text, source{url: "the eval step", line: 1}) }, func(thrown *goja.Exception) {
		err = errors.New(r.errorText(thrown.Value()))
	})
	return err
}

// failures holds the errors that are on their way to being reported.
type failures struct {
	rejections []*goja.Promise
	reporting  bool
}

func (r *realm) errorText(v goja.Value) string {
	var text string
	if r.Try(func() { text = toString(v) }) != nil {
		return "an exception that can't be shown"
	}
	return text
}

// reportException gives an uncaught exception to the page and then, unless the
// page cancels it, to the browser.
func (r *realm) reportException(thrown *goja.Exception) {
	v := thrown.Value()
	failure := driver.PageError{Message: r.errorText(v)}
	failure.URL, failure.Line = r.locate(thrown.Stack())
	if at, ok := r.instanceOf(v).native.(syntaxError); ok {
		failure.URL, failure.Line = at.url, at.line
	}
	if !r.reporting && r.window.Hears("error") {
		r.reporting = true
		defer func() { r.reporting = false }()
		e := r.errorEvent(failure, v)
		if e.Cancelable = true; !r.window.Fire(r.window, e) {
			return
		}
	}
	r.browser.ReportError(failure)
}

func (r *realm) errorEvent(failure driver.PageError, thrown goja.Value) *dom.Event {
	for _, s := range r.sources {
		if s.muted && s.url == failure.URL {
			return r.newEvent("ErrorEvent", "error", pair{"message", "Script error."}, pair{"filename", ""}, pair{"error", goja.Null()})
		}
	}
	return r.newEvent("ErrorEvent", "error", pair{"message", "Uncaught " + failure.Message},
		pair{"filename", failure.URL}, pair{"lineno", failure.Line}, pair{"error", thrown})
}

// report is reportException for a value that has not been thrown.
func (r *realm) report(v goja.Value) { r.run(func() { panic(v) }) }

func (r *realm) trackRejection(p *goja.Promise, operation goja.PromiseRejectionOperation) {
	if operation == goja.PromiseRejectionReject {
		r.rejections = append(r.rejections, p)
	} else if i := slices.Index(r.rejections, p); i >= 0 {
		r.rejections = slices.Delete(r.rejections, i, i+1)
	}
}

// reportRejections reports, in a task, the promises that still have no handler.
func (r *realm) reportRejections() {
	if len(r.rejections) == 0 {
		return
	}
	r.post(func() {
		unhandled := r.rejections
		r.rejections = nil
		for _, p := range unhandled {
			e := r.newEvent("PromiseRejectionEvent", "unhandledrejection", pair{"promise", p}, pair{"reason", p.Result()})
			if e.Cancelable = true; r.window.Fire(r.window, e) {
				url, line := r.locate(r.Try(func() { panic(p.Result()) }).Stack())
				r.browser.ReportError(driver.PageError{Message: r.errorText(p.Result()), URL: url, Line: line})
			}
		}
	})
}
