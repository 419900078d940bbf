package capture

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/agentbrowse-go/agentbrowse/engine"
)

// A scrubber takes secrets out of the text and the attributes that are kept. It
// knows the page's own (values, cookies, parts of URLs), and others by their
// look. Each secret always gets the same stand-in, so an id still matches the
// label that points to it.
type scrubber struct {
	// known holds regular expressions, and for each whether it is a typed value.
	// Those are ordinary words, so they match only whole words of prose.
	known    map[string]bool
	typed    *regexp.Regexp
	tokens   *regexp.Regexp
	standIns map[string]string
	// redact finds typed values in the engine's ways too: encoded, or cut short.
	redact      func(string) string
	typedValues []string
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
	return &scrubber{known: map[string]bool{}, standIns: map[string]string{}}
}

// addNamed learns a value that a machine chose. Many are plain words, such as
// "login", which a page needs and which tell nothing.
func (s *scrubber) addNamed(name, value string) {
	if len(value) >= shortestToken && (secretName().MatchString(name) || !plainWords().MatchString(value)) {
		s.add(regexp.QuoteMeta(value), value, false)
	}
}

func (s *scrubber) addTyped(value string) {
	value = strings.TrimSpace(value)
	if utf8.RuneCountInString(value) < shortestTyped {
		return
	}
	if len(value) >= shortestToken {
		s.typedValues = append(s.typedValues, value)
	}
	words := strings.Fields(value)
	for i := range words {
		words[i] = regexp.QuoteMeta(words[i])
	}
	pattern := strings.Join(words, `\s+`)
	// A page shows a card or phone number in groups of its own choosing.
	if digits := strings.NewReplacer(" ", "", "-", "").Replace(value); len(digits) >= shortestToken && strings.Trim(digits, "0123456789") == "" {
		pattern = strings.Join(strings.Split(digits, ""), `[\s\x{a0}.()-]{0,2}`)
	}
	s.add(pattern, value, true)
}

func (s *scrubber) add(pattern, value string, typed bool) {
	if len(value) > longestKnown || !utf8.ValidString(value) {
		return
	}
	for _, spelling := range []string{pattern, regexp.QuoteMeta(url.QueryEscape(value)), regexp.QuoteMeta(url.PathEscape(value))} {
		wasTyped, seen := s.known[spelling]
		s.known[spelling] = typed && (wasTyped || !seen)
	}
	s.typed, s.tokens = nil, nil
}

// compile joins the known secrets of each kind, longest first.
func (s *scrubber) compile() {
	if s.tokens != nil {
		return
	}
	join := func(typed bool) *regexp.Regexp {
		patterns := slices.DeleteFunc(slices.Collect(maps.Keys(s.known)), func(p string) bool { return s.known[p] != typed })
		slices.SortFunc(patterns, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
		const nothing = `[^\s\S]`
		return regexp.MustCompile("(?i)" + strings.Join(append(patterns, nothing), "|"))
	}
	s.typed, s.tokens = join(true), join(false)
	s.redact = engine.Redactor(s.typedValues...)
}

// name scrubs an identifier. A typed word stays, as "email" typed in one field
// must not rename another.
func (s *scrubber) name(text string) string {
	s.compile()
	text = s.tokens.ReplaceAllStringFunc(text, s.standIn)
	text = s.replaceTyped(text, func(found string) bool { return !plainWords().MatchString(found) && len(found) >= shortestToken })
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
	text = s.replaceTyped(s.name(text), always)
	if redacted := s.redact(text); redacted != text {
		return strings.ReplaceAll(redacted, redactedMark, s.standIn(redactedMark))
	}
	return text
}

const redactedMark = "[redacted]"

func always(string) bool { return true }

// constraint returns a pattern or a bound, or nothing if it gives a secret away,
// as when a script makes one field's pattern the text typed in another.
func (s *scrubber) constraint(text string) string {
	s.compile()
	if plain := strings.ReplaceAll(text, `\`, ""); s.tokens.MatchString(plain) || s.replaceTyped(plain, always) != plain {
		return ""
	}
	return text
}

func (s *scrubber) replaceTyped(text string, wanted func(string) bool) string {
	var out strings.Builder
	done := 0
	for _, at := range s.typed.FindAllStringIndex(text, -1) {
		before, _ := utf8.DecodeLastRuneInString(text[:at[0]])
		after, _ := utf8.DecodeRuneInString(text[at[1]:])
		if found := text[at[0]:at[1]]; !joinsWords(before) && !joinsWords(after) && wanted(found) {
			out.WriteString(text[done:at[0]] + s.standIn(found))
			done = at[1]
		}
	}
	return out.String() + text[done:]
}

// joinsWords is false for scripts that put no space between words.
func joinsWords(r rune) bool {
	return unicode.IsDigit(r) || unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Greek)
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
