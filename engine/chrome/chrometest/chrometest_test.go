package chrometest_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/chrometest"
)

// verdict stands in for a test, and keeps how it was ended.
type verdict struct {
	testing.TB
	said string
}

func (v *verdict) Helper()                          {}
func (v *verdict) Skipf(format string, args ...any) { v.said = "skip: " + fmt.Sprintf(format, args...) }
func (v *verdict) Fatalf(format string, args ...any) {
	v.said = "fail: " + fmt.Sprintf(format, args...)
}

func TestAMissingChromeSkipsOrFails(t *testing.T) {
	t.Setenv("ABTEST_CHROME", "no-such-chrome")
	for ci, want := range map[string]string{"": "skip: ", "true": "fail: "} {
		t.Setenv("CI", ci)
		v := &verdict{}
		chrometest.Binary(v)
		if !strings.HasPrefix(v.said, want) || !strings.Contains(v.said, "no-such-chrome") {
			t.Errorf("with CI=%q: %q", ci, v.said)
		}
	}
}

func ExampleBinary() {
	defer os.Setenv("ABTEST_CHROME", os.Getenv("ABTEST_CHROME"))
	os.Setenv("ABTEST_CHROME", os.Args[0]) // any executable will do for this example

	t := &verdict{} // a test's own t
	fmt.Println(chrometest.Binary(t) != "")
	// Output: true
}
