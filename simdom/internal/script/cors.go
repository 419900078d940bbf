package script

import (
	"errors"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/csp"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

var errBlocked = errors.New("the other origin does not allow the request")

// send makes a request for a script, and returns what the script may see of the
// answer, or nil for a network error.
func (r *realm) send(req *request) *response {
	if !r.doc.Policies().Allow(csp.Use{Kind: csp.Connection, URL: req.url}) {
		return nil
	}
	r.browser.NoteRequest()
	answer, err := r.fetchResource(req)
	if err != nil {
		return nil
	}
	resp := &response{body: body{header: http.Header{}}, kind: "opaque"}
	foreign := r.isForeign(answer.URL)
	switch redirects := answer.Status/100 == 3 && answer.Header.Get("Location") != ""; {
	case redirects && req.redirect == "error":
		return nil
	case redirects:
		resp.kind, resp.url = "opaqueredirect", req.url.Href(true)
		return resp
	case foreign && req.mode == "no-cors":
		return resp
	case foreign:
		resp.kind = "cors"
	default:
		resp.kind = "basic"
	}
	resp.url, resp.redirected = answer.URL.Href(true), answer.Hops > 0
	resp.status, resp.statusText = answer.Status, http.StatusText(answer.Status)
	if req.method != http.MethodHead {
		resp.data = answer.Body
	}
	exposed := answer.Header.Get("Access-Control-Expose-Headers") + ",cache-control,content-language,content-length,content-type,expires,last-modified,pragma"
	for name, values := range answer.Header {
		if name != "Set-Cookie" && (!foreign || req.isListed(exposed, name)) {
			resp.header[name] = values
		}
	}
	return resp
}

func (r *realm) isForeign(url *fetch.URL) bool {
	return fetch.IsHTTP(url) && originOf(url) != r.origin()
}

// fetchResource makes a request under the rules of CORS.
func (r *realm) fetchResource(req *request) (*fetch.Response, error) {
	if b := r.host.blobs[req.url.Href(true)]; b != nil {
		return &fetch.Response{URL: req.url, Status: http.StatusOK, Header: http.Header{"Content-Type": {b.mediaType}}, Body: []byte(b.data)}, nil
	}
	header := req.header.Clone()
	maps.DeleteFunc(header, func(name string, values []string) bool {
		return isForbiddenHeader(name) || req.mode == "no-cors" && !isSimpleHeader(name, values[0])
	})
	if r.isForeign(req.url) && (req.mode == "same-origin" || req.mode == "cors" && !r.passesPreflight(req, header)) {
		return nil, errBlocked
	}
	answer, err := r.window.Fetch(fetch.Request{Method: req.method, URL: req.url, Header: header, Body: req.data,
		ReferrerPolicy: req.referrerPolicy, CORS: req.mode == "cors", Credentials: req.credentials, KeepRedirect: req.redirect == "manual" || req.redirect == "error"})
	if err == nil && req.mode != "no-cors" && r.isForeign(answer.URL) && !answer.SharedWith(r.origin(), req.credentials) {
		return nil, errBlocked
	}
	return answer, err
}

func isForbiddenHeader(name string) bool {
	const forbidden = " Accept-Charset Accept-Encoding Connection Content-Length Cookie Date Dnt Expect Host Keep-Alive" +
		" Origin Referer Set-Cookie Te Trailer Transfer-Encoding Upgrade User-Agent Via "
	return strings.Contains(forbidden, " "+name+" ") || strings.HasPrefix(name, "Sec-") || strings.HasPrefix(name, "Proxy-")
}

// isSimpleHeader reports whether a header may go to another origin without asking.
func isSimpleHeader(name, value string) bool {
	if name == "Content-Type" {
		mediaType, _, _ := strings.Cut(strings.ToLower(value), ";")
		return value == "" || slices.Contains(strings.Fields(formTypes), strings.TrimSpace(mediaType))
	}
	return name == "Accept" || name == "Accept-Language" || name == "Content-Language"
}

// isListed reports whether a header such as Access-Control-Allow-Methods has an item.
func (req *request) isListed(list, item string) bool {
	return slices.ContainsFunc(strings.Split(list, ","), func(listed string) bool {
		listed = strings.TrimSpace(listed)
		return strings.EqualFold(listed, item) || listed == "*" && req.credentials != fetch.Include
	})
}

func (r *realm) passesPreflight(req *request, header http.Header) bool {
	var unusual []string
	for _, name := range slices.Sorted(maps.Keys(header)) {
		if !isSimpleHeader(name, header.Get(name)) {
			unusual = append(unusual, strings.ToLower(name))
		}
	}
	simpleMethod := !req.takesBody() || req.method == http.MethodPost
	if simpleMethod && unusual == nil {
		return true
	}
	question := http.Header{"Access-Control-Request-Method": {req.method}}
	if unusual != nil {
		question.Set("Access-Control-Request-Headers", strings.Join(unusual, ","))
	}
	answer, err := r.window.Fetch(fetch.Request{Method: http.MethodOptions, URL: req.url, Header: question, CORS: true, Credentials: fetch.Omit, KeepRedirect: true})
	if err != nil || !answer.OK() || !answer.SharedWith(r.origin(), req.credentials) {
		return false
	}
	refused := func(name string) bool { return !req.isListed(answer.Header.Get("Access-Control-Allow-Headers"), name) }
	return (simpleMethod || req.isListed(answer.Header.Get("Access-Control-Allow-Methods"), req.method)) && !slices.ContainsFunc(unusual, refused)
}
