package url

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/urlpattern"
)

// givenParts reads a dictionary of components. It also returns the base URL's text, if it has one.
func givenParts(init js.Options) (urlpattern.Parts, goja.Value) {
	parts := urlpattern.Parts{}
	for _, key := range urlpattern.Keys {
		if v := init.Field(string(key)); v != nil {
			parts[key] = js.ToString(v)
		}
	}
	return parts, init.Field("baseURL")
}

// parseBase returns nil without a text.
func parseBase(text goja.Value) (*fetch.URL, error) {
	if js.IsNothing(text) {
		return nil, nil
	}
	return fetch.ParseURL(js.ToString(text), nil)
}

func newPattern(c js.Call) any {
	parts, baseText := givenParts(c.Options(0))
	options := c.Options(1)
	if c.Options(0).Object == nil && c.Has(0) {
		var absolute bool
		parts, absolute = urlpattern.Split(c.Text(0))
		if goja.IsString(c.Arg(1)) || c.ClassOf(c.Arg(1)) != nil {
			baseText, options = c.Arg(1), c.Options(2)
		}
		if !absolute && baseText == nil {
			panic(c.NewTypeError("Relative constructor string '%s' must have a base URL passed as the second argument.", c.Text(0)))
		}
	}
	base, err := parseBase(baseText)
	if err != nil {
		panic(c.NewTypeError("Invalid baseURL '%s'.", baseText))
	}
	parts.Resolve(base, true)
	pattern, err := urlpattern.Compile(parts, options.Bool("ignoreCase"))
	if err != nil {
		panic(c.NewTypeError("%v", err))
	}
	return pattern
}

// inputParts returns nil for arguments that are no URL.
func inputParts(c js.Call) urlpattern.Parts {
	if c.Has(0) && (c.Options(0).Object == nil || c.ClassOf(c.Arg(0)) != nil) {
		base, badBase := parseBase(c.Arg(1))
		u, err := fetch.ParseURL(c.Text(0), base)
		if badBase != nil || err != nil {
			return nil
		}
		return urlpattern.PartsOf(u)
	}
	parts, baseText := givenParts(c.Options(0))
	base, err := parseBase(baseText)
	if err != nil {
		return nil
	}
	parts.Resolve(base, false)
	for key, text := range parts {
		parts[key] = urlpattern.Canonical(key, text)
	}
	return parts
}

func execPattern(c js.Call, pattern urlpattern.Pattern) js.Value {
	parts := inputParts(c)
	if parts == nil {
		return goja.Null()
	}
	fields := []js.Pair{js.Field("inputs", js.ArrayOf(c.Realm, c.Args))}
	for key, component := range pattern {
		matched, ok := component.Match(parts[key])
		if !ok {
			return goja.Null()
		}
		groups := make([]js.Pair, len(matched))
		for i, text := range matched {
			groups[i].Name = component.Names[i]
			if text != nil {
				groups[i].Value = *text
			}
		}
		fields = append(fields, js.Field(string(key), c.Record(js.Field("groups", c.Record(groups...)), js.Field("input", parts[key]))))
	}
	slices.SortFunc(fields, func(a, b js.Pair) int { return strings.Compare(a.Name, b.Name) })
	return c.Record(fields...)
}

func patternBinding() js.Binding {
	ms := js.Members{
		"exec": js.Method(execPattern),
		"test": js.Method(func(c js.Call, pattern urlpattern.Pattern) js.Value {
			return execPattern(c, pattern) != js.Value(goja.Null())
		}),
		"hasRegExpGroups": js.Prop(func(pattern urlpattern.Pattern) bool {
			return slices.ContainsFunc(urlpattern.Keys, func(key urlpattern.Key) bool { return pattern[key].HasRegExpGroups })
		}),
	}
	for _, key := range urlpattern.Keys {
		ms[string(key)] = js.Prop(func(pattern urlpattern.Pattern) string { return pattern[key].Pattern })
	}
	return js.Binding{Construct: newPattern, Members: ms}
}
