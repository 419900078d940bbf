package syntax

import (
	"iter"
	"strings"
)

// Most rules of a sheet match nothing on a page. So sheets are cut up by their
// punctuation alone, and only the pieces that are needed become tokens.

// An Item is a rule or a declaration, as text.
type Item struct {
	// Prelude is what comes before the braces or the semicolon.
	Prelude string
	// Body is what the braces hold.
	Body    string
	HasBody bool
	// Closed is set unless the text ends within the item.
	Closed bool
	// Start and End are where the item lies in the text that was cut.
	Start, End int
}

// IsAtRule reports whether the item starts with an at-keyword.
func (it Item) IsAtRule() bool { return strings.HasPrefix(it.Prelude, "@") }

// AtRule returns an at-rule's name in lower case and the rest of its prelude.
func (it Item) AtRule() (name string, prelude []Token) {
	tokens := Tokenize(it.Prelude)
	if len(tokens) == 0 || tokens[0].Kind != AtKeyword {
		return "", nil
	}
	return Lower(tokens[0].Value()), Trim(tokens[1:])
}

// Declaration cuts an item of the form "name: value" at its colon.
func (it Item) Declaration() (name, value string, ok bool) {
	end := 0
	for end < len(it.Prelude) && isNameByte(it.Prelude[end]) {
		end++
	}
	if end > 0 && strings.HasPrefix(it.Prelude[end:], ":") {
		return it.Prelude[:end], it.Prelude[end+1:], !it.HasBody
	}
	end = find(it.Prelude, 0, ":")
	tokens := Trim(Tokenize(it.Prelude[:end]))
	if end == len(it.Prelude) || len(tokens) != 1 || tokens[0].Kind != Ident {
		return "", "", false
	}
	return tokens[0].Value(), it.Prelude[end+1:], !it.HasBody
}

// Rules yields the items of a sheet or of a block that holds only rules.
func Rules(text string) iter.Seq[Item] { return items(text, false) }

// Contents yields the items of a block that may hold declarations.
func Contents(text string) iter.Seq[Item] { return items(text, true) }

func items(text string, declares bool) iter.Seq[Item] {
	return func(yield func(Item) bool) {
		for at := skipBlanks(text, 0); at < len(text); at = skipBlanks(text, at) {
			stops := "{"
			if declares && strings.HasPrefix(text[at:], "--") {
				stops = ";"
			} else if declares || text[at] == '@' {
				stops = "{;"
			}
			end := find(text, at, stops)
			it := Item{Prelude: text[at:end], Start: at}
			if end < len(text) && text[end] == '{' {
				start := end + 1
				end = find(text, start, "}")
				it.Body, it.HasBody = text[start:end], true
			}
			at = min(end+1, len(text))
			it.End, it.Closed = at, end < len(text)
			if (it.Prelude != "" || it.HasBody) && !yield(it) {
				return
			}
		}
	}
}

// skipBlanks passes over white space, comments and the marks of HTML comments.
func skipBlanks(text string, at int) int {
	for at < len(text) {
		switch rest := text[at:]; {
		case isSpace(rest[0]):
			at++
		case strings.HasPrefix(rest, "/*"):
			at = commentEnd(text, at)
		case strings.HasPrefix(rest, "<!--"):
			at += len("<!--")
		case strings.HasPrefix(rest, "-->"):
			at += len("-->")
		default:
			return at
		}
	}
	return at
}

var punctuation = [256]bool{
	'\\': true, '"': true, '\'': true, '/': true, ':': true, ';': true,
	'(': true, ')': true, '[': true, ']': true, '{': true, '}': true,
}

// find returns the place of the first of stops that is outside any block, string
// or comment, or else the end of the text.
func find(text string, at int, stops string) int {
	awaited := make([]byte, 0, 16)
	for ; at < len(text); at++ {
		c := text[at]
		if !punctuation[c] {
			continue
		}
		depth := len(awaited)
		switch {
		case depth == 0 && strings.IndexByte(stops, c) >= 0:
			return at
		case depth > 0 && c == awaited[depth-1]:
			awaited = awaited[:depth-1]
		case c == '\\':
			at++
		case c == '"' || c == '\'':
			at = closedAt(text, at+1, c)
		case strings.HasPrefix(text[at:], "/*"):
			at = commentEnd(text, at) - 1
		case c == '(' && opensBareURL(text, at):
			at = closedAt(text, at+1, ')')
		case c == '(' || c == '[' || c == '{':
			awaited = append(awaited, ")]}"[strings.IndexByte("([{", c)])
		}
	}
	return len(text)
}

func commentEnd(text string, start int) int {
	length := strings.Index(text[start+2:], "*/")
	if length < 0 {
		return len(text)
	}
	return start + length + 4
}

// closedAt returns where a string or a URL ends. A line break ends a string too.
func closedAt(text string, at int, closing byte) int {
	for ; at < len(text); at++ {
		switch c := text[at]; {
		case strings.HasPrefix(text[at:], "\\\r\n"):
			at += 2
		case c == '\\':
			at++
		case c == closing, closing != ')' && (c == '\n' || c == '\r' || c == '\f'):
			return at
		}
	}
	return len(text)
}

// opensBareURL reports whether the parenthesis at a place starts a URL without quotes.
func opensBareURL(text string, at int) bool {
	if at < 3 || !strings.EqualFold(text[at-3:at], "url") || at > 3 && isNameByte(text[at-4]) {
		return false
	}
	rest := strings.TrimLeft(text[at+1:], Spaces)
	return rest != "" && rest[0] != '"' && rest[0] != '\''
}
