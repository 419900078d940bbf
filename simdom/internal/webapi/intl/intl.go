package intl

import (
	"errors"
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/intl"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// options is a script's object as [intl.Options].
type options struct{ js.Options }

func (o options) Text(name string) (string, bool) {
	v := o.Field(name)
	if v == nil {
		return "", false
	}
	return js.ToString(v), true
}

func (o options) Bool(name string) (value, defined bool) {
	v := o.Field(name)
	return v != nil && v.ToBoolean(), v != nil
}

// locales reads one locale or a list of them.
func locales(c js.Call, i int) []string {
	if !c.Has(i) {
		return nil
	}
	if _, isLocale := js.As[intl.Tag](c.Realm, c.Arg(i)); isLocale || goja.IsString(c.Arg(i)) {
		return []string{c.Text(i)}
	}
	var names []string
	list := c.Arg(i).ToObject(c.Runtime)
	for index := range js.OrUndefined(list.Get("length")).ToInteger() {
		c.Poll()
		item := list.Get(strconv.FormatInt(index, 10))
		if item == nil {
			continue
		}
		if _, isObject := item.(*goja.Object); !isObject && !goja.IsString(item) {
			panic(c.NewTypeError("Language ID should be string or object."))
		}
		names = append(names, js.ToString(item))
	}
	return names
}

// request reads the locales at argument i and the options after them.
func request(c js.Call, i int) intl.Request {
	return intl.Request{Locales: locales(c, i), Options: options{c.Options(i + 1)}}
}

// check throws what Chrome throws, or fails by name.
func check(r *js.Realm, api string, err error) {
	failure, failed := errors.AsType[*intl.Error](err)
	switch {
	case !failed:
	case failure.Kind == intl.Unsupported:
		r.Unsupported(api + " with " + failure.Message)
	case failure.Kind == intl.TypeError:
		panic(r.NewTypeError("%s", failure.Message))
	default:
		panic(r.RangeError(failure.Message))
	}
}

func namespaceBinding() js.Binding {
	return js.Binding{Statics: js.Members{
		"getCanonicalLocales": js.Function(func(c js.Call) js.Value {
			names, err := intl.Canonical(locales(c, 0))
			check(c.Realm, "Intl.getCanonicalLocales", err)
			return names
		}),
		"supportedValuesOf": js.Function(func(c js.Call) js.Value {
			values, err := intl.SupportedValues(c.Arg(0).String())
			check(c.Realm, "Intl.supportedValuesOf", err)
			return values
		}),
	}}
}

// service completes the binding of a constructor that takes locales and options.
func service[T interface{ ResolvedOptions() []intl.Option }](name string, create func(intl.Request) (T, error), ms js.Members) js.Binding {
	ms["resolvedOptions"] = js.Method(func(c js.Call, this T) js.Value {
		var fields []js.Pair
		for _, option := range this.ResolvedOptions() {
			fields = append(fields, js.Field(option.Name, option.Value))
		}
		return c.Record(fields...)
	})
	return js.Binding{
		Members: ms,
		Construct: func(c js.Call) any {
			created, err := create(request(c, 0))
			check(c.Realm, "Intl."+name, err)
			return created
		},
		Statics: js.Members{"supportedLocalesOf": js.Function(func(c js.Call) js.Value {
			names, err := intl.SupportedLocales(name, locales(c, 0))
			check(c.Realm, "Intl."+name, err)
			return names
		})},
	}
}

// bound makes a method that keeps its object, so that it can be passed around.
func bound[T any](f func(c js.Call, this T) js.Value) js.Member {
	return js.Cached(func(r *js.Realm, this T) js.Value {
		return func(c goja.FunctionCall) goja.Value { return r.ToJS(f(r.Arguments(c.Arguments...), this)) }
	})
}

// formatting makes a method that returns text, and its twin that returns parts.
func formatting[T any](name string, format func(c js.Call, this T) (intl.Parts, error)) js.Members {
	parts := func(c js.Call, this T) intl.Parts {
		parts, err := format(c, this)
		check(c.Realm, name, err)
		return parts
	}
	return js.Members{
		name: js.Method(func(c js.Call, this T) js.Value { return parts(c, this).String() }),
		name + "ToParts": js.Method(func(c js.Call, this T) js.Value {
			var records []js.Value
			for _, p := range parts(c, this) {
				fields := []js.Pair{js.Field("type", p.Type), js.Field("value", p.Value), js.Field("source", p.Source), js.Field("unit", p.Unit)}
				records = append(records, c.Record(slices.DeleteFunc(fields, func(f js.Pair) bool { return f.Value == "" })...))
			}
			return records
		}),
	}
}

// ends reads the two arguments of a range.
func ends[T any](c js.Call, read func(*js.Realm, goja.Value) T) (start, end T) {
	if !c.Has(0) || !c.Has(1) {
		panic(c.NewTypeError("Invalid range : undefined"))
	}
	return read(c.Realm, c.Arg(0)), read(c.Realm, c.Arg(1))
}
