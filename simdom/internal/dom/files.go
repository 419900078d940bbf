package dom

import (
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/formdata"
)

// A File is one that a file input holds.
type File struct {
	formdata.File
	Data string
	// Wrapper is the object that scripts know it by, once they have asked.
	Wrapper any
}

// A FileList is a file input's files. Inputs may share one.
type FileList struct {
	Files []*File
	// Wrapper is the object that scripts know it by, once they have asked.
	Wrapper any
}

// Files returns a file input's list.
func (n *Node) Files() *FileList {
	if n.control.files == nil {
		n.control.files = &FileList{}
	}
	return n.control.files
}

// SetFiles gives a file input another list. It fires no event.
func (n *Node) SetFiles(list *FileList) {
	n.control.files = list
	n.doc.stateChanged()
}

// clearFiles empties the list itself, as Chrome does, so a script that kept it has lost the files too.
func (n *Node) clearFiles() {
	if list := n.control.files; list != nil {
		list.Files = nil
		n.doc.stateChanged()
	}
}

// fileValue is a file input's value.
func (n *Node) fileValue() string {
	if files := n.Files().Files; len(files) > 0 {
		return `C:\fakepath\` + files[0].Name
	}
	return ""
}

// fileEntries are what a file input submits, which is an empty file if it has none.
func (n *Node) fileEntries(name string) formdata.List {
	var list formdata.List
	for _, file := range n.Files().Files {
		list = append(list, formdata.Entry{Name: name, Value: file.Data, File: &file.File})
	}
	if list == nil {
		list = append(list, formdata.Entry{Name: name, File: &formdata.File{Type: "application/octet-stream"}})
	}
	return list
}

// OpenChooser asks the user for a file input's files.
func (n *Node) OpenChooser() {
	if n.doc.Active() {
		n.doc.view.OpenChooser(n)
	}
}
