package wire

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestOrderAndNumbersAreKept(t *testing.T) {
	const text = `{"z": [1.50, 12345678901234567890, true, null], "a": {"<é>": "line\n\"two\""}, "e": []}`
	v, err := Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	if got := string(v.Append(nil)); got != text {
		t.Errorf("got %s", got)
	}
	if got := v.Get("a", "<é>").Text; got != "line\n\"two\"" {
		t.Errorf("Get gave %q", got)
	}
	if v.Get("z", "").Kind != Absent || v.Get("a", "b", "c").Kind != Absent {
		t.Error("Get found what is not there")
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{`{"a": [1, {"b": null}], "c": "\u00e9"}`, `[`, `{"a": 1, "a": 2}`, `1 2`, ``, `{"a"}`, `[1,]`, `}`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		v, err := Parse(data)
		if err != nil {
			return
		}
		if !json.Valid(data) {
			t.Fatalf("%q is not JSON", data)
		}
		var want, got any
		if json.Unmarshal(data, &want) != nil {
			return // a number beyond float64
		}
		if err := v.Decode(&got); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	})
}
