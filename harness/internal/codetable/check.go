// Package codetable holds an integrator's own table of error codes to the engine's.
package codetable

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/spell"
)

// An entry is one code in a table, with what the table says of it.
type entry struct {
	code, outcomeType string
	// commands is the text that names them, or "" if the table does not say.
	commands string
}

// A Problem is what is wrong about a code.
type Problem string

// The problems.
const (
	Missing  Problem = "missing"
	Unknown  Problem = "unknown"
	Misfiled Problem = "misfiled"
)

// A Finding is one way in which a table is not the engine's.
type Finding struct {
	Problem Problem `json:"problem"`
	Code    string  `json:"code"`
	Message string  `json:"message"`
}

func (f Finding) String() string { return fmt.Sprintf("%s %s: %s", f.Problem, f.Code, f.Message) }

// Check reads a table in Markdown or JSON, and returns what is wrong in it.
func Check(data []byte, isJSON bool) ([]Finding, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	var entries []entry
	if isJSON {
		entries, err = fromJSON(data)
	} else {
		entries = fromMarkdown(string(data))
	}
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, entry.isSuccess)
	if len(entries) == 0 {
		return nil, errors.New(`no codes were found; write a Markdown table with the columns Command, Code and outcomeType, ` +
			`or a .json list of {"command", "code", "outcomeType"}`)
	}
	var findings []Finding
	for _, e := range entries {
		findings = append(findings, e.check()...)
	}
	for _, code := range codes() {
		if commands := unlisted(code, entries); len(commands) > 0 {
			cure := fmt.Sprintf("add it for %s, as %s", join(commands), rowsOf(code)[0].OutcomeType)
			findings = append(findings, Finding{Missing, code, cure})
		}
	}
	return findings, nil
}

// isSuccess reports whether the entry is a success's row, with "none" or the like for a code.
func (e entry) isSuccess() bool {
	return !isCode(e.code) && slices.ContainsFunc(engine.Contract(), func(row engine.Row) bool {
		return row.Code == "" &&
			(string(row.OutcomeType) == e.code || string(row.OutcomeType) == e.outcomeType && !strings.Contains(e.code, "_"))
	})
}

func (e entry) check() []Finding {
	rows := rowsOf(e.code)
	if len(rows) == 0 {
		return []Finding{{Unknown, e.code, fmt.Sprintf("the engine has no such code; the nearest is %s", spell.Nearest(e.code, codes()))}}
	}
	var findings []Finding
	if want := string(rows[0].OutcomeType); e.outcomeType != "" && e.outcomeType != want {
		findings = append(findings, Finding{Misfiled, e.code, fmt.Sprintf("its outcomeType is %s, not %s", want, e.outcomeType)})
	}
	named, owners := commandsIn(e.commands), commandsOf(rows)
	isOther := func(c engine.Command) bool { return !slices.Contains(owners, c) }
	if !meansAny(e.commands) && (len(named) == 0 || slices.ContainsFunc(named, isOther)) {
		findings = append(findings, Finding{Misfiled, e.code, fmt.Sprintf("it comes from %s, and is listed under %q",
			join(owners), e.commands)})
	}
	return findings
}

// optional are the commands that an integrator can do without. A table is held to the
// codes of one only if it names it.
var optional = []engine.Command{"read", "wait", engine.CommandProtectedFill}

// unlisted returns the commands for which a table lacks a code. A code that several
// commands share may stand once for all; if it is only listed by command, each needs it.
func unlisted(code string, entries []entry) []engine.Command {
	var named, under []engine.Command
	for _, e := range entries {
		named = append(named, commandsIn(e.commands)...)
		if e.code != code {
			continue
		}
		if meansAny(e.commands) {
			return nil
		}
		under = append(under, commandsIn(e.commands)...)
	}
	if slices.ContainsFunc(entries, func(e entry) bool { return e.code == code }) && len(under) <= 1 {
		return nil
	}
	return slices.DeleteFunc(commandsOf(rowsOf(code)), func(c engine.Command) bool {
		return slices.Contains(under, c) || slices.Contains(optional, c) && !slices.Contains(named, c)
	})
}

func rowsOf(code string) []engine.Row {
	return slices.DeleteFunc(engine.Contract(), func(row engine.Row) bool { return code == "" || string(row.Code) != code })
}

func isCode(text string) bool { return len(rowsOf(text)) > 0 }

func isOutcomeType(text string) bool {
	return slices.ContainsFunc(engine.Contract(), func(row engine.Row) bool { return string(row.OutcomeType) == text })
}

func codes() []string {
	var all []string
	for _, row := range engine.Contract() {
		if row.Code != "" && !slices.Contains(all, string(row.Code)) {
			all = append(all, string(row.Code))
		}
	}
	return all
}

func commandsOf(rows []engine.Row) []engine.Command {
	var commands []engine.Command
	for _, row := range rows {
		commands = append(commands, row.Command)
	}
	return slices.Compact(commands)
}

// commandsIn finds the commands that text names, as "observe, act and protected fill".
func commandsIn(text string) []engine.Command {
	spelled := strings.NewReplacer(
		"protected fill", "protected_fill", "protected-fill", "protected_fill", "protectedfill", "protected_fill",
	)
	named := words(spelled.Replace(strings.ToLower(text)))
	return slices.DeleteFunc(commandsOf(engine.Contract()), func(c engine.Command) bool { return !slices.Contains(named, string(c)) })
}

func meansAny(commands string) bool {
	named := words(strings.ToLower(commands))
	return len(named) == 0 || slices.Contains([]string{"any", "all", "every", "common", "shared", "cross"}, named[0])
}

// plain makes one of a name's spellings: "Outcome type", outcome_type, outcomeType.
func plain(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.Join(words(name), ""), "_", ""))
}

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	})
}

func join(commands []engine.Command) string {
	names := make([]string, len(commands))
	for i, c := range commands {
		names[i] = string(c)
	}
	return strings.Join(names, ", ")
}
