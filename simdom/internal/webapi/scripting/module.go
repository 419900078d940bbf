package scripting

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/internal/web"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/compile"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
	fileapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/file"
)

// modules holds a realm's modules, by URL, and its import map.
type modules struct {
	loaded  map[string]*module
	fetched map[string]arrival // and not yet loaded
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

func addImportMap(r *js.Realm, text string) {
	var parsed struct {
		Imports map[string]string
		Scopes  map[string]map[string]string
	}
	if err := json.Unmarshal([]byte(text), &parsed); err != nil {
		panic(r.NewTypeError("Failed to parse import map: %v", err))
	}
	if moduleMaps.Of(r).scopes == nil {
		moduleMaps.Of(r).scopes = map[string]map[string]string{}
	}
	moduleMaps.Of(r).imports = mergeImports(r, moduleMaps.Of(r).imports, parsed.Imports)
	for prefix, imports := range parsed.Scopes {
		if scope, err := env.Document(r).ResolveURL(prefix); err == nil {
			moduleMaps.Of(r).scopes[scope.String()] = mergeImports(r, moduleMaps.Of(r).scopes[scope.String()], imports)
		}
	}
}

func mergeImports(r *js.Realm, into, added map[string]string) map[string]string {
	if into == nil {
		into = map[string]string{}
	}
	for specifier, address := range added {
		if u := specifierURL(specifier, env.Document(r).BaseURL()); u != nil {
			specifier = u.String()
		}
		if u := specifierURL(address, env.Document(r).BaseURL()); u != nil && into[specifier] == "" {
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

func resolveSpecifier(r *js.Realm, specifier string, base *fetch.URL) *fetch.URL {
	u := specifierURL(specifier, base)
	if u != nil {
		specifier = u.String()
	}
	scope, _ := longestMatch(moduleMaps.Of(r).scopes, base.String())
	for _, imports := range []map[string]string{moduleMaps.Of(r).scopes[scope], moduleMaps.Of(r).imports} {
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

// An arrival is the answer to the request for a module.
type arrival struct {
	resp *fetch.Response
	err  error
}

// fetchModules fetches those of some modules that are new, and has them compiled side by side.
func fetchModules(r *js.Realm, urls []*fetch.URL) {
	state := moduleMaps.Of(r)
	if state.fetched == nil {
		state.fetched = map[string]arrival{}
	}
	for _, url := range urls {
		key := url.String()
		_, loaded := state.loaded[key]
		if _, fetched := state.fetched[key]; loaded || fetched {
			continue
		}
		resp, err := env.Window(r).Fetch(moduleRequest(r, url))
		state.fetched[key] = arrival{resp, err}
		if text, ok := moduleText(resp, err); ok && len(urls) > 1 {
			compile.Ahead(compile.Module, text)
		}
	}
}

// moduleText reports false for an answer that is no module.
func moduleText(resp *fetch.Response, err error) (string, bool) {
	switch {
	case err != nil || resp == nil || !resp.OK():
		return "", false
	case resp.MediaType() == "application/json":
		return "export default " + resp.Text(fetch.UTF8), true
	}
	return resp.Text(fetch.UTF8), browser.IsJavaScript(resp.MediaType())
}

func moduleRequest(r *js.Realm, url *fetch.URL) fetch.Request {
	req := fetch.Request{URL: url, Mode: web.CORS, Destination: web.Script, Credentials: fetch.SameOrigin}
	fileapi.ResolveBlob(r, &req)
	return req
}

// receiveModule takes a module's answer, and fetches all that it imports. It returns nil if
// one of them does not arrive.
func receiveModule(r *js.Realm, url *fetch.URL, resp *fetch.Response, err error) *module {
	delete(moduleMaps.Of(r).fetched, url.String())
	if m, ok := moduleMaps.Of(r).loaded[url.String()]; ok {
		return m
	}
	text, ok := moduleText(resp, err)
	if !ok {
		return nil
	}
	return linkModule(r, url.String(), resp.URL, r.Compile(compile.Module, text, js.Source{URL: resp.URL.String(), Line: 1}))
}

// linkModule loads a module's imports. The key is "" for an inline module.
func linkModule(r *js.Realm, key string, url *fetch.URL, unit *compile.Unit) *module {
	m := &module{url: url, unit: unit, imports: map[string]*module{}}
	if moduleMaps.Of(r).loaded == nil {
		moduleMaps.Of(r).loaded = map[string]*module{}
	}
	moduleMaps.Of(r).loaded[key] = m
	var urls []*fetch.URL
	for _, specifier := range unit.Imports {
		urls = append(urls, resolveSpecifier(r, specifier, url))
	}
	fetchModules(r, urls)
	for i, specifier := range unit.Imports {
		got := moduleMaps.Of(r).fetched[urls[i].String()]
		m.imports[specifier] = receiveModule(r, urls[i], got.resp, got.err)
		if m.imports[specifier] == nil {
			moduleMaps.Of(r).loaded[key] = nil
			return nil
		}
	}
	return m
}

// require runs a module, once, and returns its exports.
func require(r *js.Realm, m *module) goja.Value {
	if m.record == nil {
		m.record = r.Record(js.Field("exports", r.NewObject()))
		require := r.ToValue(func(c goja.FunctionCall) goja.Value { return require(r, m.imports[js.ToString(c.Argument(0))]) })
		meta := r.Record(js.Field("url", m.url.String()), js.Field("resolve", func(c goja.FunctionCall) goja.Value {
			return r.ToValue(resolveSpecifier(r, js.ToString(c.Argument(0)), m.url).String())
		}))
		m.thrown = r.Try(func() { m.done = r.Call(r.Execute(m.unit.Program), goja.Undefined(), m.record, require, meta) })
	}
	if m.thrown != nil {
		panic(m.thrown)
	}
	return namespace(r, m.record.Get("exports").(*goja.Object))
}

// namespace makes a module's exports look as a module namespace object does.
func namespace(r *js.Realm, exports *goja.Object) *goja.Object {
	if exports.Prototype() != nil {
		_ = exports.SetPrototype(nil)
		_ = exports.DefineDataPropertySymbol(goja.SymToStringTag, r.ToValue("Module"), goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE)
	}
	return exports
}

// provides reports whether a module exports a name, or may do so for all that is known of it.
func (m *module) provides(name string, seen map[*module]bool) bool {
	links := m.unit.Links
	if links == nil || links.Exports[name] {
		return true
	}
	if seen[m] || name == "default" {
		return false
	}
	seen[m] = true
	return slices.ContainsFunc(links.Stars, func(specifier string) bool {
		return m.imports[specifier] == nil || m.imports[specifier].provides(name, seen)
	})
}

// checkImports throws if a module of a graph imports a name that is not exported.
func (m *module) checkImports(r *js.Realm, seen map[*module]bool) {
	if seen[m] || m.record != nil {
		return
	}
	seen[m] = true
	for _, specifier := range m.unit.Imports {
		m.imports[specifier].checkImports(r, seen)
	}
	if m.unit.Links == nil {
		return
	}
	for _, want := range m.unit.Links.Wanted {
		if from := m.imports[want.Specifier]; from != nil && !from.provides(want.Name, map[*module]bool{}) {
			message := fmt.Sprintf("The requested module '%s' does not provide an export named '%s'", want.Specifier, want.Name)
			r.ThrowSyntaxError(message, m.url.String(), 0)
		}
	}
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
func evaluateModule(r *js.Realm, m *module, awaiting []*module, done, failed func(goja.Value)) {
	thrown := r.Try(func() {
		m.checkImports(r, map[*module]bool{})
		if len(awaiting) == 0 {
			done(require(r, m))
			return
		}
		require(r, awaiting[0])
		r.Then(awaiting[0].done, func(goja.Value) { evaluateModule(r, m, awaiting[1:], done, failed) }, failed)
	})
	if thrown != nil {
		failed(thrown.Value())
	}
}

func runModuleScript(r *js.Realm, s browser.Script) {
	key, url := "", env.Document(r).BaseURL()
	if !s.Inline {
		key, url = s.URL, specifierURL(s.URL, nil)
	}
	m := moduleMaps.Of(r).loaded[key]
	if m == nil || s.Inline {
		m = linkModule(r, key, url, r.Compile(compile.Module, s.Source, js.Source{URL: s.URL, Line: s.Line}))
	}
	if m == nil {
		env.Window(r).Fire(s.Element, &dom.Event{Type: "error"})
		return
	}
	evaluateModule(r, m, m.awaiting(map[*module]bool{}), func(goja.Value) {}, func(v goja.Value) { r.Report(v) })
}

// importDynamically is import().
func importDynamically(r *js.Realm, specifier goja.Value, p js.Promise) {
	base := env.Document(r).BaseURL()
	from, _ := r.Locate(r.CaptureCallStack(0, nil))
	if from != env.Document(r).URL().String() && specifierURL(from, nil) != nil {
		base = specifierURL(from, nil)
	}
	url := resolveSpecifier(r, js.ToString(specifier), base)
	run := func(resp *fetch.Response, err error) {
		r.Catch(func() {
			m := receiveModule(r, url, resp, err)
			if m == nil {
				panic(r.NewTypeError("Failed to fetch dynamically imported module: %s", url))
			}
			evaluateModule(r, m, m.awaiting(map[*module]bool{}), func(v goja.Value) { p.Resolve(v) }, func(v goja.Value) { p.Reject(v) })
		}, func(thrown *goja.Exception) { p.Reject(thrown.Value()) })
	}
	if _, known := moduleMaps.Of(r).loaded[url.String()]; known {
		env.Window(r).Post(func() { run(nil, nil) })
	} else {
		env.Window(r).Load(moduleRequest(r, url), run)
	}
}

var moduleMaps = js.PerRealm[modules]()

// importFunction returns what a compiled import() calls.
func importFunction(r *js.Realm) goja.Value {
	return r.ToValue(func(c goja.FunctionCall) goja.Value {
		return r.Eventually(func(p js.Promise) { importDynamically(r, c.Argument(0), p) })
	})
}
