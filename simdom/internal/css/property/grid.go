package property

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// impliedLine is the line that grid-area, grid-row or grid-column gives a longhand that it leaves out.
func impliedLine(values []Value, i int) Value {
	if from := values[max(i-len(values)/2, 0)]; len(from) == 1 && from[0].Kind == Name {
		return from
	}
	return Word("auto")
}

func parseGridLines(longhands []*Property, tokens []syntax.Token) ([]Value, bool) {
	values, ok := parseSlashed(longhands, tokens)
	for i := 1; ok && i < len(values); i++ {
		if values[i] == nil {
			values[i] = impliedLine(values, i)
		}
	}
	return values, ok
}

func formatGridLines(s parts) string {
	n := len(s.values)
	for n > 1 && s.values[n-1].Equal(impliedLine(s.values, n-1)) {
		n--
	}
	texts := make([]string, n)
	for i := range texts {
		texts[i] = s.text(i)
	}
	return strings.Join(texts, " / ")
}

// The longhands of grid. grid-template has the first three.
const gridRows, gridColumns, gridAreas, gridFlow, gridAutoRows, gridAutoColumns = 0, 1, 2, 3, 4, 5

func parseGrid(longhands []*Property, tokens []syntax.Token) ([]Value, bool) {
	values, pieces := make([]Value, len(longhands)), splitAtSlashes(tokens)
	ok := true
	switch {
	case len(tokens) == 1 && tokens[0].Word() == "none":
	case len(pieces) <= 2 && slices.ContainsFunc(pieces[0], func(t syntax.Token) bool { return t.Kind == syntax.String }):
		ok = parseRowsWithAreas(longhands, values, pieces[0])
		if ok && len(pieces) == 2 {
			values[gridColumns], ok = longhands[gridColumns].parse(pieces[1])
		}
	case len(pieces) == 2:
		ok = parseGridAxis(longhands, values, gridRows, pieces[0]) && parseGridAxis(longhands, values, gridColumns, pieces[1])
	default:
		ok = false
	}
	return values, ok
}

// parseGridAxis reads a track list, or auto-flow with the size of the implicit tracks.
func parseGridAxis(longhands []*Property, values []Value, axis int, tokens []syntax.Token) (ok bool) {
	isWord := func(word string) func(syntax.Token) bool {
		return func(t syntax.Token) bool { return t.Word() == word }
	}
	if !slices.ContainsFunc(tokens, isWord("auto-flow")) {
		values[axis], ok = longhands[axis].parse(tokens)
		return ok
	}
	if len(values) <= gridFlow || values[gridFlow] != nil {
		return false
	}
	values[gridFlow] = Word([...]string{"row", "column"}[axis])
	if slices.ContainsFunc(tokens, isWord("dense")) {
		values[gridFlow], tokens = append(values[gridFlow][1-axis:], Part{Text: "dense"}), tokens[1:]
	}
	if len(tokens) == 1 {
		return true
	}
	values[gridAutoRows+axis], ok = longhands[gridAutoRows+axis].parse(tokens[1:])
	return ok
}

func parseRowsWithAreas(longhands []*Property, values []Value, tokens []syntax.Token) (ok bool) {
	var rows, areas []syntax.Token
	for i, t := range tokens {
		if t.Kind != syntax.String {
			rows = append(rows, t)
			continue
		}
		areas = append(areas, t)
		if i+1 == len(tokens) || tokens[i+1].Kind == syntax.String || tokens[i+1].Kind == syntax.Brackets {
			rows = append(rows, syntax.Token{Kind: syntax.Ident, Raw: "auto"})
		}
	}
	values[gridRows], ok = longhands[gridRows].parse(rows)
	if ok {
		values[gridAreas], ok = longhands[gridAreas].parse(areas)
	}
	return ok
}

func formatGrid(s parts) string {
	switch {
	case s.allInitial(0, len(s.values)):
		return "none"
	case !s.allInitial(gridFlow, len(s.values)):
		return formatAutoFlow(s)
	case s.isInitial(gridAreas):
		return s.text(gridRows) + " / " + s.text(gridColumns)
	}
	var rows Value
	areas := s.values[gridAreas]
	for _, p := range s.values[gridRows] {
		if p.Kind != LineNames {
			if len(areas) == 0 || p.Is("none") {
				return ""
			}
			rows, areas = append(rows, areas[0]), areas[1:]
		}
		if !p.Is("auto") {
			rows = append(rows, p)
		}
	}
	if len(areas) > 0 {
		return ""
	}
	return join(rows.String(), behind(s.unusual(gridColumns)))
}

func formatAutoFlow(s parts) string {
	flow := "auto-flow"
	if s.values[gridFlow].Has("dense") {
		flow += " dense"
	}
	switch {
	case !s.isInitial(gridAreas):
	case s.values[gridFlow].Has("column") && s.isInitial(gridColumns) && s.isInitial(gridAutoRows):
		return join(s.text(gridRows), "/", flow, s.unusual(gridAutoColumns))
	case !s.values[gridFlow].Has("column") && s.isInitial(gridRows) && s.isInitial(gridAutoColumns):
		return join(flow, s.unusual(gridAutoRows), "/", s.text(gridColumns))
	}
	return ""
}
