// Package tokens tells the values that could sign someone in from the preferences that
// are stored beside them. Redacting "dark" or "en-US" would only spoil a page's text.
package tokens

import (
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// The lengths from which a value is no page's own text.
const (
	shortestMixed = 6 // with a digit
	shortestPlain = 10
	// shortestStored is for local storage, most of which is what pages show.
	shortestStored = 16
)

// IsDistinctive reports whether a page could not have a value by chance.
func IsDistinctive(value string) bool {
	return len(value) >= shortestPlain || len(value) >= shortestMixed && strings.ContainsFunc(value, unicode.IsDigit)
}

// InCookie returns the secrets in a cookie's value: as it is sent, and as a page reads it.
func InCookie(value string) []string {
	value = strings.Trim(value, `"`)
	if !IsDistinctive(value) {
		return nil
	}
	decoded, err := url.PathUnescape(value)
	if err != nil || decoded == value || !IsDistinctive(decoded) {
		return []string{value}
	}
	return []string{value, decoded}
}

var (
	token          = regexp.MustCompile(`[\w+=.~-]+`)
	timestamp      = regexp.MustCompile(`^[\d.TZ+-]+$`)
	credentialName = regexp.MustCompile(`(?i)token|secret|passw|session|credential|jwt|auth($|[^o])|api.?key`)
)

// inItem returns an item's value if its name says that it is a credential, and the
// words in it that look random, as those in a JSON object may.
func inItem(item driver.Item) []string {
	var found []string
	isJSON := strings.HasPrefix(item.Value, "{") || strings.HasPrefix(item.Value, "[")
	if credentialName.MatchString(item.Name) && !isJSON {
		found = InCookie(item.Value)
	}
	for _, word := range token.FindAllString(item.Value, -1) {
		if len(word) >= shortestStored && strings.ContainsFunc(word, unicode.IsDigit) && !timestamp.MatchString(word) {
			found = append(found, word)
		}
	}
	return found
}

// InState returns the secrets in a browser's cookies and local storage.
func InState(state driver.State) []string {
	var found []string
	for _, cookie := range state.Cookies {
		found = append(found, InCookie(cookie.Value)...)
	}
	for _, origin := range state.Origins {
		for _, item := range origin.LocalStorage {
			found = append(found, inItem(item)...)
		}
	}
	return found
}
