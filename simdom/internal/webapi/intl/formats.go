package intl

import (
	"math"
	"time"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/intl"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// decimal reads a number. A BigInt or a string keeps all its digits.
func decimal(r *js.Realm, v goja.Value) intl.Decimal {
	if o, ok := v.(*goja.Object); ok && js.IsFunction(o.Get("valueOf")) {
		v = r.Invoke(o, "valueOf")
	}
	switch {
	case goja.IsBigInt(v):
		return intl.FromText(v.String(), r.ToValue(v.String()).ToFloat())
	case goja.IsString(v):
		return intl.FromText(v.String(), v.ToFloat())
	}
	return intl.FromFloat(v.ToFloat())
}

func numberFormatBinding() js.Binding {
	format := func(c js.Call, f *intl.NumberFormat) (intl.Parts, error) {
		return f.Format(decimal(c.Realm, c.Arg(0))), nil
	}
	return service("NumberFormat", intl.NewNumberFormat, formatting("format", format).With(
		formatting("formatRange", func(c js.Call, f *intl.NumberFormat) (intl.Parts, error) { return f.FormatRange(ends(c, decimal)) }),
		js.Members{"format": bound(func(c js.Call, f *intl.NumberFormat) js.Value { return f.Format(decimal(c.Realm, c.Arg(0))).String() })},
	))
}

// instant reads a date, which is now if it is undefined.
func instant(r *js.Realm, v goja.Value) time.Time {
	const farthest = 8.64e15
	if goja.IsUndefined(v) {
		return r.Now()
	}
	ms := v.ToFloat()
	if math.IsNaN(ms) || math.Abs(ms) > farthest {
		panic(r.RangeError("Invalid time value"))
	}
	return time.UnixMilli(int64(ms))
}

func dateFormatBinding() js.Binding {
	create := func(r intl.Request) (*intl.DateFormat, error) {
		return intl.NewDateFormat(r, intl.Date|intl.Time, intl.Date)
	}
	format := func(c js.Call, f *intl.DateFormat) (intl.Parts, error) {
		return f.Format(instant(c.Realm, c.Arg(0))), nil
	}
	return service("DateTimeFormat", create, formatting("format", format).With(
		formatting("formatRange", func(c js.Call, f *intl.DateFormat) (intl.Parts, error) { return f.FormatRange(ends(c, instant)), nil }),
		js.Members{"format": bound(func(c js.Call, f *intl.DateFormat) js.Value { return f.Format(instant(c.Realm, c.Arg(0))).String() })},
	))
}

func listFormatBinding() js.Binding {
	return service("ListFormat", intl.NewListFormat, formatting("format", func(c js.Call, f *intl.ListFormat) (intl.Parts, error) {
		if !c.Has(0) {
			return nil, nil
		}
		var items []string
		for _, item := range c.List(c.Arg(0)) {
			if !goja.IsString(item) {
				panic(c.NewTypeError("Iterable yielded %s which is not a string", item))
			}
			items = append(items, item.String())
		}
		return f.Format(items), nil
	}))
}

func relativeTimeBinding() js.Binding {
	format := func(c js.Call, f *intl.RelativeTimeFormat) (intl.Parts, error) {
		return f.Format(c.Arg(0).ToFloat(), c.Arg(1).String())
	}
	return service("RelativeTimeFormat", intl.NewRelativeTimeFormat, formatting("format", format))
}

func durationFormatBinding() js.Binding {
	return service("DurationFormat", intl.NewDurationFormat, formatting("format", func(c js.Call, f *intl.DurationFormat) (intl.Parts, error) {
		if goja.IsString(c.Arg(0)) {
			c.Unsupported("Intl.DurationFormat with a string")
		}
		var d intl.Duration
		given := false
		for i, unit := range intl.DurationUnits {
			if v := c.Options(0).Field(unit); v != nil {
				d[i], given = v.ToFloat(), true
			}
		}
		if !given {
			panic(c.NewTypeError("Did not provide any valid Duration fields."))
		}
		return f.Format(d)
	}))
}

func pluralRulesBinding() js.Binding {
	return service("PluralRules", intl.NewPluralRules, js.Members{
		"select": js.Method(func(c js.Call, p *intl.PluralRules) js.Value { return p.Select(decimal(c.Realm, c.Arg(0))) }),
		"selectRange": js.Method(func(c js.Call, p *intl.PluralRules) js.Value {
			category, err := p.SelectRange(ends(c, decimal))
			check(c.Realm, "selectRange", err)
			return category
		}),
	})
}

func collatorBinding() js.Binding {
	return service("Collator", intl.NewCollator, js.Members{
		"compare": bound(func(c js.Call, order *intl.Collator) js.Value {
			return order.Compare(c.Arg(0).String(), c.Arg(1).String())
		}),
	})
}

func displayNamesBinding() js.Binding {
	return service("DisplayNames", intl.NewDisplayNames, js.Members{
		"of": js.Method(func(c js.Call, names *intl.DisplayNames) js.Value {
			name, err := names.Of(c.Arg(0).String())
			check(c.Realm, "Intl.DisplayNames", err)
			return orUndefined(name)
		}),
	})
}

func orUndefined(text string) js.Value {
	if text == "" {
		return nil
	}
	return text
}

func segmenterBinding() js.Binding {
	return service("Segmenter", intl.NewSegmenter, js.Members{"segment": js.Method(segment)})
}

func segment(c js.Call, s *intl.Segmenter) js.Value {
	r, input := c.Realm, c.Arg(0).ToString()
	segments, err := s.Segment(input.String())
	check(r, "Intl.Segmenter", err)
	record := func(piece intl.Segment) js.Value {
		o := r.Record(js.Field("segment", piece.Text), js.Field("index", piece.Index), js.Field("input", input))
		if s.Granularity == "word" {
			_ = o.Set("isWordLike", piece.WordLike)
		}
		return o
	}
	methods := r.NewObject()
	r.ReplaceMethod(methods, "containing", func(c js.Call) js.Value {
		for _, piece := range segments {
			if offset := c.Int(0) - piece.Index; offset >= 0 && offset < len(js.Units(piece.Text)) {
				return record(piece)
			}
		}
		return nil
	})
	js.HideSymbol(methods, goja.SymIterator, r.ToValue(func(goja.FunctionCall) goja.Value {
		records := make([]js.Value, len(segments))
		for i, piece := range segments {
			records[i] = record(piece)
		}
		return r.Call(r.ArrayMethod("values"), r.ToJS(records))
	}))
	return r.CreateObject(methods)
}
