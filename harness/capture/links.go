package capture

import (
	"net/url"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// link keeps where a URL leads, without credentials, parameters or tokens. Of a
// form's query it keeps the plain words, as they tell what the form is for.
func (f *freezer) link(raw string, in *driver.Frame, isAction bool) string {
	u, err := url.Parse(strings.TrimSpace(raw))
	switch {
	case raw == "":
		return ""
	case err != nil || u.Scheme != "" && u.Scheme != "http" && u.Scheme != "https":
		return "#"
	}
	clean := url.URL{Scheme: u.Scheme, Host: u.Host}
	if u.Scheme+"://"+u.Host == in.Origin {
		clean = url.URL{}
	}
	segments := strings.Split(u.Path, "/")
	for i, segment := range segments {
		segment, _, _ = strings.Cut(segment, ";")
		segments[i] = f.secrets.text(segment)
		if !isPlainSegment(segments[i]) {
			segments[i] = f.secrets.standIn(segment)
		}
	}
	clean.Path = strings.Join(segments, "/")
	if isAction {
		clean.RawQuery = f.plainQuery(u.Query()).Encode()
	}
	if isPlainSegment(u.Fragment) && !strings.ContainsAny(u.Fragment, "=?") {
		clean.Fragment = f.secrets.text(u.Fragment)
	}
	if clean == (url.URL{}) && !isAction {
		return "#"
	}
	return clean.String()
}

func (f *freezer) plainQuery(query url.Values) url.Values {
	for name := range query {
		value := query.Get(name)
		if pair := name + " " + value; secretName().MatchString(name) || !plainWords().MatchString(pair) || f.secrets.text(pair) != pair {
			delete(query, name)
		} else {
			query.Set(name, value)
		}
	}
	return query
}

// isPlainSegment reports whether a part of a path is short, or made of words and
// small numbers. Anything else may be a key, as in a link to reset a password.
func isPlainSegment(segment string) bool {
	const longestNumber, longestOddWord = 4, 7
	if strings.Contains(segment, "@") {
		return false
	}
	parts := strings.FieldsFunc(segment, func(r rune) bool { return strings.ContainsRune("-_./", r) })
	odd := 0
	for _, part := range parts {
		word := strings.TrimRight(part, "0123456789")
		if len(part)-len(word) > longestNumber || !plainWords().MatchString(word) && !isCamelCase(word) {
			odd += len(part)
		}
	}
	return odd <= longestOddWord
}

func isCamelCase(word string) bool {
	capitals := 0
	for _, r := range word {
		if r >= 'A' && r <= 'Z' {
			capitals++
		} else if r < 'a' || r > 'z' {
			return false
		}
	}
	return capitals > 0 && capitals*3 <= len(word)
}
