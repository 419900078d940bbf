package markup

import (
	"errors"
	"maps"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

const plenty = 1000

func TestQuirks(t *testing.T) {
	for doctype, want := range map[string]bool{
		``:                true,
		`<!DOCTYPE html>`: false,
		`<!doctype HTML>`: false,
		`<!DOCTYPE svg>`:  true,
		`<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">`:                                        true,
		`<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN" "http://www.w3.org/TR/html4/loose.dtd">`: false,
	} {
		tree, err := ParseDocument(doctype+"<p>", true, plenty)
		if err != nil || tree.Quirks() != want {
			t.Errorf("%s: want quirks to be %v; error %v", doctype, want, err)
		}
	}
}

func TestOwners(t *testing.T) {
	for source, want := range map[string]map[string]string{
		`<form id=f><input id=a></form>`:                                                                  {},
		`<table><form id=f><tr><td><input id=a></form><input id=b></table>`:                               {"a": "f"},
		`<table><form id=f><tr><td><input id=a></tr></form><form id=g><input id=b></table>`:               {"a": "f", "b": "g"},
		`<div><form id=f></div><template><input id=a></form></template><form id=g><select id=b></select>`: {"b": "f"},
		`<div><form id=f></div><script>"</form>"</script><textarea id=a></form></textarea><input id=b>`:   {"a": "f", "b": "f"},
	} {
		tree, err := ParseDocument(source, true, plenty)
		if err != nil {
			t.Fatal(err)
		}
		got := map[string]string{}
		for control, form := range tree.Owners {
			got[control.Attr[0].Val] = form.Attr[0].Val
		}
		if !maps.Equal(got, want) {
			t.Errorf("%s: owners = %v, want %v", source, got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	if _, err := ParseDocument(strings.Repeat("<div>", 600), true, plenty); !errors.Is(err, ErrTooDeep) {
		t.Errorf("deep nesting: %v", err)
	}
	if _, err := ParseFragment(strings.Repeat("<br>", plenty+1), Context{Tag: "body"}, plenty); !errors.Is(err, ErrTooMany) {
		t.Errorf("many tags: %v", err)
	}
}

func TestNoPageIsCutShortInSilence(t *testing.T) {
	_, err := ParseDocument(`<svg><foreignObject><template></template></foreignObject></svg><input>`, true, plenty)
	if !errors.Is(err, ErrForeignTemplate) {
		t.Errorf("error = %v", err)
	}
}

func FuzzOwners(f *testing.F) {
	f.Add(`<table><form><input><tr><td><input></form><button></table><svg><form><input></svg>`)
	f.Fuzz(func(t *testing.T, source string) {
		tree, err := ParseDocument(source, true, plenty)
		if err != nil {
			return
		}
		tree.Quirks()
		for control, form := range tree.Owners {
			if form.Data != "form" || control.Type != html.ElementNode || !isListed(control.DataAtom) {
				t.Errorf("%s is owned by %s", control.Data, form.Data)
			}
		}
	})
}
