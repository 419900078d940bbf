package matchfill

import (
	"net/netip"
	"net/url"
	"strings"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"
)

// Applicability says where a candidate may be used. The zero value is everywhere.
type Applicability struct {
	Target Scope `json:"target,omitempty"`
	// Value is the host, for [Host]. It covers itself and its subdomains, by whole
	// labels, unless it is a public suffix such as "co.uk", which covers nothing.
	Value string `json:"value,omitempty"`
}

// A Scope is the kind of an [Applicability].
type Scope string

// The scopes. Any other applies nowhere.
const (
	Global Scope = "global"
	Host   Scope = "host"
)

// A reach is how a candidate applies to a host. The greater wins a tie.
type reach int

const (
	elsewhere reach = iota
	everywhere
	here
)

// reach returns how the candidate applies to all of the hosts, which come from
// hostname.
func (a Applicability) reach(hosts ...string) reach {
	if a.Target == Global || a == (Applicability{}) {
		return everywhere
	}
	if a.Target != Host && a.Target != "" {
		return elsewhere
	}
	domain := hostname(a.Value)
	for _, host := range hosts {
		if !covers(domain, host) {
			return elsewhere
		}
	}
	return here
}

func covers(domain, host string) bool {
	if domain == "" {
		return false
	}
	if _, err := netip.ParseAddr(host); err == nil {
		return host == domain
	}
	if suffix, icann := publicsuffix.PublicSuffix(domain); suffix == domain {
		// A name such as "localhost" is a suffix only for want of a rule.
		return host == domain && !icann && !strings.Contains(domain, ".")
	}
	if host == domain {
		return true
	}
	// A suffix further down starts another owner's site: amazonaws.com does not
	// cover bucket.s3.amazonaws.com.
	suffix, _ := publicsuffix.PublicSuffix(host)
	return strings.HasSuffix(host, "."+domain) && len(domain) > len(suffix)
}

// hostname returns the host of an origin, a URL or a host with or without a port,
// in lower-case ASCII. It is "" for an opaque origin.
func hostname(text string) string {
	text = strings.TrimSpace(text)
	if text == "null" {
		return ""
	}
	if address, err := netip.ParseAddr(text); err == nil {
		return address.String()
	}
	if !strings.Contains(text, "://") {
		text = "//" + text
	}
	parsed, err := url.Parse(text)
	if err != nil {
		return ""
	}
	host := strings.Trim(parsed.Hostname(), ".")
	if ascii, err := idna.Lookup.ToASCII(host); err == nil {
		return ascii
	}
	return strings.ToLower(host) // browsers take names that IDNA refuses, as with "_"
}
