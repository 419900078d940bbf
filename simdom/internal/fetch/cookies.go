package fetch

import (
	"cmp"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/net/publicsuffix"
)

const (
	maxCookieBytes    = 4096
	maxAttributeBytes = 1024
	maxCookies        = 3000
	// A cookie without SameSite goes along with a cross-site POST while it is this young.
	laxPostAge = 2 * time.Minute
)

// A Jar holds a browser's cookies. Unlike net/http/cookiejar, it runs on the
// caller's clock and knows SameSite and HttpOnly. The zero value is empty,
// and it is safe for concurrent use.
type Jar struct {
	mu      sync.Mutex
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
	j.mu.Lock()
	defer j.mu.Unlock()
	if !IsSecure(u) && slices.ContainsFunc(j.cookies, c.shadowsSecure) {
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

// parseCookie follows RFC 6265bis. net/http refuses names, values and spaces that browsers take.
func parseCookie(u *URL, line string, now time.Time, lead time.Duration) (cookie, bool) {
	pair, rest, _ := strings.Cut(line, ";")
	name, value, named := strings.Cut(pair, "=")
	if !named {
		name, value = "", name
	}
	c := cookie{name: trimBlanks(name), value: trimBlanks(value), created: now}
	if len(c.name)+len(c.value) > maxCookieBytes || strings.ContainsFunc(line, isControl) || !IsHTTP(u) {
		return cookie{}, false
	}
	attributes := map[string]string{}
	for attribute := range strings.SplitSeq(rest, ";") {
		name, value, _ := strings.Cut(attribute, "=")
		value = trimBlanks(value)
		if len(value) <= maxAttributeBytes {
			attributes[strings.ToLower(trimBlanks(name))] = value
		}
	}
	_, c.secure = attributes["secure"]
	_, c.httpOnly = attributes["httponly"]
	c.expires = expiry(attributes, now, lead)
	switch strings.ToLower(attributes["samesite"]) {
	case "strict":
		c.sameSite = http.SameSiteStrictMode
	case "lax":
		c.sameSite = http.SameSiteLaxMode
	case "none":
		c.sameSite = http.SameSiteNoneMode
	}
	c.path = attributes["path"]
	atRoot := c.path == "/"
	if !strings.HasPrefix(c.path, "/") {
		c.path = cmp.Or(u.Pathname()[:max(0, strings.LastIndexByte(u.Pathname(), '/'))], "/")
	}
	c.domain = strings.ToLower(strings.TrimPrefix(attributes["domain"], "."))
	if c.domain == "" || c.domain == u.Hostname() && u.IsIPv4() {
		c.domain, c.hostOnly = u.Hostname(), true
	}
	return c, c.acceptableFrom(u) && c.keepsPrefix(atRoot)
}

func trimBlanks(s string) string { return strings.Trim(s, " \t") }

func isControl(r rune) bool { return r < ' ' && r != '\t' || r == 0x7f }

// expiry returns zero for a session cookie.
func expiry(attributes map[string]string, now time.Time, lead time.Duration) time.Time {
	const longest = 400 * 24 * time.Hour
	seconds, err := strconv.ParseInt(attributes["max-age"], 10, 32)
	if err == nil || errors.Is(err, strconv.ErrRange) {
		return now.Add(min(time.Duration(seconds)*time.Second, longest))
	}
	date := parseCookieDate(attributes["expires"])
	if date.IsZero() {
		return date
	}
	return now.Add(min(date.Sub(now.Add(-lead)), longest))
}

func (c cookie) acceptableFrom(u *URL) bool {
	suffix, _ := publicsuffix.PublicSuffix(c.domain)
	switch {
	case c.name == "" && (c.value == "" || strings.Contains(c.value, "=")):
		return false
	case !c.coversHost(u.Hostname()) || c.domain != u.Hostname() && (suffix == c.domain || u.IsIPv4()):
		return false
	}
	return c.secure && IsSecure(u) || !c.secure && c.sameSite != http.SameSiteNoneMode
}

// keepsPrefix reports whether the cookie is what a name such as __Host-a promises, in any letter case.
func (c cookie) keepsPrefix(atRoot bool) bool {
	name := strings.ToLower(cmp.Or(c.name, c.value))
	host := strings.HasPrefix(name, "__host-")
	httpOnly := strings.HasPrefix(name, "__http-") || strings.HasPrefix(name, "__host-http-")
	if !host && !httpOnly && !strings.HasPrefix(name, "__secure-") {
		return true
	}
	return c.name != "" && c.secure && (!host || c.hostOnly && atRoot) && (!httpOnly || c.httpOnly)
}

// shadowsSecure reports whether the cookie would stand in for a secure one.
func (c cookie) shadowsSecure(old cookie) bool {
	return old.secure && old.name == c.name && old.coversPath(c.path) && (old.coversHost(c.domain) || c.coversHost(old.domain))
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
	j.mu.Lock()
	defer j.mu.Unlock()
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
