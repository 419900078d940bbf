package dom

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// A TokenList is the Go side of a DOMTokenList.
type TokenList struct {
	Element *dom.Node
	Attr    string
}

// TokenListMember makes a property such as classList.
func TokenListMember(attr string) js.Member {
	m := js.Cached(func(r *js.Realm, n *dom.Node) js.Value { return r.Create("DOMTokenList", TokenList{n, attr}) })
	return js.Settable(m, func(_ *js.Realm, n *dom.Node, v goja.Value) { n.SetAttr(attr, js.ToString(v)) })
}

// Text is the attribute's value.
func (l TokenList) Text() string { return l.Element.Attr(l.Attr) }

// SetText sets the attribute.
func (l TokenList) SetText(text string) { l.Element.SetAttr(l.Attr, text) }

func (l TokenList) items() []string { return appendNew(nil, strings.FieldsFunc(l.Text(), IsSpace)) }

func appendNew(list, added []string) []string {
	for _, token := range added {
		if !slices.Contains(list, token) {
			list = append(list, token)
		}
	}
	return list
}

func (l TokenList) store(tokens []string) {
	if len(tokens) > 0 || l.Element.HasAttr(l.Attr) {
		l.SetText(strings.Join(tokens, " "))
	}
}

func (l TokenList) add(tokens ...string) { l.store(appendNew(l.items(), tokens)) }

func (l TokenList) remove(tokens ...string) {
	l.store(slices.DeleteFunc(l.items(), func(token string) bool { return slices.Contains(tokens, token) }))
}

// tokens returns the first n arguments, checked.
func tokens(c js.Call, n int) []string {
	tokens := make([]string, n)
	for i := range tokens {
		tokens[i] = c.Text(i)
		switch {
		case tokens[i] == "":
			panic(c.Exception("SyntaxError", "The token provided must not be empty."))
		case strings.ContainsFunc(tokens[i], IsSpace):
			panic(c.Exception("InvalidCharacterError", "The token provided ('%s') contains HTML space characters.", tokens[i]))
		}
	}
	return tokens
}

func tokenListBinding() js.Binding {
	list := js.Indexed(TokenList.items)
	return js.Binding{Properties: list, Members: js.Members{
		"value":    js.TextProp(TokenList.Text, TokenList.SetText),
		"toString": js.Method(func(_ js.Call, l TokenList) js.Value { return l.Text() }),
		"contains": js.Method(func(c js.Call, l TokenList) js.Value { return slices.Contains(l.items(), c.Text(0)) }),
		"add":      js.Action(func(c js.Call, l TokenList) { l.add(tokens(c, len(c.Args))...) }),
		"remove":   js.Action(func(c js.Call, l TokenList) { l.remove(tokens(c, len(c.Args))...) }),
		"toggle": js.Method(func(c js.Call, l TokenList) js.Value {
			token := tokens(c, 1)[0]
			has := slices.Contains(l.items(), token)
			wanted := c.Has(1) && c.Bool(1) || !c.Has(1) && !has
			if wanted && !has {
				l.add(token)
			} else if has && !wanted {
				l.remove(token)
			}
			return wanted
		}),
		"replace": js.Method(func(c js.Call, l TokenList) js.Value {
			if c.Text(1) == "" {
				panic(c.Exception("SyntaxError", "The token provided must not be empty."))
			}
			args, tokens := tokens(c, 2), l.items()
			i := slices.Index(tokens, args[0])
			if i >= 0 {
				tokens[i] = args[1]
				l.store(appendNew(nil, tokens))
			}
			return i >= 0
		}),
		"supports": js.Method(func(c js.Call, l TokenList) js.Value {
			supported, ok := supportedTokens[l.Attr]
			if !ok {
				panic(c.NewTypeError("DOMTokenList has no supported tokens."))
			}
			return slices.Contains(strings.Fields(supported), strings.ToLower(c.Text(0)))
		}),
	}.With(list.ListMembers(), js.IterableMembers())}
}

// Dashed turns fooBar into foo-bar.
func Dashed(name string) string {
	var out strings.Builder
	for _, char := range name {
		if 'A' <= char && char <= 'Z' {
			out.WriteByte('-')
			char += 'a' - 'A'
		}
		out.WriteRune(char)
	}
	return out.String()
}

// CamelCased turns foo-bar into fooBar.
func CamelCased(name string) string {
	var out strings.Builder
	for i := 0; i < len(name); i++ {
		char := name[i]
		if char == '-' && i+1 < len(name) && 'a' <= name[i+1] && name[i+1] <= 'z' {
			i++
			char = name[i] - 'a' + 'A'
		}
		out.WriteByte(char)
	}
	return out.String()
}

// A Dataset is the Go side of a DOMStringMap.
type Dataset struct{ *dom.Node }

func datasetBinding() js.Binding {
	const prefix = "data-"
	return js.Binding{Properties: &js.Properties{
		Override: true,
		Named: func(_ *js.Realm, this any, name string) js.Value {
			if v, ok := this.(Dataset).LookupAttr(prefix + Dashed(name)); ok && CamelCased(name) == name {
				return v
			}
			return nil
		},
		Names: func(this any) []string {
			var names []string
			for _, attr := range this.(Dataset).Attrs() {
				if name, ok := strings.CutPrefix(attr.Name, prefix); ok {
					names = append(names, CamelCased(name))
				}
			}
			return names
		},
		Assign: func(r *js.Realm, this any, name string, v goja.Value) bool {
			if CamelCased(name) != name {
				panic(r.Exception("SyntaxError", "'%s' is not a valid property name.", name))
			}
			r.Check(dom.CheckAttrName(prefix + Dashed(name)))
			this.(Dataset).SetAttr(prefix+Dashed(name), js.ToString(v))
			return true
		},
		Remove: func(_ *js.Realm, this any, name string) { this.(Dataset).RemoveAttr(prefix + Dashed(name)) },
	}}
}

// supportedTokens holds the tokens that Chrome gives a meaning, by their attribute.
var supportedTokens = map[string]string{
	"rel":      "dns-prefetch icon manifest modulepreload noopener noreferrer opener preconnect prefetch preload stylesheet",
	"blocking": "render",
	"sandbox": `allow-downloads allow-forms allow-modals allow-orientation-lock allow-pointer-lock allow-popups
		allow-popups-to-escape-sandbox allow-presentation allow-same-origin allow-scripts
		allow-storage-access-by-user-activation allow-top-navigation allow-top-navigation-by-user-activation`,
}
