// Package file binds blobs, files and DataTransfer.
package file

import (
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"Blob":         blobBinding,
			"File":         fileBinding,
			"FileList":     fileListBinding,
			"FileReader":   fileReaderBinding,
			"DataTransfer": dataTransferBinding,
			"URL":          objectURLBinding,
		},
	}
}
