package browser

import (
	"cmp"
	"errors"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/internal/web"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/csp"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/imagefile"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
)

// An ImageLoad is how far an img, an image button or a poster has got with its source.
type ImageLoad struct {
	// URL is that of the chosen source, or "".
	URL string
	// Density is how many of the image's pixels make one of CSS.
	Density float64
	imageAnswer

	chosen, hasSource bool
	// former is what the element goes on showing until the load ends.
	former layout.Image
	// Waiting is called when the load ends or another takes its place.
	Waiting []func()
}

// An imageAnswer is what a URL gave.
type imageAnswer struct {
	Done bool
	// Image is nil until it is done, and if it failed.
	Image *imagefile.Image
	// Foreign is set if scripts may not read its pixels.
	Foreign bool
}

// Broken reports whether a source was asked for in vain.
func (l *ImageLoad) Broken() bool { return l.Done && l.hasSource && l.Image == nil }

// Natural implements [dom.ImageResource].
func (l *ImageLoad) Natural() layout.Image {
	switch {
	case l.Image != nil:
		density := cmp.Or(l.Density, 1)
		return layout.Image{State: layout.ImageLoaded, Width: l.Image.Width / density, Height: l.Image.Height / density, Ratio: l.Image.Ratio}
	case l.Done:
		return layout.Image{State: layout.ImageBroken}
	case l.former.State == layout.ImageLoaded:
		return l.former
	}
	return layout.Image{State: layout.ImagePending}
}

// An imageRequest is shared by all the elements of a document that show one URL.
type imageRequest struct {
	imageAnswer
	waiting []func()
}

// imageAttr names the attribute with an element's image, or is "".
func imageAttr(n *dom.Node) string {
	switch tag := n.HTMLTag(); {
	case tag == "img", tag == "input" && n.Keyword("type") == "image":
		return "src"
	case tag == "video" && n.HasAttr("poster"):
		return "poster"
	}
	return ""
}

// ImageOf returns an element's load, which it starts if it has not begun.
func ImageOf(n *dom.Node) *ImageLoad {
	if imageAttr(n) != "src" || !n.Document().Active() {
		return &ImageLoad{imageAnswer: imageAnswer{Done: true}}
	}
	w := WindowOf(n.Document())
	if n.Resource() == nil {
		w.updateImage(n)
	}
	load := n.Resource().(*ImageLoad)
	w.startImage(n, load)
	return load
}

func (w *Window) imageConnected(n *dom.Node) {
	switch attr := imageAttr(n); {
	case attr == "poster":
		w.requestImage(n, n.Attr(attr), func(imageAnswer) {})
	case attr == "":
	case n.Resource() == nil || n.Parent().Is("picture"):
		w.updateImage(n)
	}
}

func (w *Window) imageAttrChanged(n *dom.Node, name string) {
	switch name {
	case "src", "srcset", "sizes", "media", "poster":
	default:
		return
	}
	switch attr := imageAttr(n); {
	case attr == "src":
		w.updateImage(n)
	case attr == name:
		w.imageConnected(n)
	case n.Is("source") && n.Parent() != nil && n.Parent().Is("picture"):
		for sibling := range n.Parent().Children() {
			w.imageConnected(sibling)
		}
	}
}

// updateImage chooses the source in a task, so that a script can set several attributes first.
func (w *Window) updateImage(n *dom.Node) {
	if last, ok := n.Resource().(*ImageLoad); ok {
		if !last.chosen {
			return
		}
		w.Post(last.notify)
	}
	load := &ImageLoad{}
	if last, ok := n.Resource().(*ImageLoad); ok {
		load.former = last.Natural()
	}
	n.SetResource(load)
	if strings.HasPrefix(n.Attr("src"), "blob:") { // it may be revoked at once
		w.startImage(n, load)
		return
	}
	w.blockers++
	w.Post(func() {
		w.startImage(n, load)
		w.unblock()
	})
}

func (l *ImageLoad) notify() {
	waiting := l.Waiting
	l.Waiting = nil
	for _, f := range waiting {
		f()
	}
}

func (w *Window) startImage(n *dom.Node, load *ImageLoad) {
	if load.chosen {
		return
	}
	source := chooseSource(n)
	load.chosen, load.Density, load.hasSource = true, source.density, source.url != "" || n.HasAttr("src")
	if !load.hasSource {
		load.Done = true
		return
	}
	if url, err := w.doc.ResolveURL(source.url); err == nil && dom.TrimSpace(source.url) != "" {
		load.URL = url.String()
	}
	load.imageAnswer = w.requestImage(n, source.url, func(answer imageAnswer) {
		if n.Resource() == load {
			load.imageAnswer = answer
			n.InvalidateBox()
			load.notify()
			fireLoaded(n, answer.Image != nil)
		}
	})
}

// requestImage returns what is known of an image now, and calls done in a task once all is.
func (w *Window) requestImage(n *dom.Node, ref string, done func(imageAnswer)) imageAnswer {
	req := w.RequestFor(n, ref, web.Image)
	if !w.policies.Allow(csp.Use{Kind: csp.Image, URL: req.URL}) {
		req.Refusal = errors.New("the Content Security Policy forbids the image")
	}
	key := string(req.Mode) + " " + req.URL.Href(true)
	request := w.images[key]
	if request == nil || req.Refusal != nil {
		request = w.sendImageRequest(key, req)
	}
	if request.Done {
		w.blockers++
		w.Post(func() {
			done(request.imageAnswer)
			w.unblock()
		})
	} else {
		request.waiting = append(request.waiting, func() { done(request.imageAnswer) })
	}
	return request.imageAnswer
}

func (w *Window) sendImageRequest(key string, req fetch.Request) *imageRequest {
	request := &imageRequest{}
	if w.images == nil {
		w.images = map[string]*imageRequest{}
	}
	if req.Refusal == nil {
		w.images[key] = request
	}
	w.blockers++
	w.Load(req, func(resp *fetch.Response, err error) {
		request.Done = true
		if err == nil { // Chrome shows an image whatever its status.
			request.Image = imagefile.Read(resp.Body, resp.MediaType())
			request.Foreign = resp.Foreign && req.Mode != web.CORS
		}
		if request.Image == nil || strings.Contains(resp.Header.Get("Cache-Control"), "no-store") {
			delete(w.images, key)
		}
		for _, f := range request.waiting {
			f()
		}
		request.waiting = nil
		w.unblock()
	})
	return request
}
