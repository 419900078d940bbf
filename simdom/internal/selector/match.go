package selector

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// A Matcher matches selectors in one document. The zero value is ready for use.
// It remembers what its searches found: call Forget after any change to the tree.
type Matcher struct {
	// Quirks is set in quirks mode, where ids and classes ignore case.
	Quirks bool
	// XML is set in an XML document, where the names of elements keep their case.
	XML bool
	// Observer may be nil.
	Observer Observer

	answers map[question]int
	places  map[Element]place
}

// Forget drops what the matcher remembers.
func (m *Matcher) Forget() { m.answers, m.places = nil, nil }

// Matches reports whether a selector of the list matches e. The element that
// :scope stands for is scope or, if that is nil, the root element.
func (m *Matcher) Matches(list List, e, scope Element) bool {
	return attempt{Matcher: m, scope: scope}.anyOf(list, e)
}

// MatchesForOthers is Matches where the answer concerns e's descendants too, as the [Observer] is told.
func (m *Matcher) MatchesForOthers(list List, e, scope Element) bool {
	return attempt{Matcher: m, scope: scope, indirect: true}.anyOf(list, e)
}

// MatchesOrigin reports whether e matches c, leaving aside any pseudo-element.
func (m *Matcher) MatchesOrigin(c *Complex, e, scope Element) bool {
	// What holds for the origin of ::part or ::slotted styles another element.
	crosses := c.pseudo != nil && (c.pseudo.parts != nil || c.pseudo.slotted != nil)
	a := attempt{Matcher: m, scope: scope, indirect: crosses}
	return (c.pseudo == nil || crosses || len(c.pseudo.tests) == 0) && a.matches(c.first, e)
}

// MatchesHost is MatchesOrigin for a shadow host, seen from inside its shadow tree.
func (m *Matcher) MatchesHost(c *Complex, host, scope Element) bool {
	return attempt{Matcher: m, scope: scope, indirect: true}.matchesHost(c.first, host)
}

// MatchesSlotted reports whether c has a ::slotted whose argument e matches.
func (m *Matcher) MatchesSlotted(c *Complex, e Element) bool {
	return c.pseudo != nil && c.pseudo.slotted != nil && attempt{Matcher: m}.matches(c.pseudo.slotted.first, e)
}

// MatchesPart reports whether c has a ::part that e matches under some part names.
func (m *Matcher) MatchesPart(c *Complex, e Element, names []string) bool {
	if c.pseudo == nil || c.pseudo.parts == nil {
		return false
	}
	lacks := func(name string) bool { return !slices.Contains(names, name) }
	return !slices.ContainsFunc(c.pseudo.parts, lacks) && attempt{Matcher: m}.passesAll(c.pseudo.tests, e)
}

// An attempt is the matching of one selector.
type attempt struct {
	*Matcher
	scope Element
	// indirect is set once the answer may serve another element than the one at hand.
	indirect bool
}

func (a attempt) anyOf(list List, e Element) bool {
	for _, c := range list {
		if c.pseudo == nil && a.matches(c.first, e) {
			return true
		}
	}
	return false
}

// matches reports whether e matches c and the compounds after it.
func (a attempt) matches(c *compound, e Element) bool {
	switch {
	case !a.passesAll(c.tests, e):
		return false
	case c.next == nil:
		return true
	case c.relation == previousSibling || c.relation == earlierSibling:
		return a.observe(Fact{compound: c}, e)
	}
	return a.related(c, e)
}

func (a attempt) passesAll(tests []simple, e Element) bool {
	for i := range tests {
		if !a.passes(&tests[i], e) {
			return false
		}
	}
	return true
}

func (a attempt) passes(s *simple, e Element) bool {
	switch s.kind {
	case isType:
		return a.hasType(s, e)
	case isNamespace:
		return e.Namespace() == s.namespace
	case isID:
		id, _ := Attr(e, "id")
		return id == s.name || a.Quirks && syntax.Lower(id) == syntax.Lower(s.name)
	case isClass:
		classes, _ := Attr(e, "class")
		return syntax.HasWord(classes, s.name) || a.Quirks && syntax.HasWord(syntax.Lower(classes), syntax.Lower(s.name))
	case isAttribute:
		return s.matchesAttribute(e)
	case isState:
		return a.inState(e, s.state)
	case isAny:
		return a.listed(s, e)
	case isNone:
		return !a.listed(s, e)
	case isHaving, isNth:
		return a.observe(Fact{test: s}, e)
	case isScope:
		return e == a.scope || a.scope == nil && e.Is(Root)
	case isLink:
		name := e.LocalName()
		return (name == "a" || name == "area") && HasAttr(e, "href")
	case isOpen:
		return (IsHTML(e, "details") || IsHTML(e, "dialog")) && HasAttr(e, "open")
	case isCustomState:
		return e.HasCustomState(s.value)
	case isLang:
		return dashMatch(syntax.Lower(language(e)), s.value)
	case isDir:
		return s.value == a.direction(e)
	}
	return false
}

func (a attempt) hasType(s *simple, e Element) bool {
	name := e.LocalName()
	if a.XML && s.argument != nil {
		return name == s.value
	}
	return name == s.name || !a.XML && len(name) == len(s.name) && e.Namespace() != HTML && syntax.Lower(name) == s.name
}

// matchesHost matches a shadow host from inside its shadow tree, where it has
// no feature but being the host.
func (a attempt) matchesHost(c *compound, host Element) bool {
	if host == nil || c.next != nil {
		return false
	}
	for i := range c.tests {
		if !a.hostPasses(&c.tests[i], host) {
			return false
		}
	}
	return len(c.tests) > 0
}

func (a attempt) hostPasses(s *simple, host Element) bool {
	switch s.kind {
	case isHost:
		return s.argument == nil || a.anyOf(s.list, host)
	case isHostContext:
		for e := host; e != nil; e = ParentOrHost(e) {
			if a.anyOf(s.list, e) {
				return true
			}
		}
	case isScope:
		return host == a.scope
	case isAny:
		matches := func(c *Complex) bool { return c.pseudo == nil && a.matchesHost(c.first, host) }
		return a.remembered(question{test: s, asHost: true}, host, func() bool { return slices.ContainsFunc(s.list, matches) })
	}
	return false
}

func (s *simple) matchesAttribute(e Element) bool {
	value, ok := Attr(e, s.name)
	if !ok && (e.Namespace() != HTML || s.anyPrefix) { // names such as viewBox keep their case
		for i := 0; i < e.AttrCount() && !ok; i++ {
			var name string
			name, value = e.AttrAt(i)
			if s.anyPrefix {
				name = name[strings.IndexByte(name, ':')+1:]
			}
			ok = syntax.Lower(name) == s.name
		}
	}
	if !ok || s.operator == 0 {
		return ok
	}
	if s.anyCase {
		value = syntax.Lower(value)
	}
	switch s.operator {
	case '~':
		return syntax.HasWord(value, s.value)
	case '|':
		return dashMatch(value, s.value)
	case '^':
		return s.value != "" && strings.HasPrefix(value, s.value)
	case '$':
		return s.value != "" && strings.HasSuffix(value, s.value)
	case '*':
		return s.value != "" && strings.Contains(value, s.value)
	}
	return value == s.value
}

func dashMatch(value, prefix string) bool {
	rest, ok := strings.CutPrefix(value, prefix)
	return ok && (rest == "" || rest[0] == '-')
}

func language(e Element) string {
	for ; e != nil; e = ParentOrHost(e) {
		if value, ok := Attr(e, "lang"); ok {
			return value
		}
	}
	return ""
}

// direction returns "ltr" or "rtl".
func (a attempt) direction(e Element) string {
	for ; e != nil; e = ParentOrHost(e) {
		dir, _ := Attr(e, "dir")
		dir = syntax.Lower(dir)
		if dir == "ltr" || dir == "rtl" {
			return dir
		}
		if dir == "auto" || IsHTML(e, "bdi") {
			if a.inState(e, TextIsRTL) {
				return "rtl"
			}
			break
		}
		a.indirect = true
	}
	return "ltr"
}
