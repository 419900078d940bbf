package file

import (
	"maps"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// A dataTransfer is the Go side of a DataTransfer that holds only text.
type dataTransfer struct{ byType map[string]string }

func dataTransferBinding() js.Binding {
	format := func(c js.Call) string {
		if name := strings.ToLower(c.Text(0)); name != "text" {
			return name
		}
		return "text/plain"
	}
	return js.Binding{
		Construct: func(js.Call) any { return &dataTransfer{map[string]string{}} },
		Members: js.Members{
			"types":   js.Prop(func(d *dataTransfer) []string { return slices.Sorted(maps.Keys(d.byType)) }),
			"files":   js.Get(func(r *js.Realm, _ *dataTransfer) js.Value { return WrapList(r, &dom.FileList{}) }),
			"getData": js.Method(func(c js.Call, d *dataTransfer) js.Value { return d.byType[format(c)] }),
			"setData": js.Action(func(c js.Call, d *dataTransfer) { d.byType[format(c)] = c.Text(1) }),
		},
	}
}
