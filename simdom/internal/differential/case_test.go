package differential

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

const home = "https://shop.test/"

// A testCase is written as:
//
//	== its name
//	the page at https://shop.test/
//	@ URL | STATUS | Header: value
//	the body of another resource
//	> a step
//	  a line of the step's transcript
//
// The status and headers are optional. In a body, \xNN is a byte.
type testCase struct {
	name      string
	resources []resource
	steps     []step
}

type resource struct{ head, body string }

type step struct {
	command    string
	transcript []string
}

func parseCases(text string) []testCase {
	var cases []testCase
	for line := range strings.Lines(strings.ReplaceAll(text, "\r\n", "\n")) {
		line = strings.TrimSuffix(line, "\n")
		if name, ok := strings.CutPrefix(line, "== "); ok {
			cases = append(cases, testCase{name: name, resources: []resource{{head: home}}})
			continue
		}
		c := &cases[len(cases)-1]
		switch {
		case line == "":
		case strings.HasPrefix(line, "> "):
			c.steps = append(c.steps, step{command: line[2:]})
		case len(c.steps) > 0:
			last := &c.steps[len(c.steps)-1]
			last.transcript = append(last.transcript, strings.TrimPrefix(line, "  "))
		case strings.HasPrefix(line, "@ "):
			c.resources = append(c.resources, resource{head: line[2:]})
		default:
			c.resources[len(c.resources)-1].body += line + "\n"
		}
	}
	return cases
}

func (c testCase) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "== %s\n", c.name)
	for i, r := range c.resources {
		if i > 0 {
			fmt.Fprintf(&out, "@ %s\n", r.head)
		}
		out.WriteString(r.body)
	}
	for _, s := range c.steps {
		fmt.Fprintf(&out, "> %s\n", s.command)
		for _, line := range s.transcript {
			fmt.Fprintf(&out, "  %s\n", line)
		}
	}
	return out.String()
}

// A site serves one case at a time and notes its requests. What the case
// doesn't list is answered with 204, which leaves the page where it is.
type site struct {
	mu        sync.Mutex
	resources []resource
	requests  []string
}

var (
	boundary  = regexp.MustCompile(`----WebKitFormBoundary[0-9A-Za-z]{16}`)
	byteValue = regexp.MustCompile(`\\x[0-9A-F]{2}`)
	recorder  = sync.OnceValues(func() ([]byte, error) { return os.ReadFile("testdata/record.js") })
)

func (s *site) serve(c testCase) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.resources, s.requests = c.resources, nil
}

// takeRequests sorts them, as frames load side by side.
func (s *site) takeRequests() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	requests := s.requests
	s.requests = nil
	slices.Sort(requests)
	return requests
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r.URL.Path == "/record.js" {
		script, err := recorder()
		if err != nil {
			panic(err)
		}
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = w.Write(script)
		return
	}
	if r.URL.Path != "/favicon.ico" {
		s.requests = append(s.requests, describeRequest(r))
	}
	for _, res := range s.resources {
		if head := strings.Split(res.head, " | "); head[0] == "https://"+r.Host+r.URL.Path {
			respond(w, head, res.body)
			return
		}
	}
	w.WriteHeader(http.StatusNoContent)
}

func respond(w http.ResponseWriter, head []string, body string) {
	kind := map[string]string{".js": "text/javascript", ".css": "text/css", ".txt": "text/plain"}[path.Ext(head[0])]
	w.Header().Set("Content-Type", cmp.Or(kind, "text/html"))
	status := http.StatusOK
	for _, part := range head[1:] {
		if name, value, ok := strings.Cut(part, ": "); ok {
			w.Header().Add(name, value)
		} else {
			status, _ = strconv.Atoi(part)
		}
	}
	if kind == "" {
		body = `<!doctype html><script src="/record.js"></script>` + body
	}
	w.WriteHeader(status)
	_, _ = io.WriteString(w, byteValue.ReplaceAllStringFunc(body, func(escape string) string {
		value, _ := strconv.ParseUint(escape[2:], 16, 8)
		return string([]byte{byte(value)})
	}))
}

func describeRequest(r *http.Request) string {
	line := r.Method + " " + r.Host + strings.TrimSuffix(r.RequestURI, "?")
	if cookie := r.Header.Get("Cookie"); cookie != "" {
		line += " cookie " + cookie
	}
	if r.URL.Query().Has("referer") {
		line += " referred by " + cmp.Or(r.Referer(), "nothing")
	}
	if r.Method == http.MethodPost {
		body, _ := io.ReadAll(r.Body)
		line += fmt.Sprintf(" from %s as %s %+q", r.Header.Get("Origin"), r.Header.Get("Content-Type"), body)
	}
	return boundary.ReplaceAllString(line, "BOUNDARY")
}
