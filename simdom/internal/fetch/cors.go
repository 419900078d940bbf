package fetch

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/agentbrowse-go/agentbrowse/internal/web"
)

// ErrBlocked is the network error for a request that CORS forbids.
var ErrBlocked = errors.New("the other origin does not allow the request")

// sharedBy reports whether CORS lets the document read a response.
func (r *Request) sharedBy(header http.Header) bool {
	allowed := strings.Join(header.Values("Access-Control-Allow-Origin"), ",")
	if r.Credentials == Include {
		return allowed == r.origin() && header.Get("Access-Control-Allow-Credentials") == "true"
	}
	return allowed == "*" || allowed == r.origin()
}

// lists reports whether a header such as Access-Control-Allow-Methods has an item.
func (r *Request) lists(header http.Header, name, item string) bool {
	wild := r.Credentials != Include
	for listed := range strings.SplitSeq(strings.Join(header.Values(name), ","), ",") {
		listed = strings.TrimSpace(listed)
		if strings.EqualFold(listed, item) || listed == "*" && wild {
			return true
		}
	}
	return false
}

// Exposed returns the headers of the request's response that a script may read.
func (r *Request) Exposed(resp *Response) http.Header {
	const always = " Cache-Control Content-Language Content-Length Content-Type Expires Last-Modified Pragma "
	exposed := resp.Header.Clone()
	maps.DeleteFunc(exposed, func(name string, _ []string) bool {
		listed := strings.Contains(always, " "+name+" ") || r.lists(resp.Header, "Access-Control-Expose-Headers", name)
		return name == "Set-Cookie" || name == "Set-Cookie2" || resp.Foreign && !listed
	})
	return exposed
}

// IsForbiddenHeader reports whether only the browser may set a request header.
func IsForbiddenHeader(name string) bool {
	const forbidden = " Accept-Charset Accept-Encoding Access-Control-Request-Headers Access-Control-Request-Method" +
		" Connection Content-Length Cookie Cookie2 Date Dnt Expect Host Keep-Alive" +
		" Origin Referer Set-Cookie Te Trailer Transfer-Encoding Upgrade User-Agent Via "
	name = http.CanonicalHeaderKey(name)
	return strings.Contains(forbidden, " "+name+" ") || strings.HasPrefix(name, "Sec-") || strings.HasPrefix(name, "Proxy-")
}

var simpleRange = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^bytes=\d+-\d*$`) })

// IsSimpleHeader reports whether a header may go to another origin without asking.
func IsSimpleHeader(name, value string) bool {
	const longest = 128
	switch http.CanonicalHeaderKey(name) {
	case "Content-Type":
		essence, _, _ := strings.Cut(strings.ToLower(value), ";")
		formTypes := []string{"application/x-www-form-urlencoded", "multipart/form-data", "text/plain"}
		return len(value) <= longest && slices.Contains(formTypes, strings.TrimSpace(essence))
	case "Range":
		return simpleRange().MatchString(value)
	case "Accept", "Accept-Language", "Content-Language":
		return len(value) <= longest
	}
	return false
}

// preflight asks another origin whether it takes the request, unless a form could send the same.
func (c *Client) preflight(ctx context.Context, req *Request) error {
	var unusual []string
	for _, name := range slices.Sorted(maps.Keys(req.Header)) {
		if !IsSimpleHeader(name, req.Header.Get(name)) && !req.ownHeader(name) {
			unusual = append(unusual, strings.ToLower(name))
		}
	}
	simpleMethod := req.safe() || req.Method == http.MethodPost
	if simpleMethod && unusual == nil && !req.Preflight {
		return nil
	}
	question := *req
	question.Method, question.Body, question.Credentials = http.MethodOptions, nil, Omit
	question.Header = http.Header{"Access-Control-Request-Method": {req.Method}}
	if unusual != nil {
		question.Header.Set("Access-Control-Request-Headers", strings.Join(unusual, ","))
	}
	answer, err := c.roundTrip(ctx, &question)
	if err != nil {
		return err
	}
	answer.Body.Close()
	refused := func(name string) bool { return !req.lists(answer.Header, "Access-Control-Allow-Headers", name) }
	takesMethod := simpleMethod || req.lists(answer.Header, "Access-Control-Allow-Methods", req.Method)
	if answer.StatusCode/100 != 2 || !req.sharedBy(answer.Header) || !takesMethod || slices.ContainsFunc(unusual, refused) {
		return ErrBlocked
	}
	return nil
}

// ownHeader reports whether it is the browser that adds a header, to an event stream's request.
func (r *Request) ownHeader(name string) bool {
	return r.Header.Get("Accept") == "text/event-stream" && (name == "Cache-Control" || name == "Last-Event-Id")
}

// admit checks the next hop against the request's mode, and notes where it goes.
func (c *Client) admit(ctx context.Context, req *Request) error {
	if req.From.URL == nil {
		return nil
	}
	if req.Destination != web.Document && req.From.URL.Scheme() == "https" && !IsSecure(req.URL) {
		return errors.New(req.URL.String() + " is mixed content")
	}
	req.relation = max(req.relation, web.Relate(req.From.Origin, Origin(req.URL)))
	req.foreign = req.relation > web.WithinOrigin
	switch {
	case req.foreign && req.Mode == web.SameOrigin:
		return ErrBlocked
	case req.foreign && req.Mode == web.CORS:
		return c.preflight(ctx, req)
	}
	return nil
}
