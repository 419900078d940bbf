package intl

import (
	"cmp"
	"math"
	"strings"
	"time"
	"unicode"

	"github.com/dop251/goja"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/intl"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/compile"
)

// intlOptions reads the locales at argument i and the options after them.
func intlOptions(c js.Call, i int) intl.Options {
	o := intl.Options{}
	locale := c.Arg(i)
	if list, ok := locale.(*goja.Object); ok {
		locale = list.Get("0")
	}
	if !js.IsNothing(locale) {
		o["locale"] = js.ToString(locale)
	}
	if given := c.Options(i + 1); given.Object != nil {
		for _, key := range given.Keys() {
			if v := given.Field(key); v != nil {
				o[key] = js.ToString(v)
			}
		}
	}
	return o
}

// supported fails the call if a formatter lacks what was asked of it.
func supported(c js.Call, api string, err error) {
	if err != nil {
		c.Unsupported(api + " with " + err.Error())
	}
}

// A formatter is the Go side of any of Intl's formats.
type formatter struct {
	format   func(r *js.Realm, args []goja.Value) intl.Parts
	resolved []js.Pair
}

func formatterBinding(construct func(c js.Call, o intl.Options) *formatter) js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any {
			o := intlOptions(c, 0)
			f := construct(c, o)
			f.resolved = append([]js.Pair{js.Field("locale", o.Locale())}, f.resolved...)
			for name := range strings.FieldsSeq("currency dateStyle timeStyle weekday year month day hour minute second") {
				if given, ok := o[name]; ok {
					f.resolved = append(f.resolved, js.Field(name, given))
				}
			}
			return f
		},
		Members: js.Members{
			// format is bound to its formatter, so that it can be passed around.
			"format": js.Cached(func(r *js.Realm, f *formatter) js.Value {
				return func(c goja.FunctionCall) goja.Value { return r.ToValue(f.format(r, c.Arguments).String()) }
			}),
			"formatToParts": js.Method(func(c js.Call, f *formatter) js.Value {
				var parts []js.Value
				for _, p := range f.format(c.Realm, c.Args) {
					parts = append(parts, c.Record(js.Field("type", p.Type), js.Field("value", p.Value)))
				}
				return parts
			}),
			"resolvedOptions": js.Method(func(c js.Call, f *formatter) js.Value { return c.Record(f.resolved...) }),
		},
	}
}

func newNumberFormatter(c js.Call, o intl.Options) *formatter {
	f, err := intl.NewNumberFormat(o)
	supported(c, "Intl.NumberFormat", err)
	return &formatter{
		format: func(r *js.Realm, args []goja.Value) intl.Parts {
			return f.Format(r.Arguments(args...).Arg(0).ToFloat())
		},
		resolved: []js.Pair{js.Field("numberingSystem", "latn"), js.Field("style", cmp.Or(o["style"], "decimal")), js.Field("minimumIntegerDigits", f.MinInteger),
			js.Field("minimumFractionDigits", f.MinFraction), js.Field("maximumFractionDigits", f.MaxFraction)},
	}
}

func newDateFormatter(c js.Call, o intl.Options) *formatter {
	f, err := intl.NewDateFormat(o, intl.Date|intl.Time, intl.Date)
	supported(c, "Intl.DateTimeFormat", err)
	return &formatter{
		format: func(r *js.Realm, args []goja.Value) intl.Parts {
			c := r.Arguments(args...)
			if !c.Has(0) {
				return f.Format(r.Now())
			}
			ms := c.Arg(0).ToFloat()
			if math.IsNaN(ms) {
				panic(r.RangeError("Invalid time value"))
			}
			return f.Format(time.UnixMilli(int64(ms)))
		},
		resolved: []js.Pair{js.Field("calendar", "gregory"), js.Field("numberingSystem", "latn"), js.Field("timeZone", "UTC")},
	}
}

func newListFormatter(c js.Call, o intl.Options) *formatter {
	supported(c, "Intl.ListFormat", o.Allow(map[string]string{"locale": intl.English, "style": "long", "type": "conjunction disjunction"}))
	return &formatter{format: func(r *js.Realm, args []goja.Value) intl.Parts {
		var items []string
		for _, item := range r.List(r.Arguments(args...).Arg(0)) {
			items = append(items, js.ToString(item))
		}
		return intl.List(items, o["type"] == "disjunction")
	}}
}

func pluralRulesBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any {
			o := intlOptions(c, 0)
			supported(c, "Intl.PluralRules", o.Allow(map[string]string{"locale": intl.English + " en-GB", "type": "cardinal"}))
			return c.Realm
		},
		Members: js.Members{"select": js.Function(func(c js.Call) js.Value {
			if math.Abs(c.Arg(0).ToFloat()) == 1 {
				return "one"
			}
			return "other"
		})},
	}
}

// A collator compares two strings.
type collator func(a, b string) int

func newCollator(c js.Call, o intl.Options) collator {
	supported(c, "Intl.Collator", o.Allow(map[string]string{
		"locale": "", "numeric": "true false", "sensitivity": "base accent variant", "usage": "sort", "ignorePunctuation": "true false",
	}))
	var chosen []collate.Option
	if o["numeric"] == "true" {
		chosen = append(chosen, collate.Numeric)
	}
	switch o["sensitivity"] {
	case "base":
		chosen = append(chosen, collate.Loose)
	case "accent":
		chosen = append(chosen, collate.IgnoreCase)
	}
	compare := collate.New(language.Make(o.Locale()), chosen...).CompareString
	if o["ignorePunctuation"] != "true" {
		return compare
	}
	drop := func(char rune) rune {
		if unicode.IsPunct(char) || unicode.IsSpace(char) {
			return -1
		}
		return char
	}
	return func(a, b string) int { return compare(strings.Map(drop, a), strings.Map(drop, b)) }
}

func collatorBinding() js.Binding {
	return js.Binding{
		Construct: func(c js.Call) any { return newCollator(c, intlOptions(c, 0)) },
		Members: js.Members{"compare": js.Cached(func(r *js.Realm, compare collator) js.Value {
			return func(c goja.FunctionCall) goja.Value {
				return r.ToValue(compare(js.ToString(c.Argument(0)), js.ToString(c.Argument(1))))
			}
		})},
	}
}

// localisePrimitives replaces the methods in which goja ignores the locale, if a unit may use them.
func localisePrimitives(r *js.Realm, unit *compile.Unit) {
	if r.FirstReader(unit, "toLocaleString") {
		r.ReplaceMethod(r.ToValue(0).ToObject(r.Runtime).Prototype(), "toLocaleString", func(c js.Call) js.Value {
			return newNumberFormatter(c, intlOptions(c, 0)).format(r, []goja.Value{c.This}).String()
		})
	}
	if r.FirstReader(unit, "localeCompare") {
		text := r.ToValue("").ToObject(r.Runtime).Prototype()
		plain := text.Get("localeCompare")
		r.ReplaceMethod(text, "localeCompare", func(c js.Call) js.Value {
			if len(c.Args) < 2 {
				return r.Call(plain, c.This, c.Args...)
			}
			return newCollator(c, intlOptions(c, 1))(js.ToString(c.This), c.Text(0))
		})
	}
}

func localiseDates(r *js.Realm, proto *goja.Object) {
	for name, fields := range map[string]intl.Fields{
		"toLocaleDateString": intl.Date, "toLocaleTimeString": intl.Time, "toLocaleString": intl.Date | intl.Time,
	} {
		r.ReplaceMethod(proto, name, func(c js.Call) js.Value {
			ms := c.This.ToFloat()
			if math.IsNaN(ms) {
				return "Invalid Date"
			}
			f, err := intl.NewDateFormat(intlOptions(c, 0), fields, fields)
			supported(c, "Date."+name, err)
			return f.Format(time.UnixMilli(int64(ms))).String()
		})
	}
}

// localiseDate gives Date the methods that format for a locale.
func localiseDate(r *js.Realm, date *goja.Object) {
	localiseDates(r, date.Get("prototype").(*goja.Object))
}

func formatterOf(construct func(js.Call, intl.Options) *formatter) func() js.Binding {
	return func() js.Binding { return formatterBinding(construct) }
}
