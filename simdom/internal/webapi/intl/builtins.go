package intl

import (
	"math"
	"math/big"
	"strings"
	"time"

	"github.com/dop251/goja"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/intl"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/compile"
)

// localisePrimitives replaces the methods in which goja ignores the locale, if a unit may use them.
func localisePrimitives(r *js.Realm, unit *compile.Unit) {
	prototype := func(sample any) *goja.Object { return r.ToValue(sample).ToObject(r.Runtime).Prototype() }
	if r.FirstReader(unit, "toLocaleString") {
		r.ReplaceMethod(prototype(0), "toLocaleString", numberToLocaleString)
		r.ReplaceMethod(prototype(new(big.Int)), "toLocaleString", numberToLocaleString)
		r.ReplaceMethod(r.NewArray().Prototype(), "toLocaleString", arrayToLocaleString)
	}
	if r.FirstReader(unit, "localeCompare") {
		plain := prototype("").Get("localeCompare")
		r.ReplaceMethod(prototype(""), "localeCompare", func(c js.Call) js.Value {
			if !c.Has(1) && !c.Has(2) {
				return r.Call(plain, c.This, c.Args...)
			}
			order, err := intl.NewCollator(request(c, 1))
			check(r, "String.localeCompare", err)
			return order.Compare(js.ToString(c.This), c.Text(0))
		})
	}
	if r.FirstReader(unit, "toLocaleUpperCase") {
		localiseCase(r, prototype(""), "toLocaleUpperCase", cases.Upper)
	}
	if r.FirstReader(unit, "toLocaleLowerCase") {
		localiseCase(r, prototype(""), "toLocaleLowerCase", cases.Lower)
	}
}

func numberToLocaleString(c js.Call) js.Value {
	f, err := intl.NewNumberFormat(request(c, 0))
	check(c.Realm, "Number.toLocaleString", err)
	return f.Format(decimal(c.Realm, c.This)).String()
}

func arrayToLocaleString(c js.Call) js.Value {
	var texts []string
	locales, options := c.Arg(0), c.Arg(1)
	for _, item := range c.List(c.Call(c.ArrayMethod("values"), c.This)) {
		text := ""
		if !js.IsNothing(item) {
			text = c.Call(item.ToObject(c.Runtime).Get("toLocaleString"), item, locales, options).String()
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, ",")
}

func localiseCase(r *js.Realm, proto *goja.Object, name string, caser func(language.Tag, ...cases.Option) cases.Caser) {
	plain := proto.Get(name)
	r.ReplaceMethod(proto, name, func(c js.Call) js.Value {
		names, err := intl.Canonical(locales(c, 0))
		check(r, "String."+name, err)
		if len(names) == 0 {
			return r.Call(plain, c.This)
		}
		return caser(language.Make(names[0])).String(js.ToString(c.This))
	})
}

// localiseDate gives Date the methods that format for a locale.
func localiseDate(r *js.Realm, date *goja.Object) {
	for name, fields := range map[string]intl.Fields{
		"toLocaleDateString": intl.Date, "toLocaleTimeString": intl.Time, "toLocaleString": intl.Date | intl.Time,
	} {
		r.ReplaceMethod(date.Get("prototype").(*goja.Object), name, func(c js.Call) js.Value {
			ms := c.This.ToFloat()
			if math.IsNaN(ms) {
				return "Invalid Date"
			}
			f, err := intl.NewDateFormat(request(c, 0), fields, fields)
			check(r, "Date."+name, err)
			return f.Format(time.UnixMilli(int64(ms))).String()
		})
	}
}
