package js

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A Failure is a value that was thrown and not caught.
type Failure struct {
	driver.PageError
	Thrown goja.Value
	// Muted is set if it comes from another origin's script, so that the page may not read it.
	Muted bool
}

// FailureOf says what an exception is, and where it was thrown.
func (r *Realm) FailureOf(thrown *goja.Exception) Failure {
	f := Failure{Thrown: thrown.Value()}
	f.Message = r.ErrorText(f.Thrown)
	f.URL, f.Line = r.Locate(thrown.Stack())
	if at, ok := r.InstanceBehind(f.Thrown).Native.(syntaxError); ok {
		f.URL, f.Line = at.url, at.line
	}
	for _, s := range r.sources {
		f.Muted = f.Muted || s.Muted && s.URL == f.URL
	}
	return f
}

func (r *Realm) reportException(thrown *goja.Exception) {
	r.Uncaught++
	r.Agent.platform.Uncaught(r, r.FailureOf(thrown))
}

// reportRejections reports, in a task, the promises that still have no handler.
func (r *Realm) reportRejections() {
	if len(r.rejections) == 0 {
		return
	}
	r.Post(func() {
		unhandled := r.rejections
		r.rejections = nil
		for _, p := range unhandled {
			r.Agent.platform.Unhandled(r, p)
		}
	})
}

// ErrorText returns what was thrown as text.
func (r *Realm) ErrorText(v goja.Value) string {
	var text string
	if r.Try(func() { text = ToString(v) }) != nil {
		return "an exception that can't be shown"
	}
	return text
}

// Report is reportException for a value that has not been thrown.
func (r *Realm) Report(v goja.Value) { r.Enter(func() { panic(v) }) }

func (r *Realm) trackRejection(p *goja.Promise, operation goja.PromiseRejectionOperation) {
	if operation == goja.PromiseRejectionReject {
		r.rejections = append(r.rejections, p)
	} else if i := slices.Index(r.rejections, p); i >= 0 {
		r.rejections = slices.Delete(r.rejections, i, i+1)
	}
}
