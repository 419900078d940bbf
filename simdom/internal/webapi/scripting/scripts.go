package scripting

import (
	"errors"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/compile"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// RunScript runs a script element, or a javascript: URL.
func RunScript(r *js.Realm, s browser.Script) {
	r.Enter(func() {
		switch s.Kind {
		case browser.ClassicScript:
			muted := !s.Inline && !s.Element.HasAttr("crossorigin") && env.IsForeign(r, specifierURL(s.URL, nil))
			result := r.Evaluate(s.Source, js.Source{URL: s.URL, Line: s.Line, Muted: muted})
			if s.Produced != nil && goja.IsString(result) {
				s.Produced(result.String())
			}
		case browser.ModuleScript:
			runModuleScript(r, s)
		case browser.ImportMap:
			addImportMap(r, s.Source)
		}
	})
}

// Expect starts to compile a script that will soon run.
func Expect(s browser.Script) {
	switch s.Kind {
	case browser.ClassicScript:
		compile.Ahead(compile.Script, s.Source)
	case browser.ModuleScript:
		compile.Ahead(compile.Module, s.Source)
	}
}

// Eval runs a classic script for a test, and returns what it throws.
func Eval(r *js.Realm, text string) error {
	var err error
	r.Catch(func() { r.Evaluate(text, js.Source{URL: "the eval step", Line: 1}) }, func(thrown *goja.Exception) {
		err = errors.New(r.ErrorText(thrown.Value()))
	})
	return err
}

func reportErrorMembers() js.Members {
	return js.Members{
		"reportError": js.Action(func(c js.Call, _ any) { c.Report(c.Arg(0)) }),
	}
}
