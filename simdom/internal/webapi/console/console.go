package console

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// consoleBinding takes every call and shows nothing: no result depends on the console.
func consoleBinding() js.Binding {
	statics := js.Members{"createTask": js.Function(func(c js.Call) js.Value {
		return c.Record(js.Field("run", func(task goja.FunctionCall) goja.Value { return c.Call(task.Argument(0), goja.Undefined()) }))
	})}
	for name := range strings.FieldsSeq(`assert clear count countReset debug dir dirxml error group groupCollapsed groupEnd
		info log profile profileEnd table time timeEnd timeLog timeStamp trace warn`) {
		statics[name] = js.Returning(nil)
	}
	return js.Binding{Statics: statics}
}
