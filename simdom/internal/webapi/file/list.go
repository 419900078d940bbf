package file

import (
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/formdata"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

func fileListBinding() js.Binding {
	list := js.Indexed(func(l *dom.FileList) []js.Value {
		files := make([]js.Value, len(l.Files))
		for i, file := range l.Files {
			files[i] = file.Wrapper
		}
		return files
	})
	return js.Binding{Properties: list, Members: list.ListMembers()}
}

// WrapList returns the FileList object of a list, which is always the same one.
func WrapList(r *js.Realm, list *dom.FileList) js.Value {
	for _, file := range list.Files {
		if file.Wrapper == nil {
			file.Wrapper = WrapBlob(r, &Blob{Data: file.Data, MediaType: file.Type, IsFile: true, Name: file.Name, Modified: r.Now().UnixMilli()})
		}
	}
	if list.Wrapper == nil {
		list.Wrapper = r.Create("FileList", list)
	}
	return list.Wrapper
}

// Listed returns a File object, whose Go side is b, as a list holds it.
func Listed(object goja.Value, b *Blob) *dom.File {
	return &dom.File{File: formdata.File{Name: b.Name, Type: b.MediaType}, Data: b.Data, Wrapper: object}
}
