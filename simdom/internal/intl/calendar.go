package intl

import "time"

// A moment is a time in a format's zone and calendar.
type moment struct {
	time.Time
	era, year, month, day int
}

func (f *DateFormat) moment(t time.Time) moment {
	t = t.In(f.zone.Location)
	m := moment{Time: t, year: t.Year(), month: int(t.Month()), day: t.Day()}
	switch {
	case f.calendar == "buddhist":
		m.year += 543
	case f.calendar == "persian":
		m.year, m.month, m.day = persianDate(t)
	case m.year > 0:
		m.era = 1
	default:
		m.year = 1 - m.year
	}
	return m
}

// persianDate follows the arithmetic of 8 leap years in 33.
func persianDate(t time.Time) (year, month, day int) {
	const daysBefore1970 = 492268
	days := int(time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC).Unix()/86400) + daysBefore1970
	year = 1 + (33*days+3)/12053
	days -= 365*(year-1) + (8*year+21)/33
	if days < 6*31 {
		return year, days/31 + 1, days%31 + 1
	}
	days -= 6 * 31
	return year, days/30 + 7, days%30 + 1
}
