package fonts

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/font"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

type status string

const (
	unloaded status = "unloaded"
	loading  status = "loading"
	loaded   status = "loaded"
	failed   status = "error"
)

// A face is the Go side of a FontFace.
type face struct {
	js.Wrapper
	css.FontFace
	descriptors map[string]string
	status      status
	ofRule      bool
	promise     js.Promise
}

var descriptorDefaults = map[string]string{
	"style": "normal", "weight": "normal", "stretch": "normal", "width": "normal", "unicodeRange": "U+0-10FFFF", "variant": "normal",
	"featureSettings": "normal", "variationSettings": "normal", "display": "auto", "sizeAdjust": "100%",
	"ascentOverride": "normal", "descentOverride": "normal", "lineGapOverride": "normal",
}

// Bind implements [js.SelfAware].
func (f *face) Bind(r *js.Realm, o *goja.Object) { f.Wrapper = js.Wrapper{Realm: r, Object: o} }

func newFace(r *js.Realm, rule css.FontFace) *face {
	f := &face{FontFace: rule, descriptors: maps.Clone(descriptorDefaults), status: unloaded, promise: r.NewPromise()}
	r.Then(f.promise.Object, func(goja.Value) {}, func(goja.Value) {}) // A failure that nobody waits for is no error.
	return f
}

// faceOfRule returns the FontFace of an @font-face rule.
func faceOfRule(r *js.Realm, rule css.FontFace) *face {
	f := newFace(r, rule)
	f.ofRule = true
	if rule.Italic {
		f.descriptors["style"] = "italic"
	}
	f.descriptors["weight"] = cmp.Or(rule.Weight, "normal")
	r.Spawn("FontFace", f)
	return f
}

func constructFace(c js.Call) any {
	options := c.Options(2)
	data, isBinary := c.BytesOf(c.Arg(1))
	f := newFace(c.Realm, css.FontFace{Family: c.Text(0), Base: c.Host.URL()})
	f.Wrapper = js.Wrapper{Realm: c.Realm, Object: c.This.(*goja.Object)}
	for name, initial := range descriptorDefaults {
		f.descriptors[name] = options.Text(name, initial)
	}
	if isBinary {
		f.File = font.Parse(data)
	} else {
		f.Sources = css.ParseFontFace("src:"+c.Text(1), "").Sources
	}
	f.describe()
	if f.Sources == nil {
		f.finish(f.File != nil, "SyntaxError")
	}
	return f
}

// ruleNames has the name that a descriptor has in a rule, if it changes how text is measured.
var ruleNames = map[string]string{
	"style": "font-style", "weight": "font-weight", "stretch": "font-stretch", "unicodeRange": "unicode-range",
	"featureSettings": "font-feature-settings", "variationSettings": "font-variation-settings", "sizeAdjust": "size-adjust",
	"ascentOverride": "ascent-override", "descentOverride": "descent-override", "lineGapOverride": "line-gap-override",
}

// describe makes the face what its descriptors say.
func (f *face) describe() {
	var block strings.Builder
	for _, name := range slices.Sorted(maps.Keys(ruleNames)) {
		if value := f.descriptors[name]; value != descriptorDefaults[name] {
			fmt.Fprintf(&block, "%s:%s;", ruleNames[name], value)
		}
	}
	described := css.ParseFontFace(block.String(), f.Base)
	described.Family, described.Sources, described.File = strings.Trim(f.Family, `"'`), f.Sources, f.File
	f.FontFace = described
}

// changed is called when a script has set a descriptor.
func (f *face) changed() {
	if s := sets.Of(f.Realm); slices.Contains(s.added, f) {
		f.describe()
		s.setAdded(s.added)
	} else if !f.ofRule {
		f.describe()
	}
}

// catchUp gives the face the status that it has from being used by the page's text.
func (f *face) catchUp() {
	if f.status != unloaded || env.IsWorker(f.Realm) {
		return
	}
	w := env.Window(f.Realm)
	if doc := w.Document(); doc.ReadyState() == dom.Complete {
		doc.Layout().Update()
	}
	answered := false
	for _, source := range f.Sources {
		file, known := w.KnownFont(browser.FontRef{Base: f.Base, URL: source.URL})
		answered = answered || known
		f.File = cmp.Or(f.File, file)
	}
	if answered {
		f.finish(f.File != nil, "NetworkError")
	}
}

func (f *face) finish(ok bool, exception string) {
	if ok {
		f.status = loaded
		f.promise.Resolve(f.Object)
	} else {
		f.status = failed
		f.promise.Reject(f.Realm.Exception(exception, "The font could not be loaded."))
	}
}

func (f *face) load() *goja.Object {
	if f.status == unloaded {
		f.status = loading
		sets.Of(f.Realm).began(f)
		f.try(f.Sources)
	}
	return f.promise.Object
}

// try goes through the sources until one is a font.
func (f *face) try(sources []css.FontSource) {
	r := f.Realm
	next := func(ok bool) {
		if !ok && len(sources) > 1 {
			f.try(sources[1:])
			return
		}
		r.Enter(func() { f.finish(ok, "NetworkError") })
		sets.Of(r).ended(f)
	}
	w, source := env.Window(r), sources[0]
	ref := browser.FontRef{Base: f.Base, URL: source.URL}
	if file, known := w.KnownFont(ref); known || source.Local != "" {
		r.Host.Post(func() { next(file != nil || font.Local(source.Local) != nil) })
		return
	}
	w.Load(w.FontRequest(ref), func(resp *fetch.Response, err error) { next(w.KeepFont(ref, resp, err) != nil) })
}

func faceBinding() js.Binding {
	ms := js.Members{
		"family": js.TextProp(func(f *face) string { return f.Family }, func(f *face, name string) {
			f.Family = name
			f.changed()
		}),
		"status": js.Prop(func(f *face) string {
			f.catchUp()
			return string(f.status)
		}),
		"loaded": js.Prop(func(f *face) goja.Value {
			f.catchUp()
			return f.promise.Object
		}),
		"load": js.Method(func(_ js.Call, f *face) js.Value { return f.load() }),
	}
	for name := range descriptorDefaults {
		ms[name] = js.TextProp(func(f *face) string { return f.descriptors[name] }, func(f *face, v string) {
			f.descriptors[name] = v
			f.changed()
		})
	}
	return js.Binding{Construct: constructFace, Members: ms}
}
