package entry

import (
	"testing"
	"time"
)

func TestARespeltDateCountsOnlyIfItCanMeanNoOtherDay(t *testing.T) {
	late := time.Date(1988, time.April, 23, 0, 0, 0, 0, time.UTC)
	early := time.Date(1988, time.April, 5, 0, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		text string
		day  time.Time
		want bool
	}{
		{"4/23/1988", late, true},
		{"5th April 1988", early, true},
		{"4/5/1988", early, false},
		{"4/23/88", late, false},
		{"Apr 22 1988 23:00", late, false},
		{"Apr 22 1988 23h", late, false},
	} {
		if got := ShowsOnlyDay(c.text, c.day); got != c.want {
			t.Errorf("ShowsOnlyDay(%q) = %v, want %v", c.text, got, c.want)
		}
	}
}
