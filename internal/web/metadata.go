package web

import (
	"cmp"
	"net/http"
)

// A Mode is a request's mode in the Fetch Standard.
type Mode string

// The modes.
const (
	NoCORS     Mode = "no-cors"
	CORS       Mode = "cors"
	SameOrigin Mode = "same-origin"
	Navigate   Mode = "navigate"
	WebSocket  Mode = "websocket"
)

// A Destination is what a request's answer is for, such as "script". It is empty
// for fetch and its like.
type Destination string

// The destinations that requests are treated differently for.
const (
	Document Destination = "document"
	Frame    Destination = "iframe"
	Script   Destination = "script"
	Style    Destination = "style"
	Image    Destination = "image"
)

// A Relation is how far from the one who asks a request goes.
type Relation uint8

// The relations, nearest first.
const (
	// FromUser is that of what was typed into the address bar.
	FromUser Relation = iota
	WithinOrigin
	WithinSite
	CrossSite
)

// Relate compares the origin that asks with the one that is asked.
func Relate(from, to string) Relation {
	switch {
	case from == to:
		return WithinOrigin
	case Site(from) == Site(to):
		return WithinSite
	}
	return CrossSite
}

// Metadata is what the Sec-Fetch headers tell a server about a request.
type Metadata struct {
	Mode        Mode
	Destination Destination
	// Relation is the furthest of all the hops so far.
	Relation Relation
	// ByUser is set for a navigation that a click, a key or the address bar started.
	ByUser bool
}

// Set adds the headers to a request for an origin, if Chrome would send them there.
func (m Metadata) Set(header http.Header, origin string) {
	if m.Mode == WebSocket || !IsTrustworthy(origin) {
		return
	}
	sites := [...]string{"none", "same-origin", "same-site", "cross-site"}
	header["Sec-Fetch-Site"] = []string{sites[m.Relation]}
	header["Sec-Fetch-Mode"] = []string{string(cmp.Or(m.Mode, NoCORS))}
	header["Sec-Fetch-Dest"] = []string{string(cmp.Or(m.Destination, "empty"))}
	if m.ByUser && m.Mode == Navigate {
		header["Sec-Fetch-User"] = []string{"?1"}
	}
}
