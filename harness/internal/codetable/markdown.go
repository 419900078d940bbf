package codetable

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine"
)

// fromMarkdown reads each table that has a column of codes. Its commands are in a
// column, where an empty cell repeats the one above, or in a heading over it.
func fromMarkdown(text string) []entry {
	// The targets of links, comments and tags are not what a reader sees.
	text = regexp.MustCompile(`(?s)<!--.*?-->|\]\([^)\n]*\)|</?\w[^>\n|]*>`).ReplaceAllString(text, " ")
	text = strings.NewReplacer(`\_`, "_", `\|`, " ").Replace(text)
	var entries []entry
	var rows table
	heading, level := "", 0
	for line := range strings.Lines(text + "\n\n") {
		line = strings.TrimSpace(line)
		if strings.Contains(line, "|") {
			if strings.Trim(line, "|-: ") != "" {
				rows = append(rows, strings.Split(strings.TrimPrefix(line, "|"), "|"))
			}
			continue
		}
		entries, rows = append(entries, rows.entries(heading)...), nil
		switch depth := len(line) - len(strings.TrimLeft(line, "#")); {
		case depth > 0 && len(commandsIn(line)) > 0:
			heading, level = strings.Trim(line, "# `"), depth
		case depth > 0 && (depth <= level || level == 1): // a page's title is about no one command
			heading = ""
		}
	}
	return entries
}

// A table has its titles in the first row.
type table [][]string

func (t table) entries(heading string) []entry {
	if len(t) < 2 {
		return nil
	}
	code := t.column([]string{"code", "codes", "error", "errorcode", "errorcodes"}, func(row []string, i int) bool {
		return slices.ContainsFunc(namesIn(cell(row, i)), isCode)
	})
	// Other things are called a code too, such as an HTTP status.
	if !slices.ContainsFunc(t[1:], func(row []string) bool { return strings.Contains(cell(row, code), "_") }) {
		return nil
	}
	outcome := t.column([]string{"outcometype"}, func(row []string, i int) bool {
		return i != code && isOutcomeType(outcomeIn(cell(row, i)))
	})
	// Advice names commands too ("observe again"), but not the code's own.
	command := t.column([]string{"command", "commands", "step"}, func(row []string, i int) bool {
		owners := commandsOf(rowsOf(first(namesIn(cell(row, code)))))
		named := commandsIn(cell(row, i))
		return onlyCommands(cell(row, i)) && slices.ContainsFunc(named, func(c engine.Command) bool { return slices.Contains(owners, c) })
	})
	var entries []entry
	commands := heading
	for _, row := range t[1:] {
		commands = cmp.Or(cell(row, command), commands)
		for _, name := range namesIn(cell(row, code)) {
			entries = append(entries, entry{code: name, commands: commands, outcomeType: outcomeIn(cell(row, outcome))})
		}
	}
	return entries
}

// column finds the column in which most of the cells that are not empty fit. One of
// the titles decides between several, or where all cells are wrong. It is -1 if there is none.
func (t table) column(titles []string, fits func(row []string, i int) bool) int {
	best, bestRank := -1, 0
	for i, title := range t[0] {
		fitting, others := 0, 0
		for _, row := range t[1:] {
			if fits(row, i) {
				fitting++
			} else if len(words(cell(row, i))) > 0 {
				others++
			}
		}
		rank := 0
		if slices.Contains(titles, plain(title)) {
			rank++
		}
		if fitting > others {
			rank += 2
		}
		if rank > bestRank {
			best, bestRank = i, rank
		}
	}
	return best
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

func onlyCommands(cell string) bool {
	return !slices.ContainsFunc(words(strings.ToLower(cell)), func(word string) bool {
		return len(commandsIn(word)) == 0 && !slices.Contains([]string{"protected", "and", "or"}, word)
	})
}

func outcomeIn(cell string) string { return first(words(cell)) }

func first(names []string) string { return strings.Join(names[:min(1, len(names))], "") }
