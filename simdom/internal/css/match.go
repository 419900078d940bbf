package css

import (
	"strings"

	lex "github.com/tdewolff/parse/v2/css"
)

// Matches reports whether s matches e, which need not be connected. The
// element that :scope stands for is scope or, if that is nil, the root element.
func (d *Document) Matches(s *Selector, e, scope Element) bool {
	d.refresh()
	return matcher{doc: d, scope: scope, querying: true}.anyOf(s.list, e)
}

// A matcher matches selectors in one document, for one meaning of :scope.
type matcher struct {
	doc   *Document
	scope Element
	// querying is set if no style depends on the answer.
	querying bool
}

func (m matcher) anyOf(list []*chain, e Element) bool {
	for _, c := range list {
		if c.pseudo == nil && m.matches(c.first, e) {
			return true
		}
	}
	return false
}

// matches reports whether e matches c and the compounds after it.
func (m matcher) matches(c *compound, e Element) bool {
	return m.passesAll(c.tests, e) && (c.next == nil || m.related(c, e))
}

func (m matcher) passesAll(tests []simple, e Element) bool {
	for i := range tests {
		if !m.passes(&tests[i], e) {
			return false
		}
	}
	return true
}

func (m matcher) passes(s *simple, e Element) bool {
	switch s.kind {
	case isType:
		name := e.LocalName()
		return name == s.name || len(name) == len(s.name) && e.Namespace() != HTML && lower(name) == s.name
	case isNamespace:
		return e.Namespace() == s.namespace
	case isID:
		id, _ := attr(e, "id")
		return id == s.name || m.doc.Quirks && lower(id) == lower(s.name)
	case isClass:
		classes, _ := attr(e, "class")
		return hasWord(classes, s.name) || m.doc.Quirks && hasWord(lower(classes), lower(s.name))
	case isAttribute:
		return s.matchesAttribute(e)
	case isState:
		if m.querying {
			return e.Is(s.state)
		}
		return m.doc.reliance.observe(e, s.state)
	case isAny:
		return m.listed(s, e)
	case isNone:
		return !m.listed(s, e)
	case isHaving:
		return m.anyOf(s.list, e)
	case isNth:
		return m.inPosition(s, e)
	case isRoot:
		return isRootElement(e)
	case isScope:
		return e == m.scope || m.scope == nil && isRootElement(e)
	case isLink:
		name := e.LocalName()
		return (name == "a" || name == "area") && hasAttr(e, "href")
	case isOpen:
		return (isHTML(e, "details") || isHTML(e, "dialog")) && hasAttr(e, "open")
	case isCustomState:
		return e.HasCustomState(s.value)
	case isLang:
		return dashMatch(lower(inheritedAttr(e, "lang")), s.value)
	case isDir:
		rtl := lower(inheritedAttr(e, "dir")) == "rtl"
		return s.value == "rtl" && rtl || s.value == "ltr" && !rtl
	}
	return false
}

// matchesHost matches a shadow host from inside its shadow tree, where it has
// no feature but being the host.
func (m matcher) matchesHost(c *compound, host Element) bool {
	if host == nil || c.next != nil {
		return false
	}
	for i := range c.tests {
		if !m.hostPasses(&c.tests[i], host) {
			return false
		}
	}
	return len(c.tests) > 0
}

func (m matcher) anyOfHost(list []*chain, host Element) bool {
	for _, c := range list {
		if c.pseudo == nil && m.matchesHost(c.first, host) {
			return true
		}
	}
	return false
}

func (m matcher) hostPasses(s *simple, host Element) bool {
	switch s.kind {
	case isHost:
		return s.argument == nil || m.anyOf(s.list, host)
	case isHostContext:
		for e := host; e != nil; e = parentOrHost(e) {
			if m.anyOf(s.list, e) {
				return true
			}
		}
	case isScope:
		return host == m.scope
	case isAny:
		return m.remembered(question{test: s, asHost: true}, host, func() bool { return m.anyOfHost(s.list, host) })
	}
	return false
}

func (s *simple) matchesAttribute(e Element) bool {
	value, ok := attr(e, s.name)
	if !ok && e.Namespace() != HTML { // names such as viewBox keep their case
		for i := 0; i < e.AttrCount() && !ok; i++ {
			var name string
			name, value = e.AttrAt(i)
			ok = lower(name) == s.name
		}
	}
	if !ok || s.operator == lex.ErrorToken {
		return ok
	}
	if s.anyCase {
		value = lower(value)
	}
	switch s.operator {
	case lex.IncludeMatchToken:
		return hasWord(value, s.value)
	case lex.DashMatchToken:
		return dashMatch(value, s.value)
	case lex.PrefixMatchToken:
		return s.value != "" && strings.HasPrefix(value, s.value)
	case lex.SuffixMatchToken:
		return s.value != "" && strings.HasSuffix(value, s.value)
	case lex.SubstringMatchToken:
		return s.value != "" && strings.Contains(value, s.value)
	}
	return value == s.value
}

func dashMatch(value, prefix string) bool {
	rest, ok := strings.CutPrefix(value, prefix)
	return ok && (rest == "" || rest[0] == '-')
}

func isRootElement(e Element) bool {
	return e.ParentElement() == nil && e.Tree() != nil && e.Tree().host == nil
}

// hostOf returns the host of the shadow tree that holds e, or nil.
func hostOf(e Element) Element {
	if t := e.Tree(); t != nil {
		return t.host
	}
	return nil
}

func parentOrHost(e Element) Element {
	if p := e.ParentElement(); p != nil {
		return p
	}
	return hostOf(e)
}

func inheritedAttr(e Element, name string) string {
	for ; e != nil; e = parentOrHost(e) {
		if value, ok := attr(e, name); ok {
			return value
		}
	}
	return ""
}
