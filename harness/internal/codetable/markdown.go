package codetable

import (
	"cmp"
	"slices"
	"strings"
)

// fromMarkdown reads each table that has a column of codes. Its commands are in a
// column, where an empty cell repeats the one above, or in the heading over it.
func fromMarkdown(text string) []entry {
	var entries []entry
	var table [][]string
	heading := ""
	for line := range strings.Lines(text + "\n\n") {
		line = strings.TrimSpace(strings.NewReplacer(`\_`, "_", `\|`, " ").Replace(line))
		if strings.Contains(line, "|") {
			if strings.Trim(line, "|-: ") != "" {
				table = append(table, strings.Split(strings.TrimPrefix(line, "|"), "|"))
			}
			continue
		}
		entries, table = append(entries, fromTable(table, heading)...), nil
		if strings.HasPrefix(line, "#") {
			if heading = strings.Trim(line, "# `"); len(commandsIn(heading)) == 0 {
				heading = ""
			}
		}
	}
	return entries
}

func fromTable(table [][]string, heading string) []entry {
	if len(table) < 2 {
		return nil
	}
	code := column(table, isCode, "code", "codes", "error")
	if code < 0 {
		// All of its codes may be wrong.
		code = slices.IndexFunc(table[0], func(title string) bool {
			return slices.Contains([]string{"code", "error", "error code"}, strings.ToLower(strings.Trim(title, " `*")))
		})
		if !strings.Contains(cell(table[1], code), "_") {
			return nil
		}
	}
	outcome := column(table, isOutcomeType, "outcometype", "outcome")
	command := column(table, func(word string) bool { return len(commandsIn(word)) > 0 }, "command", "commands", "step")
	var entries []entry
	commands := heading
	for _, row := range table[1:] {
		commands = cmp.Or(cell(row, command), commands)
		for _, name := range namesIn(cell(row, code)) {
			entries = append(entries, entry{code: name, commands: commands, outcomeType: strings.Join(namesIn(cell(row, outcome)), " ")})
		}
	}
	return entries
}

// column finds the column that has one of the titles and a known word, or in which
// most cells hold nothing but known words. It is -1 if there is none.
func column(table [][]string, known func(string) bool, titles ...string) int {
	for i, title := range table[0] {
		some, only := 0, 0
		for _, row := range table[1:] {
			if all := words(cell(row, i)); slices.ContainsFunc(all, known) {
				some++
				if len(slices.DeleteFunc(all, known)) == 0 {
					only++
				}
			}
		}
		titled := slices.ContainsFunc(words(strings.ToLower(title)), func(word string) bool { return slices.Contains(titles, word) })
		if titled && some > 0 || 2*only > len(table)-1 {
			return i
		}
	}
	return -1
}

func cell(row []string, i int) string {
	if i < 0 || i >= len(row) {
		return ""
	}
	return strings.Trim(row[i], " \t`*")
}

// namesIn returns a cell's names in snake case, or else its first word.
func namesIn(cell string) []string {
	all := words(cell)
	if names := slices.DeleteFunc(slices.Clone(all), func(word string) bool { return !strings.Contains(word, "_") }); len(names) > 0 {
		return names
	}
	return all[:min(1, len(all))]
}
