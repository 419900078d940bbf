package fetch

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/publicsuffix"
)

const (
	maxCookieBytes = 4096
	maxCookies     = 3000
	// A cookie without SameSite goes along with a cross-site POST while it is this young.
	laxPostAge = 2 * time.Minute
)

// A Jar holds a browser's cookies. Unlike net/http/cookiejar, it runs on the
// caller's clock and knows SameSite and HttpOnly. The zero value is empty.
type Jar struct {
	cookies []cookie // oldest first
}

type cookie struct {
	name, value  string
	domain, path string
	hostOnly     bool
	secure       bool
	httpOnly     bool
	sameSite     http.SameSite
	created      time.Time
	expires      time.Time // zero for a session cookie
}

// An Access is the way in which cookies are reached.
type Access uint8

// The ways to reach cookies.
const (
	SameSite       Access = iota // a request within one site
	CrossSiteVisit               // a tab goes to another site by GET
	CrossSitePost                // a tab posts to another site
	CrossSite                    // any other request to another site
	Script                       // document.cookie
	ThirdPartyScript
)

func (a Access) byScript() bool   { return a == Script || a == ThirdPartyScript }
func (a Access) thirdParty() bool { return a == CrossSite || a == ThirdPartyScript }

// Receive takes the cookies of a response. Their dates are by the server's clock,
// which is the real one unless the response has a Date.
func (j *Jar) Receive(u *URL, header http.Header, access Access, now time.Time) {
	for _, line := range header.Values("Set-Cookie") {
		sent := cmp.Or(parseCookieDate(header.Get("Date")), time.Now())
		j.store(u, line, access, now, now.Sub(sent))
	}
}

// Store takes a script's cookie, unless a browser would refuse it.
func (j *Jar) Store(u *URL, line string, access Access, now time.Time) {
	j.store(u, line, access, now, 0)
}

// lead is how far now is ahead of the clock of the line's writer.
func (j *Jar) store(u *URL, line string, access Access, now time.Time, lead time.Duration) {
	c, ok := parseCookie(u, line, now, lead)
	if !ok || c.httpOnly && access.byScript() || access.thirdParty() && c.sameSite != http.SameSiteNoneMode {
		return
	}
	i := slices.IndexFunc(j.cookies, func(old cookie) bool {
		return old.name == c.name && old.domain == c.domain && old.path == c.path && old.hostOnly == c.hostOnly
	})
	switch {
	case i < 0:
		j.cookies = append(j.cookies[max(0, len(j.cookies)+1-maxCookies):], c)
	case !j.cookies[i].httpOnly || !access.byScript():
		j.cookies[i] = c
	}
	j.cookies = slices.DeleteFunc(j.cookies, func(c cookie) bool { return c.expired(now) })
}

func parseCookie(u *URL, line string, now time.Time, lead time.Duration) (cookie, bool) {
	// net/http reads the attributes, but refuses names and values that browsers take.
	pair, attributes, _ := strings.Cut(line, ";")
	parsed, err := http.ParseSetCookie("n=v;" + attributes)
	name, value, named := strings.Cut(pair, "=")
	if !named {
		name, value = "", name
	}
	if err != nil || len(pair) > maxCookieBytes || strings.ContainsFunc(pair, isControl) || !IsHTTP(u) {
		return cookie{}, false
	}
	c := cookie{
		name: strings.TrimSpace(name), value: strings.TrimSpace(value),
		domain: strings.ToLower(strings.TrimPrefix(parsed.Domain, ".")), path: parsed.Path,
		secure: parsed.Secure, httpOnly: parsed.HttpOnly, sameSite: parsed.SameSite,
		created: now, expires: parseCookieDate(parsed.RawExpires),
	}
	if !c.expires.IsZero() {
		c.expires = c.expires.Add(lead)
	}
	if parsed.MaxAge != 0 {
		const longest = 400 * 24 * 60 * 60
		c.expires = now.Add(time.Duration(min(parsed.MaxAge, longest)) * time.Second)
	}
	if !strings.HasPrefix(c.path, "/") {
		c.path = cmp.Or(u.Pathname()[:max(0, strings.LastIndexByte(u.Pathname(), '/'))], "/")
	}
	if c.domain == "" {
		c.domain, c.hostOnly = u.Hostname(), true
	}
	return c, c.acceptableFrom(u)
}

func isControl(r rune) bool { return r < ' ' && r != '\t' || r == 0x7f }

func (c cookie) acceptableFrom(u *URL) bool {
	suffix, _ := publicsuffix.PublicSuffix(c.domain)
	needsSecure := c.sameSite == http.SameSiteNoneMode || strings.HasPrefix(c.name, "__Secure-")
	switch {
	case c.name == "" && c.value == "":
		return false
	case !c.coversHost(u.Hostname()) || suffix == c.domain && c.domain != u.Hostname():
		return false
	case c.secure && !IsSecure(u) || needsSecure && !c.secure:
		return false
	}
	return !strings.HasPrefix(c.name, "__Host-") || c.secure && c.hostOnly && c.path == "/"
}

func (c cookie) expired(now time.Time) bool { return !c.expires.IsZero() && !c.expires.After(now) }

func (c cookie) coversHost(host string) bool {
	return host == c.domain || !c.hostOnly && strings.HasSuffix(host, "."+c.domain)
}

func (c cookie) coversPath(path string) bool {
	rest, ok := strings.CutPrefix(path, c.path)
	return ok && (rest == "" || rest[0] == '/' || strings.HasSuffix(c.path, "/"))
}

func (c cookie) allows(access Access, now time.Time) bool {
	switch {
	case c.httpOnly && access.byScript():
		return false
	case c.sameSite == http.SameSiteNoneMode || access == SameSite || access == Script:
		return true
	case c.sameSite == http.SameSiteStrictMode:
		return false
	case access == CrossSitePost:
		return c.sameSite != http.SameSiteLaxMode && now.Sub(c.created) < laxPostAge
	}
	return access == CrossSiteVisit
}

// Header returns the cookies for u, as the Cookie header and document.cookie list them.
func (j *Jar) Header(u *URL, access Access, now time.Time) string {
	var found []cookie
	for _, c := range j.cookies {
		if c.coversHost(u.Hostname()) && c.coversPath(u.Pathname()) && !c.expired(now) &&
			(!c.secure || IsSecure(u)) && c.allows(access, now) {
			found = append(found, c)
		}
	}
	slices.SortStableFunc(found, func(a, b cookie) int { return len(b.path) - len(a.path) })
	pairs := make([]string, len(found))
	for i, c := range found {
		pairs[i] = c.value
		if c.name != "" {
			pairs[i] = c.name + "=" + c.value
		}
	}
	return strings.Join(pairs, "; ")
}

var (
	cookieClock = regexp.MustCompile(`^(\d\d?):(\d\d?):(\d\d?)`)
	dateToken   = regexp.MustCompile(`[0-9A-Za-z:]+`)
)

// parseCookieDate reads a date as leniently as RFC 6265 asks, which net/http does
// not: pages write whatever a Date turns into. It returns zero for a bad one.
func parseCookieDate(text string) time.Time {
	var clock, day, month, year string
	for _, token := range dateToken.FindAllString(text, -1) {
		digits := token[:len(token)-len(strings.TrimLeft(token, "0123456789"))]
		switch {
		case clock == "" && cookieClock.MatchString(token):
			clock = cookieClock.FindString(token)
		case day == "" && (len(digits) == 1 || len(digits) == 2):
			day = digits
		case month == "" && len(token) >= 3 && isMonth(token[:3]):
			month = token[:3]
		case year == "" && (len(digits) == 2 || len(digits) == 4):
			year = digits
		}
	}
	layout := "15:4:5 2 Jan 2006"
	if len(year) == 2 {
		layout = "15:4:5 2 Jan 06"
	}
	date, err := time.Parse(layout, strings.Join([]string{clock, day, month, year}, " "))
	if err != nil {
		return time.Time{}
	}
	return date
}

func isMonth(abbreviation string) bool {
	_, err := time.Parse("Jan", abbreviation)
	return err == nil
}
