package detection

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

// String gives the page's forms and fields as a table, and then the evidence if
// that was asked for.
func (p Page) String() string {
	var out strings.Builder
	if p.Err != nil {
		fmt.Fprintf(&out, "%s: %s\n  %s\n  %s\n", oneLine(p.Name), p.Err.Code, oneLine(p.Err.Message), oneLine(p.Err.Reason))
		return out.String()
	}
	o := p.Observation
	fmt.Fprintf(&out, "%s: %s\n", oneLine(p.Name), summary(o.FillableForms))
	for _, warning := range p.Warnings {
		fmt.Fprintf(&out, "  warning: %s\n", oneLine(warning))
	}
	if fields := fieldTable(o); len(fields) > 1 {
		out.WriteString("\n")
		fields.write(&out, "  ")
	}
	if o.Explanation != nil {
		explain(&out, o)
	}
	return out.String()
}

func summary(found []engine.Form) string {
	if len(found) == 0 {
		return "no login, payment card or identity"
	}
	names := make([]string, len(found))
	for i, form := range found {
		names[i] = fmt.Sprintf("%s %s", form.FillRef, form.Purpose)
		if form.LoginStep != "" {
			names[i] += fmt.Sprintf(" (%s)", form.LoginStep)
		}
	}
	return strings.Join(names, ", ")
}

func fieldTable(o engine.Observation) table {
	bound := map[engine.TargetRef]string{}
	for _, form := range o.FillableForms {
		for _, field := range form.Fields {
			key := string(field.Key)
			if field.Hint != forms.Direct {
				key = string(field.Hint)
			}
			if earlier := bound[field.TargetRef]; earlier != "" {
				bound[field.TargetRef] = earlier + ", " + key
			} else {
				bound[field.TargetRef] = string(form.FillRef) + " " + key
			}
		}
	}
	var t table
	t.add("REF", "LABEL", "CONTROL", "MEANING", "BOUND TO")
	for _, target := range o.Targets {
		if target.State.Filled == nil && target.Meaning == "" {
			continue
		}
		t.add(string(target.Ref), orDash(clip(target.Label)), control(target), orDash(meaningOf(target)), bound[target.Ref])
	}
	return t
}

func control(t engine.Target) string {
	text := cmp.Or(string(t.InputType), string(t.Kind))
	if t.InputName != "" {
		text += " " + clip(t.InputName)
	}
	if t.Origin != "" {
		text += " in " + string(t.Origin)
	}
	return text
}

func meaningOf(t engine.Target) string {
	if t.State.Honeypot {
		return "(honeypot)"
	}
	return string(t.Meaning)
}

func explain(out *strings.Builder, o engine.Observation) {
	targets := map[engine.TargetRef]engine.Target{}
	for _, t := range o.Targets {
		targets[t.Ref] = t
	}
	for _, field := range o.Explanation.Fields {
		t := targets[field.TargetRef]
		fmt.Fprintf(out, "\n  %s %q: %s\n", t.Ref, clip(t.Label), cmp.Or(meaningOf(t), "no meaning"))
		writeVerdict(out, field.Verdict, "settled")
	}
	for _, group := range o.Explanation.Groups {
		verdict, note := "not bound", "why not"
		if len(group.Bound) > 0 {
			verdict, note = "bound as "+join(group.Bound, " and "), "note"
		}
		fmt.Fprintf(out, "\n  form of %s: %s\n", join(group.Targets, ", "), verdict)
		writeVerdict(out, group.Verdict, note)
	}
}

func writeVerdict(out *strings.Builder, v engine.Verdict, note string) {
	const indent = "      "
	var t table
	for _, e := range v.Evidence {
		t.add(fmt.Sprintf("%+4d", e.Points), e.Candidate, e.Source, clip(e.Text))
	}
	t.write(out, indent)
	switch {
	case len(v.Evidence) == 0:
		fmt.Fprintln(out, indent+"no evidence of its own")
	case v.RunnerUp.Candidate == "":
		fmt.Fprintf(out, "%sbest: %s %d; no runner-up\n", indent, v.Best.Candidate, v.Best.Points)
	default:
		fmt.Fprintf(out, "%sbest: %s %d; runner-up: %s %d\n", indent, v.Best.Candidate, v.Best.Points, v.RunnerUp.Candidate, v.RunnerUp.Points)
	}
	if v.Note != "" {
		fmt.Fprintf(out, "%s%s: %s\n", indent, note, v.Note)
	}
}

func join[S ~string](items []S, separator string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = string(item)
	}
	return strings.Join(texts, separator)
}
