package golden

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// A ref's number only counts what the session saw before it. So two outcomes are
// compared once the refs of one have the numbers that the same things have in the other.

// A Meaning says what a ref points to, as "button Save".
type Meaning string

// Meanings has refs' meanings by ref.
type Meanings map[string]Meaning

// masked leaves the kind, which is the engine's own word.
func (m Meaning) masked(mask Mask) string {
	kind, name, _ := strings.Cut(string(m), " ")
	return strings.TrimSpace(kind + " " + mask.Text(name))
}

// MeaningsIn returns the meanings of a result's refs, as an observation gives them.
func MeaningsIn(result, observation wire.Value) Meanings {
	_, used := refsIn(&result)
	if len(used) == 0 {
		return nil
	}
	meanings := Meanings{}
	defined, _ := refsIn(&observation)
	for _, d := range defined {
		if slices.Contains(used, d.ref) {
			meanings[d.ref] = d.meaning
		}
	}
	return meanings
}

func legendOf(step wire.Value) Meanings {
	legend := Meanings{}
	for _, member := range step.Get(keyRefs).Items {
		legend[member.Key] = Meaning(member.Text)
	}
	return legend
}

func isRef(s string) bool {
	return len(s) > 1 && strings.ContainsAny(s[:1], "tsf") && strings.Trim(s[1:], "0123456789") == ""
}

func (at place) holdsRefs() bool {
	switch at.key {
	case "ref", "targetRef", "scopeRef", "fillRef", "surfaceRef", "parentSurfaceRef", "childSurfaceRefs", "targets":
		return !at.inData
	}
	return false
}

// inlineRef finds the start of a control in the text of a read, as in "[Save](t3 button)".
var inlineRef = regexp.MustCompile(`\]\(t\d+\b`)

// A definition is a target, a scope or a form of an observation.
type definition struct {
	ref     string
	meaning Meaning
}

func definitionOf(v *wire.Value) (definition, bool) {
	if v.Kind != wire.Map {
		return definition{}, false
	}
	text := func(key string) string { return v.Get(key).Text }
	if ref := text("ref"); isRef(ref) {
		name := cmp.Or(text("testId"), text("label"), text("inputName"))
		return definition{ref, Meaning(strings.TrimSpace(text("kind") + " " + name))}, true
	}
	ref := text("fillRef")
	return definition{ref, Meaning(text("purpose"))}, isRef(ref) && text("presence") != ""
}

// refsIn returns the refs that a value defines, and the others that it has, each once
// and in order. A read defines its refs by their places in its text.
func refsIn(v *wire.Value) (defined []definition, used []string) {
	seen := map[string]bool{}
	define := func(d definition) {
		if !seen[d.ref] {
			defined, seen[d.ref] = append(defined, d), true
		}
	}
	var mentioned []string
	visit(v, place{}, func(v *wire.Value, at place) {
		d, isDefinition := definitionOf(v)
		switch {
		case isDefinition:
			define(d)
		case at.isProse:
			for _, found := range inlineRef.FindAllString(v.Text, -1) {
				define(definition{ref: found[2:]})
			}
		case at.holdsRefs() && isRef(v.Text):
			mentioned = append(mentioned, v.Text)
		}
	})
	for _, ref := range mentioned {
		if !seen[ref] {
			used, seen[ref] = append(used, ref), true
		}
	}
	return defined, used
}

func renamed(v wire.Value, name func(ref string) string) wire.Value {
	return rewrite(v, func(text string, at place) string {
		switch {
		case at.isProse && !at.inData:
			return inlineRef.ReplaceAllStringFunc(text, func(found string) string { return "](" + name(found[2:]) })
		case at.holdsRefs() && isRef(text):
			return name(text)
		}
		return text
	})
}

// An alignment follows two outcomes, A and B, from step to step.
type alignment struct {
	meaningsA, meaningsB Meanings
	// inA has the ref in A of each ref of B.
	inA map[string]string
	// lacksLegend is set if A is a golden that may not say what a ref points to.
	lacksLegend bool
}

// aligned returns two contents with the same numbers for the same things.
func aligned(a, b wire.Value, lacksLegend bool) (_, _ wire.Value) {
	al := alignment{Meanings{}, Meanings{}, map[string]string{}, lacksLegend}
	if a.Key != Steps {
		return al.results(a, b, nil, nil)
	}
	a.Items, b.Items = slices.Clone(a.Items), slices.Clone(b.Items)
	for i := range min(len(a.Items), len(b.Items)) {
		x, y := &a.Items[i], &b.Items[i]
		if x.Get(keyStep).Text != y.Get(keyStep).Text {
			// A step came or went here, so the rest pair off from the end.
			paired := min(len(a.Items), len(b.Items))
			x, y = &a.Items[len(a.Items)-paired+i], &b.Items[len(b.Items)-paired+i]
		}
		*x, *y = al.results(x.Without(keyRefs), y.Without(keyRefs), legendOf(*x), legendOf(*y))
	}
	return a, b
}

func (al *alignment) results(a, b wire.Value, legendA, legendB Meanings) (_, _ wire.Value) {
	definedA, usedA := refsIn(&a)
	definedB, usedB := refsIn(&b)
	al.pair(definedA, definedB)
	maps.Copy(al.meaningsA, legendA)
	maps.Copy(al.meaningsB, legendB)
	// Refs that point to different things are shown with those things.
	shownA, shownB := map[string]string{}, map[string]string{}
	for i := range min(len(usedA), len(usedB)) {
		refA, refB := usedA[i], usedB[i]
		if al.agree(refA, refB, legendA[refA] != "" || legendB[refB] != "") {
			al.inA[refB] = refA
			continue
		}
		shownA[refA] = withMeaning(refA, al.meaningsA[refA])
		shownB[refB] = withMeaning(cmp.Or(al.inA[refB], refB), al.meaningsB[refB])
	}
	a = renamed(a, func(ref string) string { return cmp.Or(shownA[ref], ref) })
	b = renamed(b, func(ref string) string { return cmp.Or(shownB[ref], al.inA[ref], ref) })
	return a, b
}

// agree reports whether two refs point to the same thing. One that a legend describes
// has no place in a list to tell by.
func (al *alignment) agree(refA, refB string, described bool) bool {
	meaningA, meaningB := al.meaningsA[refA], al.meaningsB[refB]
	earlier, isPaired := al.inA[refB]
	switch {
	case described && meaningA != "" && meaningB != "":
		return meaningA == meaningB
	case isPaired:
		return earlier == refA
	case meaningA == "" && meaningB != "":
		return al.lacksLegend
	}
	return refA == refB && meaningA == meaningB
}

func withMeaning(ref string, meaning Meaning) string {
	if meaning == "" {
		return ref
	}
	return fmt.Sprintf("%s (%s)", ref, meaning)
}

// pair matches the things of two observations: those that mean the same in their order,
// and then the rest, which may have been relabelled.
func (al *alignment) pair(a, b []definition) {
	note := func(meanings Meanings, defined []definition) {
		for _, d := range defined {
			meanings[d.ref] = cmp.Or(d.meaning, meanings[d.ref])
		}
	}
	note(al.meaningsA, a)
	note(al.meaningsB, b)
	a, b = al.pairBy(a, b, func(d definition) string { return d.ref[:1] + string(d.meaning) })
	_, b = al.pairBy(a, b, func(d definition) string { return d.ref[:1] })
	for _, d := range b {
		delete(al.inA, d.ref)
	}
}

// pairBy pairs the definitions that have the same key, and returns those left over.
func (al *alignment) pairBy(a, b []definition, key func(definition) string) (restA, restB []definition) {
	waiting, taken := map[string][]string{}, map[string]bool{}
	for _, d := range a {
		waiting[key(d)] = append(waiting[key(d)], d.ref)
	}
	for _, d := range b {
		queue := waiting[key(d)]
		if len(queue) == 0 {
			restB = append(restB, d)
			continue
		}
		al.inA[d.ref], taken[queue[0]], waiting[key(d)] = queue[0], true, queue[1:]
	}
	return slices.DeleteFunc(a, func(d definition) bool { return taken[d.ref] }), restB
}
