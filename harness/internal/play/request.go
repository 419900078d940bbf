package play

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"iter"
	"maps"
	"mime"
	"mime/multipart"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agentbrowse-go/agentbrowse/harness/fixture"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

func (p *player) checkRequest(want *scenario.Request) (problems []string) {
	all := p.server.Requests()
	path := "/" + strings.TrimPrefix(want.Path, "/")
	host := want.Host
	if p.App != nil && strings.EqualFold(host, fixture.AppHost) {
		host = p.App.Host
	}
	var found []int
	for i, r := range all {
		if strings.EqualFold(cmp.Or(want.Method, r.Method), r.Method) && strings.EqualFold(cmp.Or(host, r.URL.Host), r.URL.Host) &&
			(path == r.URL.Path || path == r.URL.EscapedPath()) {
			found = append(found, i)
		}
	}
	name := strings.TrimSpace(strings.ToUpper(want.Method) + " " + want.Host + path)
	switch {
	case want.Count != nil && *want.Count != len(found):
		problems = append(problems, fmt.Sprintf("request %s: expected a count of %d, got %d; %s",
			name, *want.Count, len(found), p.listRequests(all)))
	case len(found) == 0 && (want.Count == nil || len(want.Form) > 0):
		problems = append(problems, fmt.Sprintf("request %s: there was none; %s", name, p.listRequests(all)))
	}
	if len(found) == 0 {
		if problems == nil {
			return p.misspeltAddress(name, want.Method, host, path, all)
		}
		return problems
	}
	latest := found[len(found)-1]
	query, body := Fields(all[:latest+1])
	for _, field := range slices.Sorted(maps.Keys(want.Form)) {
		values := want.Form[field].Values
		if one := want.Form[field].Value; one != nil {
			values = []string{*one}
		}
		inQuery, inBody := query[field], body[field]
		if len(values) == 0 {
			sent := slices.Concat(slices.Sorted(maps.Keys(query)), slices.Sorted(maps.Keys(body)))
			if i := slices.IndexFunc(sent, func(other string) bool { return p.isTypo(field, other, all) }); i >= 0 {
				problems = append(problems, fmt.Sprintf("request %s: no page has a field %q; did you mean %q?",
					name, field, p.hide(sent[i])))
			}
		}
		if len(values) > 0 && (slices.Equal(values, inQuery) || slices.Equal(values, inBody)) {
			continue
		}
		if err := p.compare(values, slices.Concat(inQuery, inBody), false); err != nil {
			problems = append(problems, fmt.Sprintf("request %s, field %q: %v", name, field, err))
		}
	}
	return problems
}

// Fields returns those that the last of the requests sent.
func Fields(requests []fixture.Request) (query, body url.Values) {
	last := requests[len(requests)-1]
	return asText(last.URL.Query(), requests), asText(bodyFields(last), requests)
}

// asText decodes the fields of the last of the requests, as a page that is not UTF-8
// submits in its own encoding.
func asText(fields url.Values, requests []fixture.Request) url.Values {
	if sent, _ := url.QueryUnescape(fields.Encode()); utf8.ValidString(sent) {
		return fields
	}
	encoding := fixture.LegacyEncoding(requests)
	decoded := url.Values{}
	for field, values := range fields {
		field, _ = encoding.NewDecoder().String(field)
		for _, value := range values {
			value, _ = encoding.NewDecoder().String(value)
			decoded.Add(field, value)
		}
	}
	return decoded
}

const maxRequestsListed = 8

func (p *player) listRequests(all []fixture.Request) string {
	var lines []string
	for _, r := range all[max(0, len(all)-maxRequestsListed):] {
		lines = append(lines, r.Method+" "+p.hide(r.URL.Path))
	}
	return "the latest requests were " + cmp.Or(strings.Join(lines, ", "), "none")
}

// bodyFields reads a body in any of a form's encodings, or the members of a JSON
// object. Of a damaged one it gives what comes before the damage.
func bodyFields(r fixture.Request) url.Values {
	fields := url.Values{}
	kind, params, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	object, err := wire.Parse(r.Body)
	switch {
	case kind == "multipart/form-data":
		for name, value := range multipartFields(r.Body, params["boundary"]) {
			fields.Add(name, value)
		}
	case err == nil && object.Kind == wire.Map:
		return jsonFields(object)
	case kind == "text/plain" && bytes.HasSuffix(r.Body, []byte("\r\n")):
		for line := range strings.SplitSeq(string(r.Body), "\r\n") {
			if name, value, ok := strings.Cut(line, "="); ok {
				fields.Add(name, value)
			}
		}
	default:
		fields, _ = url.ParseQuery(string(r.Body))
	}
	return fields
}

// multipartFields yields names and values, in order. It gives a file its name as its value.
func multipartFields(body []byte, boundary string) iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		reader := multipart.NewReader(bytes.NewReader(body), boundary)
		for {
			part, err := reader.NextRawPart()
			if err != nil {
				return
			}
			content, _ := io.ReadAll(part)
			if !yield(part.FormName(), cmp.Or(part.FileName(), string(content))) {
				return
			}
		}
	}
}

func jsonFields(object wire.Value) url.Values {
	fields := url.Values{}
	for _, member := range object.Items {
		items := []wire.Value{member}
		if member.Kind == wire.List {
			items = member.Items
		}
		for _, item := range items {
			if item.IsScalar() {
				fields.Add(member.Key, item.Text)
			} else if !item.IsNil() {
				fields.Add(member.Key, string(item.Append(nil)))
			}
		}
	}
	return fields
}
