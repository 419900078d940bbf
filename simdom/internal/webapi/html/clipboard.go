package html

import (
	"cmp"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	fileapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/file"
)

func byUser(d *dom.Document) bool { return browser.HomeOf(d).IsActive() }

// toClipboard fires copy or cut, and reports whether the page left the work to the browser.
// No page can read the clipboard, so nothing is kept.
func toClipboard(c js.Call, d *dom.Document, eventType string) bool {
	e := domapi.NewEvent(c.Realm, "ClipboardEvent", eventType, js.Field("clipboardData", fileapi.NewTransfer(c.Realm)))
	e.Bubbles, e.Cancelable, e.Composed = true, true, true
	return cmp.Or(d.Focused(), d.Body(), &d.Node).Fire(e)
}

func copySelection(c js.Call, d *dom.Document) { toClipboard(c, d, "copy") }

func cutSelection(c js.Call, d *dom.Document) {
	if toClipboard(c, d, "cut") && d.CanEdit() && js.ToString(c.ToJS(domapi.SelectionObject(c.Realm, d))) != "" {
		d.ExecDelete(false)
	}
}
