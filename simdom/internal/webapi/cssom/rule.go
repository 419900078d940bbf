package cssom

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/rule"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// wrapRule returns a rule's object, or null for nil.
func wrapRule(r *js.Realm, of *rule.Rule) js.Value {
	if of == nil {
		return goja.Null()
	}
	if of.Wrapper == nil {
		of.Wrapper = js.Wrapper{Realm: r, Object: r.Create(string(of.Kind), of)}
	}
	self := of.Wrapper.(js.Wrapper)
	return r.ImportValue(self.Realm, self.Object)
}

// A ruleHolder is a sheet or a rule, and the Go side of its CSSRuleList.
type ruleHolder interface {
	Rules() []*rule.Rule
	Insert(text string, index int) error
	Delete(index int) error
}

func ruleList() *js.Properties {
	return &js.Properties{
		Length: func(this any) int { return len(this.(ruleHolder).Rules()) },
		Item:   func(r *js.Realm, this any, i int) js.Value { return wrapRule(r, this.(ruleHolder).Rules()[i]) },
	}
}

func insertRule(c js.Call, h ruleHolder) js.Value {
	index := js.ToOffset(c.Arg(1))
	c.Check(h.Insert(c.Text(0), index))
	return index
}

func deleteRule(c js.Call, h ruleHolder) {
	c.Text(0) // which is required
	c.Check(h.Delete(js.ToOffset(c.Arg(0))))
}

// ruleTypes are the numbers that CSSRule.type gives. Newer kinds have 0.
var ruleTypes = map[rule.Kind]int{
	rule.Style: 1, rule.Import: 3, rule.Media: 4, rule.FontFace: 5, rule.Page: 6, rule.Keyframes: 7, rule.Keyframe: 8,
	rule.Margin: 9, rule.Namespace: 10, rule.CounterStyle: 11, rule.Supports: 12, rule.FontFeatureValues: 14,
}

func ruleInterfaces() js.Interfaces {
	return js.Interfaces{
		"CSSRuleList":                  func() js.Binding { return js.Binding{Properties: ruleList(), Members: ruleList().ListMembers()} },
		"CSSRule":                      js.Partial(ruleMembers),
		"CSSGroupingRule CSSStyleRule": js.Partial(groupingMembers),
		"CSSStyleRule CSSPageRule":     one("selectorText", js.TextProp((*rule.Rule).Prelude, setPrelude)),
		"CSSConditionRule":             one("conditionText", js.Prop((*rule.Rule).Prelude)),
		"CSSMediaRule CSSImportRule":   one("media", mediaMember(func(r *rule.Rule) *mediaList { return &mediaList{r.Media, r.SetMedia} })),
		"CSSLayerBlockRule":            one("name", js.Prop((*rule.Rule).Prelude)),
		"CSSLayerStatementRule":        one("nameList", js.Prop((*rule.Rule).Layers)),
		"CSSMarginRule":                one("name", js.Prop((*rule.Rule).Keyword)),
		"CSSFontFeatureValuesRule":     one("fontFamily", js.TextProp((*rule.Rule).Prelude, setPrelude)),
		"CSSImportRule":                js.Partial(importMembers),
		"CSSNamespaceRule":             pair("prefix", "namespaceURI", (*rule.Rule).Namespace),
		"CSSContainerRule":             pair("containerName", "containerQuery", (*rule.Rule).Container),
		"CSSScopeRule":                 js.Partial(scopeMembers),
		"CSSKeyframesRule":             keyframesBinding,
		"CSSKeyframeRule":              one("keyText", js.Settable(js.Prop((*rule.Rule).Prelude), setKeyText)),
		"CSSPropertyRule":              js.Partial(propertyRuleMembers),
		"CSSCounterStyleRule":          descriptorMembers("system symbols additiveSymbols negative prefix suffix range pad speakAs fallback"),
		"CSSFontPaletteValuesRule":     descriptorMembers("fontFamily basePalette overrideColors"),
		"CSSViewTransitionRule":        descriptorMembers("navigation"),

		"CSSPropertyRule CSSCounterStyleRule CSSFontPaletteValuesRule CSSPositionTryRule CSSKeyframesRule": one("name",
			js.TextProp(func(r *rule.Rule) string { return r.Tokens()[0].Value() }, setName)),
		"CSSStyleRule CSSNestedDeclarations CSSKeyframeRule CSSFontFaceRule CSSPageRule CSSMarginRule CSSPositionTryRule": one("style",
			styleMember(func(r *rule.Rule) editable { return ruleStyle{r} })),
	}
}

// one binds an interface that has one member.
func one(name string, m js.Member) func() js.Binding {
	return js.Partial(func() js.Members { return js.Members{name: m} })
}

// pair binds an interface whose two members are the parts of its prelude.
func pair(first, second string, parts func(*rule.Rule) (string, string)) func() js.Binding {
	part := func(i int) js.Member {
		return js.Prop(func(r *rule.Rule) string {
			a, b := parts(r)
			return [...]string{a, b}[i]
		})
	}
	return js.Partial(func() js.Members { return js.Members{first: part(0), second: part(1)} })
}

func setPrelude(r *rule.Rule, text string) { r.SetPrelude(text) }

func setName(r *rule.Rule, name string) {
	switch r.Kind {
	case rule.Keyframes:
		r.SetPrelude(syntax.Quote(name))
	case rule.CounterStyle:
		r.SetPrelude(syntax.Escape(name))
	}
}

func setKeyText(r *js.Realm, frame *rule.Rule, v goja.Value) {
	if !frame.SetPrelude(js.ToString(v)) {
		panic(r.Exception("SyntaxError", "The key '%s' is invalid and cannot be parsed", v))
	}
}

func ruleMembers() js.Members {
	return js.Members{
		"type":             js.Prop(func(r *rule.Rule) int { return ruleTypes[r.Kind] }),
		"cssText":          js.TextProp((*rule.Rule).Text, func(*rule.Rule, string) {}), // as the standard has it
		"parentRule":       js.Get(func(r *js.Realm, of *rule.Rule) js.Value { return wrapRule(r, of.Parent) }),
		"parentStyleSheet": js.Get(func(r *js.Realm, of *rule.Rule) js.Value { return wrapSheet(r, of.Sheet(), nil) }),
	}
}

func childRulesMember() js.Member {
	return js.Cached(func(r *js.Realm, of *rule.Rule) js.Value { return r.Create("CSSRuleList", of) })
}

func groupingMembers() js.Members {
	return js.Members{"cssRules": childRulesMember(), "insertRule": js.Method(insertRule), "deleteRule": js.Action(deleteRule)}
}

func importMembers() js.Members {
	return js.Members{
		"href":       js.Prop(func(r *rule.Rule) string { return r.Import().Ref }),
		"styleSheet": js.Get(func(r *js.Realm, of *rule.Rule) js.Value { return wrapSheet(r, of.Imported(), nil) }),
		"layerName": js.Prop(func(r *rule.Rule) js.Value {
			return js.OrNull(rule.FormatLayer(r.Import().Layer), r.Import().Layer != nil)
		}),
		"supportsText": js.Prop(func(r *rule.Rule) js.Value {
			return js.OrNull(syntax.Source(r.Import().Supports), r.Import().Supports != nil)
		}),
	}
}

func scopeMembers() js.Members {
	return js.Members{
		"start": js.Prop(func(r *rule.Rule) js.Value {
			start, _ := r.Scope()
			return js.OrNull(start, start != "")
		}),
		"end": js.Prop(func(r *rule.Rule) js.Value {
			_, end := r.Scope()
			return js.OrNull(end, end != "")
		}),
	}
}

func keyframesBinding() js.Binding {
	list := ruleList()
	return js.Binding{Properties: list, Members: js.Members{
		"length":   js.Prop(list.Length),
		"cssRules": childRulesMember(),
		// These two pass over what is invalid or absent.
		"appendRule": js.Action(func(c js.Call, r *rule.Rule) { _ = r.Insert(c.Text(0), len(r.Rules())) }),
		"deleteRule": js.Action(func(c js.Call, r *rule.Rule) {
			if i := r.FindKeyframe(c.Text(0)); i >= 0 {
				c.Check(r.Delete(i))
			}
		}),
		"findRule": js.Method(func(c js.Call, r *rule.Rule) js.Value {
			if i := r.FindKeyframe(c.Text(0)); i >= 0 {
				return wrapRule(c.Realm, r.Rules()[i])
			}
			return goja.Null()
		}),
	}}
}

func propertyRuleMembers() js.Members {
	descriptor := func(r *rule.Rule, name string) string { return valueOf(ruleStyle{r}, name) }
	return js.Members{
		"syntax":   js.Prop(func(r *rule.Rule) string { return syntax.Tokenize(descriptor(r, "syntax"))[0].Value() }),
		"inherits": js.Prop(func(r *rule.Rule) bool { return strings.EqualFold(descriptor(r, "inherits"), "true") }),
		"initialValue": js.Prop(func(r *rule.Rule) js.Value {
			return js.OrNull(descriptor(r, "initial-value"), descriptor(r, "initial-value") != "")
		}),
	}
}

// descriptorMembers binds an interface whose members are its rule's descriptors.
func descriptorMembers(attributes string) func() js.Binding {
	return js.Partial(func() js.Members {
		ms := js.Members{}
		for attribute := range strings.FieldsSeq(attributes) {
			name := domapi.Dashed(attribute)
			ms[attribute] = js.TextProp(
				func(r *rule.Rule) string { return valueOf(ruleStyle{r}, name) },
				func(r *rule.Rule, value string) { ruleStyle{r}.set(name, value, false) })
		}
		return ms
	})
}
