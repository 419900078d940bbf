package css

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tdewolff/parse/v2"
	lex "github.com/tdewolff/parse/v2/css"
)

// A token is a component value: a plain token, or a whole block or function.
type token struct {
	kind  lex.TokenType
	head  int32   // how much of raw opens the block
	raw   string  // the source, to the end of the block
	inner []token // what the block holds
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
