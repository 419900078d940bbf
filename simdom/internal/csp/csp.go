// Package csp reads a Content-Security-Policy and says what it allows.
package csp

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

// A Kind is something that a policy restricts: the directives that may speak of
// it, the most specific first.
type Kind string

// The kinds.
const (
	Script      Kind = "script-src-elem script-src default-src"
	Handler     Kind = "script-src-attr script-src default-src"
	Eval        Kind = "script-src default-src"
	Style       Kind = "style-src-elem style-src default-src"
	StyleAttr   Kind = "style-src-attr style-src default-src"
	Image       Kind = "img-src default-src"
	Worker      Kind = "worker-src child-src script-src default-src"
	Media       Kind = "media-src default-src"
	Font        Kind = "font-src default-src"
	Connection  Kind = "connect-src default-src"
	Frame       Kind = "frame-src child-src default-src"
	Ancestor    Kind = "frame-ancestors"
	FormAction  Kind = "form-action"
	Base        Kind = "base-uri"
	Sandbox     Kind = "sandbox"
	TrustedOnly Kind = "require-trusted-types-for"
)

// Policies are those of one document. A thing is allowed if all of them allow it.
type Policies []policy

type policy struct {
	self       *fetch.URL
	directives map[string]sources
}

type sources []string

// With returns the policies with those of a header or a meta element added.
func (ps Policies) With(text string, self *fetch.URL) Policies {
	for serialized := range strings.SplitSeq(text, ",") {
		p := policy{self, map[string]sources{}}
		for directive := range strings.SplitSeq(serialized, ";") {
			if words := strings.Fields(directive); len(words) > 0 && p.directives[strings.ToLower(words[0])] == nil {
				p.directives[strings.ToLower(words[0])] = words[1:]
			}
		}
		ps = append(slices.Clip(ps), p)
	}
	return ps
}

func (ps Policies) all(kind Kind, allows func(list sources, self *fetch.URL) bool) bool {
	for _, p := range ps {
		for name := range strings.FieldsSeq(string(kind)) {
			if list, ok := p.directives[name]; ok {
				if !allows(list, p.self) {
					return false
				}
				break
			}
		}
	}
	return true
}

// Restrict reports whether any policy speaks of a kind.
func (ps Policies) Restrict(kind Kind) bool {
	return !ps.all(kind, func(sources, *fetch.URL) bool { return false })
}

// AllowEval reports whether strings may be run as code.
func (ps Policies) AllowEval() bool {
	return ps.all(Eval, func(list sources, _ *fetch.URL) bool { return list.has("'unsafe-eval'") })
}

// A Use is one attempt to load or run something.
type Use struct {
	Kind  Kind
	URL   *fetch.URL // nil if it is inline
	Text  string     // if it is inline
	Nonce string
	// ByScript is set for a script that another script asked for.
	ByScript bool
}

// Allow reports whether a use may go ahead.
func (ps Policies) Allow(use Use) bool {
	return ps.all(use.Kind, func(list sources, self *fetch.URL) bool {
		switch {
		case use.Nonce != "" && slices.Contains(list, "'nonce-"+use.Nonce+"'"):
			return true
		case (use.Kind == Script || use.Kind == Handler) && list.has("'strict-dynamic'"):
			return use.ByScript || use.URL == nil && list.hasHashOf(use)
		case use.URL == nil:
			return list.hasHashOf(use) || list.has("'unsafe-inline'") && !slices.ContainsFunc(list, isNonceOrHash)
		}
		return slices.ContainsFunc(list, func(source string) bool { return matches(source, use.URL, self) })
	})
}

func (list sources) has(keyword string) bool {
	return slices.ContainsFunc(list, func(source string) bool { return strings.EqualFold(source, keyword) })
}

func isNonceOrHash(source string) bool {
	return strings.HasPrefix(source, "'nonce-") || strings.HasPrefix(source, "'sha")
}

func (list sources) hasHashOf(use Use) bool {
	if (use.Kind == Handler || use.Kind == StyleAttr) && !list.has("'unsafe-hashes'") {
		return false
	}
	var digests []string
	for _, source := range list {
		if strings.HasPrefix(source, "'sha") {
			digests = append(digests, strings.Trim(source, "'"))
		}
	}
	return fetch.HasDigest([]byte(use.Text), digests)
}

// matches reports whether a URL is one that a source, such as https://*.pay.test/js/, stands for.
func matches(source string, url, self *fetch.URL) bool {
	switch {
	case source == "*":
		return fetch.IsHTTP(url)
	case strings.EqualFold(source, "'self'"):
		return fetch.IsHTTP(url) && url.Host() == self.Host() && isOrUpgrades(url, self.Scheme())
	case strings.HasSuffix(source, ":"):
		return isOrUpgrades(url, strings.TrimSuffix(source, ":"))
	}
	scheme, rest, ok := strings.Cut(source, "://")
	if !ok {
		scheme, rest = self.Scheme(), source
	}
	authority, path, _ := strings.Cut(rest, "/")
	host, port, _ := strings.Cut(strings.ToLower(authority), ":")
	suffix, wild := strings.CutPrefix(host, "*")
	path = "/" + path
	return isOrUpgrades(url, scheme) &&
		(host == url.Hostname() || wild && strings.HasSuffix(url.Hostname(), suffix)) &&
		(port == "*" || port == url.Port() || url.Port() == "" && (port == "443" || port == "80")) &&
		(path == url.Pathname() || strings.HasSuffix(path, "/") && strings.HasPrefix(url.Pathname(), path))
}

func isOrUpgrades(url *fetch.URL, scheme string) bool {
	return strings.EqualFold(url.Scheme(), scheme) || strings.EqualFold(url.Scheme(), scheme+"s")
}

// Sandboxes returns the text of each sandbox directive.
func (ps Policies) Sandboxes() []string {
	var texts []string
	for _, p := range ps {
		if list, ok := p.directives[string(Sandbox)]; ok {
			texts = append(texts, strings.Join(list, " "))
		}
	}
	return texts
}
