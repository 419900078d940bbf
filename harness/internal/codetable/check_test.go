package codetable

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/agentbrowse-go/agentbrowse/engine"
)

func asJSON(v any) string {
	data, _ := json.Marshal(v)
	return string(data)
}

// layouts write the same rows in the ways that people keep them.
var layouts = map[string]func(rows []engine.Row) string{
	"one table.md": func(rows []engine.Row) string {
		text, previous := "\uFEFF# Errors\r\n\r\n| Command | Code | `outcomeType` | When |\r\n|---|---|:-:|---|\r\n", engine.Command("")
		for _, r := range rows {
			command := strings.ReplaceAll(string(r.Command), "_", " ")
			if r.Command == previous {
				command = ""
			}
			text, previous = text+fmt.Sprintf("| %s | `%s` | %s | %s |\r\n", command, r.Code, r.OutcomeType, r.Cause), r.Command
		}
		return text
	},
	"headings.md": func(rows []engine.Row) (text string) {
		for _, r := range rows {
			text += fmt.Sprintf("\n## `%s`\n\nType | Error | We do\n--- | --- | ---\n%s | **%s** | act again\n", r.Command, r.OutcomeType, strings.ReplaceAll(string(r.Code), "_", `\_`))
		}
		return text
	},
	"advice and links.md": func(rows []engine.Row) string {
		text := "<!--\n| Code |\n|-|\n| old_code |\n-->\n| Next step | Error code | Raised by | Outcome |\n|-|-|-|-|\n| go on | (none) | act | action_completed |\n"
		for _, r := range rows {
			text += fmt.Sprintf("| observe | [%s](#on_%[1]s) | %s | %s (see retry_policy) |\n", r.Code, r.Command, r.OutcomeType)
		}
		return text
	},
	"subheadings.md": func(rows []engine.Row) (text string) {
		for _, r := range rows {
			text += fmt.Sprintf("\n## Errors of %s\n\n### Codes\n\n| Code | Outcome type |\n|-|-|\n| <code>%s</code> | %s |\n", r.Command, r.Code, r.OutcomeType)
		}
		return text
	},
	"structs.json": func(rows []engine.Row) string {
		var list []map[string]any
		for _, r := range rows {
			list = append(list, map[string]any{"Command": r.Command, "ErrorCode": r.Code, "outcome_type": r.OutcomeType})
		}
		return asJSON(map[string]any{"owners": []string{"payments"}, "outcomeTypes": []string{"blocked"}, "errors": list})
	},
	"lines.json": func(rows []engine.Row) (text string) {
		for _, r := range rows {
			text += asJSON(map[string]any{"command": r.Command, "code": r.Code, "outcomeType": r.OutcomeType, "scenarios": map[string][]string{"sim": {"a"}}}) + "\n"
		}
		return text + `{"command": "act", "code": "", "outcomeType": "action_completed", "scenarios": {"sim": ["a"]}}`
	},
	"list.json": func(rows []engine.Row) string {
		var list []map[string]any
		for _, r := range rows {
			list = append(list, map[string]any{"commands": []engine.Command{r.Command}, "error": r.Code, "outcomeType": r.OutcomeType})
		}
		return asJSON(map[string]any{"version": 3, "codes": list})
	},
	"maps.json": func(rows []engine.Row) string {
		maps := map[engine.Command]map[engine.Code]engine.OutcomeType{}
		for _, r := range rows {
			if maps[r.Command] == nil {
				maps[r.Command] = map[engine.Code]engine.OutcomeType{}
			}
			maps[r.Command][r.Code] = r.OutcomeType
		}
		return asJSON(maps)
	},
}

func TestEachLayoutShowsEachProblem(t *testing.T) {
	right := slices.DeleteFunc(engine.Contract(), func(r engine.Row) bool { return r.Code == "" })
	var wrong []engine.Row
	for _, r := range right {
		switch {
		case r.Code == engine.CodeTargetGated, r.Code == engine.CodeBrowserConnectionFailed && r.Command == engine.CommandExtract:
			continue
		case r.Code == engine.CodeStaleTarget:
			r.OutcomeType = engine.Blocked
		case r.Code == engine.CodeExtractFailed:
			r.Command = engine.CommandAct
		case r.Code == engine.CodeActFailed:
			r.Code = "act_faild"
		}
		wrong = append(wrong, r)
	}
	want := []string{
		"misfiled extract_failed", "misfiled stale_target", "missing act_failed",
		"missing browser_connection_failed", "missing target_gated", "unknown act_faild",
	}
	for name, layout := range layouts {
		isJSON := strings.HasSuffix(name, ".json")
		if findings, err := Check([]byte(layout(right)), isJSON); err != nil || len(findings) > 0 {
			t.Errorf("%s, when right: %v, %v", name, findings, err)
		}
		findings, _ := Check([]byte(layout(wrong)), isJSON)
		var got []string
		for _, f := range findings {
			got = append(got, string(f.Problem)+" "+f.Code)
		}
		if diff := cmp.Diff(want, slices.Sorted(slices.Values(got))); diff != "" {
			t.Errorf("%s, when wrong: %s", name, diff)
		}
	}
}

func TestABareListOfCodes(t *testing.T) {
	if findings, err := Check([]byte(asJSON(codes()[1:])), true); err != nil || len(findings) != 1 || findings[0].Code != codes()[0] {
		t.Errorf("got %v, %v", findings, err)
	}
}

func TestAFileWithoutATableIsAnError(t *testing.T) {
	for text, isJSON := range map[string]bool{"# Errors\n\n| a | b |\n|-|-|\n| c | d |": false, "{}": true, "[\n{": true} {
		if findings, err := Check([]byte(text), isJSON); err == nil {
			t.Errorf("%q gave %v", text, findings)
		}
	}
}

func TestACodeInATableForAllCommandsIsNotMissing(t *testing.T) {
	table := "## Cross-command codes\n\n| error | When |\n|---|---|\n| `browser_connection_failed` | unreachable |\n"
	for _, command := range commandsOf(engine.Contract()) {
		if command == "read" || command == "wait" || len(command.Codes()) == 0 {
			continue
		}
		table += "\n## " + string(command) + "\n\n| error | When |\n|---|---|\n"
		for _, code := range command.Codes() {
			if code != engine.CodeBrowserConnectionFailed || command != engine.CommandProtectedFill {
				table += "| `" + string(code) + "` | it fails |\n"
			}
		}
	}
	if findings, err := Check([]byte(table), false); err != nil || len(findings) > 0 {
		t.Errorf("got %v, %v", findings, err)
	}
}
