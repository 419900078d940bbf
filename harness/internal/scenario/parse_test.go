package scenario

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/jsonschema-go/jsonschema"
	"golang.org/x/text/encoding/unicode"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

func everything(t testing.TB) string {
	data, err := os.ReadFile("testdata/everything.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func mustParse(t *testing.T, text string) *Scenario {
	t.Helper()
	s, err := Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestScalarsKeepTheirText(t *testing.T) {
	for _, text := range []string{"007", "1e3", "12.50", "0x1F", "no", "True", "Null", "2030-01-02", "+15555550100", "1_000", "12:30"} {
		s := mustParse(t, fmt.Sprintf("page: a\nsecrets: {s: {pan: %s}}\nsteps:\n- act: {target: %[1]s, action: fill, value: %[1]s}", text))
		act := s.Steps[0].Act
		if got := []string{s.Secrets["s"]["pan"], act.Target.Fields.Get("label").Text, act.Value.Text}; !cmp.Equal(got, []string{text, text, text}) {
			t.Errorf("%s became %q", text, got)
		}
	}
}

func TestAnswersHaveJSONTypes(t *testing.T) {
	s := mustParse(t, everything(t))
	if got := string(s.Assistive.Answers[0].Data.Append(nil)); got != `{"total": 12.50, "paid": true, "code": "007", "note": null}` {
		t.Errorf("the answer is %s", got)
	}
	if diff := cmp.Diff(Secret{"username": "007", "password": "${env:PASSWORD}"}, s.Secrets["two"]); diff != "" {
		t.Errorf("the merged secret: %s", diff)
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	clean := everything(t)
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"CRLF": crlf, "BOM": "\uFEFF" + crlf, "UTF-16LE": little, "UTF-16BE": big,
		"no last newline": strings.TrimSpace(clean), "closing marker": clean + "---\n", "trailing spaces": strings.ReplaceAll(clean, "\n", "  \n"),
	} {
		if diff := cmp.Diff(mustParse(t, clean), mustParse(t, text), cmp.Comparer(func(a, b Time) bool { return a == b })); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

const head = "page: a.html\nsteps:\n"

var mistakes = []struct {
	text string
	line int
	says string
}{
	{"", 1, "empty"},
	{"- observe:", 1, "must be a map"},
	{"page: a.html", 1, `needs "steps"`},
	{"steps: [observe]", 1, `needs "page"`},
	{"page: a.html\nsteps: []", 1, "no steps"},
	{"page: a.html\nstep:\n- observe:", 2, `did you mean "steps"?`},
	{"page: a.html\npage: b.html", 2, `duplicate key "page", first on line 1`},
	{head + "\t- observe:", 3, "indent with spaces"},
	{head + "  - observe:\n\t  expect: {}", 4, "indent with spaces"},
	{"page:\u00a0a.html\nsteps: [status]", 1, "no-break space"},
	{head + "  - obsreve:", 3, `unknown step "obsreve"; did you mean "observe"?`},
	{head + "  - cancel:", 3, `"cancel_exposure"`},
	{head + "  - observe:\n    expct: {}", 4, `did you mean "expect"?`},
	{head + "  - observe:\n      expect: {}", 4, "lined up with the step's name"},
	{head + "  - status:\n      expect: {}", 4, "takes no arguments"},
	{head + "  - observe:\n  - expect: {}", 4, "no command"},
	{head + "  - observe:\n    status:", 4, "in one step"},
	{head + "  - observe:\n    expect: ready", 4, "must be a map"},
	{head + "  - act:\n    target: Pay", 4, "indented under its name"},
	{head + "  - act: {target: Pay, acton: click}", 3, `did you mean "action"?`},
	{head + "  - act: {target: Pay, action: clik}", 3, `did you mean "click"?`},
	{head + "  - act: {target: {lable: Pay}, action: click}", 3, `did you mean "label"?`},
	{head + "  - act: {target: {label: Pay, nth: -1}, action: click}", 3, "whole number"},
	{head + "  - act: {target: Email, action: fill}", 3, `needs a "value"`},
	{head + "  - act: {action: click}", 3, `needs "target"`},
	{head + "  - act: {target: Pay, action: click\n  - status:", 3, "not closed"},
	{head + "  - act: {target: \"Pay, action: click}\n  - status:\n", 3, "never closed"},
	{head + "  - check: {values: {#email: a}}\n", 3, "quotes"},
	{head + "  - check:\n      values:\n        #email: a\n", 4, "checks nothing"},
	{head + "  - eval: a ? b: c", 3, "quotes"},
	{head + "  - navigate: \"a\\page.html\"", 3, "single quotes"},
	{head + "  - wait: 2", 3, "with its unit"},
	{head + "  - fault: page_close", 3, `did you mean "page_closed"?`},
	{head + "  - status:\n  - launch:", 4, "first step"},
	{head + "  - protected_fill: {form: login, secret: me}", 3, `unknown secret "me"`},
	{head + "  - fill: {target: Email, plan: p}", 3, `unknown plan "p"`},
	{head + "  - fill: {target: Email}", 3, `either "plan" or "from"`},
	{head + "  - match: {from: {a: b}}", 3, `either "target" or "form"`},
	{head + "  - match: {form: login, from: me}", 3, "a list or a map"},
	{head + "  - status:\n---\npage: b.html", 4, "second document"},
	{head + "  - status:\nbackends: [firefox]", 4, "sim, chrome"},
	{head + "  - status:\nroutes:\n  - {path: /a, stauts: 500}", 5, `did you mean "status"?`},
	{head + "  - status:\nroutes:\n  - {path: /a}", 5, "does nothing"},
	{head + "  - status:\nroutes:\n  - {path: /a, body: x, json: 1}", 5, "keep one"},
	{head + "  - status:\nroutes:\n  - {path: /a, abort: true, status: 500}", 5, "keep one"},
	{head + "  - status:\nroutes:\n  - {path: 'https://a.test/a', status: 500}", 5, `under "host"`},
	{head + "  - status:\nroutes:\n  - {path: /a, status: 5000}", 5, "from 200 to 599"},
	{head + "  - status:\nroutes:\n  - {path: /a, file: ../a.json}", 5, "outside fixtures"},
	{head + "  - status:\nroutes:\n  - {path: */a, abort: true}", 5, "quotes"},
	{head + "  - status:\nviewport: 390", 4, "as 390x844"},
	{head + "  - status:\nmask:\n  - a\n  - (?=b)", 6, "lookaround"},
	{head + "  - status:\nstate: ../auth.json", 4, "outside fixtures"},
	{head + "  - save_state: /tmp/auth.json", 3, "a file in fixtures"},
	{head + "  - status:\nhttp_auth: hunter2\nsecrets: {a: {password: hunter2}}", 4, "unknown secret"},
	{head + "  - status:\nhttp_auth: a\nsecrets: {a: {password: hunter2}}", 4, `"username"`},
	{head + "  - observe:\n      golden: false", 4, "lined up with the step's name"},
	{head + "  - status:\nbackends: []", 1, "no backend"},
	{head + "  - status:\nclock: 03/04/2030", 4, "ISO 8601"},
	{head + "  - status:\nassistive: [{}]", 4, `either "data" or "error"`},
	{head + "  - status:\ndescription: caf\xe9 au lait", 4, "save the file as UTF-8"},
	{head + "  - status:\nsecrets: {a: {password: !hunter2 }}", 4, "quotes"},
	{head + "  - status:\nsecrets: {a: {password: *hunter2 }}", 4, "quotes"},
	{head + "  - status:\nsecrets: {a: {password: @hunter2 }}", 4, "quotes"},
	{head + "  - status:\nsecrets: {a: {password: my,hunter2}}", 4, "a comma ends a value"},
	{head + "  - status:\n    expect: {title: Hello, world}", 4, "a comma ends a value"},
	{head + "  - status:\nsecrets: {a: hunter2}", 4, "must be a map"},
	{head + "  - status:\nsecrets: {a: {password: ${env:PASSWORD}}}", 4, "quotes"},
	{head + "  - status:\n    expect: &a {b: *a}", 4, "its own alias"},
}

func TestMistakesHaveALineAndACure(t *testing.T) {
	for _, m := range mistakes {
		_, err := Parse([]byte(m.text))
		mistake, ok := errors.AsType[*Error](err)
		if !ok || mistake.Line != m.line || !strings.Contains(mistake.Message, m.says) || strings.Contains(mistake.Message, "hunter2") {
			t.Errorf("%q:\n got %v\nwant line %d: %s", m.text, err, m.line, m.says)
		}
	}
}

func TestLimits(t *testing.T) {
	repeated := func(item string, n int) string { return "[" + strings.Repeat(item+",", n) + "]" }
	aliased := func(anchor string, n int) string {
		return head + "  - status:\n    expect: {a: &a " + anchor + ", b: " + repeated("*a", n) + "}"
	}
	for text, want := range map[string]string{
		head + "  - status:\n#" + strings.Repeat("x", 3<<18): "",
		head + "  - status:\n#" + strings.Repeat("x", 1<<20): "file size limit",
		aliased(repeated("x", 99), 750):                      "",
		aliased(repeated("x", 99), 1001):                     "nodes limit",
		aliased(strings.Repeat("x", 1<<19), 40):              "text limit",
		head + strings.Repeat("- status:\n", 25_000):         "",
		head + "- " + strings.Repeat("[", 100_000):           "nest",
	} {
		if _, err := Parse([]byte(text)); (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
}

func resolvedSchema(t testing.TB) *jsonschema.Resolved {
	var s jsonschema.Schema
	if err := json.Unmarshal(Schema(), &s); err != nil {
		t.Fatal(err)
	}
	resolved, err := s.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	return resolved
}

func validate(schema *jsonschema.Resolved, v wire.Value) error {
	var instance any
	if err := v.Decode(&instance); err != nil {
		return err
	}
	return schema.Validate(instance)
}

// Misspelling any one key makes the schema and the parser both refuse the file, or neither.
func TestSchemaAgreesWithTheParser(t *testing.T) {
	schema := resolvedSchema(t)
	document, _ := load([]byte(everything(t)))
	whole, _ := toWire(document)
	if err := validate(schema, whole); err != nil {
		t.Fatal(err)
	}
	refused := 0
	var misspell func(v *wire.Value)
	misspell = func(v *wire.Value) {
		for i := range v.Items {
			item := &v.Items[i]
			if misspell(item); v.Kind != wire.Map {
				continue
			}
			item.Key += "x"
			_, parseErr := Parse(whole.Append(nil))
			schemaErr := validate(schema, whole)
			if parseErr != nil && strings.Contains(parseErr.Error(), ` secret "`) {
				parseErr = nil // a schema can't follow names
			}
			if (parseErr == nil) != (schemaErr == nil) {
				t.Errorf("with the key %s, the parser says %v and the schema %v", item.Key, parseErr, schemaErr)
			} else if parseErr != nil {
				refused++
			}
			item.Key = strings.TrimSuffix(item.Key, "x")
		}
	}
	if misspell(&whole); refused < 80 {
		t.Errorf("only %d misspellings were refused", refused)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(everything(f)))
	for _, m := range mistakes {
		f.Add([]byte(m.text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := Parse(data)
		if err != nil {
			if mistake, ok := errors.AsType[*Error](err); !ok || mistake.Line < 1 {
				t.Fatalf("an error without a line: %v", err)
			}
			return
		}
		for _, step := range s.Steps {
			if step.Name == "" || !json.Valid(step.Expect.Append(nil)) {
				t.Fatalf("a step is %+v", step)
			}
		}
	})
}
