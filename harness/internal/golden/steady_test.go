package golden

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// clickOn is an observe of buttons whose refs start at first, and a click on one of them.
func clickOn(t *testing.T, first, clicked int, labels ...string) []Step {
	var targets, refs []string
	for i, label := range labels {
		targets = append(targets, fmt.Sprintf(`{"ref": "t%d", "kind": "button", "label": %q, "surfaceRef": "s%d"}`, first+i, label, first))
		refs = append(refs, fmt.Sprintf(`"t%d"`, first+i))
	}
	observe := fmt.Sprintf(`{"success": true, "targets": [%s], "scopes": [{"ref": "s%d", "kind": "form", "targets": [%s]}]}`,
		strings.Join(targets, ","), first, strings.Join(refs, ","))
	act := fmt.Sprintf(`{"success": true, "targetRef": "t%d"}`, first+clicked)
	return []Step{{Name: "observe", Result: parse(t, observe)}, {Name: "act", Result: parse(t, act)}}
}

func unstored(steps []Step) []Step {
	steps[0].Omitted = true
	return steps
}

func TestRefsAreComparedByWhatTheyPointTo(t *testing.T) {
	read := func(text string) []Step {
		return []Step{{Name: "read", Result: parse(t, fmt.Sprintf(`{"success": true, "outcomeType": "read_completed", "text": %q}`, text))}}
	}
	for name, c := range map[string]struct {
		a, b []Step
		says string
	}{
		"shifted":                {clickOn(t, 1, 1, "Save", "Drop"), clickOn(t, 8, 1, "Save", "Drop"), ""},
		"shifted onto the other": {clickOn(t, 1, 1, "Save", "Drop"), clickOn(t, 2, 0, "Save", "Drop"), `"t2 (button Drop)"`},
		"the other twin":         {clickOn(t, 1, 0, "Drop", "Drop"), clickOn(t, 5, 1, "Drop", "Drop"), `"t2 (button Drop)"`},
		"unstored, with a row":   {unstored(clickOn(t, 1, 0, "Save")), unstored(clickOn(t, 1, 1, "Row", "Save")), ""},
		"unstored, same number":  {unstored(clickOn(t, 1, 0, "Save")), unstored(clickOn(t, 1, 0, "Drop")), `"t1 (button Drop)"`},
		"in a read":              {read("[A](t1) [B](t2 button)"), read("[A](t7) [B](t9 button)"), ""},
		"not in a page's text":   {read("seat t1"), read("seat t2"), "seat t2"},
	} {
		found := Diff(Content(c.a, nil), Content(c.b, nil))
		if got := Describe(found, "a", "b"); !strings.Contains(got, c.says) || (c.says == "") != (len(found) == 0) || len(found) > 1 {
			t.Errorf("%s: got%s", name, got)
		}
	}
}

func masks(patterns ...string) (mask Mask) {
	for _, pattern := range patterns {
		mask = append(mask, regexp.MustCompile(pattern))
	}
	return mask
}

func TestAMaskLeavesRefsAndTheEnginesWords(t *testing.T) {
	result := parse(t, `{"success": true, "url": "/a/17", "targets": [{"ref": "t1", "kind": "link", "label": "link 20"}], "data": {"ref": "t1", "n": 4}}`)
	want := `{"success": true, "url": "/a/[masked]", "targets": [{"ref": "t1", "kind": "link", "label": "[masked] [masked]"}], "data": {"ref": "t[masked]", "n": "[masked]"}}`
	mask := masks(`\d`, `link`, `x*`, `ask`)
	if got := string(mask.In(mask.In(result)).Append(nil)); got != want {
		t.Errorf("got %s", got)
	}
}

func stored(t *testing.T, text string) File {
	path := filepath.Join(t.TempDir(), "a.json")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Read(path)
}

func TestWhatIsLeftOutHoldsAgainstAnEarlierGolden(t *testing.T) {
	mask := masks(`\d+`)
	for name, now := range map[string]wire.Value{
		"a mask":        Content(clickOn(t, 1, 1, "Order 18", "Save"), mask),
		"golden: false": Content(unstored(clickOn(t, 1, 0, "Save")), mask),
	} {
		file := stored(t, string(Encode(Content(clickOn(t, 1, 1, "Order 17", "Save"), nil))))
		file.Mask = mask
		failure := file.Check(now)
		change, err := file.Update(now)
		if after := Read(file.Path); failure != "" || change == "" || err != nil || strings.Contains(string(after.data), "17") {
			t.Errorf("%s: failure %q, change %q, error %v", name, failure, change, err)
		}
	}
}

func TestVersion1HoldsForWhatItHas(t *testing.T) {
	const steps = `"steps": [{"step": "act", "result": {"success": true, "targetRef": "t3", "title": "Saved"}}]}`
	act := func(fields string) wire.Value {
		result := parse(t, `{"success": true, "targetRef": "t5", `+fields+`}`)
		return Content([]Step{{Name: "act", Result: result, Meanings: Meanings{"t5": "button Save"}}}, nil)
	}
	old := stored(t, `{"version": 1, `+steps)
	newer := act(`"title": "Saved", "status": 404`)
	if change, err := old.Update(newer); old.Check(newer) != "" || change != "" || err != nil {
		t.Errorf("a field that it never had: %s%s, %v", old.Check(newer), change, err)
	}
	for _, fields := range []string{`"title": "Lost"`, `"title": "Saved", "changes": ["url"]`} {
		if old.Check(act(fields)) == "" {
			t.Errorf("it holds for %s", fields)
		}
	}
	if failure := stored(t, `{"version": 2, `+steps).Check(newer); !strings.Contains(failure, "status") {
		t.Errorf("version 2 lets a new field pass: %q", failure)
	}
}

func titled(text string) wire.Value { return wire.Object(wire.Text(text).As("title")) }

func TestTheAdvisedMaskHoldsForTheNextRunToo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	from := func(alphabet string, n int) string {
		word := make([]byte, n)
		for i := range word {
			word[i] = alphabet[random.IntN(len(alphabet))]
		}
		return string(word)
	}
	const hex, mixed = "0123456789abcdef", "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	generators := []func() string{
		func() string { return fmt.Sprintf("https://app.test/orders/%d/edit", random.IntN(1e6)) },
		func() string { return fmt.Sprintf("%d new messages", random.IntN(1e6)) },
		func() string {
			return fmt.Sprintf("Saved at %02d:%02d:%02d", random.IntN(24), random.IntN(60), random.IntN(60))
		},
		func() string { return "Commit " + from(hex, 40) },
		func() string { return "/reset?token=" + from(mixed, 22) + "&next=1" },
		func() string { return "Invoice in_" + from(mixed, 14) },
		func() string {
			return "Key " + strings.Join([]string{from(hex, 8), from(hex, 4), from(hex, 4), from(hex, 4), from(hex, 12)}, "-")
		},
	}
	for range 50 {
		for _, next := range generators {
			a, b, c := next(), next(), next()
			mask := masks(SuggestMasks(Diff(titled(a), titled(b)), true)...)
			if mask.Text(a) != mask.Text(c) || mask.Text("Pay 20 now to Administrator") != "Pay 20 now to Administrator" {
				t.Fatalf("%q and %q gave %v, which fails %q or masks too much", a, b, mask, c)
			}
		}
	}
}

func TestNoMaskIsAdvisedForARealChange(t *testing.T) {
	for a, b := range map[string]string{"Sign in": "Log in", "Total 12": "Total 13", "Saved": "Error", "Order 1234": "Order 1235 failed", "Subscription": "Cancellation"} {
		if patterns := SuggestMasks(Diff(titled(a), titled(b)), false); patterns != nil {
			t.Errorf("%q and %q gave %q", a, b, patterns)
		}
	}
}
