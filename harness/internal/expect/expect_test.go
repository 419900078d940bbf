package expect

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

func parse(t *testing.T, text string) wire.Value {
	t.Helper()
	v, err := wire.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestExpectations(t *testing.T) {
	got := parse(t, `{"status": 200, "title": "007", "success": true, "signals": [], "data": {"none": [1], "gap": null},
		"targets": [{"label": "Email", "kind": "input", "state": {"filled": true}}, {"label": "Pay", "kind": "input"}]}`)
	for want, mismatch := range map[string]string{
		`{}`:                  "",
		`{"status": "200"}`:   "",
		`{"status": 200.0}`:   "",
		`{"status": 404}`:     "status: expected 404, got 200",
		`{"title": 7}`:        `title: expected 7, got "007"`,
		`{"success": "True"}`: "",
		`{"success": false}`:  "expected false, got true",
		`{"titel": "007"}`:    `did you mean "title"?`,

		`{"error": null}`:          "",
		`{"data": {"gap": null}}`:  "",
		`{"title": null}`:          `expected (absent), got "007"`,
		`{"data": {"none": [1]}}`:  "",
		`{"signals": []}`:          "",
		`{"targets": []}`:          "targets: expected [], got",
		`{"signal": []}`:           "got (absent)",
		`{"signal": {"none": []}}`: "got (absent)",
		`{"signals": [{}]}`:        "expected an item",

		`{"targets": [{"label": "Pay"}]}`:                       "",
		`{"targets": [{"kind": "input"}, {"label": "Email"}]}`:  "",
		`{"targets": [{"label": "Email"}, {"label": "Email"}]}`: "each expected item needs its own",
		`{"targets": [{"label": "E-mail", "kind": "input"}]}`:   `targets[0].label: expected "E-mail", got "Email"`,

		`{"targets": {"ordered": [{"label": "Email"}, {"label": "Pay"}]}}`: "",
		`{"targets": {"ordered": [{"label": "Pay"}, {"label": "Email"}]}}`: "targets[0].label",
		`{"targets": {"ordered": [{"label": "Email"}]}}`:                   "expected 1 items in order, got 2",
		`{"targets": {"none": [{"label": "Back"}]}}`:                       "",
		`{"targets": {"none": [{"label": "Back"}, {"label": "Pay"}]}}`:     "targets[1]: expected no item like",

		// What the wire leaves out is false or empty, but what does not apply is neither.
		`{"targets": [{"label": "Pay", "state": {"disabled": false, "value": ""}, "framePath": []}]}`: "",
		`{"targets": [{"label": "Pay", "state": {"checked": false}}]}`:                                "state",
		`{"targets": [{"label": "Pay", "state": {"disable": false}}]}`:                                "state",
		`{"targets": [{"label": "Pay", "state": {"disabled": true}}]}`:                                "state",
	} {
		lines := strings.Join(Mismatches(parse(t, want), got), "\n")
		if matches := Matches(parse(t, want), got); matches != (mismatch == "") || matches != (lines == "") || !strings.Contains(lines, mismatch) {
			t.Errorf("%s: matches is %v, with %q; want %q", want, matches, lines, mismatch)
		}
	}
}

// A list matches exactly when some arrangement of it does, item by item.
func TestListsMatchInAnyArrangement(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	list := func(n, density int) (items []wire.Value) {
		for range n {
			item := wire.Object()
			for _, key := range []string{"a", "b", "c"} {
				if random.IntN(4) < density {
					item.Items = append(item.Items, wire.Text("x").As(key))
				}
			}
			items = append(items, item)
		}
		return items
	}
	var fits func(want, got []wire.Value) bool
	fits = func(want, got []wire.Value) bool {
		for i := range got {
			if len(want) > 0 && Matches(want[0], got[i]) && fits(want[1:], slices.Delete(slices.Clone(got), i, i+1)) {
				return true
			}
		}
		return len(want) == 0
	}
	for range 2000 {
		want, got := wire.Value{Kind: wire.List, Items: list(1+random.IntN(5), 1)}, wire.Value{Kind: wire.List, Items: list(5, 2)}
		if Matches(want, got) != fits(want.Items, got.Items) {
			t.Fatalf("%s against %s: Matches is %v", want, got, Matches(want, got))
		}
	}
}
