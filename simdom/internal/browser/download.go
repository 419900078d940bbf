package browser

import (
	"errors"
	"mime"
	"net/url"
	"path"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/internal/web"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

var errDownload = errors.New("the answer is a download, not a page")

// mayDownload reports whether a link's download attribute counts. To another origin it is a plain link.
func (w *Window) mayDownload(address *fetch.URL) bool {
	return address.Scheme() == "data" || address.Scheme() == "blob" || fetch.Origin(address) == w.doc.Origin()
}

// download fetches what a link with the download attribute names, and saves nothing.
func (w *Window) download(address *fetch.URL, name string) {
	req := fetch.Request{URL: address, Mode: web.Navigate, Local: w.browser.blobAt(address)}
	w.Beacon(req, fetch.Whole(func(resp *fetch.Response, err error) {
		if err != nil {
			resp = &fetch.Response{URL: address}
		}
		w.noteDownload(resp, name)
	}))
}

// noteDownload reports a download. name is the one that its link suggests, if any.
func (w *Window) noteDownload(resp *fetch.Response, name string) {
	b := w.browser
	if w.sandbox&noDownloads == 0 && len(b.activity.Downloads) < keptReports {
		b.activity.Downloads = append(b.activity.Downloads, driver.Download{Filename: filenameOf(resp, name), URL: resp.URL.String()})
	}
}

// filenameOf is the name that Chrome suggests: the server's, else the link's, else the
// end of the URL. One without an extension gets that of its type.
func filenameOf(resp *fetch.Response, suggested string) string {
	_, params, _ := mime.ParseMediaType(resp.Header.Get("Content-Disposition"))
	if name, err := url.PathUnescape(params["filename"]); err == nil && name != "" {
		return safeFilename(name)
	}
	name := suggested
	if name == "" && resp.URL.Scheme() != "data" {
		address, _, _ := strings.Cut(resp.URL.Href(true), "?")
		name, _ = url.PathUnescape(address[strings.LastIndex(address, "/")+1:])
	}
	name = safeFilename(name)
	if name == "" {
		name = "download"
	}
	if path.Ext(name) == "" {
		name += extensions[resp.MediaType()]
	}
	return name
}

func safeFilename(name string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`"*/:<>?\|~`, r) {
			return '_'
		}
		return r
	}, strings.Trim(name, " ."))
}

// extensions are those of the common types. Package mime would answer differently on each machine.
var extensions = map[string]string{
	"text/plain": ".txt", "text/html": ".html", "text/csv": ".csv", "text/css": ".css", "text/xml": ".xml",
	"text/calendar": ".ics", "text/javascript": ".js", "text/markdown": ".md",
	"application/json": ".json", "application/pdf": ".pdf", "application/zip": ".zip", "application/gzip": ".gz",
	"image/png": ".png", "image/jpeg": ".jpeg", "image/gif": ".gif", "image/webp": ".webp", "image/svg+xml": ".svg",
	"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet":       ".xlsx",
	"application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
}
