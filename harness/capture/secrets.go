package capture

import (
	"net/url"
	"regexp"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// addPage learns the secrets of the live page.
func (s *scrubber) addPage(live livePage) {
	for _, cookie := range live.cookies {
		s.addNamed(cookie.Name, cookie.Value)
		if decoded, err := url.PathUnescape(cookie.Value); err == nil {
			s.addNamed(cookie.Name, decoded)
		}
	}
	for _, meta := range live.metas {
		if name := meta.Node.Attr("name"); secretName().MatchString(name) {
			s.addNamed(name, meta.Node.Attr("content"))
		}
	}
	// Old pages put a field's name in it, in place of a placeholder.
	hints := map[string]bool{}
	for _, t := range live.observation.Targets {
		if strings.EqualFold(t.State.Value, t.Label) || strings.EqualFold(t.State.Value, t.InputName) {
			hints[t.State.Value] = true
		}
	}
	s.addFrame(live.top, hints)
}

func (s *scrubber) addFrame(f *driver.Frame, hints map[string]bool) {
	if u, err := url.Parse(f.URL); err == nil && u.Host != "" {
		s.addURL(u)
	}
	var walk func(n *driver.Node, edited bool)
	walk = func(n *driver.Node, edited bool) {
		switch {
		case n.Tag == "" && edited:
			s.addTyped(n.Text)
		case inputType(n) == "hidden":
			s.addNamed(n.Attr("name"), n.Control.Value)
		case holdsTypedValue(n) && !hints[n.Control.Value] && inputType(n) != "range" && inputType(n) != "color":
			s.addTyped(strings.TrimPrefix(n.Control.Value, `C:\fakepath\`))
		case n.Content != nil:
			s.addFrame(n.Content, hints)
		}
		for _, child := range n.Children {
			walk(child, edited || isEditable(n))
		}
	}
	if f.Root != nil {
		walk(f.Root, false)
	}
}

func (s *scrubber) addURL(u *url.URL) {
	if u.User != nil {
		password, _ := u.User.Password()
		s.addTyped(u.User.Username())
		s.addTyped(password)
	}
	for segment := range strings.FieldsFuncSeq(u.Path+"/"+u.Fragment, func(r rune) bool { return strings.ContainsRune("/;=?&", r) }) {
		if !isPlainSegment(segment) {
			s.add(regexp.QuoteMeta(segment), segment, false)
		}
	}
	fragment := u.Fragment[strings.IndexByte(u.Fragment, '?')+1:]
	for _, query := range []string{u.RawQuery, fragment} {
		values, _ := url.ParseQuery(query) // it returns the pairs that it could read
		for name, list := range values {
			for _, value := range list {
				s.addNamed(name, value)
			}
		}
	}
}
