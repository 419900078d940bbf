package device

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// HTML fixes the plugins of every browser that shows PDF files.

const pdf = "Portable Document Format"

type (
	plugin   string
	mimeType string
)

var (
	plugins   = []plugin{"PDF Viewer", "Chrome PDF Viewer", "Chromium PDF Viewer", "Microsoft Edge PDF Viewer", "WebKit built-in PDF"}
	mimeTypes = []mimeType{"application/pdf", "text/pdf"}
)

// objectFor returns the one object that a realm has for a plugin or a type.
func objectFor(r *js.Realm, className string, native any) js.Value {
	return r.Remembered(r.InstanceBehind(r.Global()), native, func() js.Value { return r.Create(className, native) })
}

func namedList[T ~string](className string, names []T) js.Binding {
	list := &js.Properties{
		Length: func(any) int { return len(names) },
		Item:   func(r *js.Realm, _ any, i int) js.Value { return objectFor(r, className, names[i]) },
		Named: func(r *js.Realm, _ any, name string) js.Value {
			if !slices.Contains(names, T(name)) {
				return nil
			}
			return objectFor(r, className, T(name))
		},
	}
	return js.Binding{Properties: list, Members: list.ListMembers().With(js.Members{
		"namedItem": js.Function(func(c js.Call) js.Value { return cmp.Or(list.Named(c.Realm, nil, c.Text(0)), js.Value(goja.Null())) }),
	})}
}

func mimeTypeArrayBinding() js.Binding { return namedList("MimeType", mimeTypes) }

func pluginArrayBinding() js.Binding {
	b := namedList("Plugin", plugins)
	b.Members["refresh"] = js.Returning(nil)
	return b
}

func pluginBinding() js.Binding {
	b := mimeTypeArrayBinding()
	b.Members.With(js.Members{
		"name":     js.Prop(func(p plugin) string { return string(p) }),
		"filename": js.Fixed("internal-pdf-viewer"), "description": js.Fixed(pdf),
	})
	return b
}

func mimeTypeMembers() js.Members {
	return js.Members{
		"type":     js.Prop(func(t mimeType) string { return string(t) }),
		"suffixes": js.Fixed("pdf"), "description": js.Fixed(pdf),
		"enabledPlugin": js.Get(func(r *js.Realm, _ any) js.Value { return objectFor(r, "Plugin", plugins[0]) }),
	}
}
