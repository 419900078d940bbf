// Package spell finds what a mistyped name was meant to be.
package spell

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// maxCompared keeps the cost of a comparison small, however long the text.
const maxCompared = 100

// Distance counts the edits between two names, letter case aside.
func Distance(a, b string) int {
	clip := func(s string) string { return strings.ToLower(s[:min(len(s), maxCompared)]) }
	return levenshtein.ComputeDistance(clip(a), clip(b))
}

// Nearest returns the name that is most like typed. There must be at least one.
func Nearest(typed string, names []string) string {
	// A name that holds the other, as "cancel" does in "cancel_exposure", is near
	// although many edits away.
	distance := func(name string) int {
		d := Distance(typed, name)
		if len(typed) > 2 && len(name) > 2 && (strings.Contains(name, typed) || strings.Contains(typed, name)) {
			return min(d, 2)
		}
		return d
	}
	return slices.MinFunc(names, func(a, b string) int { return cmp.Compare(distance(a), distance(b)) })
}

// Near returns the name that typed is most likely a typo for, or "" if none is close.
func Near(typed string, names []string) string {
	near, least := "", 3
	for _, name := range names {
		if d := Distance(typed, name); d < least {
			near, least = name, d
		}
	}
	return near
}

// minTypoLength is the length below which one letter makes another word.
const minTypoLength = 4

// IsTypo reports whether typed is name in another letter case, or with a letter
// dropped, added or swapped with the next. It is stricter than [Near], for where a
// wrong guess would fail a sound scenario.
func IsTypo(typed, name string) bool {
	if typed == name || len(name) < minTypoLength {
		return false
	}
	a, b := strings.ToLower(typed), strings.ToLower(name)
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) < len(b) {
		a, b = b, a
	}
	if a == "" || strings.ContainsAny(a[:1], "0123456789") {
		return a == ""
	}
	return a[1:] == b || len(b) >= 2 && a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]
}
