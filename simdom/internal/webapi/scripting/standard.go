// Package scripting runs scripts and modules, and reports their errors.
package scripting

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/compile"
)

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			js.AnyGlobal: js.Partial(reportErrorMembers),
		},
		Globals: map[string]func(*js.Realm) goja.Value{compile.Import: importFunction},
	}
}
