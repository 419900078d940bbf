package entry

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

func input(inputType string, maxLength int) *page.Target {
	n := &driver.Node{Tag: "input", Control: &driver.Control{}, Attrs: []driver.Attr{{Name: "type", Value: inputType}}}
	if maxLength > 0 {
		n.Attrs = append(n.Attrs, driver.Attr{Name: "maxlength", Value: strconv.Itoa(maxLength)})
	}
	return page.Alone(n)
}

func TestHolds(t *testing.T) {
	for _, tc := range []struct {
		inputType, got, want string
		holds                bool
	}{
		{"tel", "(555) 010-0123", "555.010.0123", true},
		{"tel", "+1 555 010 0123", "5550100123", false},
		{"text", "4111111111111111", "4111 1111 1111 1111", true},
		{"text", "12 / 30", "12/30", true},
		{"text", "$1,234.50", "1234.50", true},
		{"text", "__/__", "", true},
		{"text", "150", "1.50", false},
		{"text", "5", "-5", false},
		{"text", "OBrien", "O'Brien", false},
		{"text", "ab1@mail.test", "a.b1@mail.test", false},
		{"text", "SPRING", "spring", false},
		{"text", "Zoe", "Zoë", false},
		{"text", "", "🙂", false},
		{"text", "", "---", false},
		{"email", "a@xn--bcher-kva.test", " a@bücher.test", true},
		{"range", "5", "5.0", true},
		{"range", "100", "101", false},
		{"datetime-local", "2001-01-31T13:45", "2001-01-31T13:45:00", true},
	} {
		if Holds(input(tc.inputType, 0), tc.got, tc.want) != tc.holds {
			t.Errorf("a %s input that reads %q holds %q: want %v", tc.inputType, tc.got, tc.want, tc.holds)
		}
	}
}

func TestCheck(t *testing.T) {
	for _, tc := range []struct {
		inputType string
		maxLength int
		text      string
		fits      bool
	}{
		{"text", 2, "🙂", true},
		{"text", 2, "a🙂", false},
		{"text", 0, "a\nb", false},
		{"number", 2, "-1234.5e3", true},
		{"number", 0, "1,5", false},
		{"date", 0, "", true},
		{"date", 0, "2001-02-29", false},
		{"time", 0, "9:05", false},
		{"time", 0, "09:05:01.5", true},
		{"week", 0, "2001-W54", false},
	} {
		if err := Check(input(tc.inputType, tc.maxLength), tc.text); (err == nil) != tc.fits {
			t.Errorf("%+v: got %v", tc, err)
		}
	}
}

func TestSpreadLosesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 1000 {
		boxes := make([]*page.Target, 2+random.IntN(7))
		for i := range boxes {
			boxes[i] = input("text", random.IntN(8))
		}
		meaning := []forms.Meaning{forms.OneTimeCode, "cc-number"}[random.IntN(2)]
		digits := strconv.FormatUint(1e9+random.Uint64N(1e18), 10)
		shares, err := Spread(digits[:4]+" "+digits[4:], boxes, meaning)
		ok := err == nil && shares != nil
		if !ok || strings.Join(shares, "") != digits {
			t.Fatalf("%s was spread as %q", digits, shares)
		}
		for i, size := range Sizes(boxes, meaning)[:len(boxes)-1] {
			if len(shares[i]) > size || Check(boxes[i], shares[i]) != nil {
				t.Fatalf("box %d of size %d got %q", i, size, shares[i])
			}
		}
	}
}

func TestOnlyAPasswordIsVerbatim(t *testing.T) {
	for _, tc := range []struct {
		inputType string
		meaning   forms.Meaning
		want      bool
	}{{"password", "", true}, {"text", forms.CurrentPassword, true}, {"password", "cc-number", false}, {"text", "tel", false}} {
		if got := Verbatim(input(tc.inputType, 0), tc.meaning); got != tc.want {
			t.Errorf("a %s input that means %q: got %t", tc.inputType, tc.meaning, got)
		}
	}
}
