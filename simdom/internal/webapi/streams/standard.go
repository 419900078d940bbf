// Package streams binds the Streams standard, and the streams that encode and compress.
package streams

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/js"

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"ReadableStream":                   readableBinding,
			"ReadableStreamDefaultReader":      readerBinding,
			"ReadableStreamDefaultController":  readableControllerBinding,
			"ReadableStreamBYOBReader":         byobReaderBinding,
			"ReadableStreamBYOBRequest":        byobRequestBinding,
			"ReadableByteStreamController":     byteControllerBinding,
			"WritableStream":                   writableBinding,
			"WritableStreamDefaultWriter":      writerBinding,
			"WritableStreamDefaultController":  writableControllerBinding,
			"TransformStream":                  transformBinding,
			"TransformStreamDefaultController": transformControllerBinding,
			"TextDecoderStream":                decoderStreamBinding,
			"TextEncoderStream":                encoderStreamBinding,
			"CompressionStream":                compressionBinding(compress),
			"DecompressionStream":              compressionBinding(decompress),
			"CountQueuingStrategy":             strategyBinding(func(js.Call) js.Value { return 1 }),
			"ByteLengthQueuingStrategy": strategyBinding(func(c js.Call) js.Value {
				return js.OrUndefined(c.Arg(0).ToObject(c.Runtime).Get("byteLength"))
			}),
		},
	}
}
