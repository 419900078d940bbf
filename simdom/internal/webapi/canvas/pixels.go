package canvas

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/imagefile"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/raster"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
	fileapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/file"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/messaging"
)

// pictureOf returns an image source as it is now. Its surface is nil if there is nothing to draw yet.
func pictureOf(r *js.Realm, v goja.Value) picture {
	native := r.NativeOf(v)
	n, isNode := native.(*dom.Node)
	if isNode && n.Is("canvas") {
		native = canvasOf(r, n)
	}
	var source picture
	switch native := native.(type) {
	case *canvas:
		source = native.picture
	case *bitmap:
		source = native.picture
	default:
		return pictureOfElement(r, n)
	}
	if source.Width == 0 || source.Height == 0 {
		panic(r.Exception("InvalidStateError", "The image argument has a width or height of 0."))
	}
	return picture{source.Snapshot(), source.tainted}
}

func pictureOfElement(r *js.Realm, n *dom.Node) picture {
	switch {
	case n != nil && n.Is("video"): // its frames are never decoded
		env.Approximated(r, "CanvasRenderingContext2D.drawImage of a video")
		return picture{}
	case n == nil || !n.Is("img"):
		panic(r.NewTypeError("The provided value is not an image, a canvas, a video or an ImageBitmap."))
	}
	load := browser.ImageOf(n)
	switch {
	case load.Broken():
		panic(r.Exception("InvalidStateError", "The HTMLImageElement provided is in the 'broken' state."))
	case load.Image == nil:
		return picture{}
	}
	return picture{surfaceOf(r, load.Image), load.Foreign}
}

func surfaceOf(r *js.Realm, file *imagefile.Image) *raster.Surface {
	width, height := file.Size()
	s := newSurface(r, int(width), int(height))
	s.Put(image.Rect(0, 0, s.Width, s.Height), func() image.Image { return file.Decode() }, image.Point{})
	return s
}

func (x *context) drawImage(c js.Call) {
	source := pictureOf(c.Realm, c.Arg(0))
	count := min(len(c.Args)-1, 8)
	if count != 2 && count != 4 && count != 8 {
		panic(c.NewTypeError("Valid arities are: [3, 5, 9], but %d arguments provided.", len(c.Args)))
	}
	n, finite := numbers(c, 1, count)
	if !finite || source.Surface == nil {
		return
	}
	from, to := []float64{0, 0, float64(source.Width), float64(source.Height)}, n[:4]
	switch count {
	case 2:
		to[2], to[3] = from[2], from[3]
	case 8:
		from, to = n[:4], n[4:]
	}
	x.tainted = x.tainted || source.tainted
	x.paint(x.brush(style{paint: stretched(source, from, to)}), x.rect(to))
}

// stretched returns the paint that shows one rectangle of a picture in another.
func stretched(source picture, from, to []float64) raster.Pattern {
	unitTo := func(r []float64) raster.Matrix { return raster.Matrix{r[2], 0, 0, r[3], r[0], r[1]} }
	return raster.Pattern{Picture: source.Surface, ToPicture: unitTo(from).Times(unitTo(to).Inverse())}
}

// An imageData is the Go side of an ImageData. Its pixels are the memory of its array.
type imageData struct {
	*image.NRGBA
	array goja.Value
}

// newImageData takes an array, or makes one if that is nil.
func newImageData(r *js.Realm, array goja.Value, width, height int) imageData {
	if width == 0 || height == 0 {
		panic(r.Exception("IndexSizeError", "The source width or height is 0."))
	}
	width, height = max(width, -width), max(height, -height)
	if array == nil {
		r.Reserve(4 * float64(width) * float64(height))
		array = r.NewBuiltin("Uint8ClampedArray", r.ToValue(4*width*height))
	}
	memory, _ := r.BytesOf(array)
	if len(memory) != 4*width*height {
		panic(r.Exception("IndexSizeError", "The input data length is not equal to (4 * width * height)."))
	}
	return imageData{&image.NRGBA{Pix: memory, Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}, array}
}

// Copy implements [messaging.Mutable].
func (d imageData) Copy() messaging.Cloneable {
	pixels := *d.NRGBA
	pixels.Pix = slices.Clone(pixels.Pix)
	return imageData{NRGBA: &pixels}
}

// Restore implements [messaging.Cloneable].
func (d imageData) Restore(r *js.Realm) goja.Value {
	restored := newImageData(r, nil, d.Rect.Dx(), d.Rect.Dy())
	copy(restored.Pix, d.Pix)
	return r.Create("ImageData", restored)
}

// putOn copies an area of the pixels to a surface, moved by an offset.
func (d imageData) putOn(s *raster.Surface, area image.Rectangle, offset image.Point) {
	frozen := d.Copy().(imageData)
	area = area.Intersect(d.Rect)
	if area.Add(offset) == image.Rect(0, 0, s.Width, s.Height) {
		s.Clear()
	}
	s.Put(area.Add(offset), func() image.Image { return frozen.NRGBA }, area.Min)
}

func imageDataBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any {
			memory, hasArray := c.BytesOf(c.Arg(0))
			switch {
			case !hasArray:
				return newImageData(c.Realm, nil, c.Int(0), c.Int(1))
			case len(memory) == 0 || len(memory)%4 != 0:
				panic(c.Exception("InvalidStateError", "The input data length is not a multiple of 4."))
			}
			return newImageData(c.Realm, c.Arg(0), c.Int(1), cmp.Or(c.Int(2), len(memory)/4/max(c.Int(1), 1)))
		},
		Members: js.Members{
			"width":      js.Prop(func(d imageData) int { return d.Rect.Dx() }),
			"height":     js.Prop(func(d imageData) int { return d.Rect.Dy() }),
			"data":       js.Prop(func(d imageData) goja.Value { return d.array }),
			"colorSpace": js.Fixed("srgb"), "pixelFormat": js.Fixed("rgba-unorm8"),
		},
	}
}

func rectangle(c js.Call, first int) image.Rectangle {
	x, y := c.Int(first), c.Int(first+1)
	return image.Rect(x, y, x+c.Int(first+2), y+c.Int(first+3))
}

func pixelMembers() js.Members {
	return js.Members{
		"drawImage": js.Action(func(c js.Call, x *context) { x.drawImage(c) }),
		"createImageData": js.Function(func(c js.Call) js.Value {
			size := image.Pt(c.Int(0), c.Int(1))
			if like, ok := js.As[imageData](c.Realm, c.Arg(0)); ok {
				size = like.Rect.Size()
			}
			return c.Create("ImageData", newImageData(c.Realm, nil, size.X, size.Y))
		}),
		"getImageData": js.Method(func(c js.Call, x *context) js.Value {
			area := rectangle(c, 0)
			data := newImageData(c.Realm, nil, area.Dx(), area.Dy())
			raster.Copy(data.NRGBA, data.Rect, x.read(c.Realm, "CanvasRenderingContext2D.getImageData"), area.Min)
			return c.Create("ImageData", data)
		}),
		"putImageData": js.Action(func(c js.Call, x *context) {
			data := js.Arg[imageData](c, 0, "ImageData")
			area := data.Rect
			if len(c.Args) >= 7 {
				area = rectangle(c, 3)
			}
			data.putOn(x.Surface, area, image.Pt(c.Int(1), c.Int(2)))
		}),
	}
}

// A bitmap is the Go side of an ImageBitmap.
type bitmap struct{ picture }

// Restore implements [messaging.Cloneable].
func (b *bitmap) Restore(r *js.Realm) goja.Value { return r.Create("ImageBitmap", &bitmap{b.picture}) }

func bitmapMembers() js.Members {
	return js.Members{
		"width":  js.Prop(func(b *bitmap) int { return b.Width }),
		"height": js.Prop(func(b *bitmap) int { return b.Height }),
		"close":  js.Action(func(c js.Call, b *bitmap) { b.Surface = newSurface(c.Realm, 0, 0) }),
	}
}

func bitmapGlobals() js.Members {
	return js.Members{"createImageBitmap": js.Function(func(c js.Call) js.Value {
		return c.Promised(func() js.Value { return createBitmap(c).Restore(c.Realm) })
	})}
}

func createBitmap(c js.Call) *bitmap {
	var source picture
	switch native := c.NativeOf(c.Arg(0)).(type) {
	case *fileapi.Blob:
		if file := imagefile.Read([]byte(native.Data), ""); file != nil {
			source.Surface = surfaceOf(c.Realm, file)
		}
	case imageData:
		source.Surface = newSurface(c.Realm, native.Rect.Dx(), native.Rect.Dy())
		native.putOn(source.Surface, native.Rect, image.Point{})
	default:
		source = pictureOf(c.Realm, c.Arg(0))
	}
	if source.Surface == nil {
		panic(c.Exception("InvalidStateError", "The source image could not be decoded."))
	}
	area, options := image.Rect(0, 0, source.Width, source.Height), c.Options(1)
	if len(c.Args) >= 5 {
		area, options = rectangle(c, 1), c.Options(5)
	}
	from := []float64{float64(area.Min.X), float64(area.Min.Y), float64(area.Dx()), float64(area.Dy())}
	width, height := float64(js.ToInt(js.OrUndefined(options.Field("resizeWidth")))), float64(js.ToInt(js.OrUndefined(options.Field("resizeHeight"))))
	width, height = cmp.Or(width, math.Ceil(height*from[2]/from[3]), from[2]), cmp.Or(height, math.Ceil(width*from[3]/from[2]), from[3])
	s := newSurface(c.Realm, int(width), int(height))
	s.Draw(raster.Brush{Paint: stretched(source, from, []float64{0, 0, width, height}), Matrix: raster.Identity(), Alpha: 1},
		func() raster.Shape { return raster.Shape{Path: raster.Rect(raster.Identity(), 0, 0, width, height)} })
	return &bitmap{picture{s, source.tainted}}
}

func bitmapRendererMembers() js.Members {
	return js.Members{
		"canvas": js.Prop(func(v *canvas) js.Value { return v.owner }),
		"transferFromImageBitmap": js.Action(func(c js.Call, v *canvas) {
			v.Clear()
			if b, ok := js.As[*bitmap](c.Realm, c.Arg(0)); ok {
				v.picture, b.Surface = b.picture, newSurface(c.Realm, 0, 0)
			}
		}),
	}
}
