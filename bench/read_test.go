package main

import (
	"path/filepath"
	"slices"
	"testing"
)

func TestAReadingIsHeldToTheVisibleText(t *testing.T) {
	file := filepath.Join(t.TempDir(), "page.html")
	if err := writeFile(file, []byte(`<h1>Sign in</h1><label>E-mail: <input></label>`)); err != nil {
		t.Fatal(err)
	}
	ours, err := readFile(t.Context(), file)
	if err != nil {
		t.Fatal(err)
	}
	var sizes readSizes
	lost := sizes.add(ours, peerReading{Bytes: 100, Texts: []string{" Sign\nin", "E-mail: ", "Help"}, Controls: 1})
	if !slices.Equal(lost, []string{"Help"}) || sizes.readControls != 1 {
		t.Errorf("%q lacks %q and has %d controls", ours, lost, sizes.readControls)
	}
}
