package fonts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/font"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// A faceSet is the Go side of a realm's FontFaceSet.
type faceSet struct {
	domapi.Emitter
	ofRules map[string]*face // by all that the rule says
	added   []*face

	pending, settled []*face // since it was last idle
	ready            js.Promise
}

var sets = js.PerRealm[faceSet]()

func fontsMember() js.Members {
	return js.Members{"fonts": js.Get(func(r *js.Realm, _ any) js.Value {
		s := sets.Of(r)
		if s.Object == nil {
			r.Spawn("FontFaceSet", s)
			s.ofRules, s.ready = map[string]*face{}, r.NewPromise()
			r.Post(s.resolveIfIdle)
		}
		return s.Object
	})}
}

func (s *faceSet) resolveIfIdle() {
	if len(s.pending) == 0 {
		s.ready.Resolve(s.Object)
	}
}

func (s *faceSet) faces() []*face {
	if s.Object == nil || env.IsWorker(s.Realm) {
		return s.added
	}
	var faces []*face
	for _, rule := range cmp.Or(env.Document(s.Realm).Style().FontFaces(), &css.FontFaces{}).Rules {
		key := fmt.Sprint(rule)
		if s.ofRules[key] == nil {
			s.ofRules[key] = faceOfRule(s.Realm, rule)
		}
		faces = append(faces, s.ofRules[key])
	}
	return append(faces, s.added...)
}

func (s *faceSet) began(f *face) {
	if !slices.Contains(s.faces(), f) {
		return
	}
	if len(s.pending) == 0 {
		s.ready.Resolve(s.Object)
		s.ready = s.Realm.NewPromise()
		s.Realm.Host.Post(func() { s.Emit("FontFaceSetLoadEvent", "loading", js.Field("fontfaces", []js.Value{})) })
	}
	s.pending = append(s.pending, f)
}

func (s *faceSet) ended(f *face) {
	i := slices.Index(s.pending, f)
	if i < 0 {
		return
	}
	s.pending, s.settled = slices.Delete(s.pending, i, i+1), append(s.settled, f)
	if len(s.pending) > 0 {
		return
	}
	byStatus := map[status][]js.Value{}
	for _, f := range s.settled {
		byStatus[f.status] = append(byStatus[f.status], f.Object)
	}
	s.settled = nil
	s.Emit("FontFaceSetLoadEvent", "loadingdone", js.Field("fontfaces", byStatus[loaded]))
	if byStatus[failed] != nil {
		s.Emit("FontFaceSetLoadEvent", "loadingerror", js.Field("fontfaces", byStatus[failed]))
	}
	s.Realm.Enter(s.resolveIfIdle)
}

// setAdded replaces the faces that scripts have added, and tells the document.
func (s *faceSet) setAdded(added []*face) {
	s.added = added
	if env.IsWorker(s.Realm) {
		return
	}
	var described []css.FontFace
	for _, f := range added {
		described = append(described, f.FontFace)
	}
	env.Document(s.Realm).SetAddedFonts(described)
}

func (f *face) covers(text string) bool {
	return f.Ranges == nil || strings.ContainsFunc(text, func(r rune) bool { return font.InRanges(f.Ranges, r) })
}

// matching returns the faces that a call's font and text would be drawn with.
func (s *faceSet) matching(c js.Call) []*face {
	wanted, ok := font.ParseShorthand(c.Text(0), 10)
	if !ok {
		panic(c.Exception("SyntaxError", "Could not resolve '%s' as a font.", c.Text(0)))
	}
	var found []*face
	for _, family := range wanted.Families {
		describe := func(f *face) *css.FontFace { return &f.FontFace }
		for _, f := range css.NearestFaces(s.faces(), describe, family, float64(wanted.Weight), wanted.Italic) {
			if f.covers(c.TextOr(1, " ")) {
				found = append(found, f)
			}
		}
	}
	return found
}

func (s *faceSet) asSet() *goja.Object {
	var objects []js.Value
	for _, f := range s.faces() {
		objects = append(objects, f.Object)
	}
	return s.Realm.NewBuiltin("Set", s.Realm.ToJS(objects))
}

func setBinding() js.Binding {
	ms := js.Members{
		"size":  js.Prop(func(s *faceSet) int { return len(s.faces()) }),
		"ready": js.Prop(func(s *faceSet) goja.Value { return s.ready.Object }),
		"clear": js.Action(func(_ js.Call, s *faceSet) { s.setAdded(nil) }),
		"status": js.Prop(func(s *faceSet) string {
			if len(s.pending) > 0 {
				return string(loading)
			}
			return string(loaded)
		}),
		"add": js.Method(func(c js.Call, s *faceSet) js.Value {
			if f := js.Arg[*face](c, 0, "FontFace"); !slices.Contains(s.faces(), f) {
				s.setAdded(append(s.added, f))
			}
			return s.Object
		}),
		"delete": js.Method(func(c js.Call, s *faceSet) js.Value {
			i := slices.Index(s.added, js.Arg[*face](c, 0, "FontFace"))
			if i >= 0 {
				s.setAdded(slices.Delete(s.added, i, i+1))
			}
			return i >= 0
		}),
		"check": js.Method(func(c js.Call, s *faceSet) js.Value {
			return !slices.ContainsFunc(s.matching(c), func(f *face) bool {
				f.catchUp()
				return f.status != loaded
			})
		}),
		"load": js.Method(func(c js.Call, s *faceSet) js.Value {
			return c.Eventually(func(p js.Promise) {
				var loads []js.Value
				for _, f := range s.matching(c) {
					loads = append(loads, f.load())
				}
				p.Resolve(c.Invoke(c.Intrinsic("Promise"), "all", c.ToJS(loads)))
			})
		}),
	}
	for _, name := range []string{"has", "keys", "values", "entries", "forEach"} {
		ms[name] = js.Method(func(c js.Call, s *faceSet) js.Value { return c.Invoke(s.asSet(), name, c.Args...) })
	}
	return js.Binding{Members: ms, Iterator: "values"}
}
