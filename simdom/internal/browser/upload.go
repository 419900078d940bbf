package browser

import (
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/formdata"
)

// OpenChooser notes that a file input asks for files, which it may only just after a user's input.
func (w *Window) OpenChooser(input *dom.Node) {
	if w.IsActive() {
		w.browser.chooser, w.browser.activity.FileChooser = input, true
	}
}

// answerChooser lets the page settle, and gives files to the chooser that has opened, if one has.
func (b *Browser) answerChooser(files []driver.File) error {
	b.endTask()
	b.loop.Settle(b.proceed)
	if b.chooser == nil || b.Failed() {
		return nil
	}
	return upload(b.chooser, files)
}

func upload(input *dom.Node, files []driver.File) error {
	if len(files) > 1 && !input.HasAttr("multiple") {
		return driver.ErrOneFile
	}
	list := &dom.FileList{}
	for _, file := range files {
		list.Files = append(list.Files, &dom.File{File: formdata.File{Name: file.Name, Type: file.Type}, Data: string(file.Data)})
	}
	input.SetFiles(list)
	input.FireInputAndChange(false)
	return nil
}
