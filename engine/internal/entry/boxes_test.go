package entry

import (
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page/pagetest"
)

func TestATelephoneNumberDividesOnlyWhereThatIsSure(t *testing.T) {
	american := pagetest.Read(t, `<input maxlength=3><input maxlength=3><input maxlength=4>`).Targets
	japanese := pagetest.Read(t, `<input maxlength=5><input maxlength=4><input maxlength=4>`).Targets
	for text, want := range map[string][2]string{
		"2025550143":        {"202|555|0143", "refused"},
		"+1 (202) 555-0143": {"202|555|0143", "refused"},
		"03-1234-5678":      {"031|234|5678", "03|1234|5678"},
		"202":               {"", ""},
	} {
		for i, boxes := range [][]*page.Target{american, japanese} {
			shares, err := Spread(text, boxes, "tel")
			got := strings.Join(shares, "|")
			if err != nil {
				got = "refused"
			}
			if got != want[i] {
				t.Errorf("%q in boxes of %v: got %q, want %q", text, Sizes(boxes, "tel"), got, want[i])
			}
		}
	}
}
