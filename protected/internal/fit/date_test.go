package fit

import (
	"errors"
	"math/rand/v2"
	"testing"
	"time"
)

func randomDate(r *rand.Rand) Date {
	day := time.Date(1900, 1, 1, 0, 0, 0, 0, time.UTC).AddDate(0, 0, r.IntN(150*365))
	return Date{day.Year(), day.Month(), day.Day()}
}

func TestParseDate(t *testing.T) {
	for _, text := range []string{
		"1984-08-23", "19840823", "1984-08-23T23:30:00-08:00", "1984/8/23", "23.08.1984", "08/23/1984",
		"23 August 1984", "Aug 23rd, 1984", "1984年8月23日", "１９８４-０８-２３",
	} {
		if got, err := ParseDate(text); err != nil || got != (Date{1984, 8, 23}) {
			t.Errorf("%q = %v, %v", text, got, err)
		}
	}
	for want, texts := range map[error][]string{
		ErrAmbiguousDate:  {"03/04/1990", "3.4.1990", "03-04-90", "23 Aug 84"},
		ErrIncompleteDate: {"1985-07", "1985", "07/1985", "July 1985", "--07-23"},
		ErrInvalidDate:    {"1986-02-31", "1900-02-29", "1985-13", "1985-13-01", "31/31/1990", "yesterday", "0000-01-01", "1984-08-23-01", "-"},
	} {
		for _, text := range texts {
			if got, err := ParseDate(text); !errors.Is(err, want) {
				t.Errorf("%q = %v, %v; want %v", text, got, err, want)
			}
		}
	}
}

func TestParseDateNeverMisreads(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		date := randomDate(r)
		for _, layout := range []string{"2006/01/02", "2/1/2006", "01/02/2006", "2 January 2006", "Jan 2, 2006", "2006 Jan 02"} {
			text := time.Date(date.Year, date.Month, date.Day, 0, 0, 0, 0, time.UTC).Format(layout)
			got, err := ParseDate(text)
			unclear := date.Day <= 12 && date.Day != int(date.Month)
			if got != date && (!errors.Is(err, ErrAmbiguousDate) || !unclear) {
				t.Fatalf("%q = %v, %v; want %v", text, got, err, date)
			}
		}
	}
}

func TestParseExpiry(t *testing.T) {
	for text, want := range map[string]time.Month{"3": 3, "03": 3, "Dec": 12, "0": 0, "13": 0, "003": 0, "-1": 0} {
		if got, err := ParseMonth(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("month %q = %d, %v", text, got, err)
		}
	}
	for text, want := range map[string]int{"30": 2030, "07": 2007, "2030": 2030, "203": 0, "0030": 0, "next": 0} {
		if got, err := ParseYear(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("year %q = %d, %v", text, got, err)
		}
	}
}

func FuzzParseDate(f *testing.F) {
	for _, seed := range []string{"1984-08-23", "03/04/1990", "Aug 23, 1984", "1984年8月23日", "1985-07", "99999999"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		date, err := ParseDate(text)
		if err != nil {
			return
		}
		if again, err := time.Parse(time.DateOnly, date.ISO()); err != nil || again.Day() != date.Day {
			t.Fatalf("%q = %v, which is no day: %v", text, date, err)
		}
	})
}
