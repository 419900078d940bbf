package css

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tdewolff/parse/v2"
	lex "github.com/tdewolff/parse/v2/css"
)

// maxNesting bounds every recursion over tokens. A block that lies deeper
// becomes one token that no grammar accepts.
const maxNesting = 128

// A token is a component value: a plain token, or a whole block or function.
type token struct {
	kind  lex.TokenType
	head  int32   // how much of raw opens the block
	raw   string  // the source, to the end of the block
	inner []token // what the block holds
}

// tokenize splits text into component values and drops comments.
func tokenize(text string) []token { return scan(text, nil) }

// scan is tokenize, but hands the tokens so far to flush, if that is not nil,
// after each outermost {} block. So the tokens of a large sheet are never all in memory.
func scan(text string, flush func([]token)) []token {
	text = strings.ReplaceAll(text, "\x00", "\uFFFD")
	type opening struct{ index, offset int }
	var (
		tokens []token
		open   []opening
		end    int
	)
	closeBlock := func() {
		o := open[len(open)-1]
		open = open[:len(open)-1]
		block := &tokens[o.index]
		block.raw = text[o.offset:end]
		if len(open) < maxNesting {
			block.inner = slices.Clone(tokens[o.index+1:])
		} else {
			block.kind = lex.ErrorToken
		}
		tokens = tokens[:o.index+1]
	}
	for lexer := lex.NewLexer(parse.NewInputString(text)); ; {
		kind, data := lexer.Next()
		if kind == lex.ErrorToken {
			break
		}
		start := end
		end = min(end+len(data), len(text))
		switch {
		case kind == lex.CommentToken:
		case len(open) > 0 && kind == closer(tokens[open[len(open)-1].index].kind):
			closeBlock()
			if flush != nil && len(open) == 0 && kind == lex.RightBraceToken {
				flush(tokens)
				tokens = tokens[:0]
			}
		case kind == lex.CustomPropertyNameToken:
			tokens = append(tokens, token{kind: lex.IdentToken, raw: text[start:end]})
		case kind == lex.UnicodeRangeToken: // the selector u+a
			tokens = append(tokens, token{kind: lex.IdentToken, raw: text[start : start+1]})
			tokens = append(tokens, tokenize(text[start+1:end])...)
		default:
			if closer(kind) != lex.ErrorToken {
				open = append(open, opening{len(tokens), start})
			}
			tokens = append(tokens, token{kind: kind, head: int32(end - start), raw: text[start:end]})
		}
	}
	for len(open) > 0 {
		closeBlock()
	}
	return tokens
}

// closer returns the kind that ends a block, or ErrorToken if kind opens none.
func closer(kind lex.TokenType) lex.TokenType {
	switch kind {
	case lex.FunctionToken, lex.LeftParenthesisToken:
		return lex.RightParenthesisToken
	case lex.LeftBracketToken:
		return lex.RightBracketToken
	case lex.LeftBraceToken:
		return lex.RightBraceToken
	}
	return lex.ErrorToken
}

// value is the token's name or content, without its punctuation and escapes.
func (t token) value() string {
	s := t.raw
	switch t.kind {
	case lex.FunctionToken:
		s = s[:t.head-1]
	case lex.AtKeywordToken, lex.HashToken:
		s = s[1:]
	case lex.StringToken:
		s = unquote(s)
	case lex.URLToken:
		_, s, _ = strings.Cut(s, "(")
		s = strings.Trim(strings.TrimSuffix(s, ")"), spaces)
		if s != "" && (s[0] == '"' || s[0] == '\'') {
			s = unquote(s)
		}
	}
	return unescape(s)
}

// word is an identifier in lower case, or "" for another kind of token.
func (t token) word() string {
	if t.kind != lex.IdentToken {
		return ""
	}
	return lower(t.value())
}

// function is a function's name in lower case, or "" for another kind of token.
func (t token) function() string {
	if t.kind != lex.FunctionToken {
		return ""
	}
	return lower(t.value())
}

func (t token) isDelim(s string) bool { return t.kind == lex.DelimToken && t.raw == s }

func (t token) isSpace() bool { return t.kind == lex.WhitespaceToken }

// number splits a numeric token into its number and its unit in lower case.
func (t token) number() (n float64, unit string, ok bool) {
	if t.kind != lex.NumberToken && t.kind != lex.PercentageToken && t.kind != lex.DimensionToken {
		return 0, "", false
	}
	digits := parse.Number([]byte(t.raw))
	n, _ = strconv.ParseFloat(t.raw[:digits], 64) // out of range gives an infinity
	return n, lower(unescape(t.raw[digits:])), true
}

func unquote(s string) string { return strings.TrimSuffix(s[1:], s[:1]) }

func unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var out strings.Builder
	for {
		plain, rest, found := strings.Cut(s, `\`)
		out.WriteString(plain)
		if !found || rest == "" {
			return out.String()
		}
		digits := 0
		for digits < min(6, len(rest)) && strings.IndexByte("0123456789abcdefABCDEF", rest[digits]) >= 0 {
			digits++
		}
		if digits == 0 && !isSpace(rest[0]) || rest[0] == ' ' || rest[0] == '\t' {
			out.WriteByte(rest[0])
			s = rest[1:]
			continue
		}
		if digits > 0 {
			code, _ := strconv.ParseInt(rest[:digits], 16, 32)
			if code == 0 {
				code = utf8.RuneError
			}
			out.WriteRune(rune(code))
		}
		s = rest[digits:]
		if strings.HasPrefix(s, "\r\n") {
			s = s[2:]
		} else if s != "" && isSpace(s[0]) {
			s = s[1:]
		}
	}
}

// source writes tokens back as text.
func source(tokens []token) string {
	if len(tokens) == 1 {
		return tokens[0].raw
	}
	var out strings.Builder
	for _, t := range tokens {
		writeApart(&out, t.raw)
	}
	return out.String()
}

// writeApart appends s so that its first token doesn't merge with the last one written.
func writeApart(out *strings.Builder, s string) {
	if n := out.Len(); n > 0 && s != "" && isNameByte(out.String()[n-1]) && (isNameByte(s[0]) && s[0] != '-' || s[0] == '%') {
		out.WriteString("/**/")
	}
	out.WriteString(s)
}

func trim(tokens []token) []token {
	for len(tokens) > 0 && tokens[0].isSpace() {
		tokens = tokens[1:]
	}
	for len(tokens) > 0 && tokens[len(tokens)-1].isSpace() {
		tokens = tokens[:len(tokens)-1]
	}
	return tokens
}

// compact returns the tokens that are not white space.
func compact(tokens []token) []token {
	tokens = trim(tokens)
	if !slices.ContainsFunc(tokens, token.isSpace) {
		return tokens
	}
	return slices.DeleteFunc(slices.Clone(tokens), token.isSpace)
}

// cut splits tokens around the first of a kind.
func cut(tokens []token, kind lex.TokenType) (before, after []token, found bool) {
	for i := range tokens {
		if tokens[i].kind == kind {
			return tokens[:i], tokens[i+1:], true
		}
	}
	return tokens, nil, false
}

// commaList splits tokens at commas, and trims each part.
func commaList(tokens []token) [][]token {
	var parts [][]token
	for more := true; more; {
		var part []token
		part, tokens, more = cut(tokens, lex.CommaToken)
		parts = append(parts, trim(part))
	}
	return parts
}

// contains reports whether a token at any depth passes a test.
func contains(tokens []token, test func(token) bool) bool {
	for _, t := range tokens {
		if test(t) || contains(t.inner, test) {
			return true
		}
	}
	return false
}
