package intl

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/intl"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

func localeBinding() js.Binding {
	text := func(read func(intl.Tag) string) js.Member {
		return js.Prop(func(t intl.Tag) js.Value { return orUndefined(read(t)) })
	}
	list := func(read func(intl.Tag) []string) js.Member {
		return js.Method(func(_ js.Call, t intl.Tag) js.Value { return read(t) })
	}
	derived := func(derive func(intl.Tag) intl.Tag) js.Member {
		return js.Method(func(c js.Call, t intl.Tag) js.Value { return c.Create("Intl.Locale", derive(t)) })
	}
	ms := js.Members{
		"toString": js.Method(func(_ js.Call, t intl.Tag) js.Value { return t.String() }),
		"baseName": js.Prop(intl.Tag.BaseName),
		"language": text(func(t intl.Tag) string { return t.Language }),
		"script":   text(func(t intl.Tag) string { return t.Script }),
		"region":   text(func(t intl.Tag) string { return t.Region }),
		"variants": text(func(t intl.Tag) string { return strings.Join(t.Variants, "-") }),
		"numeric": js.Prop(func(t intl.Tag) bool {
			value, ok := t.Keywords["kn"]
			return ok && value == ""
		}),
		"maximize":            derived(intl.Tag.Maximize),
		"minimize":            derived(intl.Tag.Minimize),
		"getCalendars":        list(intl.Tag.Calendars),
		"getCollations":       list(intl.Tag.Collations),
		"getHourCycles":       list(intl.Tag.HourCycles),
		"getNumberingSystems": list(intl.Tag.NumberingSystems),
		"getTimeZones": js.Method(func(_ js.Call, t intl.Tag) js.Value {
			if t.Region == "" {
				return nil
			}
			return t.TimeZones()
		}),
		"getTextInfo": js.Method(func(c js.Call, t intl.Tag) js.Value { return c.Record(js.Field("direction", t.Direction())) }),
		"getWeekInfo": js.Method(func(c js.Call, t intl.Tag) js.Value {
			firstDay, weekend := t.Week()
			return c.Record(js.Field("firstDay", firstDay), js.Field("weekend", js.ArrayOf(c.Realm, weekend)))
		}),
	}
	for name, key := range map[string]string{
		"calendar": "ca", "caseFirst": "kf", "collation": "co", "firstDayOfWeek": "fw", "hourCycle": "hc", "numberingSystem": "nu",
	} {
		ms[name] = text(func(t intl.Tag) string { return t.Keywords[key] })
	}
	return js.Binding{Members: ms, Construct: func(c js.Call) any {
		if _, isObject := c.Arg(0).(*goja.Object); !isObject && !goja.IsString(c.Arg(0)) {
			panic(c.NewTypeError("First argument to Intl.Locale constructor can't be empty or missing"))
		}
		t, err := intl.NewLocale(c.Text(0), options{c.Options(1)})
		check(c.Realm, "Intl.Locale", err)
		return t
	}}
}
