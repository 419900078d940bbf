package cssom

import (
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/tdewolff/parse/v2"
	csslex "github.com/tdewolff/parse/v2/css"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// A styleSheet is the Go side of a CSSStyleSheet: the text of each of its rules.
type styleSheet struct {
	owner *dom.Node // nil for one that a script constructed
	text  string    // as the owner last had it
	rules []string
	// changed tells the roots that have adopted it.
	changed map[*dom.Node]func()
}

// splitRules cuts a style sheet into its top-level rules.
func splitRules(text string) []string {
	var rules []string
	var rule strings.Builder
	depth := 0
	for lexer := csslex.NewLexer(parse.NewInputString(text)); ; {
		kind, data := lexer.Next()
		switch kind {
		case csslex.CommentToken:
			continue
		case csslex.LeftBraceToken:
			depth++
		case csslex.RightBraceToken:
			depth--
		}
		rule.Write(data)
		if kind == csslex.ErrorToken || depth <= 0 && (kind == csslex.RightBraceToken || kind == csslex.SemicolonToken) {
			if text := strings.TrimSpace(rule.String()); text != "" {
				rules = append(rules, text)
			}
			rule.Reset()
		}
		if kind == csslex.ErrorToken {
			return rules
		}
	}
}

func (s *styleSheet) current() []string {
	if s.owner != nil {
		if text, _ := s.owner.SheetText(); text != s.text {
			s.text, s.rules = text, splitRules(text)
		}
	}
	return s.rules
}

func (s *styleSheet) setRules(rules []string) {
	s.rules, s.text = rules, strings.Join(rules, "\n")
	if s.owner != nil {
		s.owner.SetSheetText(s.text)
	}
	for _, tell := range s.changed {
		tell()
	}
}

type sheetKey struct{}

func sheetOf(r *js.Realm, owner *dom.Node) js.Value {
	if _, ok := owner.SheetText(); !ok {
		return goja.Null()
	}
	return r.Remembered(r.InstanceBehind(domapi.WrapNode(r, owner)), sheetKey{}, func() js.Value { return r.Create("CSSStyleSheet", &styleSheet{owner: owner}) })
}

func styleSheets(r *js.Realm, root *dom.Node) js.Value {
	var sheets []js.Value
	for el := range root.Descendants() {
		if _, ok := el.SheetText(); ok {
			sheets = append(sheets, sheetOf(r, el))
		}
	}
	return r.Create("StyleSheetList", &sheets)
}

func styleSheetBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"type":      js.Fixed("text/css"),
		"ownerNode": js.Prop(func(s *styleSheet) *dom.Node { return s.owner }),
		"href": js.Prop(func(s *styleSheet) js.Value {
			if s.owner.HTMLTag() != "link" {
				return goja.Null()
			}
			return domapi.URLAttr(s.owner, "href")
		}),
		"disabled": js.GetSet(func(_ *js.Realm, s *styleSheet) js.Value { return s.owner != nil && s.owner.SheetDisabled() },
			func(r *js.Realm, s *styleSheet, v goja.Value) {
				if s.owner == nil {
					r.Unsupported("disabling a constructed CSSStyleSheet")
				}
				s.owner.SetSheetDisabled(v.ToBoolean())
			}),
	}}
}

func cssStyleSheetBinding() js.Binding {
	index := func(c js.Call, i, most int) int {
		if js.ToOffset(c.Arg(i)) > most {
			panic(c.Exception("IndexSizeError", "The index provided (%d) is larger than the maximum index (%d).", c.Int(i), most))
		}
		return c.Int(i)
	}
	rules := js.Cached(func(r *js.Realm, s *styleSheet) js.Value { return r.Create("CSSRuleList", s) })
	return js.Binding{
		Construct: func(js.Call) any { return &styleSheet{changed: map[*dom.Node]func(){}} },
		Members: js.Members{
			"cssRules": rules, "rules": rules,
			"insertRule": js.Method(func(c js.Call, s *styleSheet) js.Value {
				added, i := splitRules(c.Text(0)), index(c, 1, len(s.current()))
				if len(added) != 1 {
					panic(c.Exception("SyntaxError", "Failed to parse the rule '%s'.", c.Text(0)))
				}
				s.setRules(slices.Insert(s.rules, i, added[0]))
				return i
			}),
			"deleteRule": js.Action(func(c js.Call, s *styleSheet) {
				i := index(c, 0, len(s.current())-1)
				s.setRules(slices.Delete(s.rules, i, i+1))
			}),
			"replaceSync": js.Action(func(c js.Call, s *styleSheet) { s.setRules(splitRules(c.Text(0))) }),
			"replace": js.Method(func(c js.Call, s *styleSheet) js.Value {
				s.setRules(splitRules(c.Text(0)))
				return c.Later(func() js.Value { return c.This })
			}),
		},
	}
}

// A cssRule is the Go side of a CSSRule: its text as it was written.
type cssRule string

// className lets a rule's other members fail by name.
func (rule cssRule) className() string {
	for prefix, name := range map[string]string{"@media": "CSSMediaRule", "@keyframes": "CSSKeyframesRule", "@import": "CSSImportRule",
		"@supports": "CSSSupportsRule", "@font-face": "CSSFontFaceRule"} {
		if strings.HasPrefix(string(rule), prefix) {
			return name
		}
	}
	if rule[0] == '@' {
		return "CSSRule"
	}
	return "CSSStyleRule"
}

func styleRuleBinding() js.Binding {
	return js.Binding{Members: js.Members{"selectorText": js.Prop(func(rule cssRule) string {
		selector, _, _ := strings.Cut(string(rule), "{")
		return strings.TrimSpace(selector)
	})}}
}

func ruleListBinding() js.Binding {
	list := js.Indexed((*styleSheet).current)
	list.Item = func(r *js.Realm, this any, i int) js.Value {
		rule := cssRule(this.(*styleSheet).rules[i])
		return r.Create(rule.className(), rule)
	}
	return js.Binding{Properties: list, Members: list.ListMembers()}
}

// adoptedSheetsMember is an array that tells its root of each change to it.
func adoptedSheetsMember() js.Member {
	m := js.Cached(func(r *js.Realm, root *dom.Node) js.Value {
		array := r.NewArray()
		var adopt func()
		adopt = func() {
			var texts []string
			for _, v := range r.List(array) {
				if s, ok := js.As[*styleSheet](r, v); ok && s.owner == nil {
					texts, s.changed[root] = append(texts, s.text), adopt
				}
			}
			root.SetAdoptedSheets(texts)
		}
		return r.Proxy(array, &goja.ProxyTrapConfig{Set: func(_ *goja.Object, name string, v, _ goja.Value) bool {
			defer adopt()
			return array.Set(name, v) == nil
		}})
	})
	m.Setter = func(r *js.Realm, root *js.Instance, v goja.Value) {
		sheets, array := r.List(v), m.Getter(r, root).(*goja.Object)
		_ = array.Set("length", 0)
		r.Invoke(array, "push", sheets...)
	}
	return m
}

// sheetRootMembers are those of documents and shadow roots.
func sheetRootMembers() js.Members {
	return js.Members{
		"adoptedStyleSheets": adoptedSheetsMember(),
		"styleSheets":        js.Get(styleSheets),
	}
}

// sheetOwnerMembers are those of link and style elements.
func sheetOwnerMembers() js.Members {
	return js.Members{
		"sheet": js.Get(sheetOf),
	}
}

func ruleMembers() js.Members {
	return js.Members{"cssText": js.Prop(func(text cssRule) string { return string(text) })}
}
