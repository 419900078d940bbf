package browser

import (
	"net/http"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/internal/web"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/csp"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

// An imageLoad is the request for an img element's source.
type imageLoad struct {
	src  string
	done bool
}

// LoadImage requests an img element's source and then fires load or error. Images
// show nothing here, so it is called only for one that a script takes an interest
// in. Unless again is set, a source that was requested before is left alone.
func LoadImage(n *dom.Node, again bool) {
	w := WindowOf(n.Document())
	src, ok := n.LookupAttr("src")
	last, _ := n.Resource().(*imageLoad)
	if !ok || !n.Is("img") || !n.Document().Active() || last != nil && last.src == src && !again {
		return
	}
	load := &imageLoad{src: src}
	n.SetResource(load)
	finish := func(resp *fetch.Response) {
		if n.Resource() == load {
			load.done = true
			fireLoaded(n, isImage(resp))
		}
	}
	if !w.permitted(n, csp.Use{Kind: csp.Image}, "src") {
		w.delayLoad(func() { finish(nil) })
		return
	}
	w.loadLinked(n, "src", web.Image, finish)
}

// ImageComplete is an img element's complete.
func ImageComplete(n *dom.Node) bool {
	LoadImage(n, false)
	load, _ := n.Resource().(*imageLoad)
	return load == nil || load.done
}

func isImage(resp *fetch.Response) bool {
	return resp != nil && (resp.MediaType() == "image/svg+xml" || strings.HasPrefix(http.DetectContentType(resp.Body), "image/"))
}
