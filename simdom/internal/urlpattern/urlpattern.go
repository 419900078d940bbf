package urlpattern

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

// A Key names a component of a URL.
type Key string

// Keys are in the order in which a URL has them.
var Keys = []Key{protocol, username, password, hostname, port, pathname, search, hash}

const (
	protocol Key = "protocol"
	username Key = "username"
	password Key = "password"
	hostname Key = "hostname"
	port     Key = "port"
	pathname Key = "pathname"
	search   Key = "search"
	hash     Key = "hash"
)

// Parts has some of the components of a URL or of a pattern.
type Parts map[Key]string

// PartsOf returns all of a URL's.
func PartsOf(u *fetch.URL) Parts {
	return Parts{
		protocol: u.Scheme(), username: u.Username(), password: u.Password(), hostname: u.Hostname(), port: u.Port(),
		pathname: u.Pathname(), search: strings.TrimPrefix(u.Search(), "?"), hash: strings.TrimPrefix(u.Hash(), "#"),
	}
}

var defaultPorts = map[string]string{"http": "80", "https": "443", "ws": "80", "wss": "443", "ftp": "21", "file": ""}

// Split reads a pattern that is written as a URL is, and reports whether it has a protocol.
func Split(text string) (Parts, bool) {
	tokens, _ := tokenize(text)
	// In the outline, whatever can't separate components is a dot.
	outline, depth := []byte(strings.Repeat(".", len(text))), 0
	for i, t := range tokens {
		modifies := t.kind == '?' && i > 0 && strings.IndexByte(":(}*", tokens[i-1].kind) >= 0
		switch {
		case t.kind == '{':
			depth++
		case t.kind == '}':
			depth--
		case depth > 0 || modifies || len(t.value) != 1:
		case t.kind == '\\':
			outline[t.at+1] = t.value[0]
		case t.kind == plain || t.kind == '?':
			outline[t.at] = t.value[0]
		}
	}
	rest, parts := outlined{text, string(outline)}, Parts{}
	rest = rest.cutTail("#", parts, hash).cutTail("?", parts, search)
	end := strings.IndexByte(rest.outline, ':')
	if end < 0 {
		if rest.text != "" || len(parts) == 0 {
			parts[pathname] = rest.text
		}
		return parts, false
	}
	parts[protocol], parts[hostname], parts[port] = rest.before(end).text, "", ""
	rest = rest.from(end + 1)
	if special := isSpecial(parts[protocol]); special || strings.HasPrefix(rest.outline, "//") {
		rest = rest.from(len(rest.outline) - len(strings.TrimPrefix(rest.outline, "//"))).cutAuthority(parts)
		if special && rest.text == "" && parts.hasAny(search, hash) {
			rest.text = "/"
		}
	}
	if rest.text != "" {
		parts[pathname] = rest.text
	}
	if parts.hasAny(hash) && !parts.hasAny(search) {
		parts[search] = ""
	}
	return parts, true
}

type outlined struct{ text, outline string }

func (o outlined) from(i int) outlined { return outlined{o.text[i:], o.outline[i:]} }

// before leaves out the backslash of an escaped separator.
func (o outlined) before(i int) outlined {
	text := strings.TrimSuffix(o.text[:i], `\`)
	return outlined{text, o.outline[:len(text)]}
}

// cutTail makes what follows a separator a component, and returns what is before it.
func (o outlined) cutTail(separator string, parts Parts, key Key) outlined {
	skipped := strings.IndexByte(o.outline, ']') + 1 // the colons of an IPv6 address
	if separator != ":" {
		skipped = 0
	}
	i := strings.Index(o.outline[skipped:], separator)
	if i < 0 {
		return o
	}
	parts[key] = o.text[skipped+i+1:]
	return o.before(skipped + i)
}

// cutAuthority returns the path.
func (o outlined) cutAuthority(parts Parts) outlined {
	end := strings.IndexByte(o.outline+"/", '/')
	authority := o.before(end)
	if at := strings.IndexByte(authority.outline, '@'); at >= 0 {
		parts[username] = authority.before(at).cutTail(":", parts, password).text
		authority = authority.from(at + 1)
	}
	parts[hostname] = authority.cutTail(":", parts, port).text
	return o.from(end)
}

func (p Parts) hasAny(keys ...Key) bool {
	return slices.ContainsFunc(keys, func(key Key) bool {
		_, ok := p[key]
		return ok
	})
}

// isSpecial reports whether a protocol's pattern matches one whose URLs have a host and a path.
func isSpecial(pattern string) bool {
	c, err := compileComponent(pattern, syntaxOf(protocol, false), false)
	return err == nil && slices.ContainsFunc(slices.Collect(maps.Keys(defaultPorts)), func(name string) bool {
		_, ok := c.Match(name)
		return ok
	})
}

// Resolve takes from a base, if there is one, the components that come before all that are given.
func (p Parts) Resolve(base *fetch.URL, isPattern bool) {
	for key, mark := range map[Key]string{search: "?", hash: "#"} {
		if p.hasAny(key) {
			p[key] = strings.TrimPrefix(p[key], mark)
		}
	}
	if p.hasAny(protocol) {
		p[protocol] = strings.TrimSuffix(p[protocol], ":")
	}
	if base == nil {
		return
	}
	inherited := PartsOf(base)
	if isPattern {
		delete(inherited, username)
		delete(inherited, password)
		for key, text := range inherited {
			inherited[key] = Escape(text)
		}
	}
	path := p[pathname]
	if p.hasAny(pathname) && !strings.HasPrefix(strings.TrimLeft(path, `\{`), "/") {
		p[pathname] = inherited[pathname][:strings.LastIndexByte(inherited[pathname], '/')+1] + path
	}
	for _, key := range Keys {
		if p.hasAny(key) && key != username && key != password {
			return
		}
		if !p.hasAny(key) && inherited.hasAny(key) {
			p[key] = inherited[key]
		}
	}
}

// Canonical returns a component as a URL would have it.
func Canonical(key Key, text string) string { return syntaxOf(key, true).encode(text) }

func syntaxOf(key Key, special bool) syntax {
	through := func(set func(*fetch.URL, string)) func(string) string {
		return func(text string) string {
			u, _ := fetch.ParseURL("https://host.test", nil)
			set(u, text)
			return PartsOf(u)[key]
		}
	}
	switch {
	case key == hostname:
		return syntax{delimiter: ".", encode: strings.ToLower}
	case key == pathname && special:
		return syntax{prefix: "/", delimiter: "/", encode: func(text string) string {
			if strings.HasPrefix(text, "/") {
				return through((*fetch.URL).SetPathname)(text)
			}
			return strings.TrimPrefix(through((*fetch.URL).SetPathname)("/-"+text), "/-")
		}}
	case key == search:
		return syntax{encode: through((*fetch.URL).SetSearch)}
	case key == hash:
		return syntax{encode: through((*fetch.URL).SetHash)}
	case key == protocol:
		return syntax{encode: strings.ToLower}
	}
	return syntax{encode: func(text string) string { return text }}
}

// A Pattern has every component.
type Pattern map[Key]*Component

// Compile takes a missing component to match anything. Its error is [ErrInvalid].
func Compile(parts Parts, ignoreCase bool) (Pattern, error) {
	for _, key := range Keys {
		if !parts.hasAny(key) {
			parts[key] = "*"
		}
	}
	if usual, ok := defaultPorts[parts[protocol]]; ok && parts[port] == usual {
		parts[port] = ""
	}
	pattern, special := Pattern{}, isSpecial(parts[protocol])
	for _, key := range Keys {
		c, err := compileComponent(parts[key], syntaxOf(key, special), ignoreCase && (key == pathname || key == search || key == hash))
		if err != nil {
			return nil, fmt.Errorf("%w: %s %q", err, key, parts[key])
		}
		pattern[key] = c
	}
	return pattern, nil
}
