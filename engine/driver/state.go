package driver

import (
	"context"
	"fmt"
)

// A State is what a browser remembers of its user: cookies and local storage. Its
// JSON is that of Playwright's storageState.
type State struct {
	Cookies []Cookie        `json:"cookies"`
	Origins []OriginStorage `json:"origins"`
}

// Format prints none of the state's values, which sign a user in.
func (s State) Format(f fmt.State, _ rune) {
	fmt.Fprintf(f, "driver.State{%d cookies, %d origins}", len(s.Cookies), len(s.Origins))
}

// A Cookie is one cookie of a jar.
type Cookie struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// Domain starts with a dot if its subdomains get the cookie too.
	Domain string `json:"domain"`
	Path   string `json:"path"`
	// Expires is in seconds since 1970, by the real clock. It is not above zero for
	// a cookie that lasts as long as the browser.
	Expires  float64  `json:"expires"`
	HTTPOnly bool     `json:"httpOnly"`
	Secure   bool     `json:"secure"`
	SameSite SameSite `json:"sameSite"`
}

// SessionExpiry is the Expires that a backend gives a cookie that has none.
const SessionExpiry = -1

// SameSite says whether a cookie goes with requests from other sites.
type SameSite string

// The values of SameSite. A backend reports a cookie that set none as Lax.
const (
	SameSiteStrict SameSite = "Strict"
	SameSiteLax    SameSite = "Lax"
	SameSiteNone   SameSite = "None"
)

// An OriginStorage is the local storage of one origin, such as "https://shop.test".
type OriginStorage struct {
	Origin       string `json:"origin"`
	LocalStorage []Item `json:"localStorage"`
}

// An Item is one entry of local storage.
type Item struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// A StateReader is a [Browser] that can tell its state, as both backends can.
type StateReader interface {
	// State returns every live cookie, and the local storage of each origin that a
	// page has been at or that [Environment.State] named, in no set order.
	State(ctx context.Context) (State, error)
}
