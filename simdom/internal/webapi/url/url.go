package url

import (
	neturl "net/url"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/formdata"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	formdataapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/formdata"
)

// Members are the parts of a URL, for URL, Location and links. load may
// return nil for a URL that is not valid. store gets a changed copy.
func Members[T any](load func(T) *fetch.URL, store func(r *js.Realm, this T, u *fetch.URL, part string)) js.Members {
	read := func(f func(*fetch.URL) string) func(*js.Realm, T) js.Value {
		return func(_ *js.Realm, this T) js.Value {
			if u := load(this); u != nil {
				return f(u)
			}
			return ""
		}
	}
	ms := js.Members{"origin": js.Get(read(fetch.Origin))}
	part := func(name string, f func(*fetch.URL) string, write func(*fetch.URL, string)) {
		ms[name] = js.GetSet(read(f), func(r *js.Realm, this T, v goja.Value) {
			if u := load(this); u != nil {
				u = u.Clone()
				write(u, js.ToString(v))
				store(r, this, u, name)
			}
		})
	}
	part("protocol", (*fetch.URL).Protocol, (*fetch.URL).SetProtocol)
	ms["protocol"] = js.Member{Setter: ms["protocol"].Setter, Getter: js.Prop(func(this T) string {
		if u := load(this); u != nil {
			return u.Protocol()
		}
		return ":"
	}).Getter}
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

// A urlObject is the Go side of a URL.
type urlObject struct {
	url    *fetch.URL
	params *SearchParams
}

func (u *urlObject) href() string { return u.url.Href(false) }

func (u *urlObject) replace(url *fetch.URL) {
	u.url, u.params.list = url, ParseQuery(url.Query())
}

// parseURLArguments reads the arguments of new URL, or returns nil.
func parseURLArguments(c js.Call) *urlObject {
	var base *fetch.URL
	var err error
	if c.Has(1) {
		if base, err = fetch.ParseURL(c.Text(1), nil); err != nil {
			return nil
		}
	}
	parsed, err := fetch.ParseURL(c.Text(0), base)
	if err != nil {
		return nil
	}
	u := &urlObject{}
	u.params = &SearchParams{owner: u}
	u.replace(parsed)
	return u
}

func urlBinding() js.Binding {
	href := js.Method(func(_ js.Call, u *urlObject) js.Value { return u.href() })
	return js.Binding{
		Construct: func(c js.Call) any {
			u := parseURLArguments(c)
			if u == nil {
				panic(c.NewTypeError("Failed to construct 'URL': Invalid URL"))
			}
			return u
		},
		Members: js.Members{
			"href": js.GetSet(func(_ *js.Realm, u *urlObject) js.Value { return u.href() }, func(r *js.Realm, u *urlObject, v goja.Value) {
				parsed, err := fetch.ParseURL(js.ToString(v), nil)
				if err != nil {
					panic(r.NewTypeError("Failed to set the 'href' property on 'URL': Invalid URL"))
				}
				u.replace(parsed)
			}),
			"searchParams": js.Cached(func(r *js.Realm, u *urlObject) js.Value { return r.Create("URLSearchParams", u.params) }),
			"toString":     href,
			"toJSON":       href,
		}.With(Members(
			func(u *urlObject) *fetch.URL { return u.url },
			func(_ *js.Realm, u *urlObject, changed *fetch.URL, _ string) { u.replace(changed) },
		)),
		Statics: js.Members{
			"canParse": js.Function(func(c js.Call) js.Value { return parseURLArguments(c) != nil }),
			"parse": js.Function(func(c js.Call) js.Value {
				if u := parseURLArguments(c); u != nil {
					return c.Create("URL", u)
				}
				return goja.Null()
			}),
		},
	}
}

// SearchParams is the Go side of a URLSearchParams.
type SearchParams struct {
	list  formdata.List
	owner *urlObject // or nil
}

// ParseQuery reads a query, or a form in the same encoding.
func ParseQuery(query string) formdata.List {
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
func (p *SearchParams) String() string {
	fields := make([]string, len(p.list))
	for i, e := range p.list {
		fields[i] = escapeQuery(e.Name) + "=" + escapeQuery(e.Value)
	}
	return strings.Join(fields, "&")
}

func escapeQuery(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(neturl.QueryEscape(s), "%2A", "*"), "~", "%7E")
}

// Entries returns the list, for reading only.
func (p *SearchParams) Entries() formdata.List { return p.list }

// Update replaces the list, and the query of the URL that it belongs to.
func (p *SearchParams) Update(list formdata.List) {
	p.list = list
	if p.owner != nil {
		p.owner.url.SetSearch(p.String())
	}
}

func searchParamsBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any {
			p := &SearchParams{}
			if init, ok := c.Arg(0).(*goja.Object); ok {
				c.PairsOf(init, func(name, value string) { p.list = append(p.list, formdata.Entry{Name: name, Value: value}) })
			} else {
				p.list = ParseQuery(strings.TrimPrefix(c.TextOr(0, ""), "?"))
			}
			return p
		},
		Iterator: "entries",
		Members: js.Members{
			"size":     js.Prop(func(p *SearchParams) int { return len(p.list) }),
			"toString": js.Method(func(_ js.Call, p *SearchParams) js.Value { return p.String() }),
			"sort": js.Action(func(_ js.Call, p *SearchParams) {
				slices.SortStableFunc(p.list, func(a, b formdata.Entry) int { return slices.Compare(js.Units(a.Name), js.Units(b.Name)) })
				p.Update(p.list)
			}),
		}.With(formdataapi.EntryListMembers(func(c js.Call) formdata.Entry { return formdata.Entry{Name: c.Text(0), Value: c.Text(1)} })),
	}
}
