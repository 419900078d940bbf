package intl

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"time"
)

// Fields says which fields a format shows when its options name none.
type Fields uint8

// The groups of fields.
const (
	Date Fields = 1 << iota
	Time
)

// A DateFormat is Intl.DateTimeFormat in UTC, for en-US and for dates in digits in a few more.
type DateFormat struct {
	o Options
}

// NewDateFormat returns the format with these options. If they name no field of
// the groups in required, it shows those in defaults.
func NewDateFormat(options Options, required, defaults Fields) (*DateFormat, error) {
	const numeric, words, styles = "numeric 2-digit", "long short", "full long medium short"
	err := options.Allow(map[string]string{
		"locale": English + " en-GB de-DE de fr-FR fr", "timeZone": "UTC utc Etc/UTC", "dateStyle": styles, "timeStyle": "medium short",
		"weekday": words, "year": numeric, "month": numeric + " " + words, "day": numeric,
		"hour": numeric, "minute": numeric, "second": numeric, "hour12": "true false", "hourCycle": "h12 h23",
	})
	if err != nil {
		return nil, err
	}
	o := maps.Clone(options)
	expandStyles(o)
	hasDate, hasTime := o["weekday"]+o["year"]+o["month"]+o["day"] != "", o["hour"]+o["minute"]+o["second"] != ""
	if named := hasDate && required&Date != 0 || hasTime && required&Time != 0; !named {
		if defaults&Date != 0 {
			o["year"], o["month"], o["day"] = "numeric", "numeric", "numeric"
		}
		if defaults&Time != 0 {
			o["hour"], o["minute"], o["second"] = "numeric", "numeric", "numeric"
		}
	}
	skipsMonth := o["month"] == "" && o["year"] != "" && o["day"] != ""
	skipsDay := o["day"] == "" && o["weekday"] != "" && o["year"]+o["month"] != ""
	if skipsMonth || skipsDay || o["hour"] == "" && o["minute"]+o["second"] != "" || o["minute"] == "" && o["second"] != "" {
		return nil, errors.New("that choice of fields")
	}
	inDigits := o["month"] == "numeric" || o["month"] == "2-digit"
	if dayFirst(o) && (!inDigits || o["day"] != o["month"] || o["year"] != "numeric" || o["weekday"]+o["hour"]+o["dateStyle"] != "") {
		return nil, errors.New("more than a date in digits in " + o.Locale())
	}
	return &DateFormat{o}, nil
}

func dayFirst(o Options) bool { return !slices.Contains(strings.Fields(English), o.Locale()) }

func expandStyles(o Options) {
	switch o["dateStyle"] {
	case "full":
		o["weekday"], o["year"], o["month"], o["day"] = "long", "numeric", "long", "numeric"
	case "long":
		o["year"], o["month"], o["day"] = "numeric", "long", "numeric"
	case "medium":
		o["year"], o["month"], o["day"] = "numeric", "short", "numeric"
	case "short":
		o["year"], o["month"], o["day"] = "2-digit", "numeric", "numeric"
	}
	if o["timeStyle"] != "" {
		o["hour"], o["minute"] = "numeric", "numeric"
	}
	if o["timeStyle"] == "medium" {
		o["second"] = "numeric"
	}
}

// A dateWriter adds the fields of one time to parts.
type dateWriter struct {
	Parts
	o Options
	t time.Time
}

// field adds a field if it was asked for, after gap unless it comes first.
// layouts has pairs of an option's value and the layout for it.
func (w *dateWriter) field(name, gap string, layouts ...string) {
	for i := 0; i < len(layouts); i += 2 {
		if w.o[name] != layouts[i] {
			continue
		}
		if len(w.Parts) > 0 {
			w.add("literal", gap)
		}
		w.add(name, w.t.Format(layouts[i+1]))
	}
}

// Format writes a time.
func (f *DateFormat) Format(t time.Time) Parts {
	w := &dateWriter{o: f.o, t: t.UTC()}
	if dayFirst(f.o) {
		return w.dayFirst()
	}
	w.field("weekday", "", "long", "Monday", "short", "Mon")
	w.field("month", ", ", "long", "January", "short", "Jan", "numeric", "1", "2-digit", "01")
	dayGap, yearGap := "/", "/"
	if month := f.o["month"]; month != "numeric" && month != "2-digit" {
		dayGap, yearGap = " ", ", "
		if f.o["day"] == "" {
			yearGap = " "
		}
	}
	w.field("day", dayGap, "numeric", "2", "2-digit", "02")
	w.field("year", yearGap, "numeric", "2006", "2-digit", "06")
	if f.o["hour"] != "" {
		w.clock()
	}
	return w.Parts
}

func (w *dateWriter) dayFirst() Parts {
	gap, day, month := "/", "02", "01"
	if strings.HasPrefix(w.o.Locale(), "de") {
		gap, day, month = ".", "2", "1"
	}
	w.field("day", gap, "numeric", day, "2-digit", "02")
	w.field("month", gap, "numeric", month, "2-digit", "01")
	w.field("year", gap, "numeric", "2006", "2-digit", "06")
	return w.Parts
}

func (w *dateWriter) clock() {
	gap := ", "
	switch {
	case w.o["month"] == "long":
		gap = " at "
	case w.o["year"]+w.o["month"]+w.o["day"] == "":
		gap = " "
	}
	h23 := w.o["hour12"] == "false" || w.o["hour12"] == "" && w.o["hourCycle"] == "h23"
	if h23 {
		w.field("hour", gap, "numeric", "15", "2-digit", "15")
	} else {
		w.field("hour", gap, "numeric", "3", "2-digit", "03")
	}
	w.field("minute", ":", "numeric", "04", "2-digit", "04")
	w.field("second", ":", "numeric", "05", "2-digit", "05")
	if !h23 {
		w.add("literal", " ")
		w.add("dayPeriod", w.t.Format("PM"))
	}
}
