package fetch

import "strings"

// A ReferrerPolicy says how much a document tells servers about its URL. The zero
// value leaves that to the document or, in the end, to strict-origin-when-cross-origin.
type ReferrerPolicy string

// NoReferrer tells nothing.
const NoReferrer ReferrerPolicy = "no-referrer"

// ParseReferrerPolicy returns the last policy that a header or an attribute names.
func ParseReferrerPolicy(list string) (policy ReferrerPolicy) {
	for name := range strings.SplitSeq(strings.ToLower(list), ",") {
		switch named := ReferrerPolicy(strings.TrimSpace(name)); named {
		case NoReferrer, "no-referrer-when-downgrade", "same-origin", "origin", "strict-origin",
			"origin-when-cross-origin", "strict-origin-when-cross-origin", "unsafe-url":
			policy = named
		}
	}
	return policy
}

// ReferrerPolicy returns the policy that the response's headers set.
func (r *Response) ReferrerPolicy() ReferrerPolicy {
	return ParseReferrerPolicy(strings.Join(r.Header.Values("Referrer-Policy"), ","))
}

// referrer is what a document at from tells the server of to about itself.
func (p ReferrerPolicy) referrer(from, to *URL) string {
	if from == nil || !IsHTTP(from) || p.withholds(from, to) {
		return ""
	}
	whole := p == "unsafe-url" || p == "no-referrer-when-downgrade" || Origin(from) == Origin(to) && p != "origin" && p != "strict-origin"
	if whole {
		return Origin(from) + from.Pathname() + from.Search()
	}
	return Origin(from) + "/"
}

// withholds reports whether not even the origin is told.
func (p ReferrerPolicy) withholds(from, to *URL) bool {
	switch p {
	case NoReferrer:
		return true
	case "same-origin":
		return Origin(from) != Origin(to)
	case "origin", "origin-when-cross-origin", "unsafe-url":
		return false
	}
	return IsSecure(from) && !IsSecure(to)
}
