package survival

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// refKeys hold refs, which shift when a control or a scope comes or goes.
var refKeys = []string{"ref", "targetRef", "scopeRef", "surfaceRef", "parentSurfaceRef", "childSurfaceRefs", "fillRef", "attempts"}

// altered are the keys of results that a mutation changes on purpose.
type altered []string

func (a altered) shiftsRefs() bool {
	return slices.Contains(a, "targets") || slices.Contains(a, "scopes")
}

func (a altered) has(member wire.Value) bool {
	switch member.Key {
	case "url": // only the fields in its query are
		return slices.Contains(a, "url") && strings.Contains(member.Text, "?")
	case "targets": // a scope lists its targets by ref
		return a.shiftsRefs() && len(member.Items) > 0 && member.Items[0].IsScalar()
	}
	return slices.Contains(a, member.Key) || a.shiftsRefs() && slices.Contains(refKeys, member.Key)
}

// Relaxed returns the scenario without what it expects of the altered keys, and
// without the steps that write a file.
func Relaxed(s *scenario.Scenario, alters []string) *scenario.Scenario {
	relaxed := *s
	relaxed.Steps = slices.Clone(s.Steps)
	for i := range relaxed.Steps {
		step := &relaxed.Steps[i]
		step.Expect.Value, _ = altered(alters).relax(step.Expect.Value)
		if step.Name == "save_state" {
			*step = scenario.Step{Position: step.Position, Name: step.Name, Status: &struct{}{}}
		}
	}
	return &relaxed
}

// relax reports whether it took anything out.
func (a altered) relax(want wire.Value) (_ wire.Value, changed bool) {
	items := want.Items
	want.Items = nil
	for _, item := range items {
		grows := slices.Contains(a, "targets") && (item.Key == "targets" || item.Key == "scopes")
		if a.has(item) || grows && len(item.Items) == 0 {
			changed = true
			continue
		}
		relaxed, itemChanged := a.relax(item)
		changed = changed || itemChanged
		if itemChanged && want.Key == "none" { // with fewer members, it would forbid more
			continue
		}
		if ordered := relaxed.Get("ordered"); grows && ordered.Kind == wire.List {
			relaxed = ordered.As(item.Key)
		}
		want.Items = append(want.Items, relaxed)
	}
	return want, changed
}

// Invalidated says why the failure of the last of the steps is the mutation's own
// doing, or returns "".
func (r *Run) Invalidated(steps []scenario.Step, alters []string) string {
	switch {
	case r.threw:
		return "a script of the page throws without the markup that it expects"
	case r.lost != "":
		return fmt.Sprintf("the selector %s of a check no longer finds its element", r.lost)
	case len(steps) > 0 && steps[len(steps)-1].Eval != nil:
		return "an eval step throws without the markup that it expects"
	}
	for i := range steps {
		for _, selector := range selectorsIn(reflect.ValueOf(steps[i])) {
			if selector.Nth != nil && slices.Contains(alters, "targets") {
				return fmt.Sprintf("step %d counts targets with nth", i+1)
			}
			if at := slices.IndexFunc(selector.Fields.Items, altered(alters).has); at >= 0 {
				return fmt.Sprintf("step %d goes by %s", i+1, selector.Fields.Items[at].Key)
			}
		}
		if extract := steps[i].Extract; extract != nil && extract.Scope != nil && slices.Contains(alters, "scopes") {
			return fmt.Sprintf("step %d names a scope", i+1)
		}
	}
	return ""
}

// selectorsIn finds whatever a step names, wherever its kind keeps that.
func selectorsIn(v reflect.Value) (found []scenario.Selector) {
	switch v.Kind() {
	case reflect.Pointer:
		return selectorsIn(v.Elem())
	case reflect.Slice:
		for _, item := range v.Seq2() {
			found = append(found, selectorsIn(item)...)
		}
	case reflect.Struct:
		if !v.CanInterface() {
			return nil
		}
		if selector, ok := reflect.TypeAssert[scenario.Selector](v); ok {
			return []scenario.Selector{selector}
		}
		for _, field := range v.Fields() {
			found = append(found, selectorsIn(field)...)
		}
	}
	return found
}
