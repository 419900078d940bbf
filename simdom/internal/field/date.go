package field

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// Dates and times count milliseconds, and months count months, from 1970.
const (
	second     = 1000.0
	day        = 24 * 60 * 60 * second
	latestDate = 8.64e15 // the last instant of a JavaScript Date
	latestYear = 275760
)

// A scanner reads the fixed-width numbers of a date. Once it has failed, it stays so.
type scanner struct {
	rest   string
	failed bool
}

func (s *scanner) accept(prefix string) bool {
	var ok bool
	s.rest, ok = strings.CutPrefix(s.rest, prefix)
	return ok
}

func (s *scanner) digits() string {
	rest := strings.TrimLeft(s.rest, "0123456789")
	digits := s.rest[:len(s.rest)-len(rest)]
	s.rest = rest
	return digits
}

// pair reads a separator and two digits from low to high.
func (s *scanner) pair(separator string, low, high int) int {
	separated := s.accept(separator)
	digits := s.digits()
	number, _ := strconv.Atoi(digits)
	s.failed = s.failed || !separated || len(digits) != 2 || number < low || number > high
	return number
}

func (s *scanner) year() int {
	digits := s.digits()
	year, err := strconv.Atoi(digits)
	s.failed = s.failed || err != nil || len(digits) < 4 || year < 1 || year > latestYear
	return year
}

func (s *scanner) date() float64 {
	year, month, dayOfMonth := s.year(), s.pair("-", 1, 12), s.pair("-", 1, 31)
	date := time.Date(year, time.Month(month), dayOfMonth, 0, 0, 0, 0, time.UTC)
	s.failed = s.failed || date.Day() != dayOfMonth
	return float64(date.UnixMilli())
}

func (s *scanner) week() float64 {
	year, week := s.year(), s.pair("-W", 1, 53)
	january4 := time.Date(year, time.January, 4, 0, 0, 0, 0, time.UTC)
	monday := january4.AddDate(0, 0, 7*(week-1)-(int(january4.Weekday())+6)%7)
	_, actual := monday.ISOWeek()
	s.failed = s.failed || actual != week
	return float64(monday.UnixMilli())
}

func (s *scanner) time() float64 {
	seconds := 3600*s.pair("", 0, 23) + 60*s.pair(":", 0, 59)
	millis := 0
	if s.accept(":") {
		seconds += s.pair("", 0, 59)
		if s.accept(".") {
			digits := s.digits()
			s.failed = s.failed || digits == "" || len(digits) > 3
			millis, _ = strconv.Atoi((digits + "000")[:3])
		}
	}
	return float64(seconds)*second + float64(millis)
}

func (t Type) parseTemporal(value string) (float64, bool) {
	s := scanner{rest: value}
	var number float64
	switch t {
	case Date:
		number = s.date()
	case Month:
		number = float64(12*(s.year()-1970) + s.pair("-", 1, 12) - 1)
	case Week:
		number = s.week()
	case Time:
		number = s.time()
	default:
		number = s.date()
		if !s.accept("T") && !s.accept(" ") {
			return 0, false
		}
		number += s.time()
	}
	if s.failed || s.rest != "" || number > latestDate {
		return 0, false
	}
	return number, true
}

func (t Type) formatTemporal(number float64) string {
	if math.Abs(number) > latestDate {
		return ""
	}
	at := time.UnixMilli(int64(math.Floor(number))).UTC()
	if t == Month {
		at = time.Date(1970, time.Month(math.Floor(number))+1, 1, 0, 0, 0, 0, time.UTC)
	}
	clock := strings.TrimSuffix(at.Format("15:04:05.999"), ":00")
	switch {
	case t == Time:
		return clock
	case at.Year() < 1 || at.Year() > latestYear:
		return ""
	case t == Month:
		return at.Format("2006-01")
	case t == Week:
		year, week := at.ISOWeek()
		return fmt.Sprintf("%04d-W%02d", year, week)
	case t == DateTime:
		return at.Format(time.DateOnly) + "T" + clock
	}
	return at.Format(time.DateOnly)
}
