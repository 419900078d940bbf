package file

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// A Transfer is the Go side of a DataTransfer, and of its list of items.
type Transfer struct {
	items []*transferItem
	// files is the list that scripts have been given. An input may hold it too.
	files *dom.FileList
}

// A transferItem is a text or, if file is set, a file.
type transferItem struct {
	mediaType, text string
	file            *dom.File
}

// NewTransfer returns an empty DataTransfer.
func NewTransfer(r *js.Realm) goja.Value { return r.Create("DataTransfer", &Transfer{}) }

func (t *Transfer) remove(unwanted func(*transferItem) bool) {
	t.items, t.files = slices.DeleteFunc(t.items, unwanted), nil
}

func (t *Transfer) add(item *transferItem) { t.items, t.files = append(t.items, item), nil }

// textOf returns a test for the text that has a type.
func textOf(mediaType string) func(*transferItem) bool {
	return func(item *transferItem) bool { return item.file == nil && item.mediaType == mediaType }
}

func formatArg(c js.Call) string {
	name := strings.ToLower(strings.TrimSpace(c.Text(0)))
	return cmp.Or(map[string]string{"text": "text/plain", "url": "text/uri-list"}[name], name)
}

func getData(c js.Call, t *Transfer) js.Value {
	i := slices.IndexFunc(t.items, textOf(formatArg(c)))
	if i < 0 {
		return ""
	}
	if !strings.EqualFold(c.Text(0), "url") {
		return t.items[i].text
	}
	for line := range strings.Lines(t.items[i].text) {
		if line[0] != '#' {
			return strings.TrimSpace(line)
		}
	}
	return ""
}

func (t *Transfer) fileList() *dom.FileList {
	if t.files == nil {
		t.files = &dom.FileList{}
		for _, item := range t.items {
			if item.file != nil {
				t.files.Files = append(t.files.Files, item.file)
			}
		}
	}
	return t.files
}

func (t *Transfer) types() []string {
	var types []string
	for _, item := range t.items {
		if item.file == nil {
			types = append(types, item.mediaType)
		}
	}
	if len(t.fileList().Files) > 0 {
		types = append(types, "Files")
	}
	return types
}

func dataTransferBinding() js.Binding {
	return js.Binding{
		Construct: func(js.Call) any { return &Transfer{} },
		Members: js.Members{
			// Only a drag that the user starts has effects and an image.
			"dropEffect": js.Fixed("none"), "effectAllowed": js.Fixed("none"), "setDragImage": js.Returning(nil),

			"types":   js.Prop((*Transfer).types),
			"items":   js.Cached(func(r *js.Realm, t *Transfer) js.Value { return r.Create("DataTransferItemList", t) }),
			"files":   js.Get(func(r *js.Realm, t *Transfer) js.Value { return WrapList(r, t.fileList()) }),
			"getData": js.Method(getData),
			"setData": js.Action(func(c js.Call, t *Transfer) {
				t.remove(textOf(formatArg(c)))
				t.add(&transferItem{mediaType: formatArg(c), text: c.Text(1)})
			}),
			"clearData": js.Action(func(c js.Call, t *Transfer) {
				t.remove(func(item *transferItem) bool {
					return item.file == nil && (!c.Has(0) || item.mediaType == formatArg(c))
				})
			}),
		},
	}
}

func addItem(c js.Call, t *Transfer) js.Value {
	item := &transferItem{}
	if len(c.Args) > 1 {
		item.text, item.mediaType = c.Text(0), strings.ToLower(c.Text(1))
		if slices.ContainsFunc(t.items, textOf(item.mediaType)) {
			panic(c.Exception("NotSupportedError", "An item already exists for type '%s'.", item.mediaType))
		}
	} else {
		b := js.Arg[*Blob](c, 0, "File")
		item.file, item.mediaType = Listed(c.Arg(0), b), b.MediaType
	}
	t.add(item)
	return c.Create("DataTransferItem", item)
}

func itemListBinding() js.Binding {
	list := &js.Properties{
		Length: func(t any) int { return len(t.(*Transfer).items) },
		Item:   func(r *js.Realm, t any, i int) js.Value { return r.Create("DataTransferItem", t.(*Transfer).items[i]) },
	}
	return js.Binding{Properties: list, Members: js.Members{
		"length": js.Prop(list.Length),
		"add":    js.Method(addItem),
		"clear":  js.Action(func(_ js.Call, t *Transfer) { *t = Transfer{} }),
		"remove": js.Action(func(c js.Call, t *Transfer) {
			if i := js.ToOffset(c.Arg(0)); i < len(t.items) {
				t.items, t.files = slices.Delete(t.items, i, i+1), nil
			}
		}),
	}}
}

func itemMembers() js.Members {
	return js.Members{
		"type":             js.Prop(func(item *transferItem) string { return item.mediaType }),
		"webkitGetAsEntry": js.Returning(goja.Null()), // No item comes from a disk.
		"kind": js.Prop(func(item *transferItem) string {
			if item.file != nil {
				return "file"
			}
			return "string"
		}),
		"getAsFile": js.Method(func(_ js.Call, item *transferItem) js.Value {
			if item.file == nil {
				return goja.Null()
			}
			return item.file.Wrapper
		}),
		"getAsString": js.Action(func(c js.Call, item *transferItem) {
			if callback := c.Arg(0); item.file == nil && js.IsFunction(callback) {
				c.Post(func() { c.Call(callback, goja.Undefined(), c.ToValue(item.text)) })
			}
		}),
	}
}
