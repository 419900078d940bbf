// Package web holds the rules of HTTP in a browser that both backends apply in
// Go: which origins are of one site, fetch metadata, and content codings.
package web

import (
	"net/netip"
	"strings"

	"golang.org/x/net/publicsuffix"
)

// splitOrigin takes a serialised origin apart. An opaque one has no host.
func splitOrigin(origin string) (scheme, host string) {
	scheme, host, _ = strings.Cut(origin, "://")
	if colon := strings.LastIndexByte(host, ':'); colon > strings.LastIndexByte(host, ']') {
		host = host[:colon]
	}
	return scheme, host
}

// Site returns an origin's scheme and registrable domain.
func Site(origin string) string {
	scheme, host := splitOrigin(origin)
	if _, err := netip.ParseAddr(host); err == nil {
		return scheme + "://" + host
	}
	if domain, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil {
		host = domain
	}
	return scheme + "://" + host
}

// IsTrustworthy reports whether an origin is https or names this machine.
func IsTrustworthy(origin string) bool {
	scheme, host := splitOrigin(origin)
	if scheme == "https" || host == "localhost" || strings.HasSuffix(host, ".localhost") {
		return true
	}
	addr, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return err == nil && addr.IsLoopback()
}
