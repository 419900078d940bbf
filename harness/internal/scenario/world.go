package scenario

import (
	"errors"
	"fmt"
	"net/http"
	"path"
	"path/filepath"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// A SourceLine is where a value stands that the scenario's file or the suite's may give.
type SourceLine struct {
	Position
	In string // the file's path
}

func (s SourceLine) String() string { return fmt.Sprintf("%s:%d", s.In, s.Line) }

// A Name is that of a file or a secret. An empty one takes back the suite's default.
type Name struct {
	SourceLine
	Text string `shape:"scalar"`
	None bool   `shape:"null"`
}

// Value returns the name, or "" for none.
func (n *Name) Value() string {
	if n == nil {
		return ""
	}
	return n.Text
}

// A Route answers some requests in the server's place.
type Route struct {
	SourceLine
	Path   string `key:"path,required" doc:"The path of the requests to answer, as /api/*."`
	Method string `key:"method" doc:"As POST; any if left out."`
	Host   string `key:"host" doc:"As pay.test or *.pay.test; any if left out."`

	Status  *int                `key:"status" doc:"The answer's HTTP status; 200 by default."`
	Headers map[string][]string `key:"headers" doc:"The answer's headers; a list repeats one."`
	Body    *string             `key:"body" doc:"The answer, as text."`
	JSON    wire.Value          `key:"json" doc:"The answer, in JSON's types."`
	File    string              `key:"file" doc:"The answer, as a file under fixtures."`
	Abort   bool                `key:"abort" doc:"Fail as the network would."`
	Delay   *Duration           `key:"delay" doc:"How late the answer comes, as 2s. Alone, it delays the real one."`
	Times   *int                `key:"times" doc:"How many requests it answers before it retires."`
}

func (r *Route) validate() error {
	bodies := 0
	for _, given := range []bool{r.Body != nil, r.JSON.Kind != wire.Absent, r.File != ""} {
		if given {
			bodies++
		}
	}
	answers := bodies > 0 || r.Status != nil || r.Headers != nil
	switch method := strings.ToUpper(r.Method); {
	case r.Path == "" || strings.Contains(r.Path, "#") || strings.Contains(r.Path, "://"):
		return errors.New(`has a "path" that is no path; write it as /api/*, with any host under "host"`)
	case strings.ContainsAny(r.Host, "/ "):
		return errors.New(`has more than a host under "host"; write it as pay.test`)
	case method != "" && !slices.Contains(methods, method):
		return fmt.Errorf("has the unknown method %q; %s", r.Method, suggest(method, methods))
	case r.Status != nil && (*r.Status < http.StatusOK || *r.Status > 599):
		return fmt.Errorf(`has the "status" %d; give one from 200 to 599, or "abort: true" for no answer`, *r.Status)
	case bodies > 1:
		return errors.New(`has more than one of "body", "json" and "file"; keep one`)
	case r.Abort && answers:
		return errors.New(`has both "abort" and an answer; keep one`)
	case !r.Abort && !answers && r.Delay == nil:
		return errors.New(`has a route that does nothing; give it "status", "body", "json", "file", "abort" or "delay"`)
	case r.Times != nil && *r.Times == 0:
		return errors.New(`has "times: 0", and so would never answer; give 1 or more, or leave it out`)
	case r.File != "" && !isInFixtures(r.File):
		return errors.New(`has a "file" outside fixtures; move it there, and name it from there, as data/cart.json`)
	}
	for name, values := range r.Headers {
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(strings.Join(values, "")) {
			return fmt.Errorf("has the header %q, which HTTP can't carry; use no space in its name, and no line break in its value", name)
		}
	}
	return nil
}

// FixturePath returns a name under fixtures with this system's separators.
func FixturePath(name string) string {
	return filepath.Clean(filepath.FromSlash(strings.ReplaceAll(name, `\`, "/")))
}

func isInFixtures(name string) bool {
	return filepath.IsLocal(FixturePath(name)) && FixturePath(name) != "."
}

// CheckStateName says why save_state may not write a file. The message follows the step's name.
func CheckStateName(name string) error {
	lower := strings.ToLower(filepath.ToSlash(FixturePath(name)))
	folder, _, _ := strings.Cut(lower, "/")
	switch {
	case !isInFixtures(name):
		return errors.New("needs the name of a file in fixtures, as auth.json")
	case folder == "pages" || folder == "files":
		return fmt.Errorf("would put live cookies among the %s, which are served or uploaded; name a file beside them, as auth.json",
			folder)
	case folder == "recordings" || path.Ext(lower) == ".yaml" || path.Ext(lower) == ".yml":
		return errors.New("could overwrite a file of the suite's own; name another, as auth.json")
	}
	return nil
}

// A Viewport is written as its width and height.
type Viewport driver.Viewport

// largestViewport keeps a screenshot within what Chrome can make.
const largestViewport = 10_000

// UnmarshalText reads a size such as "390x844".
func (v *Viewport) UnmarshalText(text []byte) error {
	width, height, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x", " ", "").Replace(string(text)), "x")
	v.Width, _ = strconv.Atoi(width)
	v.Height, _ = strconv.Atoi(height)
	if min(v.Width, v.Height) < 1 || max(v.Width, v.Height) > largestViewport {
		return fmt.Errorf("must be a width and a height from 1 to %d, as 390x844", largestViewport)
	}
	return nil
}

// A Pattern is a regular expression.
type Pattern struct{ *regexp.Regexp }

// UnmarshalText reads Go's syntax.
func (p *Pattern) UnmarshalText(text []byte) (err error) {
	if len(text) == 0 {
		return errors.New(`must be regular expressions in quotes, as ['/orders/\d+']`)
	}
	p.Regexp, err = regexp.Compile(string(text))
	if mistake, ok := errors.AsType[*syntax.Error](err); ok {
		return fmt.Errorf(`has a regular expression that can't be read (%s: %s); put \ before a plain ( [ * + or ?, and use no lookaround`,
			mistake.Code, mistake.Expr)
	}
	return err
}

// Equal reports whether two patterns are written alike.
func (p Pattern) Equal(other Pattern) bool { return p.String() == other.String() }

// Masks are one pattern, or a list.
type Masks struct {
	One  *Pattern  `shape:"scalar"`
	List []Pattern `shape:"list"`
}

// Patterns returns the regular expressions.
func (m Masks) Patterns() []*regexp.Regexp {
	var patterns []*regexp.Regexp
	if m.One != nil {
		patterns = append(patterns, m.One.Regexp)
	}
	for _, p := range m.List {
		patterns = append(patterns, p.Regexp)
	}
	return patterns
}

// SavedStates returns the files that the scenario's steps write.
func (s *Scenario) SavedStates() []string {
	var files []string
	for i := range s.Steps {
		if file := s.Steps[i].SaveState; file != nil {
			files = append(files, FixturePath(*file))
		}
	}
	return files
}

// HasGolden reports whether the scenario's outcome is stored.
func (s *Settings) HasGolden() bool { return s.Golden == nil || *s.Golden }

// IsStored reports whether the step's result is in the golden.
func (s *Step) IsStored() bool { return s.Golden == nil || *s.Golden }

// checkWorld holds the names in the settings to what there is.
func (s *Settings) checkWorld() error {
	if file := s.State.Value(); file != "" && !isInFixtures(file) {
		return errorf(s.State.Line, `state names a file outside fixtures; move it there, and name it from there, as auth.json`)
	}
	name := s.HTTPAuth.Value()
	if name == "" {
		return nil
	}
	secret, ok := s.Secrets[name]
	if !ok {
		return errorf(s.HTTPAuth.Line, `http_auth names the unknown secret %q; %s`,
			name, declare(name, s.Secrets, `declare it under "secrets"`))
	}
	_, hasUser := secret["username"]
	_, hasPassword := secret["password"]
	if !hasUser || !hasPassword {
		return errorf(s.HTTPAuth.Line, `http_auth names the secret %q, which must have a "username" and a "password"`, name)
	}
	return nil
}
