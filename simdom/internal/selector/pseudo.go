package selector

import (
	"slices"
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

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
func (g grammar) pseudo(c *Complex, tokens []syntax.Token) ([]syntax.Token, bool) {
	switch {
	case len(tokens) == 0:
		return nil, false
	case tokens[0].Kind == syntax.Colon && len(tokens) > 1:
		return tokens[2:], g.pseudoElement(c, tokens[1])
	case syntax.HasWord(legacyElements, tokens[0].Word()):
		return tokens[1:], g.pseudoElement(c, tokens[0])
	}
	ok := false
	if t := tokens[0]; t.Kind == syntax.Function {
		g.inArgument = true
		ok = g.functionalClass(c, t.Function(), syntax.Trim(t.Inner))
	} else {
		ok = plainClass(c, t.Word())
	}
	return tokens[1:], ok && (c.pseudo == nil || c.pseudo.accepts(c.pseudo.tests[len(c.pseudo.tests)-1]))
}

func (p *pseudoElement) accepts(s simple) bool {
	switch s.kind {
	case isAny:
		return true
	case isNth, isHaving, isScope, isHost, isHostContext:
		return false
	}
	return !syntax.HasWord(sealedElements, p.name) && (s.kind != isState || s.state > Empty)
}

func (g grammar) pseudoElement(c *Complex, t syntax.Token) bool {
	p := &pseudoElement{name: syntax.Lower(t.Value())}
	ok, args := false, syntax.Compact(t.Inner)
	switch {
	case g.inArgument:
	case t.Kind == syntax.Ident:
		ok = syntax.HasWord(plainElements, p.name) || strings.HasPrefix(p.name, "-webkit-") && !g.strict
	case t.Function() == "slotted":
		g.inArgument = true
		p.slotted, ok = g.lone(syntax.Trim(t.Inner))
		if ok {
			c.Specificity = c.Specificity.plus(p.slotted.Specificity)
		}
	case t.Function() == "part":
		ok = len(args) > 0
		for _, arg := range args {
			ok = ok && arg.Kind == syntax.Ident
			p.parts = append(p.parts, arg.Value())
		}
	default:
		ok = syntax.HasWord(functionalElements, t.Function()) && len(args) > 0
	}
	if outer := c.pseudo; outer != nil {
		ok = ok && outer.mayHold(p)
		p.name = outer.name + " " + p.name
		p.slotted, p.parts, p.tests = outer.slotted, outer.parts, outer.tests
	}
	c.pseudo, c.Specificity = p, c.Specificity.plus(ofType)
	return ok
}

// mayHold reports whether another pseudo-element may follow p.
func (p *pseudoElement) mayHold(inner *pseudoElement) bool {
	if p.name == "before" || p.name == "after" {
		return inner.name == "marker"
	}
	return syntax.HasWord("part slotted details-content picker column", p.name) && inner.parts == nil && inner.slotted == nil
}

// lone reads a selector that has no combinator.
func (g grammar) lone(tokens []syntax.Token) (*Complex, bool) {
	c, ok := g.complex(tokens)
	return c, ok && c.first.next == nil
}

func plainClass(c *Complex, name string) bool {
	var s simple
	switch name {
	case "root":
		s = simple{kind: isState, state: Root}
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
		s = simple{kind: isNone, argument: &argument{list: List{{first: writable}}}}
	case "first-child", "last-child", "only-child", "first-of-type", "last-of-type", "only-of-type":
		s = simple{kind: isNth, argument: &argument{position: position{offset: 1, ofType: strings.HasSuffix(name, "type")}}}
		if strings.HasPrefix(name, "only") {
			c.add(simple{kind: isNth, argument: &argument{position: s.position}}, 0)
		}
		if !strings.HasPrefix(name, "first") {
			s.position.from = lastEnd
		}
	default:
		if i := slices.Index(stateNames, name); i >= 0 {
			s = simple{kind: isState, state: Defined + State(i)}
		} else if !syntax.HasWord(dormantClasses, name) {
			return false
		}
	}
	c.add(s, ofClass)
	return true
}

func (g grammar) functionalClass(c *Complex, name string, args []syntax.Token) bool {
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
		s.list, ok = syntax.ParseEach(args, g.relative)
	case "-webkit-any":
		s.kind = isAny
		s.list, ok = syntax.ParseEach(args, g.lone)
	case "host", "host-context":
		s.kind = isHost
		if name == "host-context" {
			s.kind = isHostContext
		}
		s.list, ok = syntax.ParseEach(args, g.lone)
		ok = ok && len(s.list) == 1
	case "nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type":
		s, ok = g.nth(name, args)
	case "lang", "dir", "state", "active-view-transition-type":
		if len(args) != 1 || args[0].Kind != syntax.Ident {
			return false
		}
		s.value = args[0].Word()
		switch name {
		case "lang":
			s.kind = isLang
		case "dir":
			s.kind = isDir
		case "state":
			s.kind, s.value = isCustomState, args[0].Value()
		}
	default:
		return false
	}
	if name != "where" && name != "-webkit-any" {
		weight = weight.plus(s.list.highestSpecificity())
	}
	c.add(s, weight)
	return ok
}

func (g grammar) forgiving(tokens []syntax.Token) (List, bool) {
	if g.strict {
		return g.list(tokens)
	}
	var list List
	for _, part := range syntax.CommaList(tokens) {
		if c, ok := g.complex(part); ok {
			list = append(list, c)
		}
	}
	return list, true
}

func (g grammar) nth(name string, args []syntax.Token) (simple, bool) {
	s := simple{kind: isNth, argument: &argument{}}
	if strings.Contains(name, "last") {
		s.position.from = lastEnd
	}
	s.position.ofType = strings.HasSuffix(name, "type")
	var ok bool
	if of := slices.IndexFunc(args, func(t syntax.Token) bool { return t.Word() == "of" }); of >= 0 {
		s.list, ok = g.list(args[of+1:])
		if !ok || s.position.ofType {
			return s, false
		}
		args = syntax.Trim(args[:of])
	}
	s.position.step, s.position.offset, ok = parseAnPlusB(syntax.Lower(syntax.Source(args)))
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
	offset = strings.TrimLeft(offset, syntax.Spaces)
	if err != nil || offset == "" {
		return a, 0, err == nil
	}
	b, err = strconv.Atoi(offset[:1] + strings.TrimLeft(offset[1:], syntax.Spaces))
	return a, b, err == nil && !syntax.IsDigit(offset[0])
}
