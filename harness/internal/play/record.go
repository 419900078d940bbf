package play

import (
	"context"
	"slices"
	"strconv"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/protected"
)

// A Recording is what an agent did, as a scenario would say it.
type Recording struct {
	// Steps are as a file has them.
	Steps []wire.Value
	// Checks has the indexes of the task's last checks that held, which follow the Steps.
	Checks []int
	// Results are those of both.
	Results []Step
	// RunWord is what ${run} stood for, if anything.
	RunWord string
}

// add leaves out a call that named nothing on the page, and those before there was a page.
func (r *Recording) add(done Step, args wire.Value, hasPage bool) {
	result := done.Result
	code, kind := result.Get("error"), result.Get("execution", "kind")
	switch {
	case result.Get("success").Text == "false" && code.IsNil():
		return
	case !hasPage && len(r.Steps) == 0 && done.Name != "navigate":
		return
	}
	if args.Kind == wire.Map && len(args.Items) == 0 {
		args = wire.Value{Kind: wire.Null}
	}
	step := wire.Object(args.As(done.Name))
	if !code.IsNil() {
		step.Items = append(step.Items, wire.Object(code).As("expect"))
	} else if !kind.IsNil() && kind.Text != string(protected.Success) {
		step.Items = append(step.Items, wire.Object(wire.Object(kind).As("execution")).As("expect"))
	}
	if done.Omitted {
		step.Items = append(step.Items, wire.Value{Kind: wire.Bool, Key: "golden", Text: "false"})
	}
	r.Steps, r.Results = append(r.Steps, step), append(r.Results, done)
}

// nameByLabel returns a step's arguments with no ref in them, and whether the step is to
// be recorded. A screenshot is not, as it is for the agent's eyes and needs Chrome.
func (l *Live) nameByLabel(ctx context.Context, step *scenario.Step, args wire.Value) (wire.Value, bool) {
	if l.recording == nil || step.Screenshot != nil {
		return args, false
	}
	lists := map[string]list{"target": targetList, "gone": targetList, "scope": scopeList, "form": formList}
	for _, member := range args.Items {
		in, names := lists[member.Key]
		if !names {
			continue
		}
		ref := member.Get(in.refKey())
		if ref.IsNil() {
			continue
		}
		selector, ok := l.selectorOf(ctx, in, ref)
		if !ok {
			return args, false
		}
		args = args.With(selector.As(member.Key))
	}
	return args, true
}

func (l list) refKey() string { return l.shown[len(l.shown)-1] }

// selectorOf names a ref as a replay will look it up: in the latest observe. If a read has
// given out the ref since, the recording gets an observe of its own.
func (l *Live) selectorOf(ctx context.Context, in list, ref wire.Value) (wire.Value, bool) {
	p := l.p
	find := func() (wire.Value, bool) {
		if p.refresh(ctx) != nil {
			return wire.Value{}, false
		}
		tree, _ := p.latest.wire() // then it has no items
		return selectorIn(tree.Get(in.key).Items, in, ref)
	}
	if selector, ok := find(); ok {
		return selector, true
	}
	p.outdated = true
	selector, ok := find()
	if p.latest != nil && !p.outdated {
		l.recording.add(Step{Name: "observe", Omitted: true}, wire.Object(), p.scenario.Page != "")
	}
	return selector, ok
}

// namingFields are the ways to name an item, the plainest first.
var namingFields = [][]string{
	{"label"}, {"purpose"}, {"kind", "label"}, {"label", "context"}, {"testId"}, {"inputName"}, {"purpose", "loginStep"},
}

func selectorIn(items []wire.Value, in list, ref wire.Value) (wire.Value, bool) {
	index := slices.IndexFunc(items, func(item wire.Value) bool { return item.Get(ref.Key).Text == ref.Text })
	if index < 0 {
		return wire.Value{}, false
	}
	fieldsOf := func(keys ...string) (fields wire.Value, complete bool) {
		fields = wire.Object()
		for _, key := range keys {
			if field := items[index].Get(key); field.Text != "" {
				fields.Items = append(fields.Items, field)
			}
		}
		return fields, len(fields.Items) == len(keys)
	}
	for _, keys := range namingFields {
		fields, complete := fieldsOf(keys...)
		switch {
		case !complete || len(matching(fields, items)) != 1:
		case len(keys) == 1 && keys[0] == in.shown[0]:
			return fields.Items[0], true // the short form
		default:
			return fields, true
		}
	}
	fields, _ := fieldsOf("kind", "label", "purpose")
	nth := slices.Index(matching(fields, items), index)
	fields.Items = append(fields.Items, wire.Value{Kind: wire.Number, Key: "nth", Text: strconv.Itoa(nth)})
	return fields, true
}
