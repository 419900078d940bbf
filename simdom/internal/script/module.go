package script

import (
	"encoding/json"
	"net/http"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/compile"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/vm"
)

// modules holds a realm's modules, by URL, and its import map.
type modules struct {
	loaded  map[string]*module
	imports map[string]string
	scopes  map[string]map[string]string
}

// A module is one file of a module graph.
type module struct {
	url     *fetch.URL
	unit    *compile.Unit
	imports map[string]*module // by specifier
	// record has the exports, as "module" does in CommonJS. It is nil until the
	// module starts to run.
	record *goja.Object
	done   goja.Value // the promise of a module that awaits
	thrown *goja.Exception
}

func (r *realm) addImportMap(text string) {
	var parsed struct {
		Imports map[string]string
		Scopes  map[string]map[string]string
	}
	if err := json.Unmarshal([]byte(text), &parsed); err != nil {
		panic(r.NewTypeError("Failed to parse import map: %v", err))
	}
	if r.scopes == nil {
		r.scopes = map[string]map[string]string{}
	}
	r.imports = r.mergeImports(r.imports, parsed.Imports)
	for prefix, imports := range parsed.Scopes {
		if scope, err := r.doc.ResolveURL(prefix); err == nil {
			r.scopes[scope.String()] = r.mergeImports(r.scopes[scope.String()], imports)
		}
	}
}

func (r *realm) mergeImports(into, added map[string]string) map[string]string {
	if into == nil {
		into = map[string]string{}
	}
	for specifier, address := range added {
		if u := specifierURL(specifier, r.doc.BaseURL()); u != nil {
			specifier = u.String()
		}
		if u := specifierURL(address, r.doc.BaseURL()); u != nil && into[specifier] == "" {
			into[specifier] = u.String()
		}
	}
	return into
}

// specifierURL returns nil for a bare specifier, such as "react".
func specifierURL(specifier string, base *fetch.URL) *fetch.URL {
	if !strings.HasPrefix(specifier, "/") && !strings.HasPrefix(specifier, "./") && !strings.HasPrefix(specifier, "../") {
		base = nil
	}
	u, err := fetch.ParseURL(specifier, base)
	if err != nil {
		return nil
	}
	return u
}

// longestMatch returns the key that is s, or is the longest folder that holds it.
func longestMatch[V any](m map[string]V, s string) (best string, found bool) {
	for key := range m {
		if (key == s || strings.HasSuffix(key, "/") && strings.HasPrefix(s, key)) && len(key) >= len(best) {
			best, found = key, true
		}
	}
	return best, found
}

func (r *realm) resolveSpecifier(specifier string, base *fetch.URL) *fetch.URL {
	u := specifierURL(specifier, base)
	if u != nil {
		specifier = u.String()
	}
	scope, _ := longestMatch(r.scopes, base.String())
	for _, imports := range []map[string]string{r.scopes[scope], r.imports} {
		if key, ok := longestMatch(imports, specifier); ok {
			u = specifierURL(imports[key]+specifier[len(key):], nil)
			break
		}
	}
	if u == nil {
		panic(r.NewTypeError("Failed to resolve module specifier %q.", specifier))
	}
	return u
}

// loadModule fetches a module and all that it imports. It returns nil if one of
// them does not arrive.
func (r *realm) loadModule(url *fetch.URL) *module {
	if m, ok := r.loaded[url.String()]; ok {
		return m
	}
	var resp *fetch.Response
	var err error
	r.host.budget.Excuse(func() {
		resp, err = r.fetchResource(&request{method: http.MethodGet, url: url, mode: "cors", credentials: fetch.SameOrigin})
	})
	if err != nil || !resp.OK() {
		return nil
	}
	text := resp.Text(fetch.UTF8)
	if resp.MediaType() == "application/json" {
		text = "export default " + text
	} else if !dom.IsJavaScript(resp.MediaType()) {
		return nil
	}
	return r.linkModule(url.String(), resp.URL, r.compile(compile.Module, text, source{url: resp.URL.String(), line: 1}))
}

// linkModule loads a module's imports. The key is "" for an inline module.
func (r *realm) linkModule(key string, url *fetch.URL, unit *compile.Unit) *module {
	m := &module{url: url, unit: unit, imports: map[string]*module{}}
	if r.loaded == nil {
		r.loaded = map[string]*module{}
	}
	r.loaded[key] = m
	for _, specifier := range unit.Imports {
		if m.imports[specifier] = r.loadModule(r.resolveSpecifier(specifier, url)); m.imports[specifier] == nil {
			r.loaded[key] = nil
			return nil
		}
	}
	return m
}

// require runs a module, once, and returns its exports.
func (r *realm) require(m *module) goja.Value {
	if m.record == nil {
		m.record = r.record(pair{"exports", r.NewObject()})
		require := r.ToValue(func(c goja.FunctionCall) goja.Value { return r.require(m.imports[toString(c.Argument(0))]) })
		meta := r.record(pair{"url", m.url.String()}, pair{"resolve", func(c goja.FunctionCall) goja.Value {
			return r.ToValue(r.resolveSpecifier(toString(c.Argument(0)), m.url).String())
		}})
		m.thrown = r.Try(func() { m.done = r.Call(r.Execute(m.unit.Program), goja.Undefined(), m.record, require, meta) })
	}
	if m.thrown != nil {
		panic(m.thrown)
	}
	exports := m.record.Get("exports").(*goja.Object)
	vm.Hide(exports, "__esModule", r.ToValue(true))
	return exports
}

// awaiting lists the modules of a graph that await, each after its imports.
func (m *module) awaiting(seen map[*module]bool) []*module {
	if seen[m] {
		return nil
	}
	seen[m] = true
	var list []*module
	for _, specifier := range m.unit.Imports {
		list = append(list, m.imports[specifier].awaiting(seen)...)
	}
	if m.unit.Async {
		list = append(list, m)
	}
	return list
}

// evaluateModule runs a graph. Modules that await run first and one at a time,
// so that the rest can import them without waiting.
func (r *realm) evaluateModule(m *module, awaiting []*module, done, failed func(goja.Value)) {
	thrown := r.Try(func() {
		if len(awaiting) == 0 {
			done(r.require(m))
			return
		}
		r.require(awaiting[0])
		r.then(awaiting[0].done, func(goja.Value) { r.evaluateModule(m, awaiting[1:], done, failed) }, failed)
	})
	if thrown != nil {
		failed(thrown.Value())
	}
}

func (r *realm) runModuleScript(s dom.Script) {
	key, url := "", r.doc.BaseURL()
	if !s.Inline {
		key, url = s.URL, specifierURL(s.URL, nil)
	}
	m := r.loaded[key]
	if m == nil || s.Inline {
		m = r.linkModule(key, url, r.compile(compile.Module, s.Source, source{url: s.URL, line: s.Line}))
	}
	if m == nil {
		r.window.Fire(s.Element, &dom.Event{Type: "error"})
		return
	}
	r.evaluateModule(m, m.awaiting(map[*module]bool{}), func(goja.Value) {}, r.report)
}

// importDynamically is import(), given the calling unit's name and the specifier.
func (r *realm) importDynamically(c goja.FunctionCall) goja.Value {
	base := r.doc.BaseURL()
	if from := r.sources[toString(c.Argument(0))].url; from != r.doc.URL().String() && specifierURL(from, nil) != nil {
		base = specifierURL(from, nil)
	}
	url := r.resolveSpecifier(toString(c.Argument(1)), base)
	p := r.newPromise()
	r.window.After(dom.Latency, func() {
		r.try(func() {
			m := r.loadModule(url)
			if m == nil {
				panic(r.NewTypeError("Failed to fetch dynamically imported module: %s", url))
			}
			r.evaluateModule(m, m.awaiting(map[*module]bool{}), func(v goja.Value) { p.resolve(v) }, func(v goja.Value) { p.reject(v) })
		}, func(thrown *goja.Exception) { p.reject(thrown.Value()) })
	})
	return p.object
}
