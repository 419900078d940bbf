package golden

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

func parse(t testing.TB, text string) wire.Value {
	t.Helper()
	v, err := wire.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func observed(t testing.TB, labels ...string) wire.Value {
	var targets []string
	for i, label := range labels {
		targets = append(targets, fmt.Sprintf(`{"ref": "t%d", "label": %q, "options": [{"value": "1"}]}`, i+1, label))
	}
	return parse(t, `[{"step": "observe", "result": {"targets": [`+strings.Join(targets, ",")+`]}}, {"step": "check", "result": {"n": 1.5}}]`).As(Steps)
}

func TestLayout(t *testing.T) {
	want := `{
  "version": 2,
  "steps": [
    {
      "step": "observe",
      "result": {
        "targets": [
          {"ref": "t1", "label": "Prénom <b>", "options": [{"value": "1"}]}
        ]
      }
    },
    {"step": "check", "result": {"n": 1.5}}
  ]
}
`
	if got := string(Encode(observed(t, "Prénom <b>"))); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestStableDropsOnlyWhatVaries(t *testing.T) {
	for in, want := range map[string]string{
		`{"success": false, "error": "x", "message": "m", "reason": "r"}`:                          `{"success": false, "error": "x"}`,
		`{"success": false, "error": "x", "message": "m", "reason": "sticky_owner_unrecoverable"}`: `{"success": false, "error": "x", "reason": "sticky_owner_unrecoverable"}`,
		`[{"shot": {"success": true, "outcomeType": "screenshot_captured", "path": "/a.png"}}]`:    `[{"shot": {"success": true, "outcomeType": "screenshot_captured"}}]`,
		`{"success": true, "execution": {"reason": "r", "message": "m"}}`:                          `{"success": true, "execution": {"reason": "r"}}`,
		`{"success": true, "kind": "no_match", "reason": "no_candidate"}`:                          "",
		`{"success": true, "data": {"success": false, "error": "e", "message": "m", "path": "p"}}`: "",
	} {
		if got := string(Stable(parse(t, in)).Append(nil)); got != want && (want != "" || got != in) {
			t.Errorf("%s became %s", in, got)
		}
	}
}

func TestDiffNamesTheStepAndTheField(t *testing.T) {
	golden := observed(t, "Email", "Phone", "Town", "Pay")
	for want, actual := range map[string]wire.Value{
		"\n  step 1 (observe): targets[1].label\n    - golden: \"Phone\"\n    + actual: \"Mobile\"":                                         observed(t, "Email", "Mobile", "Town", "Pay"),
		"\n  step 1 (observe): targets[0]\n    - golden: (absent)\n    + actual: {ref: \"t1\", label: \"Name\", options: [{value: \"1\"}]}": observed(t, "Name", "Email", "Phone", "Town", "Pay"),
		"\n  step 2 (check)\n    - golden: {step: \"check\", result: {n: 1.5}}\n    + actual: (absent)":                                     {Kind: wire.List, Key: Steps, Items: golden.Items[:1]},
	} {
		if got := Describe(Diff(golden, actual), "golden", "actual"); got != want {
			t.Errorf("got%s\nwant%s", got, want)
		}
	}
}

func TestADifferenceThatCannotBeSeenIsSpeltOut(t *testing.T) {
	for label, want := range map[string]string{"Caf\u00e9\u00a0bar": `\u00a0bar`, "Cafe\u0301 bar": `e\u0301`, "Caf\u00e9 \u00adbar": `\u00ad`, "Cafe": `"Café bar"`} {
		if got := Describe(Diff(wire.Text("Caf\u00e9 bar"), wire.Text(label)), "golden", "actual"); !strings.Contains(got, want) {
			t.Errorf("no %s in %s", want, got)
		}
	}
}

func TestValuesAreTyped(t *testing.T) {
	values := []string{`1`, `"1"`, `true`, `"true"`, `null`, `""`, `[]`, `{}`, `[[]]`, `{"a": null}`, `"t1"`, `"t2"`}
	for _, a := range values {
		for _, b := range values {
			if found := Diff(parse(t, `{"v": `+a+`}`), parse(t, `{"v": `+b+`}`)); (len(found) == 0) != (a == b) {
				t.Errorf("%s against %s: %v", a, b, found)
			}
		}
	}
}

func TestAFileAsEditorsSaveItIsEqualAndLeftAlone(t *testing.T) {
	content := observed(t, "Prénom")
	clean := string(Encode(content))
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"BOM and CRLF": "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":       wide,
		"reformatted":  strings.NewReplacer("\n", "", "é", `\u00e9`, "1.5", "15e-1", `"ref": "t1", "label": "Prénom"`, `"label":"Prénom","ref":"t1"`).Replace(clean),
	} {
		path := filepath.Join(t.TempDir(), "a.json")
		if err := Write(path, []byte(text)); err != nil {
			t.Fatal(err)
		}
		change, err := Read(path).Update(content)
		after, _ := os.ReadFile(path)
		if failure := Read(path).Check(content); failure != "" || change != "" || err != nil || string(after) != text {
			t.Errorf("%s: failure %q, change %q, error %v", name, failure, change, err)
		}
	}
}

func TestABrokenFileSaysWhy(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "it is empty",
		"{\n<<<<<<< HEAD\n":           "line 2 is not valid JSON",
		`{"version": 1, "steps": [`:   "line 1 is not valid JSON",
		`{"steps": []}`:               `no format "version"`,
		`{"version": 3, "steps": []}`: "upgrade abtest",
		`{"version": 1, "steps": 3}`:  `no "steps"`,
	} {
		if got := (File{Path: "a.json", data: []byte(text)}).Check(observed(t)); !strings.Contains(got, want) || !strings.Contains(got, "a.json") {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzGolden(f *testing.F) {
	content := observed(f, "Email", "Pay")
	f.Add(Encode(content))
	f.Add([]byte("\xff\xfe{\x00}\x00"))
	f.Add([]byte(`{"version": 1.0, "steps": [3, null, {"step": [], "result": {"targets": [[], 1e999]}}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		file := File{data: data}
		failure := file.Check(content)
		stored, err := file.Content(Steps)
		if err != nil {
			if failure == "" {
				t.Fatalf("a file that can't be read passed: %v", err)
			}
			return
		}
		again, _, err := Decode(Encode(stored), Steps)
		if err != nil || len(Diff(stored, again)) > 0 {
			t.Fatalf("writing it changed it: %v", err)
		}
		if failure != "" && !strings.Contains(failure, "- golden: ") {
			t.Fatalf("an empty diff: %s", failure)
		}
	})
}
