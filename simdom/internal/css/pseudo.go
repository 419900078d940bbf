package css

import (
	"slices"
	"strconv"
	"strings"

	lex "github.com/tdewolff/parse/v2/css"
)

// A pseudoElement ends a chain. Only ::slotted, ::part and ::details-content
// can hide an element.
type pseudoElement struct {
	name    string
	slotted *chain
	parts   []string
	tests   []simple // the pseudo-classes that follow it
}

// A position is the An+B of an :nth-* pseudo-class, and how to count.
type position struct {
	step, offset int
	heading      heading
	ofType       bool
}

// stateNames are in the order of the states, from Defined on.
var stateNames = []string{
	"defined", "target", "hover", "active", "focus", "focus-visible", "focus-within", "enabled", "disabled",
	"checked", "indeterminate", "default", "required", "optional", "read-write", "placeholder-shown", "valid",
	"invalid", "user-valid", "user-invalid", "in-range", "out-of-range", "modal", "popover-open",
}

const (
	// dormantClasses are valid in Chrome, and match nothing on a page that is simulated.
	dormantClasses = `active-view-transition autofill corner-present current decrement double-button
		end fullscreen future horizontal increment interest-source interest-target no-button past
		picture-in-picture single-button start target-after target-before target-current
		unbounded vertical visited window-inactive xr-overlay -webkit-autofill -webkit-drag
		-webkit-full-page-media -webkit-full-screen -webkit-full-screen-ancestor`
	// legacyElements may be written with one colon.
	legacyElements = "after before first-letter first-line"
	plainElements  = legacyElements + ` backdrop checkmark column cue details-content file-selector-button
		grammar-error marker permission-icon picker-icon placeholder scroll-marker scroll-marker-group search-text
		selection spelling-error target-text view-transition`
	functionalElements = `cue highlight picker scroll-button view-transition-group view-transition-group-children
		view-transition-image-pair view-transition-new view-transition-old`
	// sealedElements take no pseudo-class.
	sealedElements = legacyElements + " backdrop marker placeholder slotted"
)

// pseudo reads what follows a colon.
func (g grammar) pseudo(c *chain, tokens []token) ([]token, bool) {
	switch {
	case len(tokens) == 0:
		return nil, false
	case tokens[0].kind == lex.ColonToken && len(tokens) > 1:
		return tokens[2:], g.pseudoElement(c, tokens[1])
	case hasWord(legacyElements, tokens[0].word()):
		return tokens[1:], g.pseudoElement(c, tokens[0])
	}
	ok := false
	if t := tokens[0]; t.kind == lex.FunctionToken {
		g.inArgument = true
		ok = g.functionalClass(c, t.function(), trim(t.inner))
	} else {
		ok = plainClass(c, t.word())
	}
	return tokens[1:], ok && (c.pseudo == nil || c.pseudo.accepts(c.pseudo.tests[len(c.pseudo.tests)-1]))
}

func (p *pseudoElement) accepts(s simple) bool {
	switch s.kind {
	case isAny:
		return true
	case isNth, isHaving, isRoot, isScope, isHost, isHostContext:
		return false
	}
	return !hasWord(sealedElements, p.name)
}

func (g grammar) pseudoElement(c *chain, t token) bool {
	p := &pseudoElement{name: lower(t.value())}
	ok, args := false, compact(t.inner)
	switch {
	case g.inArgument:
	case t.kind == lex.IdentToken:
		ok = hasWord(plainElements, p.name) || strings.HasPrefix(p.name, "-webkit-") && !g.strict
	case t.function() == "slotted":
		g.inArgument = true
		if p.slotted, ok = g.lone(trim(t.inner)); ok {
			c.specificity = c.specificity.plus(p.slotted.specificity)
		}
	case t.function() == "part":
		ok = len(args) > 0
		for _, arg := range args {
			ok = ok && arg.kind == lex.IdentToken
			p.parts = append(p.parts, arg.value())
		}
	default:
		ok = hasWord(functionalElements, t.function()) && len(args) > 0
	}
	if outer := c.pseudo; outer != nil {
		ok = ok && (hasWord("part slotted details-content picker column", outer.name) && p.parts == nil && p.slotted == nil ||
			hasWord("before after", outer.name) && p.name == "marker")
		p.name += " of " + outer.name // which selects no element
	}
	c.pseudo, c.specificity = p, c.specificity.plus(ofType)
	return ok
}

// lone reads a selector that has no combinator.
func (g grammar) lone(tokens []token) (*chain, bool) {
	c, ok := g.chain(tokens)
	return c, ok && c.first.next == nil
}

func plainClass(c *chain, name string) bool {
	var s simple
	switch name {
	case "root":
		s.kind = isRoot
	case "scope":
		s.kind = isScope
	case "host":
		s.kind = isHost
	case "link", "any-link", "-webkit-any-link":
		s.kind = isLink
	case "open":
		s.kind = isOpen
	case "empty":
		s = simple{kind: isState, state: Empty}
	case "read-only":
		writable := &compound{tests: []simple{{kind: isState, state: ReadWrite}}}
		c.add(simple{kind: isNamespace, namespace: HTML}, 0)
		s = simple{kind: isNone, argument: &argument{list: []*chain{{first: writable}}}}
	case "first-child", "last-child", "only-child", "first-of-type", "last-of-type", "only-of-type":
		s = simple{kind: isNth, argument: &argument{position: position{offset: 1, ofType: strings.HasSuffix(name, "type")}}}
		if strings.HasPrefix(name, "only") {
			c.add(simple{kind: isNth, argument: &argument{position: s.position}}, 0)
		}
		if !strings.HasPrefix(name, "first") {
			s.position.heading = backwards
		}
	default:
		if i := slices.Index(stateNames, name); i >= 0 {
			s = simple{kind: isState, state: Defined + State(i)}
		} else if !hasWord(dormantClasses, name) {
			return false
		}
	}
	c.add(s, ofClass)
	return true
}

func (g grammar) functionalClass(c *chain, name string, args []token) bool {
	s, weight, ok := simple{argument: &argument{}}, ofClass, true
	switch name {
	case "is", "where":
		s.kind, weight = isAny, 0
		s.list, ok = g.forgiving(args)
	case "not":
		s.kind, weight = isNone, 0
		s.list, ok = g.list(args)
	case "has":
		if g.inHas {
			return false
		}
		s.kind, weight, g.inHas = isHaving, 0, true
		s.list, ok = parseEach(args, g.relative)
	case "-webkit-any":
		s.kind = isAny
		s.list, ok = parseEach(args, g.lone)
	case "host", "host-context":
		s.kind = isHost
		if name == "host-context" {
			s.kind = isHostContext
		}
		s.list, ok = parseEach(args, g.lone)
		ok = ok && len(s.list) == 1
	case "nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type":
		s, ok = g.nth(name, args)
	case "lang", "dir", "state", "active-view-transition-type":
		if len(args) != 1 || args[0].kind != lex.IdentToken {
			return false
		}
		s.value = args[0].word()
		switch name {
		case "lang":
			s.kind = isLang
		case "dir":
			s.kind = isDir
		case "state":
			s.kind, s.value = isCustomState, args[0].value()
		}
	default:
		return false
	}
	if name != "where" && name != "-webkit-any" {
		weight = weight.plus(highest(s.list))
	}
	c.add(s, weight)
	return ok
}

func (g grammar) forgiving(tokens []token) ([]*chain, bool) {
	if g.strict {
		return g.list(tokens)
	}
	var list []*chain
	for _, part := range commaList(tokens) {
		if c, ok := g.chain(part); ok {
			list = append(list, c)
		}
	}
	return list, true
}

func (g grammar) nth(name string, args []token) (simple, bool) {
	s := simple{kind: isNth, argument: &argument{}}
	if strings.Contains(name, "last") {
		s.position.heading = backwards
	}
	s.position.ofType = strings.HasSuffix(name, "type")
	var ok bool
	if of := slices.IndexFunc(args, func(t token) bool { return t.word() == "of" }); of >= 0 {
		if s.list, ok = g.list(args[of+1:]); !ok || s.position.ofType {
			return s, false
		}
		args = trim(args[:of])
	}
	s.position.step, s.position.offset, ok = parseAnPlusB(lower(source(args)))
	return s, ok
}

func parseAnPlusB(text string) (a, b int, ok bool) {
	switch text {
	case "odd":
		return 2, 1, true
	case "even":
		return 2, 0, true
	}
	step, offset, hasStep := strings.Cut(text, "n")
	if !hasStep {
		b, err := strconv.Atoi(text)
		return 0, b, err == nil
	}
	if step == "" || step == "+" || step == "-" {
		step += "1"
	}
	a, err := strconv.Atoi(step)
	if offset = strings.TrimLeft(offset, spaces); err != nil || offset == "" {
		return a, 0, err == nil
	}
	b, err = strconv.Atoi(offset[:1] + strings.TrimLeft(offset[1:], spaces))
	return a, b, err == nil && !isDigit(offset[0])
}

// includes reports whether the position takes in the nth element, counting from 1.
func (p position) includes(n int) bool {
	if p.step == 0 {
		return n == p.offset
	}
	return (n-p.offset)%p.step == 0 && (n-p.offset)/p.step >= 0
}
