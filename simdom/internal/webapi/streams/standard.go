// Package streams binds the Streams standard.
package streams

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/js"

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"ReadableStream":                  streamBinding,
			"ReadableStreamDefaultReader":     streamReaderBinding,
			"ReadableStreamDefaultController": streamControllerBinding,
		},
	}
}
