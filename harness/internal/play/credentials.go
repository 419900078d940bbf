package play

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/agentbrowse-go/agentbrowse/harness/fixture"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/leak"
	"github.com/agentbrowse-go/agentbrowse/internal/tokens"
)

// credential is a part of the name of a header or a field whose value signs someone in or pays.
const credential = `(?:passw|pwd|passcode|secret|token|csrf|xsrf|api.?key|cookie|authoriz|session|credential|signature|otp|` +
	`cvv|cvc|card.?num)`

var (
	credentialName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)` + credential) })
	// credentialFields match what leads up to such a value, and then the value: in a query,
	// a fragment or a form, and as a JSON string or number.
	credentialFields = sync.OnceValue(func() []*regexp.Regexp {
		const quotedName = `"[^"]*` + credential + `[^"]*"`
		return []*regexp.Regexp{
			regexp.MustCompile(`(?im)((?:^|[?&#])[\w%.\[\]-]*` + credential + `[\w%.\[\]-]*=)[^&#\r\n]+`),
			regexp.MustCompile(`(?i)(` + quotedName + `\s*:\s*")(?:[^"\\]|\\.)+`),
			regexp.MustCompile(`(?i)(` + quotedName + `\s*:\s*)\d+`),
		}
	})
)

// withoutCredentials hides values by their fields' names. Known secrets are hidden before
// it, as it could cut one in two, and no search would find the rest.
func withoutCredentials(text string) string {
	for _, field := range credentialFields() {
		text = field.ReplaceAllString(text, "${1}"+leak.Hidden)
	}
	return text
}

// liveTokens returns the cookies and tokens that the run's own requests had, which no
// scenario names.
func liveTokens(requests []fixture.Request) []leak.Secret {
	found := map[string]bool{}
	add := func(value string) {
		for _, token := range tokens.InCookie(value) {
			found[token] = true
		}
	}
	for _, r := range requests {
		sent, set := &http.Request{Header: r.Header}, &http.Response{Header: r.Answer.Header}
		for _, cookie := range slices.Concat(sent.Cookies(), set.Cookies()) {
			add(cookie.Value)
		}
		for name, values := range r.Header {
			if name != "Cookie" && credentialName().MatchString(name) {
				value := strings.Join(values, " ")
				add(value[strings.LastIndex(value, " ")+1:]) // after any "Bearer"
			}
		}
	}
	var secrets []leak.Secret
	for token := range found {
		secrets = append(secrets, leak.Secret{Value: token})
	}
	return secrets
}
