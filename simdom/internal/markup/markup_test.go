package markup

import (
	"errors"
	"fmt"
	"io"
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

func TestFarTooMuchIsRefusedBeforeItFillsMemory(t *testing.T) {
	var unclosed, attributes strings.Builder
	for i := range 500 {
		fmt.Fprintf(&unclosed, "<b id=%d>", i)
		fmt.Fprintf(&attributes, " a%d", i)
	}
	for name, source := range map[string]string{
		"reopened tags":       "<p>" + unclosed.String() + strings.Repeat("<p>x", 20_000),
		"reopened attributes": "<p><b" + attributes.String() + ">" + strings.Repeat("<p>x", 50_000),
		"implied tags":        strings.Repeat("</p>", 1e7),
		"comments":            strings.Repeat("<!>", 1e7),
	} {
		before := allocated()
		_, err := ParseFragment(source, Context{Tag: "body"}, 50_000)
		if used := allocated() - before; !errors.Is(err, ErrTooMany) || used > 3*firstAllowance {
			t.Errorf("%s: error %v after %d MiB", name, err, used>>20)
		}
	}
}

var garbage []byte

func TestOthersAllocationDoesNotCutAPageShort(t *testing.T) {
	tries := 0
	tree, err := parseWithin(strings.Repeat("<p>"+strings.Repeat(" ", 100), 900), plenty, func(r io.Reader) ([]*html.Node, error) {
		if tries++; tries == 1 {
			garbage = make([]byte, firstAllowance+1)
		}
		return html.ParseFragment(r, &html.Node{Type: html.ElementNode, Data: "x"})
	})
	if garbage = nil; err != nil || tries != 2 || len(tree.Nodes) != 900 {
		t.Errorf("error %v after %d tries", err, tries)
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
