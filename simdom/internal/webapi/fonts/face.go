package fonts

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/internal/web"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/font"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
	fileapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/file"
)

type status string

const (
	unloaded status = "unloaded"
	loading  status = "loading"
	loaded   status = "loaded"
	failed   status = "error"
)

// A face is the Go side of a FontFace. Loading it checks its file, and changes no text's width.
type face struct {
	js.Wrapper
	css.FontFace
	descriptors map[string]string
	status      status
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
	if rule.Italic {
		f.descriptors["style"] = "italic"
	}
	switch {
	case rule.MinWeight != rule.MaxWeight:
		f.descriptors["weight"] = fmt.Sprint(rule.MinWeight, rule.MaxWeight)
	case rule.MinWeight != 400:
		f.descriptors["weight"] = fmt.Sprint(rule.MinWeight)
	}
	r.Spawn("FontFace", f)
	return f
}

func constructFace(c js.Call) any {
	options := c.Options(2)
	data, isBinary := c.BytesOf(c.Arg(1))
	block := "font-weight:" + options.Text("weight", "") + ";font-style:" + options.Text("style", "")
	if !isBinary {
		block += ";src:" + c.Text(1)
	}
	f := newFace(c.Realm, css.ParseFontFace(block, c.Host.URL()))
	f.Family, f.Wrapper = c.Text(0), js.Wrapper{Realm: c.Realm, Object: c.This.(*goja.Object)}
	for name, initial := range descriptorDefaults {
		f.descriptors[name] = options.Text(name, initial)
	}
	if isBinary || f.Sources == nil {
		f.finish(isFont(data), "SyntaxError")
	}
	return f
}

func isFont(data []byte) bool {
	return len(data) > 12 && slices.Contains([]string{"wOF2", "wOFF", "OTTO", "ttcf", "true", "\x00\x01\x00\x00"}, string(data[:4]))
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
	source := sources[0]
	base, _ := fetch.ParseURL(cmp.Or(source.Base, r.Host.URL()), nil)
	url, err := fetch.ParseURL(source.URL, base)
	if source.Local != "" || err != nil {
		r.Host.Post(func() { next(font.Installed(source.Local, 400, false) != nil) })
		return
	}
	req := fetch.Request{URL: url, Mode: web.CORS, Credentials: fetch.SameOrigin, Destination: "font"}
	fileapi.ResolveBlob(r, &req)
	env.Window(r).Load(req, func(resp *fetch.Response, err error) { next(err == nil && resp.OK() && isFont(resp.Body)) })
}

func faceBinding() js.Binding {
	ms := js.Members{
		"family": js.TextProp(func(f *face) string { return f.Family }, func(f *face, name string) { f.Family = name }),
		"status": js.Prop(func(f *face) string { return string(f.status) }),
		"loaded": js.Prop(func(f *face) goja.Value { return f.promise.Object }),
		"load":   js.Method(func(_ js.Call, f *face) js.Value { return f.load() }),
	}
	for name := range descriptorDefaults {
		ms[name] = js.TextProp(func(f *face) string { return f.descriptors[name] }, func(f *face, v string) { f.descriptors[name] = v })
	}
	return js.Binding{Construct: constructFace, Members: ms}
}
