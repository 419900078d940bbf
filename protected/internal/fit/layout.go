package fit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/internal/cldr"
)

// An order is the parts of a date as they are written, a letter for each: "dmy".
type order string

var (
	dateOrders   = []order{"ymd", "dmy", "mdy"}
	expiryOrders = []order{"my", "ym"}
	// partialOrders are those of a field that wants a birthday with no year, or the month of an expiry.
	partialOrders = []order{"dm", "md", "my", "ym"}
)

// A layout is one way to write a date, or some of its parts.
type layout struct {
	order order
	// after holds what follows each part.
	after [3]string
	// shortYear is "84". bareDay and bareMonth have no leading zero.
	shortYear, bareDay, bareMonth bool
	monthName                     nameLength
}

type nameLength int

const (
	noName nameLength = iota
	shortName
	longName
)

func joined(o order, separator string) layout {
	l := layout{order: o}
	for i := range len(o) - 1 {
		l.after[i] = separator
	}
	return l
}

func (l layout) write(d Date, language string) string {
	var text strings.Builder
	for i, part := range l.order {
		switch {
		case part == 'y' && l.shortYear:
			text.WriteString(padded(d.Year%100, false))
		case part == 'y':
			text.WriteString(strconv.Itoa(d.Year))
		case part == 'd':
			text.WriteString(padded(d.Day, l.bareDay))
		case l.monthName == noName:
			text.WriteString(padded(int(d.Month), l.bareMonth))
		default:
			name, short := cldr.For(language).MonthNames(d.Month)
			if l.monthName == shortName {
				name = strings.TrimSuffix(short, ".")
			}
			text.WriteString(name)
		}
		text.WriteString(l.after[i])
	}
	return text.String()
}

func padded(n int, bare bool) string {
	if bare {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%02d", n)
}

// variants returns the usual layouts of an order, likeliest first.
func variants(o order) []layout {
	var list []layout
	for _, bare := range []bool{false, true} {
		for _, short := range []bool{len(o) == 2, len(o) != 2} { // a card's year is mostly short
			for _, separator := range []string{"/", "-", ".", "", " / ", " "} {
				l := joined(o, separator)
				l.shortYear, l.bareDay, l.bareMonth = short, bare, bare
				if !bare || separator != "" {
					list = append(list, l)
				}
			}
		}
	}
	return list
}

// probe tells layouts apart by what a pattern takes: no part of it can pass for a
// smaller one, and 32 is no day.
var probe = Date{2032, time.November, 28}

// Expiry spells a card's month and year for one control.
func Expiry(control Control, d Date) (string, bool) {
	if control.InputType == "month" {
		return d.ISO(), true
	}
	limits := limitsOf(control)
	if shown := shownLayouts(control, expiryOrders); len(shown) > 0 {
		return limits.adapt(shown[0], d), true
	}
	if showsWholeDate(control) {
		return "", false // a card's expiry has no day
	}
	candidates := limits.keep(slices.Concat(variants("my"), variants("ym")), d)
	if len(candidates) == 0 {
		return "", false
	}
	// With nothing else to go by, a maxlength of 7 asks for "12/2030".
	i := slices.IndexFunc(candidates, func(l layout) bool {
		return l.order == candidates[0].order && !strings.Contains(l.after[0], " ") && len(l.write(d, "")) == control.Validation.MaxLength
	})
	return candidates[max(i, 0)].write(d, ""), true
}

// WholeDate spells a date for one control. It fails if the order of day and month
// is not settled, or no spelling suits the control.
func WholeDate(control Control, d Date) (string, bool) {
	switch control.InputType {
	case "date":
		return d.ISO(), true
	case "datetime-local":
		return d.ISO() + "T00:00", true
	case "month":
		return Date{Year: d.Year, Month: d.Month}.ISO(), true
	}
	if len(control.BoxSizes) == len("dmy") {
		return boxedDate(control, d)
	}
	if len(control.BoxSizes) > len("dmy") {
		return digitByDigit(control, d)
	}
	limits := limitsOf(control)
	if partial, ok := partialMask(control); ok {
		return limits.adapt(partial, d), true
	}
	candidates := shownLayouts(control, dateOrders)
	if len(candidates) == 0 {
		candidates = limits.usualLayouts(d)
	} else if kept := limits.keep(candidates, probe); len(kept) > 0 {
		candidates = kept
	}
	chosen, ok := settleOrder(inNamedOrder(control, candidates), control, d)
	if !ok {
		return "", false
	}
	return limits.adapt(chosen, d), true
}

// ownMask returns the mask in a control's placeholder or label.
func ownMask(control Control, orders []order) (layout, bool) {
	if l, ok := findMask(control.Placeholder, orders); ok {
		return l, true
	}
	return findMask(control.Label, orders)
}

// partialMask returns a control's own mask of two parts. "z. B." and the end of "生年月日" are none.
func partialMask(control Control) (layout, bool) {
	l, ok := ownMask(control, partialOrders)
	return l, ok && !l.bareDay && !l.bareMonth && isDateMark(strings.TrimSpace(l.after[0])) && !showsWholeDate(control)
}

func showsWholeDate(control Control) bool {
	_, ok := ownMask(control, dateOrders)
	return ok
}

// TakesWholeDate reports whether a control that was taken for one part of a date shows a
// mask of all three in itself.
func TakesWholeDate(control Control) bool {
	_, ok := findMask(control.Placeholder, dateOrders)
	return ok && (control.Validation.MaxLength == 0 || control.Validation.MaxLength >= len("DDMMYY"))
}

// inNamedOrder keeps the layouts that have the order which a control's texts give in words,
// if any has.
func inNamedOrder(control Control, layouts []layout) []layout {
	named := slices.DeleteFunc(slices.Clone(layouts), func(l layout) bool { return l.order != order(control.DateOrder) })
	if len(named) == 0 {
		return layouts
	}
	return named
}

// boxedDate spells a date for three boxes that don't say which part each takes.
func boxedDate(control Control, d Date) (string, bool) {
	candidates := shownLayouts(control, dateOrders)
	if len(candidates) == 0 {
		candidates = []layout{joined("ymd", "/"), joined("dmy", "/"), joined("mdy", "/")}
	}
	if year := slices.Index(control.BoxSizes, len("1990")); year >= 0 {
		candidates = slices.DeleteFunc(candidates, func(l layout) bool { return l.order[year] != 'y' })
	}
	chosen, ok := settleOrder(candidates, control, d)
	if !ok {
		return "", false
	}
	return inBoxes(control, chosen, d), true
}

// digitByDigit spells a date for six or eight boxes, in the order that the page shows.
func digitByDigit(control Control, d Date) (string, bool) {
	shown, ok := settleOrder(shownLayouts(control, dateOrders), control, d)
	if !ok {
		return "", false
	}
	l := joined(shown.order, "")
	l.shortYear = len(control.BoxSizes) == len("DDMMYY")
	text := l.write(d, "")
	return text, len(text) == len(control.BoxSizes)
}

func inBoxes(control Control, shown layout, d Date) string {
	l := joined(shown.order, "/")
	size := control.BoxSizes[strings.IndexByte(string(l.order), 'y')]
	l.shortYear = size == len("90") || size == 0 && shown.shortYear
	return l.write(d, "")
}

// usualLayouts returns the layouts that a control which shows none would take, with
// its language's own first.
func (c limits) usualLayouts(d Date) []layout {
	iso := joined("ymd", "-")
	own, known := localLayout(c.control.Language)
	if own.order == "mdy" && !isEnglish(c.control.Label) {
		known = false // a template's en-US, on a page in another language
	}
	if !known && c.control.DateOrder == "" && c.allow(iso.write(probe, "")) {
		return []layout{iso} // nothing says otherwise, and nobody misreads it
	}
	all := []layout{own}
	if !known {
		all = nil
	}
	for _, o := range dateOrders {
		all = append(all, variants(o)...)
	}
	// A pattern may limit the year, to births say, and so refuse the probe.
	if kept := c.keep(all, Date{d.Year, probe.Month, probe.Day}); len(kept) > 0 {
		return kept
	}
	return c.keep(all, d)
}

// isEnglish reports whether a date's label has one of the usual English words, or no words.
func isEnglish(label string) bool {
	label = strings.ToLower(label)
	has := func(word string) bool {
		return strings.HasPrefix(word, "birth") || slices.Contains(englishDateWords, word)
	}
	return len(words(label)) == 0 || slices.ContainsFunc(words(label), has)
}

var englishDateWords = strings.Fields("born dob b of day bday exp expiry expires expiration issue issued valid when")

// settleOrder picks the first layout in the order that the candidates agree on, or
// else in the language's, unless the control's own words may be against that.
func settleOrder(candidates []layout, control Control, d Date) (layout, bool) {
	if len(candidates) > 1 { // nobody writes the month first with dots
		candidates = slices.DeleteFunc(candidates, func(l layout) bool { return l.order == "mdy" && l.after[0] == "." })
	}
	if len(candidates) == 0 {
		return layout{}, false
	}
	first := candidates[0]
	if !slices.ContainsFunc(candidates, func(l layout) bool { return l.order != first.order }) {
		return first, true
	}
	if speaksOfOrder(control) {
		return layout{}, false
	}
	own, known := localLayout(control.Language)
	if !known {
		// Plain English is the month first by CLDR, but half of its writers differ.
		// Their page would refuse the date, not misread it, if the day is past 12.
		if !strings.EqualFold(control.Language, "en") || d.Day <= 12 && d.Day != int(d.Month) {
			return layout{}, false
		}
		own.order = "mdy"
	}
	i := slices.IndexFunc(candidates, func(l layout) bool { return l.order == own.order })
	return candidates[max(i, 0)], i >= 0
}

// localLayout returns the language's order and separator, if the tag settles them.
func localLayout(language string) (layout, bool) {
	format := cldr.DateFormat(language)
	if format == "" || strings.EqualFold(language, "en") {
		return layout{}, false
	}
	var o []byte
	for _, letter := range []byte(strings.ToLower(format)) {
		if strings.IndexByte("dmy", letter) >= 0 && !slices.Contains(o, letter) {
			o = append(o, letter)
		}
	}
	separator := "/"
	if i := strings.IndexAny(format, "/.-"); i >= 0 {
		separator = format[i : i+1]
	}
	return joined(order(o), separator), true
}

// DateAs spells a date by a mask such as "DD/MM/YYYY". It fails if that is no mask
// of the date's parts, or the control would not take the result.
func DateAs(control Control, mask string, d Date) (string, bool) {
	orders := dateOrders
	if d.Day == 0 {
		orders = expiryOrders
	}
	l, ok := findMask(mask, orders)
	if !ok {
		return "", false
	}
	if len(control.BoxSizes) == len("dmy") {
		return inBoxes(control, l, d), true
	}
	text := l.write(d, control.Language)
	return text, limitsOf(control).allow(text)
}

// DatePart spells the day, the month or the year for a control of its own.
func DatePart(control Control, part forms.Part, d Date) string {
	o := order(part[:1])
	l, shown := findMask(control.Placeholder, []order{o})
	if !shown {
		bare := control.InputType == "number"
		l = layout{order: o, bareDay: bare, bareMonth: bare, shortYear: asksForShortYear(control)}
	}
	other := layout{order: o, shortYear: !l.shortYear, bareDay: !l.bareDay, bareMonth: !l.bareMonth}
	return limitsOf(control).first(l.write(d, control.Language), other.write(d, control.Language))
}

// asksForShortYear reads a year's example, or a mask in its label, which may be that
// of the whole date.
func asksForShortYear(control Control) bool {
	if _, example := wholeNumber(control.Placeholder); example {
		return len(control.Placeholder) == 2
	}
	if before := numbers(control.Before); len(before) == 1 && (before[0] == "19" || before[0] == "20") && strings.HasSuffix(control.Before, before[0]) {
		return true // the page writes the century
	}
	for _, orders := range [][]order{{"y"}, expiryOrders, dateOrders} {
		for _, text := range append([]string{control.Label}, control.Hints...) {
			if l, ok := findMask(text, orders); ok {
				return l.shortYear
			}
		}
	}
	return false
}
