package script

import (
	neturl "net/url"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/formdata"
)

// urlMembers are the parts of a URL, for URL, Location and links. load may
// return nil for a URL that is not valid. store gets a changed copy.
func urlMembers[T any](load func(T) *fetch.URL, store func(r *realm, this T, u *fetch.URL, part string)) members {
	read := func(f func(*fetch.URL) string) func(*realm, T) value {
		return func(_ *realm, this T) value {
			if u := load(this); u != nil {
				return f(u)
			}
			return ""
		}
	}
	ms := members{"origin": get(read(originOf))}
	part := func(name string, f func(*fetch.URL) string, write func(*fetch.URL, string)) {
		ms[name] = getSet(read(f), func(r *realm, this T, v goja.Value) {
			if u := load(this); u != nil {
				u = u.Clone()
				write(u, toString(v))
				store(r, this, u, name)
			}
		})
	}
	part("protocol", (*fetch.URL).Protocol, (*fetch.URL).SetProtocol)
	part("username", (*fetch.URL).Username, (*fetch.URL).SetUsername)
	part("password", (*fetch.URL).Password, (*fetch.URL).SetPassword)
	part("host", (*fetch.URL).Host, (*fetch.URL).SetHost)
	part("hostname", (*fetch.URL).Hostname, (*fetch.URL).SetHostname)
	part("port", (*fetch.URL).Port, (*fetch.URL).SetPort)
	part("pathname", (*fetch.URL).Pathname, (*fetch.URL).SetPathname)
	part("search", (*fetch.URL).Search, (*fetch.URL).SetSearch)
	part("hash", (*fetch.URL).Hash, (*fetch.URL).SetHash)
	return ms
}

func originOf(u *fetch.URL) string {
	if u.Scheme() != "blob" {
		return fetch.Origin(u)
	}
	if inner, err := fetch.ParseURL(u.Pathname(), nil); err == nil {
		return fetch.Origin(inner)
	}
	return driver.OpaqueOrigin
}

// A urlObject is the Go side of a URL.
type urlObject struct {
	url    *fetch.URL
	params *searchParams
}

func (u *urlObject) href() string { return u.url.Href(false) }

func (u *urlObject) replace(url *fetch.URL) {
	u.url, u.params.list = url, parseQuery(url.Query())
}

// parseURLArguments reads the arguments of new URL, or returns nil.
func parseURLArguments(c call) *urlObject {
	var base *fetch.URL
	var err error
	if c.has(1) {
		if base, err = fetch.ParseURL(c.text(1), nil); err != nil {
			return nil
		}
	}
	parsed, err := fetch.ParseURL(c.text(0), base)
	if err != nil {
		return nil
	}
	u := &urlObject{}
	u.params = &searchParams{owner: u}
	u.replace(parsed)
	return u
}

func urlBinding() binding {
	href := method(func(_ call, u *urlObject) value { return u.href() })
	return binding{
		construct: func(c call) any {
			u := parseURLArguments(c)
			if u == nil {
				panic(c.NewTypeError("Failed to construct 'URL': Invalid URL"))
			}
			return u
		},
		members: members{
			"href": getSet(func(_ *realm, u *urlObject) value { return u.href() }, func(r *realm, u *urlObject, v goja.Value) {
				parsed, err := fetch.ParseURL(toString(v), nil)
				if err != nil {
					panic(r.NewTypeError("Failed to set the 'href' property on 'URL': Invalid URL"))
				}
				u.replace(parsed)
			}),
			"searchParams": cached(func(r *realm, u *urlObject) value { return r.create("URLSearchParams", u.params) }),
			"toString":     href,
			"toJSON":       href,
		}.with(urlMembers(
			func(u *urlObject) *fetch.URL { return u.url },
			func(_ *realm, u *urlObject, changed *fetch.URL, _ string) { u.replace(changed) },
		)),
		statics: members{
			"canParse": function(func(c call) value { return parseURLArguments(c) != nil }),
			"parse": function(func(c call) value {
				if u := parseURLArguments(c); u != nil {
					return c.create("URL", u)
				}
				return goja.Null()
			}),
			"createObjectURL": function(func(c call) value {
				url := "blob:" + c.origin() + "/" + randomUUID()
				c.host.blobs[url] = arg[*blob](c, 0, "Blob")
				return url
			}),
			"revokeObjectURL": function(func(c call) value {
				delete(c.host.blobs, c.text(0))
				return nil
			}),
		},
	}
}

// searchParams is the Go side of a URLSearchParams.
type searchParams struct {
	list  formdata.List
	owner *urlObject // or nil
}

func parseQuery(query string) formdata.List {
	decode := func(s string) string {
		return strings.ToValidUTF8(fetch.Unescape(strings.ReplaceAll(s, "+", " ")), "\uFFFD")
	}
	var list formdata.List
	for field := range strings.SplitSeq(query, "&") {
		if field != "" {
			name, value, _ := strings.Cut(field, "=")
			list = append(list, formdata.Entry{Name: decode(name), Value: decode(value)})
		}
	}
	return list
}

// String differs from a form's encoding in that it leaves line breaks alone.
func (p *searchParams) String() string {
	fields := make([]string, len(p.list))
	for i, e := range p.list {
		fields[i] = escapeQuery(e.Name) + "=" + escapeQuery(e.Value)
	}
	return strings.Join(fields, "&")
}

func escapeQuery(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(neturl.QueryEscape(s), "%2A", "*"), "~", "%7E")
}

func (p *searchParams) entries() formdata.List { return p.list }

func (p *searchParams) update(list formdata.List) {
	p.list = list
	if p.owner != nil {
		p.owner.url.SetSearch(p.String())
	}
}

func searchParamsBinding() binding {
	return binding{
		construct: func(c call) any {
			p := &searchParams{}
			if init, ok := c.arg(0).(*goja.Object); ok {
				c.pairsOf(init, func(name, value string) { p.list = append(p.list, formdata.Entry{Name: name, Value: value}) })
			} else {
				p.list = parseQuery(strings.TrimPrefix(c.textOr(0, ""), "?"))
			}
			return p
		},
		iterator: "entries",
		members: members{
			"size":     prop(func(p *searchParams) int { return len(p.list) }),
			"toString": method(func(_ call, p *searchParams) value { return p.String() }),
			"sort": action(func(_ call, p *searchParams) {
				slices.SortStableFunc(p.list, func(a, b formdata.Entry) int { return slices.Compare(units(a.Name), units(b.Name)) })
				p.update(p.list)
			}),
		}.with(entryListMembers(func(c call) formdata.Entry { return formdata.Entry{Name: c.text(0), Value: c.text(1)} })),
	}
}
