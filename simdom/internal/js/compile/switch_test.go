package compile_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/compile"
)

func TestALongSwitchTakesTheCaseThatItDidUnchanged(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		var cases strings.Builder
		fallback := random.IntN(50)
		for i := range 10 + random.IntN(40) {
			if i == fallback {
				cases.WriteString("default: ")
			} else {
				fmt.Fprintf(&cases, "case '%x': ", random.IntN(60))
			}
			if random.IntN(5) == 0 {
				fmt.Fprintf(&cases, "path += '%d '; %s", i, []string{"", "break;"}[random.IntN(2)])
			}
		}
		source := `var values = [1, "", "é", null, undefined, Symbol(), new String("a"), { valueOf() { throw 0; } }];
			for (var n = 0; n < 64; n++) values.push(n.toString(16));
			values.map((name) => { var path = ""; switch (name) { ` + cases.String() + ` } return path; }).join()`

		want, err := goja.New().RunString(source)
		if err != nil {
			t.Fatal(err)
		}
		unit, err := compile.Script(source)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := goja.New().RunProgram(unit.Program); err != nil || !got.SameAs(want) {
			t.Fatalf("seed %d: got %v, %v; want %v\n%s", seed, got, err, want, cases.String())
		}
	}
}
