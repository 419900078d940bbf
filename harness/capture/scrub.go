package capture

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/agentbrowse-go/agentbrowse/internal/redact"
)

// A scrubber takes secrets out of the text and the attributes that are kept. It
// knows the page's own (values, cookies, parts of URLs), and others by their
// look. Each secret always gets the same stand-in, so an id still matches the
// label that points to it.
type scrubber struct {
	// inProse has every secret. inNames lacks the typed words, as "email" typed in one
	// field must not rename another.
	inProse, inNames redact.Set
	standIns         map[string]string
}

const (
	shortestTyped = 3
	shortestToken = 6
	// A longer value is found by its look, if it is a token.
	longestKnown = 4096
)

var (
	secretName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)token|csrf|xsrf|secret|nonce|sess|sid$|key$|^sig|signature|passw|^code$|^auth$`)
	})
	plainWords = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[-_./: ]*(?:(?:\p{Lu}?\p{Ll}{1,15}|\p{Lu}{1,8})(?:[-_./: ]+|$))*$`)
	})
	standInRun = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`removed\d+(?:[^\pL\pN"]{0,3}removed\d+)*`) })
	// A UUID or a JSON Web Token.
	tokenShape = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})|eyJ[\w-]{8,}\.[\w.-]+`)
	})
	// Runs for isRandom to judge: a token may have dashes in it, or around it.
	longRuns = sync.OnceValue(func() []*regexp.Regexp {
		return []*regexp.Regexp{regexp.MustCompile(`[\w-]{20,}`), regexp.MustCompile(`[0-9A-Za-z]{16,}`)}
	})
)

func newScrubber() *scrubber {
	return &scrubber{standIns: map[string]string{}}
}

// addNamed learns a value that a machine chose. Many are plain words, such as
// "login", which a page needs and which tell nothing.
func (s *scrubber) addNamed(name, value string) {
	if len(value) >= shortestToken && (secretName().MatchString(name) || !plainWords().MatchString(value)) {
		s.addToken(value)
	}
}

func (s *scrubber) addToken(value string) {
	if len(value) <= longestKnown {
		s.inProse.AddToken(value)
		s.inNames.AddToken(value)
	}
}

func (s *scrubber) addTyped(value string) {
	value = strings.TrimSpace(value)
	if utf8.RuneCountInString(value) < shortestTyped || len(value) > longestKnown {
		return
	}
	s.inProse.Add(value, strings.ToLower(value))
	if len(value) >= shortestToken && !plainWords().MatchString(value) {
		s.inNames.Add(value)
	}
}

// name scrubs an identifier.
func (s *scrubber) name(text string) string {
	return s.withoutTokens(s.inNames.Replace(text, s.standIn))
}

// withoutTokens takes out what looks as if a machine had made it up.
func (s *scrubber) withoutTokens(text string) string {
	text = tokenShape().ReplaceAllStringFunc(text, s.standIn)
	for _, run := range longRuns() {
		text = run.ReplaceAllStringFunc(text, func(found string) string {
			if isRandom(found) {
				return s.standIn(found)
			}
			return found
		})
	}
	return text
}

// text scrubs what a person reads.
func (s *scrubber) text(text string) string {
	return s.withoutTokens(s.inProse.Replace(text, s.standIn))
}

// constraint returns a pattern or a bound, or nothing if it gives a secret away,
// as when a script makes one field's pattern the text typed in another.
func (s *scrubber) constraint(text string) string {
	if s.inProse.Find(strings.ReplaceAll(text, `\`, "")) != nil {
		return ""
	}
	return text
}

func (s *scrubber) standIn(secret string) string {
	if s.standIns[secret] == "" {
		s.standIns[secret] = fmt.Sprintf("removed%d", len(s.standIns)+1)
	}
	return s.standIns[secret]
}

// isRandom tells a token from a name such as billingAddressLine2, by how often
// digits, capitals and small letters take turns. A long number is one too.
func isRandom(run string) bool {
	turns := 0
	for i := 1; i < len(run); i++ {
		before, now := rune(run[i-1]), rune(run[i])
		if unicode.IsDigit(before) && unicode.IsLetter(now) || unicode.IsLetter(before) && unicode.IsDigit(now) ||
			unicode.IsLower(before) && unicode.IsUpper(now) {
			turns++
		}
	}
	isHex := strings.Trim(run, "0123456789abcdefABCDEF") == ""
	return isHex || turns >= 5 && turns*4 >= len(run)
}
