package dom

import (
	"net/http"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/csp"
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
func (n *Node) LoadImage(again bool) {
	d := n.doc
	src, ok := n.LookupAttr("src")
	if last := n.peek().image; !ok || !n.is("img") || !d.active() || last != nil && last.src == src && !again {
		return
	}
	load := &imageLoad{src: src}
	n.extra().image = load
	d.delayLoad(func() {
		if n.rare.image != load {
			return
		}
		load.done = true
		n.fireLoaded(n.permitted(csp.Use{Kind: csp.Image}, "src") && isImage(n.fetchLinked("src")))
	})
}

// ImageComplete is an img element's complete.
func (n *Node) ImageComplete() bool {
	n.LoadImage(false)
	load := n.peek().image
	return load == nil || load.done
}

func isImage(resp *fetch.Response) bool {
	return resp != nil && (resp.MediaType() == "image/svg+xml" || strings.HasPrefix(http.DetectContentType(resp.Body), "image/"))
}
