// Package file binds blobs, files, DataTransfer and the clipboard.
package file

import (
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"FileReaderSync":       syncReaderBinding,
			"DataTransferItemList": itemListBinding,
			"DataTransferItem":     js.Partial(itemMembers),
			"Navigator":            js.Partial(func() js.Members { return js.Members{"clipboard": domapi.Singleton("Clipboard")} }),
			"Clipboard":            js.Partial(clipboardMembers),
			"ClipboardItem":        clipboardItemBinding,
			"Blob":                 blobBinding,
			"File":                 fileBinding,
			"FileList":             fileListBinding,
			"FileReader":           fileReaderBinding,
			"DataTransfer":         dataTransferBinding,
			"URL":                  objectURLBinding,
		},
	}
}
