package intl

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
)

const dateStyles = "full long medium short"

// Fields are groups of the fields of a date.
type Fields uint8

// The groups of fields.
const (
	Date Fields = 1 << iota
	Time
)

// A DateFormat is Intl.DateTimeFormat.
type DateFormat struct {
	Resolved
	locale    *locale
	numbering numbering
	calendar  string
	data      *calendarData
	zone      *zone
	pattern   datePattern
}

// A component is an option that asks for a field. forms has each of its values and the letters for it.
type component struct {
	field field
	name  string
	forms string
}

var components = [...]component{
	{weekdayField, "weekday", "narrow EEEEE long EEEE short E"},
	{eraField, "era", "narrow GGGGG long GGGG short GGG"},
	{yearField, "year", "2-digit yy numeric y"},
	{monthField, "month", "narrow MMMMM long MMMM short MMM 2-digit MM numeric M"},
	{dayField, "day", "2-digit dd numeric d"},
	{periodField, "dayPeriod", "narrow BBBBB long BBBB short B"},
	{hourField, "hour", "2-digit HH numeric H"},
	{minuteField, "minute", "2-digit mm numeric m"},
	{secondField, "second", "2-digit ss numeric s"},
	{fractionField, "fractionalSecondDigits", "3 SSS 2 SS 1 S"},
	{zoneField, "timeZoneName", "long zzzz short z longOffset OOOO shortOffset O longGeneric vvvv shortGeneric v"},
}

// read returns the token that the options ask for, if any.
func (c component) read(r *reader) token {
	value, ok := r.Options.Text(c.name)
	if !ok {
		return token{}
	}
	for form := range slices.Chunk(strings.Fields(c.forms), 2) {
		if form[0] == value {
			return token{letter: form[1][0], width: len(form[1])}
		}
	}
	r.choice(c.name, "", "")
	return token{}
}

// value returns the option's value that a token stands for, or "".
func (c component) value(t token) string {
	for form := range slices.Chunk(strings.Fields(c.forms), 2) {
		sameKind := form[1][0] == t.letter || c.field != zoneField && t.letter != 'a'
		if sameKind && t.width >= len(form[1]) {
			return form[0]
		}
	}
	return ""
}

const hourLetters = "KhHk" // in the order of hourCycles

func hourCycleOf(letter byte) string {
	return strings.Fields(hourCycles)[strings.IndexByte(hourLetters, letter)]
}

// NewDateFormat is its constructor. If the options name no field of the groups in
// required, it shows those in defaults.
func NewDateFormat(request Request, required, defaults Fields) (*DateFormat, error) {
	r := &reader{Request: request, service: "DateTimeFormat"}
	f := &DateFormat{locale: r.locale()}
	f.readCalendar(r)
	f.numbering = r.numbering(f.locale)
	hour := f.readHourLetter(r)
	f.zone = r.zone()
	var wanted skeleton
	for _, c := range components {
		wanted[c.field] = c.read(r)
	}
	dateStyle, timeStyle := r.choice("dateStyle", "", dateStyles), r.choice("timeStyle", "", dateStyles)
	styled := dateStyle != "" || timeStyle != ""
	switch {
	case styled && wanted.fields() != 0:
		r.fail(TypeError, "Invalid option : option")
	case required == Date && timeStyle != "":
		r.fail(TypeError, "Invalid option : timeStyle")
	case required == Time && dateStyle != "":
		r.fail(TypeError, "Invalid option : dateStyle")
	}
	if r.err != nil {
		return nil, r.err
	}
	if styled {
		f.pattern = f.styledPattern(dateStyle, timeStyle, hour)
	} else {
		f.pattern = f.patternFor(withDefaults(wanted, required, defaults).withHour(hour))
	}
	f.report(dateStyle, timeStyle)
	return f, nil
}

func (f *DateFormat) readCalendar(r *reader) {
	option := ""
	if _, ok := r.Options.Text("calendar"); ok {
		option = r.keyword("calendar")
	}
	usual := Tag{Language: f.locale.asked.Language, Region: f.locale.asked.Region}.Calendars()[0]
	f.calendar = cmp.Or(f.locale.setting("ca", option, oneOf(calendars)), usual)
	f.data = calendarOf(f.locale.data, f.calendar)
	if f.data.table == nil {
		r.fail(Unsupported, "calendar %q in locale %q", f.calendar, f.locale.data)
	}
}

func (f *DateFormat) readHourLetter(r *reader) byte {
	option := r.choice("hourCycle", "", hourCycles)
	twelve, given := r.Options.Bool("hour12")
	switch {
	case given && twelve && f.locale.asked.likelyRegion() == "JP":
		return 'K'
	case given && twelve:
		return 'h'
	case given:
		return 'H'
	}
	cycle := cmp.Or(f.locale.setting("hc", option, oneOf(hourCycles)), f.locale.resolved.HourCycles()[0])
	return hourLetters[slices.Index(strings.Fields(hourCycles), cycle)]
}

func withDefaults(s skeleton, required, defaults Fields) skeleton {
	named := s.fields() &^ (1<<eraField | 1<<zoneField)
	if required&Date != 0 && named&dateFields != 0 || required&Time != 0 && named&timeFields != 0 {
		return s
	}
	letters := map[Fields]string{Date: "yMd", Time: "Hms", Date | Time: "yMdHms"}[defaults]
	for _, t := range parsePattern(letters) {
		s[t.field()] = cmp.Or(s[t.field()], t)
	}
	return s
}

func (s skeleton) withHour(letter byte) skeleton {
	if s[hourField].letter != 0 {
		s[hourField].letter = letter
	}
	return s
}

func (f *DateFormat) patternFor(s skeleton) datePattern {
	return f.data.pattern(s, plainNumbers(f.locale, f.numbering).symbol("decimal"))
}

func (f *DateFormat) styledPattern(dateStyle, timeStyle string, hour byte) datePattern {
	date, clock := parsePattern(f.data.table["dateFormats/"+dateStyle]), parsePattern(f.data.table["timeFormats/"+timeStyle])
	p := slices.Concat(date, clock)
	if date != nil && clock != nil {
		p = joinPatterns(f.data.glue(dateStyle), clock, date)
	}
	s, _ := skeletonOf(p)
	if clock == nil || s[hourField].letter == hour {
		return p
	}
	s[periodField] = token{}
	return f.patternFor(s.withHour(hour))
}

func (f *DateFormat) report(dateStyle, timeStyle string) {
	f.add("locale", f.locale.resolved.String())
	f.add("calendar", f.calendar)
	f.add("numberingSystem", string(f.numbering))
	f.add("timeZone", f.zone.name)
	shown, _ := skeletonOf(f.pattern)
	if hour := shown[hourField].letter; hour != 0 {
		f.add("hourCycle", hourCycleOf(hour))
		f.add("hour12", hour == 'h' || hour == 'K')
	}
	f.add("dateStyle", dateStyle)
	f.add("timeStyle", timeStyle)
	if dateStyle != "" || timeStyle != "" {
		return
	}
	for _, c := range components {
		if t := shown[c.field]; c.field == fractionField && t.width > 0 {
			f.add(c.name, t.width)
		} else {
			f.add(c.name, c.value(t))
		}
	}
}

// Format writes a time.
func (f *DateFormat) Format(t time.Time) Parts { return f.write(f.pattern, f.moment(t)) }

// plainSpaces undoes CLDR's thin spaces in dates, as Chrome does for the pages that parse them.
func plainSpaces(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\u202f", " "), "\u2009", " ")
}

func (f *DateFormat) write(p datePattern, m moment) Parts {
	var parts Parts
	for _, t := range p {
		if t.field() == noField {
			parts.add(literal, plainSpaces(t.text))
		} else {
			parts.add(fieldInfo[t.field()].name, plainSpaces(f.fieldText(t, m, p)))
		}
	}
	return parts
}

func (f *DateFormat) fieldText(t token, m moment, p datePattern) string {
	number := func(n int) string { return f.numbering.write(padLeft(strconv.Itoa(n), t.width)) }
	width := [...]string{"abbreviated", "wide", "narrow", "short"}[min(max(t.width-3, 0), 3)]
	context := "/format/"
	if t.letter == 'L' || t.letter == 'c' {
		context = "/stand-alone/"
	}
	switch t.field() {
	case eraField:
		return f.data.table["eras/"+[...]string{"eraAbbr", "eraNames", "eraNarrow"}[min(max(t.width-3, 0), 2)]+"/"+strconv.Itoa(m.era)]
	case yearField:
		if t.width == 2 {
			return number(m.year % 100)
		}
		return number(m.year)
	case monthField:
		if t.numeric() {
			return number(m.month)
		}
		return f.data.table["months"+context+width+"/"+strconv.Itoa(m.month)]
	case weekdayField:
		return f.data.table["days"+context+width+"/"+weekdays[m.Weekday()]]
	case dayField:
		return number(m.day)
	case periodField:
		prefix := "dayPeriods/format/" + width + "/"
		half := [...]string{"am", "pm"}[m.Hour()/12]
		if t.letter == 'B' {
			return f.data.first(prefix+f.flexiblePeriod(m, p, prefix), prefix+half)
		}
		return f.data.table[prefix+half]
	case hourField:
		hours := [...]int{m.Hour() % 12, (m.Hour()+11)%12 + 1, m.Hour(), (m.Hour()+23)%24 + 1}
		return number(hours[strings.IndexByte(hourLetters, t.letter)])
	case minuteField:
		return number(m.Minute())
	case secondField:
		return number(m.Second())
	case fractionField:
		return f.numbering.write(padLeft(strconv.Itoa(m.Nanosecond()), 9)[:t.width])
	}
	return zoneNamer{f.zone, f.locale, f.numbering, m.Time}.name(t)
}

// flexiblePeriod returns a key such as "evening1". Noon is a time that is shown as 12 sharp.
func (f *DateFormat) flexiblePeriod(m moment, p datePattern, names string) string {
	rules, prefix := shared("periods"), f.locale.asked.Language+"/"
	shown, _ := skeletonOf(p)
	sharp := (m.Minute() == 0 || shown[minuteField].letter == 0) && (m.Second() == 0 || shown[secondField].letter == 0)
	if m.Hour() == 12 && sharp && rules[prefix+"noon/_at"] != "" && f.data.table[names+"noon"] != "" {
		return "noon"
	}
	now := m.Format("15:04")
	for period := range strings.FieldsSeq("morning1 morning2 afternoon1 afternoon2 evening1 evening2 night1 night2") {
		from, before := rules[prefix+period+"/_from"], rules[prefix+period+"/_before"]
		if from <= now && now < before || before < from && (from <= now || now < before) {
			return period
		}
	}
	return ""
}
