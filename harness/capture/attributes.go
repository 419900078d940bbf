package capture

import (
	"net/url"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A treatment is what happens to an attribute's value. An attribute without one
// is left out, as a page may keep a secret in any attribute of its own.
type treatment int

const (
	dropped  treatment = iota
	verbatim           // a keyword or a size
	constraint
	named // an identifier
	prose
	link
)

var treatments = sync.OnceValue(func() map[string]treatment {
	table := map[string]treatment{}
	for how, names := range map[treatment]string{
		verbatim: `type role autocomplete inputmode lang dir method enctype formmethod formenctype required disabled readonly checked
			selected multiple open hidden popover popovertargetaction command contenteditable tabindex novalidate formnovalidate
			step minlength maxlength size rows cols colspan rowspan accept sandbox`,
		constraint: `pattern min max`,
		named: `id class name for form list slot popovertarget commandfor data-testid data-test-id data-test data-qa data-cy
			aria-labelledby aria-describedby aria-controls aria-owns aria-errormessage aria-activedescendant aria-details`,
		prose: `alt title placeholder label value data-value`,
		link:  `href action formaction`,
	} {
		for name := range strings.FieldsSeq(names) {
			table[name] = how
		}
	}
	return table
})

func (f *freezer) treatment(n *driver.Node, name string) treatment {
	switch how := treatments()[name]; {
	case name == "value" && (holdsTypedValue(n) || inputType(n) == "hidden"),
		name == "data-value" && n.Attr("role") != "option",
		name == "aria-valuenow", name == "aria-valuetext":
		return dropped
	case how != dropped:
		return how
	case name == f.testID:
		return named
	case strings.HasPrefix(name, "aria-") && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz-") == "":
		if keyword := n.Attr(name); keyword == "true" || keyword == "false" {
			return verbatim
		}
		return prose
	}
	return dropped
}

// idle is a handler that does nothing. It keeps the fact that there was one.
const idle = "void 0"

func (f *freezer) attributes(n *driver.Node, in *driver.Frame) (kept []html.Attribute) {
	for _, attr := range n.Attrs {
		value := attr.Value
		switch f.treatment(n, attr.Name) {
		case dropped:
			continue
		case constraint:
			if f.secrets.constraint(value) != value {
				continue
			}
		case named:
			value = f.secrets.name(value)
		case prose:
			value = f.secrets.text(value)
		case link:
			value = f.link(value, in, attr.Name != "href")
		}
		kept = append(kept, html.Attribute{Key: attr.Name, Val: value})
	}
	if n.Is(driver.Clickable) && !takesClicks(n) {
		kept = append(kept, html.Attribute{Key: "onclick", Val: idle})
	}
	if n.HasAttr("onfocus") {
		kept = append(kept, html.Attribute{Key: "onfocus", Val: idle})
	}
	return kept
}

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
		if segments[i] = f.secrets.text(segment); !isPlainSegment(segments[i]) {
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

func inputType(n *driver.Node) string {
	if n.Tag != "input" {
		return ""
	}
	return strings.ToLower(n.Attr("type"))
}

// holdsTypedValue reports whether a control's value is for its user to give.
// Nothing tells a value that was typed from one that the server filled in.
func holdsTypedValue(n *driver.Node) bool {
	chosenByPage := []string{"hidden", "checkbox", "radio", "submit", "button", "reset", "image"}
	return n.Tag == "textarea" || n.Tag == "input" && !slices.Contains(chosenByPage, inputType(n))
}

func isEditable(n *driver.Node) bool {
	state, has := n.Lookup("contenteditable")
	return has && !strings.EqualFold(state, "false")
}

func takesClicks(n *driver.Node) bool {
	return n.Control != nil || n.Tag == "label" || n.Tag == "summary" || n.Tag == "a" && n.HasAttr("href") || isEditable(n)
}
