// Package expect matches what a scenario expects against a step's wire result.
//
// Maps match by subset. Each item of a list must match a different actual item,
// and [] means empty. {ordered: [...]} is the whole list in order, {none: [...]}
// matches no item, and null means absent.
package expect

import (
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/spell"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// The keys that make a map a rule about a list.
const (
	keyOrdered = "ordered"
	keyNone    = "none"
)

// Matches reports whether got is as want says.
func Matches(want, got wire.Value) bool {
	switch {
	case want.IsNil():
		return got.IsNil()
	case want.IsScalar():
		return sameScalar(want, got)
	case want.Kind == wire.List:
		return got.Kind == wire.List && (len(want.Items) > 0 || len(got.Items) == 0) && len(unmatched(want.Items, got.Items)) == 0
	case got.Kind == wire.List && isListRule(want):
		return len(breaches(want, got, "")) == 0
	case got.Kind != wire.Map:
		return false
	}
	for _, w := range want.Items {
		if !Matches(w, member(got, w)) {
			return false
		}
	}
	return true
}

// Mismatches says, one place to a line, how got is not as want says.
func Mismatches(want, got wire.Value) []string { return explain(want, got, "") }

// sameScalar compares the text that was typed, so 007 is not "7", and reads it
// as a number or a boolean only where the result has one.
func sameScalar(want, got wire.Value) bool {
	switch got.Kind {
	case wire.String:
		// An accent may be its own character, or part of its letter: no one sees which.
		return want.Text == got.Text || norm.NFC.String(want.Text) == norm.NFC.String(got.Text)
	case wire.Bool:
		return strings.EqualFold(want.Text, got.Text)
	case wire.Number:
		return wire.CanonicalNumber(want.Text) == wire.CanonicalNumber(got.Text)
	}
	return false
}

func isListRule(want wire.Value) bool {
	for _, w := range want.Items {
		if w.Kind != wire.List || w.Key != keyOrdered && w.Key != keyNone {
			return false
		}
	}
	return want.Kind == wire.Map && len(want.Items) > 0
}

// unmatched returns the indexes of the wanted items that get no item of their
// own in a largest matching. Taking the first fit would not do: a loose item
// could take the only match of a strict one.
func unmatched(want, got []wire.Value) []int {
	holder := make([]int, len(got)) // one more than the wanted item's index
	tried := make([]int, len(got))  // one more than the last round that tried it
	var place func(w, round int) bool
	place = func(w, round int) bool {
		for g := range got {
			if holder[g] == 0 && Matches(want[w], got[g]) {
				holder[g] = w + 1
				return true
			}
		}
		for g := range got {
			if holder[g] == 0 || tried[g] == round || !Matches(want[w], got[g]) {
				continue
			}
			tried[g] = round
			if place(holder[g]-1, round) {
				holder[g] = w + 1
				return true
			}
		}
		return false
	}
	var left []int
	for w := range want {
		if !place(w, w+1) {
			left = append(left, w)
		}
	}
	return left
}

func explain(want, got wire.Value, path string) []string {
	switch {
	case Matches(want, got):
		return nil
	case got.Kind == wire.List && isListRule(want):
		return breaches(want, got, path)
	case got.Kind == wire.List && want.Kind == wire.List && len(want.Items) > 0:
		return explainList(want, got, path)
	case got.Kind == wire.Map && want.Kind == wire.Map:
		return explainMap(want, got, path)
	case want.IsNil():
		want = wire.Value{}
	}
	return []string{fmt.Sprintf("%s: expected %s, got %s", path, want, got)}
}

func explainMap(want, got wire.Value, path string) []string {
	var lines []string
	for _, w := range want.Items {
		actual := member(got, w)
		found := explain(w, actual, strings.TrimPrefix(path+"."+w.Key, "."))
		if len(found) > 0 && actual.Kind == wire.Absent {
			found[0] += nearKey(w.Key, got)
		}
		lines = append(lines, found...)
	}
	return lines
}

func nearKey(key string, in wire.Value) string {
	var keys []string
	for _, m := range in.Items {
		keys = append(keys, m.Key)
	}
	if near := spell.Near(key, keys); near != "" {
		return fmt.Sprintf("; did you mean %q?", near)
	}
	return ""
}

func explainList(want, got wire.Value, path string) []string {
	var lines []string
	for _, w := range unmatched(want.Items, got.Items) {
		item := want.Items[w]
		if len(got.Items) == 0 || item.Kind != wire.Map {
			lines = append(lines, fmt.Sprintf("%s: expected an item %s, got %s", path, item, got))
			continue
		}
		nearest := Nearest(item, got.Items)
		why := explain(item, got.Items[nearest], path+got.Step(nearest))
		if len(why) == 0 {
			lines = append(lines, fmt.Sprintf("%s: too few items match %s; each expected item needs its own", path, item))
			continue
		}
		lines = append(lines, fmt.Sprintf("%s: no item matches %s; the nearest differs in", path, item))
		for _, line := range why {
			lines = append(lines, "  "+line)
		}
	}
	return lines
}

func breaches(rule, got wire.Value, path string) []string {
	var lines []string
	if ordered := rule.Get(keyOrdered); ordered.Kind == wire.List {
		if len(ordered.Items) != len(got.Items) {
			return []string{fmt.Sprintf("%s: expected %d items in order, got %d: %s", path, len(ordered.Items), len(got.Items), got)}
		}
		for i, w := range ordered.Items {
			lines = append(lines, explain(w, got.Items[i], path+got.Step(i))...)
		}
	}
	for _, w := range rule.Get(keyNone).Items {
		for i, g := range got.Items {
			if Matches(w, g) {
				lines = append(lines, fmt.Sprintf("%s: expected no item like %s, got %s", path+got.Step(i), w, g))
				break
			}
		}
	}
	return lines
}

// Nearest returns the index of the item that comes closest to matching want.
// There must be at least one.
func Nearest(want wire.Value, items []wire.Value) int {
	best, least := 0, Distance(want, items[0])
	for i, item := range items {
		if d := Distance(want, item); d < least {
			best, least = i, d
		}
	}
	return best
}

// Distance grows with each wanted member that got lacks, and less for a near spelling.
func Distance(want, got wire.Value) float64 {
	switch {
	case Matches(want, got):
		return 0
	case want.IsScalar() && got.IsScalar():
		return 0.1 + 0.9*float64(spell.Distance(want.Text, got.Text))/float64(max(len(want.Text), len(got.Text), 1))
	case want.Kind != wire.Map || got.Kind != wire.Map:
		return 1
	}
	sum := 0.0
	for _, w := range want.Items {
		sum += Distance(w, member(got, w))
	}
	return sum
}
