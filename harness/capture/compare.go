package capture

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/harness/fixture"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

func simulate(ctx context.Context, f *freezer, options engine.Options) (engine.Observation, error) {
	pages := fstest.MapFS{}
	for path, page := range f.pages {
		pages[path] = &fstest.MapFile{Data: page}
	}
	options.URL, options.Transport = fixture.URL(f.pagePath()).String(), fixture.NewServer(fixture.Site{Pages: pages})
	session, err := engine.Launch(ctx, simdom.Backend{}, options)
	if err != nil {
		return engine.Observation{}, err
	}
	observation, err := session.Observe(ctx, engine.ObserveRequest{})
	_, closeErr := session.Close(ctx)
	return observation, errors.Join(err, closeErr)
}

// An entry is a target or a form as it is compared.
type entry struct {
	title  string // says which it is
	detail string
}

func differences(live, frozen engine.Observation, f *freezer) []string {
	asFrozen := func(origin engine.Origin) engine.Origin {
		if host, ok := f.hosts[string(origin)]; ok {
			return engine.Origin("https://" + host)
		}
		return origin
	}
	want := entries(live, f.secrets, asFrozen)
	got := entries(frozen, f.secrets, func(origin engine.Origin) engine.Origin { return origin })
	if slices.Equal(want, got) {
		return nil
	}
	var lines []string
	added := without(got, want)
	for _, lost := range without(want, got) {
		i := slices.IndexFunc(added, func(e entry) bool { return e.title == lost.title })
		if i < 0 {
			lines = append(lines, lost.title+" is only on the live page")
			continue
		}
		lines = append(lines, fmt.Sprintf("%s differs\n  live:   %s\n  frozen: %s", lost.title, lost.detail, added[i].detail))
		added = slices.Delete(added, i, i+1)
	}
	for _, e := range added {
		lines = append(lines, e.title+" is only on the frozen page")
	}
	if lines == nil {
		return []string{"the targets come in another order"}
	}
	return lines
}

// without returns the entries that are left when each of others takes one away.
func without(list, others []entry) (left []entry) {
	count := map[entry]int{}
	for _, e := range others {
		count[e]++
	}
	for _, e := range list {
		count[e]--
		if count[e] < 0 {
			left = append(left, e)
		}
	}
	return left
}

// entries leaves out refs, and all that follows from a value.
func entries(o engine.Observation, secrets *scrubber, origin func(engine.Origin) engine.Origin) (list []entry) {
	titles := map[engine.TargetRef]string{}
	for _, t := range o.Targets {
		title := fmt.Sprintf("%s %q", t.Kind, secrets.text(t.Label))
		titles[t.Ref] = title
		t.Ref, t.SurfaceRef, t.Label, t.Origin = "", "", "", origin(t.Origin)
		t.PageOrigin = ""
		t.State = engine.State{Expanded: t.State.Expanded, Disabled: t.State.Disabled, ReadOnly: t.State.ReadOnly, Honeypot: t.State.Honeypot}
		if t.State.Disabled { // whether that is "gated" depends on other fields' values
			t.Capability, t.Availability, t.AvailabilityReason = "", "", ""
		}
		t.TestID, t.InputName = secrets.name(t.TestID), secrets.name(t.InputName)
		t.Placeholder, t.Context = secrets.text(t.Placeholder), secrets.text(t.Context)
		for _, constraint := range []*string{&t.Validation.Pattern, &t.Validation.Min, &t.Validation.Max} {
			*constraint = secrets.constraint(*constraint)
		}
		t.FramePath, t.Options = slices.Clone(t.FramePath), slices.Clone(t.Options)
		for i, name := range t.FramePath {
			t.FramePath[i] = secrets.text(name)
		}
		for i, option := range t.Options {
			t.Options[i].Label, t.Options[i].Value = secrets.text(option.Label), secrets.text(option.Value)
		}
		detail, _ := json.Marshal(t) // plain data
		list = append(list, entry{title, strings.NewReplacer(`"ref":"",`, "", `"label":"",`, "").Replace(string(detail))})
	}
	for _, form := range o.FillableForms {
		var fields []string
		for _, field := range form.Fields {
			fields = append(fields, fmt.Sprintf("%s (%s) in %s", field.Key, field.Hint, titles[field.TargetRef]))
		}
		list = append(list, entry{fmt.Sprintf("the %s form", form.Purpose), cmp.Or(string(form.LoginStep), "fields") + ": " + strings.Join(fields, ", ")})
	}
	// A secret that is split over elements has a stand-in in each.
	for i, e := range list {
		list[i] = entry{standInRun().ReplaceAllString(e.title, "removed"), standInRun().ReplaceAllString(e.detail, "removed")}
	}
	return list
}
