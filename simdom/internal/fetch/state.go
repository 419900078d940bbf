package fetch

import (
	"net/http"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A state's dates are by the real clock, and a jar's by the pages'.

// Restore fills an empty jar, at the pages' time now.
func (j *Jar) Restore(cookies []driver.Cookie, now time.Time) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, saved := range cookies {
		domain, hasSubdomains := strings.CutPrefix(strings.ToLower(saved.Domain), ".")
		c := cookie{
			name: saved.Name, value: saved.Value, domain: domain, path: "/" + strings.TrimPrefix(saved.Path, "/"),
			hostOnly: !hasSubdomains, secure: saved.Secure, httpOnly: saved.HTTPOnly, created: now,
		}
		switch {
		case saved.SameSite == driver.SameSiteStrict:
			c.sameSite = http.SameSiteStrictMode
		case saved.SameSite == driver.SameSiteLax:
			c.sameSite = http.SameSiteLaxMode
		case saved.SameSite == driver.SameSiteNone && saved.Secure:
			c.sameSite = http.SameSiteNoneMode
		}
		if saved.Expires > 0 {
			const longestLife = 400 * 24 * 60 * 60
			left := min(saved.Expires-float64(time.Now().UnixMilli())/1000, longestLife)
			c.expires = now.Add(time.Duration(left * float64(time.Second)))
		}
		j.cookies = append(j.cookies, c)
	}
}

// Save returns the cookies that are live at the pages' time now.
func (j *Jar) Save(now time.Time) []driver.Cookie {
	j.mu.Lock()
	defer j.mu.Unlock()
	var cookies []driver.Cookie
	for _, c := range j.cookies {
		if c.expired(now) {
			continue
		}
		saved := driver.Cookie{
			Name: c.name, Value: c.value, Domain: c.domain, Path: c.path, Expires: driver.SessionExpiry,
			HTTPOnly: c.httpOnly, Secure: c.secure, SameSite: driver.SameSiteLax,
		}
		if !c.hostOnly {
			saved.Domain = "." + c.domain
		}
		switch c.sameSite {
		case http.SameSiteStrictMode:
			saved.SameSite = driver.SameSiteStrict
		case http.SameSiteNoneMode:
			saved.SameSite = driver.SameSiteNone
		}
		if !c.expires.IsZero() {
			saved.Expires = float64(time.Now().Add(c.expires.Sub(now)).Unix())
		}
		cookies = append(cookies, saved)
	}
	return cookies
}
