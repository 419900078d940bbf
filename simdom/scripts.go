package simdom

import (
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// scriptHosts returns what makes the script hosts of one browser.
func scriptHosts() func(*dom.Window) dom.Host {
	return func(w *dom.Window) dom.Host { return noScripts{w} }
}

// noScripts fails a page as soon as it has script to run.
type noScripts struct{ window *dom.Window }

func (h noScripts) refuse(line int) error {
	err := &driver.UnsupportedError{API: "JavaScript", URL: h.window.Document().URL().String(), Line: line}
	h.window.Browser().Fail(err)
	return err
}

func (h noScripts) RunScript(s dom.Script)                   { _ = h.refuse(s.Line) }
func (h noScripts) RunHandler(*dom.Node, string, *dom.Event) { _ = h.refuse(0) }
func (h noScripts) Eval(string) error                        { return h.refuse(0) }
func (noScripts) Checkpoint()                                {}
func (noScripts) Mutated(dom.Mutation)                       {}
func (noScripts) React(dom.Reaction)                         {}
func (noScripts) Close()                                     {}
