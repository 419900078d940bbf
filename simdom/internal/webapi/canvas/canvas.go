package canvas

import (
	"image"
	"image/jpeg"
	"image/png"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/raster"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
	fileapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/file"
)

// A canvas is the Go side of an OffscreenCanvas, and what a canvas element keeps.
type canvas struct {
	domapi.Emitter
	picture
	// owner is the element or the OffscreenCanvas, as scripts see it.
	owner js.Value
	// kind names the interface of the context, once there is one.
	kind    string
	context *goja.Object
	drawing *context // nil unless the context is a 2D one
	lost    bool     // for a WebGL context
}

// A picture is what can be drawn onto a canvas.
type picture struct {
	*raster.Surface
	// tainted is set if it shows another origin's image, which a script may not read.
	tainted bool
}

func newSurface(r *js.Realm, width, height int) *raster.Surface {
	return raster.NewSurface(width, height, func(bytes float64) {
		r.Poll()
		r.Reserve(bytes)
	})
}

// resize also clears the canvas and resets its context.
func (v *canvas) resize(r *js.Realm, width, height int) {
	v.Surface = newSurface(r, width, height)
	if v.drawing != nil {
		v.drawing.reset()
	}
}

func sizeOf(n *dom.Node) (width, height int) {
	side := func(attr string, fallback int) int {
		text := strings.TrimPrefix(dom.TrimSpace(n.Attr(attr)), "+")
		digits := text[:len(text)-len(strings.TrimLeft(text, "0123456789"))]
		if size, err := strconv.ParseInt(digits, 10, 32); err == nil {
			return int(size)
		}
		return fallback
	}
	return side("width", 300), side("height", 150)
}

func canvasOf(r *js.Realm, n *dom.Node) *canvas {
	v, ok := n.Resource().(*canvas)
	if !ok {
		v = &canvas{owner: n}
		width, height := sizeOf(n)
		v.resize(r, width, height)
		n.SetResource(v)
	}
	return v
}

// Mutated clears a canvas whose size has been set.
func Mutated(r *js.Realm, change dom.Mutation) {
	if change.Name != "width" && change.Name != "height" {
		return
	}
	if v, ok := change.Target.Resource().(*canvas); ok {
		width, height := sizeOf(change.Target)
		v.resize(r, width, height)
	}
}

func (v *canvas) getContext(c js.Call, className2D string) js.Value {
	kind := map[string]string{
		"2d": className2D, "bitmaprenderer": "ImageBitmapRenderingContext", "webgpu": "GPUCanvasContext",
		"webgl": "WebGLRenderingContext", "experimental-webgl": "WebGLRenderingContext", "webgl2": "WebGL2RenderingContext",
	}[c.Text(0)]
	switch {
	case kind == "" || v.kind != "" && v.kind != kind:
		return goja.Null()
	case v.context != nil:
	case kind == className2D:
		v.drawing = &context{canvas: v, attributes: c.Options(1)}
		v.drawing.reset()
		v.context = c.Create(kind, v.drawing)
	default:
		v.context = c.Create(kind, v)
	}
	v.kind = kind
	return v.context
}

// read returns the pixels to a script, through an API with a name.
func (p picture) read(r *js.Realm, api string) *image.NRGBA {
	if p.tainted {
		panic(r.Exception("SecurityError", "The canvas has been tainted by cross-origin data."))
	}
	env.Approximated(r, api)
	return p.Pixels()
}

// encode returns the canvas as a file, or nil if it has no area.
func (v *canvas) encode(r *js.Realm, api, mediaType string) *fileapi.Blob {
	if v.Width == 0 || v.Height == 0 {
		return nil
	}
	var data strings.Builder
	pixels := v.read(r, api)
	mediaType = strings.ToLower(mediaType)
	switch mediaType {
	case "image/jpeg":
		r.Check(jpeg.Encode(&data, pixels, nil))
	default:
		// WebP is labelled as such, as pages ask for it only to learn that the browser shows it.
		if mediaType != "image/webp" {
			mediaType = "image/png"
		}
		r.Check((&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&data, pixels))
	}
	return &fileapi.Blob{Data: data.String(), MediaType: mediaType}
}

func elementMembers() js.Members {
	return js.Members{
		"getContext": js.Method(func(c js.Call, n *dom.Node) js.Value {
			return canvasOf(c.Realm, n).getContext(c, "CanvasRenderingContext2D")
		}),
		"toDataURL": js.Method(func(c js.Call, n *dom.Node) js.Value {
			file := canvasOf(c.Realm, n).encode(c.Realm, "HTMLCanvasElement.toDataURL", c.TextOr(0, ""))
			if file == nil {
				return "data:,"
			}
			return file.DataURL()
		}),
		"toBlob": js.Action(func(c js.Call, n *dom.Node) {
			callback, result := c.Callback(0), goja.Null()
			if file := canvasOf(c.Realm, n).encode(c.Realm, "HTMLCanvasElement.toBlob", c.TextOr(1, "")); file != nil {
				result = fileapi.WrapBlob(c.Realm, file)
			}
			c.Post(func() { c.Call(callback, goja.Undefined(), result) })
		}),
		"transferControlToOffscreen": js.Method(func(c js.Call, n *dom.Node) js.Value {
			v := canvasOf(c.Realm, n)
			if v.kind != "" || v.Object != nil {
				panic(c.Exception("InvalidStateError", "Cannot transfer control from a canvas that has a rendering context."))
			}
			return v.Restore(c.Realm)
		}),
	}
}

// Restore implements [messaging.Cloneable]: the canvas moves to the realm that receives it.
func (v *canvas) Restore(r *js.Realm) goja.Value {
	v.owner = r.Spawn("OffscreenCanvas", v)
	return v.Object
}

func offscreenBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any {
			v := &canvas{owner: c.This}
			v.resize(c.Realm, js.ToOffset(c.Arg(0)), js.ToOffset(c.Arg(1)))
			return v
		},
		Members: js.Members{
			"width": js.Settable(js.Prop(func(v *canvas) int { return v.Width }),
				func(r *js.Realm, v *canvas, to goja.Value) { v.resize(r, js.ToOffset(to), v.Height) }),
			"height": js.Settable(js.Prop(func(v *canvas) int { return v.Height }),
				func(r *js.Realm, v *canvas, to goja.Value) { v.resize(r, v.Width, js.ToOffset(to)) }),
			"getContext": js.Method(func(c js.Call, v *canvas) js.Value { return v.getContext(c, "OffscreenCanvasRenderingContext2D") }),
			"convertToBlob": js.Method(func(c js.Call, v *canvas) js.Value {
				return c.Promised(func() js.Value {
					file := v.encode(c.Realm, "OffscreenCanvas.convertToBlob", c.Options(0).Text("type", ""))
					if file == nil {
						panic(c.Exception("IndexSizeError", "The size of the OffscreenCanvas is zero."))
					}
					return fileapi.WrapBlob(c.Realm, file)
				})
			}),
			"transferToImageBitmap": js.Method(func(c js.Call, v *canvas) js.Value {
				taken := &bitmap{picture{v.Snapshot(), v.tainted}}
				v.Clear()
				return taken.Restore(c.Realm)
			}),
		},
	}
}
