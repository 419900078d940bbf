package cldr

import (
	"testing"
	"time"
)

func TestEveryUsualNameLeadsBack(t *testing.T) {
	for _, language := range Languages() {
		for code := range codes().lists {
			country := Country(code)
			if name := language.CountryName(country); language.Country(name) != country {
				t.Errorf("%s: %q is %q, want %s", language.Code, name, language.Country(name), country)
			}
		}
		for month := time.January; month <= time.December; month++ {
			long, short := language.MonthNames(month)
			if language.Month(long) != month || language.Month(short) != month {
				t.Errorf("%s: %q and %q are %d and %d, want %d", language.Code, long, short, language.Month(long), language.Month(short), month)
			}
		}
	}
}

func TestMonth(t *testing.T) {
	for _, c := range []struct {
		tag, name string
		want      time.Month
	}{
		{"pl", "sierpień", 8}, {"pl", "Sierpnia", 8}, {"ru", "МАЙ", 5}, {"ru", "мая", 5},
		{"fi", "elokuuta", 8}, {"de-AT", "Jänner", 1}, {"tr", "EKİM", 10}, {"tr", "KASIM", 11},
		{"fr", "Fevrier", 2}, {"fr", "juil", 7}, {"cs", "čer", 0}, {"no", "desember", 12},
		{"pl", "listopad", 11}, {"hr", "listopad", 10}, {"zh-TW", "十二月", 12}, {"en", "Month", 0}, {"en", "", 0},
	} {
		if got := For(c.tag).Month(c.name); got != c.want {
			t.Errorf("%s %q = %d, want %d", c.tag, c.name, got, c.want)
		}
	}
}

func TestCountry(t *testing.T) {
	for name, want := range map[string]Country{
		"Korea, Republic of": "KR", "Korea (Democratic People's Republic of)": "KP", "Korea": "",
		"Congo, The Democratic Republic of the": "CD", "Republic of the Congo": "CG",
		"COTE D'IVOIRE": "CI", "The Netherlands": "NL", "U.S.A.": "US", "🇸🇪 Sweden": "SE", "Swedish": "", "": "",
	} {
		if got := For("en").Country(name); got != want {
			t.Errorf("%q = %q, want %q", name, got, want)
		}
	}
}

func TestDateFormatFallsBackByTag(t *testing.T) {
	for tag, want := range map[string]string{"en-US": "M/d/y", "en_GB": "dd/MM/y", "de-AT": "d.M.y", "no": "d.M.y", "xx": "", "": ""} {
		if got := DateFormat(tag); got != want {
			t.Errorf("%q = %q, want %q", tag, got, want)
		}
	}
}
