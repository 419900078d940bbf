package cssom

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/selector"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/cssomview"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// A computedStyle is what getComputedStyle returns. It follows changes.
type computedStyle struct {
	element *dom.Node // nil for a pseudo-element that is not valid
	pseudo  css.Pseudo
}

// cascade returns nil while the style is empty.
func (s computedStyle) cascade() *css.Document {
	if s.element == nil || !s.element.InActiveDocument() {
		return nil
	}
	return s.element.Document().Style()
}

func (s computedStyle) length() int {
	d := s.cascade()
	if d == nil || !d.HasStyle(s.element.Styled()) {
		return 0
	}
	return len(css.ListedProperties()) + len(d.CustomProperties(s.element.Styled()))
}

func (s computedStyle) item(i int) string {
	listed := css.ListedProperties()
	if i < len(listed) {
		return listed[i]
	}
	return s.cascade().CustomProperties(s.element.Styled())[i-len(listed)]
}

func (s computedStyle) text() string { return "" }

func (s computedStyle) get(name string) (value string, important bool) {
	if d := s.cascade(); d != nil {
		value = d.Resolved(s.element.Styled(), s.pseudo, name, cssomview.UsedValues(s.element, s.pseudo))
	}
	return value, false
}

// ParsePseudo reads a selector that is one pseudo-element, such as "::before".
func ParsePseudo(text string) (css.Pseudo, bool) {
	list, err := selector.Parse(text)
	if err != nil || len(list) != 1 || !strings.HasPrefix(text, ":") || syntax.TrimSpace(text) != text {
		return "", false
	}
	name := list[0].PseudoElement()
	return css.Pseudo(name), name != "" && name != "part" && name != "slotted"
}

func getComputedStyle(c js.Call) js.Value {
	s := computedStyle{element: domapi.NodeArg(c, 0)}
	if !s.element.IsElement() {
		panic(c.NewTypeError("parameter 1 is not of type 'Element'."))
	}
	text := js.NullableText(c.Arg(1))
	if syntax.HasWord("before after first-line first-letter", text) {
		text = ":" + text
	}
	if pseudo, ok := ParsePseudo(text); ok {
		s.pseudo = pseudo
	} else if strings.HasPrefix(text, ":") {
		s.element = nil
	}
	return c.Create("CSSStyleDeclaration", s)
}

func computedStyleMembers() js.Members {
	return js.Members{"getComputedStyle": js.Function(getComputedStyle)}
}
