package script

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// A tokenList is the Go side of a DOMTokenList.
type tokenList struct {
	element *dom.Node
	attr    string
}

// tokenListMember makes a property such as classList.
func tokenListMember(attr string) member {
	m := cached(func(r *realm, n *dom.Node) value { return r.create("DOMTokenList", tokenList{n, attr}) })
	return settable(m, func(_ *realm, n *dom.Node, v goja.Value) { n.SetAttr(attr, toString(v)) })
}

func (l tokenList) text() string        { return l.element.Attr(l.attr) }
func (l tokenList) setText(text string) { l.element.SetAttr(l.attr, text) }

func (l tokenList) items() []string { return appendNew(nil, strings.FieldsFunc(l.text(), isSpace)) }

func appendNew(list, added []string) []string {
	for _, token := range added {
		if !slices.Contains(list, token) {
			list = append(list, token)
		}
	}
	return list
}

func (l tokenList) store(tokens []string) {
	if len(tokens) > 0 || l.element.HasAttr(l.attr) {
		l.setText(strings.Join(tokens, " "))
	}
}

func (l tokenList) add(tokens ...string) { l.store(appendNew(l.items(), tokens)) }

func (l tokenList) remove(tokens ...string) {
	l.store(slices.DeleteFunc(l.items(), func(token string) bool { return slices.Contains(tokens, token) }))
}

// tokens returns the first n arguments, checked.
func (c call) tokens(n int) []string {
	tokens := make([]string, n)
	for i := range tokens {
		switch tokens[i] = c.text(i); {
		case tokens[i] == "":
			panic(c.exception("SyntaxError", "The token provided must not be empty."))
		case strings.ContainsFunc(tokens[i], isSpace):
			panic(c.exception("InvalidCharacterError", "The token provided ('%s') contains HTML space characters.", tokens[i]))
		}
	}
	return tokens
}

func tokenListBinding() binding {
	list := indexed(tokenList.items)
	return binding{properties: list, members: members{
		"value":    textProp(tokenList.text, tokenList.setText),
		"toString": method(func(_ call, l tokenList) value { return l.text() }),
		"contains": method(func(c call, l tokenList) value { return slices.Contains(l.items(), c.text(0)) }),
		"add":      action(func(c call, l tokenList) { l.add(c.tokens(len(c.args))...) }),
		"remove":   action(func(c call, l tokenList) { l.remove(c.tokens(len(c.args))...) }),
		"toggle": method(func(c call, l tokenList) value {
			token := c.tokens(1)[0]
			has := slices.Contains(l.items(), token)
			wanted := c.has(1) && c.bool(1) || !c.has(1) && !has
			if wanted && !has {
				l.add(token)
			} else if has && !wanted {
				l.remove(token)
			}
			return wanted
		}),
		"replace": method(func(c call, l tokenList) value {
			args, tokens := c.tokens(2), l.items()
			i := slices.Index(tokens, args[0])
			if i >= 0 {
				tokens[i] = args[1]
				l.store(appendNew(nil, tokens))
			}
			return i >= 0
		}),
		"supports": method(func(c call, l tokenList) value {
			if l.attr != "rel" {
				panic(c.NewTypeError("DOMTokenList has no supported tokens."))
			}
			const supported = "dns-prefetch icon manifest modulepreload noopener noreferrer opener preconnect prefetch preload stylesheet"
			return slices.Contains(strings.Fields(supported), strings.ToLower(c.text(0)))
		}),
	}.with(list.listMembers(), iterableMembers())}
}

// dashed turns fooBar into foo-bar.
func dashed(name string) string {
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

// camelCased turns foo-bar into fooBar.
func camelCased(name string) string {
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

// A dataset is the Go side of a DOMStringMap.
type dataset struct{ *dom.Node }

func datasetBinding() binding {
	const prefix = "data-"
	return binding{properties: &properties{
		override: true,
		named: func(_ *realm, this any, name string) value {
			if v, ok := this.(dataset).LookupAttr(prefix + dashed(name)); ok && camelCased(name) == name {
				return v
			}
			return nil
		},
		names: func(this any) []string {
			var names []string
			for _, attr := range this.(dataset).Attrs() {
				if name, ok := strings.CutPrefix(attr.Name, prefix); ok {
					names = append(names, camelCased(name))
				}
			}
			return names
		},
		assign: func(r *realm, this any, name string, v goja.Value) bool {
			if camelCased(name) != name {
				panic(r.exception("SyntaxError", "'%s' is not a valid property name.", name))
			}
			this.(dataset).SetAttr(r.validName(prefix+dashed(name)), toString(v))
			return true
		},
		remove: func(_ *realm, this any, name string) { this.(dataset).RemoveAttr(prefix + dashed(name)) },
	}}
}
