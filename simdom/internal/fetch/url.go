package fetch

import (
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/internal/web"
)

// A URL is a URL as the URL Standard parses it. Those that a document or a
// response holds are shared, so clone one before changing it.
type URL = whatwg.Url

// ParseURL parses ref against base, which may be nil.
func ParseURL(ref string, base *URL) (*URL, error) {
	if base == nil {
		return whatwg.Parse(ref)
	}
	return base.Parse(ref)
}

// Origin serialises a URL's origin.
func Origin(u *URL) string {
	if u.Scheme() == "blob" { // It has that of its maker.
		if inner, err := ParseURL(u.Pathname(), nil); err == nil && IsHTTP(inner) {
			u = inner
		}
	}
	if !u.IsSpecialScheme() || u.Scheme() == "file" {
		return driver.OpaqueOrigin
	}
	return u.Scheme() + "://" + u.Host()
}

// IsHTTP reports whether the scheme is http or https.
func IsHTTP(u *URL) bool { return u.Scheme() == "https" || u.Scheme() == "http" }

// IsSecure reports whether a URL is https or names this machine.
func IsSecure(u *URL) bool { return web.IsTrustworthy(Origin(u)) }

// Site returns a URL's scheme and registrable domain.
func Site(u *URL) string { return web.Site(Origin(u)) }

// Unescape decodes percent escapes and keeps malformed ones as they are.
func Unescape(s string) string {
	const digits = "0123456789abcdef"
	if !strings.Contains(s, "%") {
		return s
	}
	out := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c == '%' && i+2 < len(s) && s[i+1] >= '0' && s[i+2] >= '0' {
			high, low := strings.IndexByte(digits, s[i+1]|0x20), strings.IndexByte(digits, s[i+2]|0x20)
			if high >= 0 && low >= 0 {
				c, i = byte(high<<4|low), i+2
			}
		}
		out = append(out, c)
	}
	return string(out)
}
