package formdata

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/formdata"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	fileapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/file"
)

// The encodings of a form.
const (
	URLEncoded = "application/x-www-form-urlencoded"
	FormTypes  = URLEncoded + " multipart/form-data text/plain"
)

// An entryList is the Go side of a FormData or a URLSearchParams.
type entryList interface {
	Entries() formdata.List
	Update(formdata.List)
}

func entryValue(r *js.Realm, e formdata.Entry) js.Value {
	if e.File == nil {
		return e.Value
	}
	return fileapi.WrapBlob(r, &fileapi.Blob{Data: e.Value, MediaType: e.File.Type, IsFile: true, Name: e.File.Name, Modified: r.Now().UnixMilli()})
}

// EntryListMembers are those of an entryList. entry reads the arguments of append and set.
func EntryListMembers(entry func(c js.Call) formdata.Entry) js.Members {
	// matching tests for the name in argument 0 and, if asked, the value in argument 1.
	matching := func(c js.Call, byValue bool) func(formdata.Entry) bool {
		name := c.Text(0)
		return func(e formdata.Entry) bool { return e.Name == name && (!byValue || e.Value == c.Text(1)) }
	}
	return js.Members{
		"append": js.Action(func(c js.Call, l entryList) { l.Update(append(l.Entries(), entry(c))) }),
		"delete": js.Action(func(c js.Call, l entryList) { l.Update(slices.DeleteFunc(l.Entries(), matching(c, c.Has(1)))) }),
		"has":    js.Method(func(c js.Call, l entryList) js.Value { return slices.ContainsFunc(l.Entries(), matching(c, c.Has(1))) }),
		"set": js.Action(func(c js.Call, l entryList) {
			list, named, e := l.Entries(), matching(c, false), entry(c)
			i := slices.IndexFunc(list, named)
			if i < 0 {
				i = len(list)
			}
			l.Update(slices.Insert(slices.DeleteFunc(list, named), i, e))
		}),
		"get": js.Method(func(c js.Call, l entryList) js.Value {
			if i := slices.IndexFunc(l.Entries(), matching(c, false)); i >= 0 {
				return entryValue(c.Realm, l.Entries()[i])
			}
			return goja.Null()
		}),
		"getAll": js.Method(func(c js.Call, l entryList) js.Value {
			var values []js.Value
			named := matching(c, false)
			for _, e := range l.Entries() {
				if named(e) {
					values = append(values, entryValue(c.Realm, e))
				}
			}
			return values
		}),
	}.With(js.PairMembers(func(r *js.Realm, l entryList, i int) (js.Pair, bool) {
		if i >= len(l.Entries()) {
			return js.Pair{}, false
		}
		return js.Field(l.Entries()[i].Name, entryValue(r, l.Entries()[i])), true
	}))
}

// A FormData is the Go side of a FormData. A formdata event shares its list.
type FormData struct{ List *formdata.List }

// Entries returns the list, for reading only.
func (f *FormData) Entries() formdata.List { return *f.List }

// Update replaces the list.
func (f *FormData) Update(list formdata.List) { *f.List = list }

// entryOf makes an entry of a string or a Blob.
func entryOf(r *js.Realm, name string, v goja.Value, filename string) formdata.Entry {
	if b, ok := js.As[*fileapi.Blob](r, v); ok {
		if !b.IsFile {
			filename = cmp.Or(filename, "blob")
		}
		return formdata.Entry{Name: name, Value: b.Data, File: &formdata.File{Name: cmp.Or(filename, b.Name), Type: b.MediaType}}
	}
	return formdata.Entry{Name: name, Value: js.ToString(v)}
}

func formDataBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any {
			if !c.Has(0) {
				return &FormData{new(formdata.List)}
			}
			form, _ := js.As[*dom.Node](c.Realm, c.Arg(0))
			if form.HTMLTag() != "form" {
				panic(c.NewTypeError("Failed to construct 'FormData': parameter 1 is not of type 'HTMLFormElement'."))
			}
			list, err := form.Entries(domapi.NodeArgOrNil(c, 1))
			c.Check(err)
			return &FormData{new(slices.Clone(list))}
		},
		Iterator: "entries",
		Members:  EntryListMembers(func(c js.Call) formdata.Entry { return entryOf(c.Realm, c.Text(0), c.Arg(1), c.TextOr(2, "")) }),
	}
}

func formDataEventMembers() js.Members {
	return js.Members{"formData": domapi.MadeField("formData", func(r *js.Realm, e *dom.Event) js.Value { return r.Create("FormData", &FormData{e.Entries}) })}
}
