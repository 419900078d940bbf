package media

import (
	"cmp"
	"math"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
	htmlapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/html"
)

func imageMembers() js.Members {
	side := func(attr string, index int) js.Member {
		m := htmlapi.IntegerAttr(attr, func(n *dom.Node) int { return int(sizeOf(browser.ImageOf(n))[index]) })
		unrendered := m.Getter
		m.Getter = func(r *js.Realm, this *js.Instance) js.Value {
			b := this.Native.(*dom.Node).Box()
			if b == nil {
				return unrendered(r, this)
			}
			return math.Round([]float64{b.ContentBox().Width, b.ContentBox().Height}[index])
		}
		return m
	}
	natural := func(index int) js.Member {
		return js.Prop(func(n *dom.Node) int {
			load := browser.ImageOf(n)
			return int(sizeOf(load)[index] / cmp.Or(load.Density, 1))
		})
	}
	return htmlapi.FetchingMembers().With(js.Members{
		"loading":  htmlapi.LoadingMember(),
		"decoding": htmlapi.Enumerated("decoding", "auto", "auto", "sync async"),
		"complete": js.Prop(func(n *dom.Node) bool {
			load := browser.ImageOf(n)
			return load.Done || load.URL == ""
		}),
		"currentSrc":    js.Prop(func(n *dom.Node) string { return browser.ImageOf(n).URL }),
		"width":         side("width", 0),
		"height":        side("height", 1),
		"naturalWidth":  natural(0),
		"naturalHeight": natural(1),
		"decode":        js.Method(decode),
	})
}

func sizeOf(load *browser.ImageLoad) (size [2]float64) {
	if load.Image != nil {
		size[0], size[1] = load.Image.Size()
	}
	return size
}

func decode(c js.Call, n *dom.Node) js.Value {
	r, load, p := c.Realm, browser.ImageOf(n), c.NewPromise()
	settle := func() {
		if load.Image == nil {
			p.Reject(r.Exception("EncodingError", "The source image cannot be decoded."))
		} else {
			p.Resolve(nil)
		}
	}
	if load.Done {
		r.Post(settle)
	} else {
		load.Waiting = append(load.Waiting, func() { r.Enter(settle) })
	}
	return p.Object
}

// imageFactory is Image.
func imageFactory(r *js.Realm) goja.Value {
	return r.Factory("Image", "HTMLImageElement", func(c js.Call) js.Value {
		image := env.Document(r).CreateElement(css.HTML, "img")
		for i, attr := range []string{"width", "height"}[:min(len(c.Args), 2)] {
			image.SetAttr(attr, c.Text(i))
		}
		return image
	})
}
