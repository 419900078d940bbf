package fetch

import (
	"errors"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/csp"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
	fileapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/file"
	formdataapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/formdata"
)

var errBlocked = errors.New("the other origin does not allow the request")

// send makes a request for a script, and returns what the script may see of the
// answer, or nil for a network error.
func send(r *js.Realm, req *Request) *response {
	if !env.Window(r).Policies().Allow(csp.Use{Kind: csp.Connection, URL: req.Url}) {
		return nil
	}
	env.Browser(r).NoteRequest()
	answer, err := FetchResource(r, req)
	if err != nil {
		return nil
	}
	resp := &response{body: body{header: http.Header{}}, kind: "opaque"}
	foreign := env.IsForeign(r, answer.URL)
	switch redirects := answer.Status/100 == 3 && answer.Header.Get("Location") != ""; {
	case redirects && req.redirect == "error":
		return nil
	case redirects:
		resp.kind, resp.url = "opaqueredirect", req.Url.Href(true)
		return resp
	case foreign && req.Mode == "no-cors":
		return resp
	case foreign:
		resp.kind = "cors"
	default:
		resp.kind = "basic"
	}
	resp.url, resp.redirected = answer.URL.Href(true), answer.Hops > 0
	resp.status, resp.statusText = answer.Status, http.StatusText(answer.Status)
	if req.Method != http.MethodHead {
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

// FetchResource makes a request under the rules of CORS.
func FetchResource(r *js.Realm, req *Request) (*fetch.Response, error) {
	if b := fileapi.BlobAt(r, req.Url); b != nil {
		return &fetch.Response{URL: req.Url, Status: http.StatusOK, Header: http.Header{"Content-Type": {b.MediaType}}, Body: []byte(b.Data)}, nil
	}
	header := req.header.Clone()
	maps.DeleteFunc(header, func(name string, values []string) bool {
		return isForbiddenHeader(name) || req.Mode == "no-cors" && !isSimpleHeader(name, values[0])
	})
	if env.IsForeign(r, req.Url) && (req.Mode == "same-origin" || req.Mode == "cors" && !passesPreflight(r, req, header)) {
		return nil, errBlocked
	}
	answer, err := env.Window(r).Fetch(fetch.Request{Method: req.Method, URL: req.Url, Header: header, Body: req.data,
		ReferrerPolicy: req.referrerPolicy, CORS: req.Mode == "cors", Credentials: req.Credentials, KeepRedirect: req.redirect == "manual" || req.redirect == "error"})
	if err == nil && req.Mode != "no-cors" && env.IsForeign(r, answer.URL) && !answer.SharedWith(env.Origin(r), req.Credentials) {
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
		return value == "" || slices.Contains(strings.Fields(formdataapi.FormTypes), strings.TrimSpace(mediaType))
	}
	return name == "Accept" || name == "Accept-Language" || name == "Content-Language"
}

// isListed reports whether a header such as Access-Control-Allow-Methods has an item.
func (req *Request) isListed(list, item string) bool {
	return slices.ContainsFunc(strings.Split(list, ","), func(listed string) bool {
		listed = strings.TrimSpace(listed)
		return strings.EqualFold(listed, item) || listed == "*" && req.Credentials != fetch.Include
	})
}

func passesPreflight(r *js.Realm, req *Request, header http.Header) bool {
	var unusual []string
	for _, name := range slices.Sorted(maps.Keys(header)) {
		if !isSimpleHeader(name, header.Get(name)) {
			unusual = append(unusual, strings.ToLower(name))
		}
	}
	simpleMethod := !req.takesBody() || req.Method == http.MethodPost
	if simpleMethod && unusual == nil {
		return true
	}
	question := http.Header{"Access-Control-Request-Method": {req.Method}}
	if unusual != nil {
		question.Set("Access-Control-Request-Headers", strings.Join(unusual, ","))
	}
	answer, err := env.Window(r).Fetch(fetch.Request{Method: http.MethodOptions, URL: req.Url, Header: question, CORS: true, Credentials: fetch.Omit, KeepRedirect: true})
	if err != nil || !answer.OK() || !answer.SharedWith(env.Origin(r), req.Credentials) {
		return false
	}
	refused := func(name string) bool { return !req.isListed(answer.Header.Get("Access-Control-Allow-Headers"), name) }
	return (simpleMethod || req.isListed(answer.Header.Get("Access-Control-Allow-Methods"), req.Method)) && !slices.ContainsFunc(unusual, refused)
}
