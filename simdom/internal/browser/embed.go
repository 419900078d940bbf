package browser

import (
	"path"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// sourceAttr names the attribute that has the URL of an element's frame.
func sourceAttr(n *dom.Node) string {
	if n.Is("object") {
		return "data"
	}
	return "src"
}

// embedsDocument reports whether an object or embed element shows markup, and so
// has a frame. Chrome goes by its type, or else by the extension in its URL.
func embedsDocument(n *dom.Node) bool {
	if !n.Is("object") && !n.Is("embed") || dom.TrimSpace(n.Attr(sourceAttr(n))) == "" {
		return false
	}
	if kind := n.Keyword("type"); kind != "" {
		return kind == "text/html" || dom.IsXML(kind)
	}
	url, err := n.Document().ResolveURL(n.Attr(sourceAttr(n)))
	const others = ".png .jpg .jpeg .gif .webp .avif .pdf .swf .mp3 .mp4 .wav .ogg .webm"
	return err == nil && !dom.HasToken(others, path.Ext(url.Pathname()))
}

func reloadEmbedded(n *dom.Node) {
	if FrameOf(n) == nil {
		createFrame(n)
		return
	}
	loadFrame(n)
}
