package redact

import (
	"reflect"
	"strings"
	"testing"
)

func TestASecretRunsOnThroughAList(t *testing.T) {
	var s Set
	s.Add("1234", "2011-10-09")
	s.AddCredential("X4471920K")
	for texts, want := range map[string]string{
		"PIN|1|2|3|4|Next":     "PIN|[redacted]|[redacted]|[redacted]|[redacted]|Next",
		"No. X447| 1920K ends": "No. [redacted]| [redacted] ends",
		"TicketX4471920Kfinal": "Ticket[redacted]final",
		"1|2|3|4|5":            "1|2|3|4|5",
		"8|9|10|11":            "8|9|10|11",
	} {
		got := Value(&s, strings.Split(texts, "|"), func(reflect.Value) bool { return false })
		if strings.Join(got, "|") != want {
			t.Errorf("%s reads %q", texts, got)
		}
	}
}
