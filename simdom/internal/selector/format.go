package selector

import (
	"slices"
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// Format writes the valid selectors of a rule as its selectorText.
func (c Context) Format(tokens []syntax.Token) string {
	var selectors []string
	for _, part := range syntax.CommaList(tokens) {
		if c.Parent != nil {
			part = anchor(part, false)
		}
		selectors = append(selectors, c.formatComplex(part))
	}
	return strings.Join(selectors, ", ")
}

func (c Context) formatComplex(tokens []syntax.Token) string {
	var out strings.Builder
	for len(tokens) > 0 {
		rel, rest := combinator(tokens)
		if len(rest) == len(tokens) {
			tokens = c.writeSimple(&out, tokens)
			continue
		}
		out.WriteString([...]string{" ", " > ", " + ", " ~ "}[rel])
		tokens = rest
	}
	return strings.TrimLeft(out.String(), " ")
}

// writeSimple writes the simple selector that tokens start with, and returns the rest.
func (c Context) writeSimple(out *strings.Builder, tokens []syntax.Token) []syntax.Token {
	if name, rest, found := prefix(tokens); found {
		out.WriteString(c.formatPrefix(name))
		return rest
	}
	t, rest := tokens[0], tokens[1:]
	switch {
	case t.IsDelim("*"):
		_, after := combinator(rest)
		alone := len(rest) == 0 || len(after) < len(rest)
		if alone || strings.HasSuffix(out.String(), "|") {
			out.WriteString("*")
		}
	case t.IsDelim(".") && len(rest) > 0:
		out.WriteString("." + syntax.Escape(rest[0].Value()))
		return rest[1:]
	case t.Kind == syntax.Colon && len(rest) > 0 && rest[0].Kind != syntax.Colon:
		if syntax.HasWord(legacyElements, rest[0].Word()) && !strings.HasSuffix(out.String(), ":") {
			out.WriteString(":")
		}
		out.WriteString(":" + c.formatPseudo(rest[0]))
		return rest[1:]
	case t.Kind == syntax.Ident:
		out.WriteString(syntax.Escape(t.Word()))
	case t.Kind == syntax.Hash:
		out.WriteString("#" + syntax.Escape(t.Value()))
	case t.Kind == syntax.Brackets:
		out.WriteString("[" + formatAttribute(syntax.Trim(t.Inner)) + "]")
	default:
		out.WriteString(t.Raw)
	}
	return rest
}

// formatPrefix leaves out a prefix that says no more than none does.
func (c Context) formatPrefix(name string) string {
	_, hasDefault := c.Namespaces[""]
	switch {
	case name == "*" && !hasDefault:
		return ""
	case name == "*":
		return "*|"
	}
	return syntax.Escape(name) + "|"
}

func formatAttribute(tokens []syntax.Token) string {
	text, tokens, _ := prefix(tokens)
	if text == "*" {
		text = "*|"
	} else if text != "" {
		text = syntax.Escape(text) + "|"
	}
	for i, t := range syntax.Compact(tokens) {
		text += [...]string{syntax.Escape(t.Word()), t.Raw, syntax.Quote(t.Value()), " i"}[min(i, 3)]
	}
	return text
}

func (c Context) formatPseudo(t syntax.Token) string {
	name, args := t.Function(), syntax.Trim(t.Inner)
	inner := Context{Namespaces: c.Namespaces}
	switch {
	case name == "":
		return t.Word()
	case strings.HasPrefix(name, "nth-"):
		of := ""
		if i := slices.IndexFunc(args, func(t syntax.Token) bool { return t.Word() == "of" }); i >= 0 {
			of, args = " of "+inner.Format(args[i+1:]), syntax.Trim(args[:i])
		}
		step, offset, _ := parseAnPlusB(syntax.Lower(syntax.Source(args)))
		return name + "(" + formatAnPlusB(step, offset) + of + ")"
	case syntax.HasWord("is where not has host host-context slotted -webkit-any", name):
		return name + "(" + inner.Format(args) + ")"
	}
	return name + "(" + syntax.Source(args) + ")"
}

func formatAnPlusB(a, b int) string {
	text := strconv.Itoa(a) + "n"
	switch a {
	case 0:
		return strconv.Itoa(b)
	case 1:
		text = "n"
	case -1:
		text = "-n"
	}
	if b > 0 {
		text += "+"
	}
	if b != 0 {
		text += strconv.Itoa(b)
	}
	return text
}
