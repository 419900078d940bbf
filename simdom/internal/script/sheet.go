package script

import (
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/tdewolff/parse/v2"
	csslex "github.com/tdewolff/parse/v2/css"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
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

func sheetOf(r *realm, owner *dom.Node) value {
	if _, ok := owner.SheetText(); !ok {
		return goja.Null()
	}
	return r.remembered(r.instanceOf(r.wrapNode(owner)), sheetKey{}, func() value { return r.create("CSSStyleSheet", &styleSheet{owner: owner}) })
}

func styleSheets(r *realm, root *dom.Node) value {
	var sheets []value
	for el := range root.Descendants() {
		if _, ok := el.SheetText(); ok {
			sheets = append(sheets, sheetOf(r, el))
		}
	}
	return r.create("StyleSheetList", &sheets)
}

func styleSheetBinding() binding {
	return binding{members: members{
		"type":      fixed("text/css"),
		"ownerNode": prop(func(s *styleSheet) *dom.Node { return s.owner }),
		"href": prop(func(s *styleSheet) value {
			if s.owner.HTMLTag() != "link" {
				return goja.Null()
			}
			return urlAttr(s.owner, "href")
		}),
		"disabled": getSet(func(_ *realm, s *styleSheet) value { return s.owner != nil && s.owner.SheetDisabled() },
			func(r *realm, s *styleSheet, v goja.Value) {
				if s.owner == nil {
					r.unsupported("disabling a constructed CSSStyleSheet")
				}
				s.owner.SetSheetDisabled(v.ToBoolean())
			}),
	}}
}

func cssStyleSheetBinding() binding {
	index := func(c call, i, most int) int {
		if toOffset(c.arg(i)) > most {
			panic(c.exception("IndexSizeError", "The index provided (%d) is larger than the maximum index (%d).", c.int(i), most))
		}
		return c.int(i)
	}
	rules := cached(func(r *realm, s *styleSheet) value { return r.create("CSSRuleList", s) })
	return binding{
		construct: func(call) any { return &styleSheet{changed: map[*dom.Node]func(){}} },
		members: members{
			"cssRules": rules, "rules": rules,
			"insertRule": method(func(c call, s *styleSheet) value {
				added, i := splitRules(c.text(0)), index(c, 1, len(s.current()))
				if len(added) != 1 {
					panic(c.exception("SyntaxError", "Failed to parse the rule '%s'.", c.text(0)))
				}
				s.setRules(slices.Insert(s.rules, i, added[0]))
				return i
			}),
			"deleteRule": action(func(c call, s *styleSheet) {
				i := index(c, 0, len(s.current())-1)
				s.setRules(slices.Delete(s.rules, i, i+1))
			}),
			"replaceSync": action(func(c call, s *styleSheet) { s.setRules(splitRules(c.text(0))) }),
			"replace": method(func(c call, s *styleSheet) value {
				s.setRules(splitRules(c.text(0)))
				return c.later(func() value { return c.this })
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

func styleRuleBinding() binding {
	return binding{members: members{"selectorText": prop(func(rule cssRule) string {
		selector, _, _ := strings.Cut(string(rule), "{")
		return strings.TrimSpace(selector)
	})}}
}

func ruleListBinding() binding {
	list := indexed((*styleSheet).current)
	list.item = func(r *realm, this any, i int) value {
		rule := cssRule(this.(*styleSheet).rules[i])
		return r.create(rule.className(), rule)
	}
	return binding{properties: list, members: list.listMembers()}
}

// adoptedSheetsMember is an array that tells its root of each change to it.
func adoptedSheetsMember() member {
	m := cached(func(r *realm, root *dom.Node) value {
		array := r.NewArray()
		var adopt func()
		adopt = func() {
			var texts []string
			for _, v := range r.list(array) {
				if s, ok := as[*styleSheet](r, v); ok && s.owner == nil {
					texts, s.changed[root] = append(texts, s.text), adopt
				}
			}
			root.SetAdoptedSheets(texts)
		}
		return r.proxy(array, &goja.ProxyTrapConfig{Set: func(_ *goja.Object, name string, v, _ goja.Value) bool {
			defer adopt()
			return array.Set(name, v) == nil
		}})
	})
	m.set = func(r *realm, root *instance, v goja.Value) {
		sheets, array := r.list(v), m.get(r, root).(*goja.Object)
		_ = array.Set("length", 0)
		r.invoke(array, "push", sheets...)
	}
	return m
}
