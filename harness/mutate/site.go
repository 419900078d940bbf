package mutate

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/PuerkitoBio/goquery"

	"github.com/agentbrowse-go/agentbrowse/harness/fixture"
	"github.com/agentbrowse-go/agentbrowse/internal/web"
)

// MarkAttribute numbers each control as it was before any mutation, so that it is
// known again whatever it is called and wherever it stands.
const MarkAttribute = "data-abtest-mark"

// A Site is the pages of one flow. The flow runs first through [Site.Survey], and
// then through [Site.Mutated] for each mutation. It is safe for concurrent use.
//
// A mutation leaves alone the names that the site's scripts and style sheets use,
// since a site that changed those would change them there too.
type Site struct {
	Seed uint64

	mu               sync.Mutex
	scripted, styled words
	// originals has each field name that was scrambled, by its new name.
	originals map[string]string
	// surveyed has the documents of the survey, unless there were too many.
	surveyed []*goquery.Document
	many     bool
}

// words are the identifiers in some code.
type words map[string]bool

func splitWords(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' })
}

// has reports whether the code may use a name, which can be several words, as "user[email]".
func (w words) has(name string) bool {
	for _, word := range splitWords(name) {
		if !w[word] {
			return false
		}
	}
	return true
}

// NoteScript tells the site of a script that does not come through its transports.
func (s *Site) NoteScript(source string) { s.note(&s.scripted, source) }

func (s *Site) note(into *words, source string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if *into == nil {
		*into = words{}
	}
	for _, word := range splitWords(source) {
		(*into)[word] = true
	}
}

func (s *Site) isScripted(name string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.scripted.has(name)
}

func (s *Site) isStyled(name string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.styled.has(name)
}

// noteInlineCode also takes the attributes in which libraries keep code and selectors.
func (s *Site) noteInlineCode(doc *goquery.Document) {
	s.note(&s.styled, doc.Find("style").Text())
	var code strings.Builder
	code.WriteString(doc.Find("script").Text())
	for _, element := range doc.Find("*").Nodes {
		for _, attr := range element.Attr {
			isSelector := attr.Key != "href" && (strings.HasPrefix(attr.Val, "#") || strings.HasPrefix(attr.Val, "."))
			isHandler := strings.HasPrefix(attr.Key, "on") || strings.ContainsAny(attr.Key, "@:")
			if isSelector || isHandler || strings.HasPrefix(attr.Val, "javascript:") {
				code.WriteString(" " + attr.Val)
			}
		}
	}
	s.NoteScript(code.String())
}

// Survey returns a transport that only marks the controls, and learns which names
// the site's code uses.
func (s *Site) Survey(next http.RoundTripper) http.RoundTripper {
	return fixture.Edited(transport(func(req *http.Request) (*http.Response, error) {
		resp, err := next.RoundTrip(req)
		if err != nil {
			return nil, err
		}
		into := &s.styled
		switch kind := resp.Header.Get("Content-Type"); {
		case strings.Contains(kind, "script"):
			into = &s.scripted
		case !strings.HasPrefix(kind, "text/css"):
			return resp, nil
		}
		source, err := web.ReadWhole(resp)
		s.note(into, string(source))
		return resp, err
	}), func(doc *goquery.Document) {
		s.noteInlineCode(doc)
		mark(doc)
		s.keep(doc)
	})
}

func (s *Site) keep(doc *goquery.Document) {
	const mostKept = 8
	s.mu.Lock()
	defer s.mu.Unlock()
	s.many = s.many || len(s.surveyed) == mostKept
	if !s.many {
		s.surveyed = append(s.surveyed, doc)
	}
}

// IsChangedBy reports whether the mutation may change a document of the survey. If it
// does not, the flow need not run again.
func (s *Site) IsChangedBy(m Mutation) (changed bool) {
	defer func() { changed = recover() != nil || changed }() // the flow will report the panic
	s.mu.Lock()
	surveyed, many := s.surveyed, s.many
	s.mu.Unlock()
	return many || slices.ContainsFunc(surveyed, func(doc *goquery.Document) bool {
		mutated := goquery.CloneDocument(doc)
		s.apply(m, mutated)
		before, _ := doc.Html()
		after, _ := mutated.Html()
		return before != after
	})
}

func (s *Site) apply(m Mutation, doc *goquery.Document) {
	m.Edit(&Page{Document: doc, Rand: rand.New(rand.NewPCG(s.Seed, hash(m.Name+doc.Url.Path))), site: s})
}

// Mutated returns a transport that marks the controls and mutates each document. The
// server gets the field names that it knows.
func (s *Site) Mutated(next http.RoundTripper, m Mutation) http.RoundTripper {
	return fixture.Edited(transport(func(req *http.Request) (*http.Response, error) {
		restored, err := s.restoreNames(req)
		if err != nil {
			return nil, err
		}
		return next.RoundTrip(restored)
	}), func(doc *goquery.Document) {
		mark(doc)
		s.apply(m, doc)
	})
}

type transport func(*http.Request) (*http.Response, error)

func (t transport) RoundTrip(req *http.Request) (*http.Response, error) { return t(req) }

func hash(text string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(text))
	return h.Sum64()
}

// mark tells documents apart by their text, since srcdoc frames share one address.
func mark(doc *goquery.Document) {
	controls := doc.Find("input, select, textarea")
	page := uint16(hash(doc.Url.Path + doc.Find("label").Text()))
	for i, control := range controls.EachIter() {
		control.SetAttr(MarkAttribute, fmt.Sprintf("%x.%d", page, i))
	}
}

// scrambled returns what stands for a name on all of the site's pages.
func (s *Site) scrambled(name string) string {
	return fmt.Sprintf("q%010x", rand.New(rand.NewPCG(s.Seed, hash(name))).Uint64()>>24)
}

func (s *Site) scrambleFieldName(name string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.originals == nil {
		s.originals = map[string]string{}
	}
	s.originals[s.scrambled(name)] = name
	return s.scrambled(name)
}

// restoreNames replaces plain text, as a scrambled name is a word that stands nowhere
// else and that no encoding changes.
func (s *Site) restoreNames(req *http.Request) (*http.Request, error) {
	var plain, escaped []string
	s.mu.Lock()
	for scrambled, name := range s.originals {
		plain, escaped = append(plain, scrambled, name), append(escaped, scrambled, url.QueryEscape(name))
	}
	s.mu.Unlock()
	if len(plain) == 0 {
		return req, nil
	}
	req = req.Clone(req.Context())
	req.URL.RawQuery = strings.NewReplacer(escaped...).Replace(req.URL.RawQuery)
	if req.Body == nil || req.Body == http.NoBody {
		return req, nil
	}
	defer req.Body.Close()
	body, err := io.ReadAll(req.Body)
	if strings.HasPrefix(req.Header.Get("Content-Type"), "application/x-www-form-urlencoded") {
		plain = escaped
	}
	body = []byte(strings.NewReplacer(plain...).Replace(string(body)))
	req.Header.Del("Content-Length")
	req.Body, req.ContentLength, req.GetBody = io.NopCloser(bytes.NewReader(body)), int64(len(body)), nil
	return req, err
}
