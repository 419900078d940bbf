package vm

import (
	"math"
	"regexp"
	"sync"
	"time"

	"github.com/dop251/goja"
)

const (
	dateLayout = "Mon Jan 02 2006"
	timeLayout = "15:04:05 GMT+0000 (Coordinated Universal Time)"
)

// utcDate returns Date with UTC as its local time. goja takes the zone from
// time.Local, which belongs to the program that we run in.
func (m *Machine) utcDate(date *goja.Object) goja.Value {
	proto := date.Get("prototype").(*goja.Object)
	for _, part := range []string{"FullYear", "Month", "Date", "Hours", "Minutes", "Seconds", "Milliseconds"} {
		Hide(proto, "get"+part, proto.Get("getUTC"+part))
		Hide(proto, "set"+part, proto.Get("setUTC"+part))
	}
	Hide(proto, "getDay", proto.Get("getUTCDay"))

	getTime := NativeOf(proto.Get("getTime"))
	derive := func(name string, invalid goja.Value, f func(time.Time) any) {
		Hide(proto, name, m.Function(name, func(c goja.FunctionCall) goja.Value {
			ms := getTime(c).ToFloat()
			if math.IsNaN(ms) {
				return invalid
			}
			return m.ToValue(f(time.UnixMilli(int64(ms)).UTC()))
		}))
	}
	invalid := m.ToValue("Invalid Date")
	derive("getTimezoneOffset", goja.NaN(), func(time.Time) any { return 0 })
	derive("getYear", goja.NaN(), func(t time.Time) any { return t.Year() - 1900 })
	derive("toString", invalid, func(t time.Time) any { return t.Format(dateLayout + " " + timeLayout) })
	derive("toDateString", invalid, func(t time.Time) any { return t.Format(dateLayout) })
	derive("toTimeString", invalid, func(t time.Time) any { return t.Format(timeLayout) })

	fromParts := NativeOf(date.Get("UTC"))
	m.around(date, "parse", m.parseInUTC)
	parse := NativeOf(date.Get("parse"))
	return m.Intercept(date, func(args []goja.Value, proceed func(...goja.Value) goja.Value, newTarget *goja.Object) goja.Value {
		call := goja.FunctionCall{This: date, Arguments: args}
		switch {
		case newTarget == nil:
			return m.ToValue(m.now().UTC().Format(dateLayout + " " + timeLayout))
		case len(args) > 1:
			return proceed(fromParts(call))
		case len(args) == 1 && goja.IsString(args[0]):
			return proceed(parse(call))
		}
		return proceed(args...)
	})
}

// zoned matches a date that names its zone, or is in UTC for being an ISO date.
var zoned = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^([+-]\d\d)?\d{4}(-\d\d){0,2}$|\dZ$|\b(Z|UTC?|GMT|[ECMP][SD]T)\b|:\d\d(\.\d+)? ?[+-]\d`)
})

func (m *Machine) parseInUTC(c goja.FunctionCall, parse Native) goja.Value {
	text := c.Argument(0).ToString()
	ms := parse(goja.FunctionCall{This: c.This, Arguments: []goja.Value{text}})
	if goja.IsNaN(ms) || time.Local == time.UTC || zoned().MatchString(text.String()) {
		return ms
	}
	// Naming the zone keeps times that the local zone skips.
	for _, zone := range []string{"Z", " UTC"} {
		if ms := parse(goja.FunctionCall{This: c.This, Arguments: []goja.Value{m.ToValue(text.String() + zone)}}); !goja.IsNaN(ms) {
			return ms
		}
	}
	_, offset := time.UnixMilli(ms.ToInteger()).Zone()
	return m.ToValue(ms.ToInteger() + int64(offset)*1000)
}
