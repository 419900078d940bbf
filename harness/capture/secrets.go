package capture

import (
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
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
	s.addPersonal(live, hints)
	s.addFrame(live.top, hints)
}

// addPersonal learns the names and the birthday that detection has found, which a page
// repeats in other shapes than they were typed in.
func (s *scrubber) addPersonal(live livePage, hints map[string]bool) {
	born := map[forms.Meaning]int{}
	for _, t := range live.observation.Targets {
		switch t.Meaning {
		case "name", "given-name", "additional-name", "family-name":
			if !hints[t.State.Value] {
				s.inProse.AddName(t.State.Value)
			}
		case "bday-day", "bday-month", "bday-year":
			born[t.Meaning], _ = strconv.Atoi(t.State.Value) // 0 makes no date
		}
	}
	s.addDate(strconv.Itoa(born["bday-year"]) + "-" + strconv.Itoa(born["bday-month"]) + "-" + strconv.Itoa(born["bday-day"]))
}

// addDate learns every day that a typed value may mean.
func (s *scrubber) addDate(value string) {
	value = strings.NewReplacer("/", "-", ".", "-", " ", "").Replace(value)
	for _, layout := range []string{"2006-1-2", "2-1-2006", "1-2-2006"} {
		if day, err := time.Parse(layout, value); err == nil {
			s.inProse.Add(day.Format(time.DateOnly))
		}
	}
}

// addControl learns what was typed in a control.
func (s *scrubber) addControl(n *driver.Node) {
	value := strings.TrimPrefix(n.Control.Value, `C:\fakepath\`)
	s.addTyped(value)
	s.addDate(value)
	const shortestCardNumber = 13
	digits := strings.NewReplacer(" ", "", "-", "").Replace(value)
	isCardNumber := len(digits) >= shortestCardNumber && strings.Trim(digits, "0123456789") == ""
	switch {
	case len(value) > longestKnown:
	case isCardNumber, inputType(n) == "password" && len(value) >= shortestToken:
		s.inProse.AddCredential(value)
	case strings.Contains(n.Attr("autocomplete"), "cc-name"):
		s.inProse.AddName(value)
	}
}

// addBoxes learns the codes and numbers that a row of short values may spell.
func (s *scrubber) addBoxes(values []string) {
	const widest, mostBoxes = 6, 16
	for first := range values {
		joined, boxes := "", values[first:min(first+mostBoxes, len(values))]
		for i, value := range boxes {
			if width := utf8.RuneCountInString(value); width == 0 || width > widest {
				break
			}
			joined += value
			if i > 0 && len(joined) > shortestTyped {
				s.addTyped(joined)
			}
			if i == 2 {
				s.addDate(strings.Join(boxes[:3], "-"))
			}
		}
	}
}

func (s *scrubber) addFrame(f *driver.Frame, hints map[string]bool) {
	if u, err := url.Parse(f.URL); err == nil && u.Host != "" {
		s.addURL(u)
	}
	var values []string
	var walk func(n *driver.Node, edited bool)
	walk = func(n *driver.Node, edited bool) {
		switch {
		case n.Tag == "" && edited:
			s.addTyped(n.Text)
		case inputType(n) == "hidden":
			s.addNamed(n.Attr("name"), n.Control.Value)
		case holdsTypedValue(n) && !hints[n.Control.Value] && inputType(n) != "range" && inputType(n) != "color":
			s.addControl(n)
			values = append(values, n.Control.Value)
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
	s.addBoxes(values)
}

func (s *scrubber) addURL(u *url.URL) {
	if u.User != nil {
		password, _ := u.User.Password()
		s.addTyped(u.User.Username())
		s.addTyped(password)
	}
	for segment := range strings.FieldsFuncSeq(u.Path+"/"+u.Fragment, func(r rune) bool { return strings.ContainsRune("/;=?&", r) }) {
		if !isPlainSegment(segment) {
			s.addToken(segment)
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
