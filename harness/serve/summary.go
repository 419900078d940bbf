package serve

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// summary is a result for a model to read, as many clients show it no structured content.
// It has a line for each field or listed thing, less what goes without saying.
func summary(result json.RawMessage) string {
	v, _ := wire.Parse(result) // we wrote it
	var lines []string
	for _, field := range v.Items {
		switch {
		case isNoise(field) && field.Key != "data", field.Key == "text":
		case field.Kind == wire.List && field.Items[0].Kind == wire.Map:
			lines = append(lines, field.Key+":")
			for _, item := range field.Items {
				lines = append(lines, "- "+terse(item))
			}
		case field.Key == "data":
			lines = append(lines, "data: "+string(field.Append(nil)))
		default:
			lines = append(lines, field.Key+": "+terse(field))
		}
	}
	// A read's text comes last, so that no page can pass its own lines off as fields.
	if text := v.Get("text"); !text.IsNil() {
		lines = append(lines, "", text.Text)
	}
	if len(lines) == 0 {
		return "done"
	}
	return strings.Join(lines, "\n")
}

// noise has the fields that say nothing to a model, with the values at which they do not.
// No value stands for any.
var noise = map[string][]string{
	"success": nil, "observationMode": nil, "extractScopeLifetime": nil, "childSurfaceRefs": nil, "pageOrigin": nil,
	"capability": {"actionable"}, "availability": {"available"}, "presence": {"present"}, "valueHint": {"direct"},
	"pageRef": {"p0"}, "status": {"200"}, "filled": {"false"},
	"outcomeType": {"observation_completed", "read_completed", "action_completed", "navigation_completed"},
}

func isNoise(field wire.Value) bool {
	values, listed := noise[field.Key]
	isEmpty := (field.Kind == wire.List || field.Kind == wire.Map) &&
		!slices.ContainsFunc(field.Items, func(item wire.Value) bool { return !isNoise(item) })
	return isEmpty || listed && (values == nil || slices.Contains(values, field.Text))
}

// terse writes a value on one line, with quotes only around text that needs them.
func terse(v wire.Value) string {
	if v.Kind == wire.String && (v.Text == "" || strings.ContainsAny(v.Text, " \"\n\r,[]{}")) {
		return string(v.Append(nil))
	}
	if v.Kind != wire.List && v.Kind != wire.Map {
		return v.Text
	}
	var parts []string
	for _, item := range v.Items {
		switch {
		case v.Kind == wire.List:
			parts = append(parts, terse(item))
		case isNoise(item):
		case item.Key == "ref" || item.Key == "kind" || item.Key == "label":
			parts = append(parts, terse(item))
		case item.Kind == wire.Bool && item.Text == "true":
			parts = append(parts, item.Key)
		case item.Key == "state" || item.Key == "validation":
			parts = append(parts, terse(item))
		default:
			parts = append(parts, item.Key+"="+terse(item))
		}
	}
	if v.Kind == wire.List {
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return strings.Join(parts, " ")
}
