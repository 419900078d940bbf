package script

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
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/compile"
)

// intlOptions reads the locales at argument i and the options after them.
func (c call) intlOptions(i int) intl.Options {
	o := intl.Options{}
	locale := c.arg(i)
	if list, ok := locale.(*goja.Object); ok {
		locale = list.Get("0")
	}
	if !isNothing(locale) {
		o["locale"] = toString(locale)
	}
	if given := c.options(i + 1); given.Object != nil {
		for _, key := range given.Keys() {
			if v := given.get(key); v != nil {
				o[key] = toString(v)
			}
		}
	}
	return o
}

// supported fails the call if a formatter lacks what was asked of it.
func (c call) supported(api string, err error) {
	if err != nil {
		c.unsupported(api + " with " + err.Error())
	}
}

// A formatter is the Go side of any of Intl's formats.
type formatter struct {
	format   func(r *realm, args []goja.Value) intl.Parts
	resolved []pair
}

func formatterBinding(construct func(c call, o intl.Options) *formatter) binding {
	return binding{
		construct: func(c call) any {
			o := c.intlOptions(0)
			f := construct(c, o)
			f.resolved = append([]pair{{"locale", o.Locale()}}, f.resolved...)
			for name := range strings.FieldsSeq("currency dateStyle timeStyle weekday year month day hour minute second") {
				if given, ok := o[name]; ok {
					f.resolved = append(f.resolved, pair{name, given})
				}
			}
			return f
		},
		members: members{
			// format is bound to its formatter, so that it can be passed around.
			"format": cached(func(r *realm, f *formatter) value {
				return func(c goja.FunctionCall) goja.Value { return r.ToValue(f.format(r, c.Arguments).String()) }
			}),
			"formatToParts": method(func(c call, f *formatter) value {
				var parts []value
				for _, p := range f.format(c.realm, c.args) {
					parts = append(parts, c.record(pair{"type", p.Type}, pair{"value", p.Value}))
				}
				return parts
			}),
			"resolvedOptions": method(func(c call, f *formatter) value { return c.record(f.resolved...) }),
		},
	}
}

func newNumberFormatter(c call, o intl.Options) *formatter {
	f, err := intl.NewNumberFormat(o)
	c.supported("Intl.NumberFormat", err)
	return &formatter{
		format: func(r *realm, args []goja.Value) intl.Parts { return f.Format(call{r, nil, args}.arg(0).ToFloat()) },
		resolved: []pair{{"numberingSystem", "latn"}, {"style", cmp.Or(o["style"], "decimal")}, {"minimumIntegerDigits", f.MinInteger},
			{"minimumFractionDigits", f.MinFraction}, {"maximumFractionDigits", f.MaxFraction}},
	}
}

func newDateFormatter(c call, o intl.Options) *formatter {
	f, err := intl.NewDateFormat(o, intl.Date|intl.Time, intl.Date)
	c.supported("Intl.DateTimeFormat", err)
	return &formatter{
		format: func(r *realm, args []goja.Value) intl.Parts {
			c := call{r, nil, args}
			if !c.has(0) {
				return f.Format(r.now())
			}
			ms := c.arg(0).ToFloat()
			if math.IsNaN(ms) {
				panic(r.rangeError("Invalid time value"))
			}
			return f.Format(time.UnixMilli(int64(ms)))
		},
		resolved: []pair{{"calendar", "gregory"}, {"numberingSystem", "latn"}, {"timeZone", "UTC"}},
	}
}

func newListFormatter(c call, o intl.Options) *formatter {
	c.supported("Intl.ListFormat", o.Allow(map[string]string{"locale": intl.English, "style": "long", "type": "conjunction disjunction"}))
	return &formatter{format: func(r *realm, args []goja.Value) intl.Parts {
		var items []string
		for _, item := range r.list(call{r, nil, args}.arg(0)) {
			items = append(items, toString(item))
		}
		return intl.List(items, o["type"] == "disjunction")
	}}
}

func pluralRulesBinding() binding {
	return binding{
		construct: func(c call) any {
			o := c.intlOptions(0)
			c.supported("Intl.PluralRules", o.Allow(map[string]string{"locale": intl.English + " en-GB", "type": "cardinal"}))
			return c.realm
		},
		members: members{"select": function(func(c call) value {
			if math.Abs(c.arg(0).ToFloat()) == 1 {
				return "one"
			}
			return "other"
		})},
	}
}

// A collator compares two strings.
type collator func(a, b string) int

func newCollator(c call, o intl.Options) collator {
	c.supported("Intl.Collator", o.Allow(map[string]string{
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

func collatorBinding() binding {
	return binding{
		construct: func(c call) any { return newCollator(c, c.intlOptions(0)) },
		members: members{"compare": cached(func(r *realm, compare collator) value {
			return func(c goja.FunctionCall) goja.Value {
				return r.ToValue(compare(toString(c.Argument(0)), toString(c.Argument(1))))
			}
		})},
	}
}

func (r *realm) replaceMethod(o *goja.Object, name string, f func(c call) value) {
	_ = o.Set(name, r.Function(name, func(c goja.FunctionCall) goja.Value { return r.toJS(f(call{r, c.This, c.Arguments})) }))
}

// localisePrimitives replaces the methods in which goja ignores the locale, if a unit may use them.
func (r *realm) localisePrimitives(unit *compile.Unit) {
	if r.FirstReader(unit, "toLocaleString") {
		r.replaceMethod(r.ToValue(0).ToObject(r.Runtime).Prototype(), "toLocaleString", func(c call) value {
			return newNumberFormatter(c, c.intlOptions(0)).format(r, []goja.Value{c.this}).String()
		})
	}
	if r.FirstReader(unit, "localeCompare") {
		text := r.ToValue("").ToObject(r.Runtime).Prototype()
		plain := text.Get("localeCompare")
		r.replaceMethod(text, "localeCompare", func(c call) value {
			if len(c.args) < 2 {
				return r.Call(plain, c.this, c.args...)
			}
			return newCollator(c, c.intlOptions(1))(toString(c.this), c.text(0))
		})
	}
}

func (r *realm) localiseDates(proto *goja.Object) {
	for name, fields := range map[string]intl.Fields{
		"toLocaleDateString": intl.Date, "toLocaleTimeString": intl.Time, "toLocaleString": intl.Date | intl.Time,
	} {
		r.replaceMethod(proto, name, func(c call) value {
			ms := c.this.ToFloat()
			if math.IsNaN(ms) {
				return "Invalid Date"
			}
			f, err := intl.NewDateFormat(c.intlOptions(0), fields, fields)
			c.supported("Date."+name, err)
			return f.Format(time.UnixMilli(int64(ms))).String()
		})
	}
}
