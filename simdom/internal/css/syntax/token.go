// Package syntax reads and writes the tokens of CSS, and cuts a style sheet into
// its rules and declarations. It knows no selector and no property.
package syntax

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tdewolff/parse/v2"
	lex "github.com/tdewolff/parse/v2/css"
)

// A Token is a component value: a plain token, or a whole block or function.
type Token struct {
	Kind  Kind
	head  int32   // how much of Raw opens the block
	Raw   string  // the source, to the end of the block
	Inner []Token // what the block holds
}

// A Kind is a kind of token.
type Kind = lex.TokenType

// The kinds of tokens that grammars ask for. No grammar accepts a Broken one.
const (
	Broken      = lex.ErrorToken
	Ident       = lex.IdentToken
	Function    = lex.FunctionToken
	AtKeyword   = lex.AtKeywordToken
	Hash        = lex.HashToken
	String      = lex.StringToken
	URL         = lex.URLToken
	Delim       = lex.DelimToken
	Number      = lex.NumberToken
	Percentage  = lex.PercentageToken
	Dimension   = lex.DimensionToken
	Space       = lex.WhitespaceToken
	Colon       = lex.ColonToken
	Semicolon   = lex.SemicolonToken
	Comma       = lex.CommaToken
	Brackets    = lex.LeftBracketToken
	Parentheses = lex.LeftParenthesisToken
	Braces      = lex.LeftBraceToken
)

// Value is the token's name or content, without its punctuation and escapes.
func (t Token) Value() string {
	s := t.Raw
	switch t.Kind {
	case Function:
		s = s[:t.head-1]
	case AtKeyword, Hash:
		s = s[1:]
	case String:
		s = unquote(s)
	case URL:
		_, s, _ = strings.Cut(s, "(")
		s = TrimSpace(strings.TrimSuffix(s, ")"))
		if s != "" && (s[0] == '"' || s[0] == '\'') {
			s = unquote(s)
		}
	}
	return unescape(s)
}

// Word is an identifier in lower case, or "" for another kind of token.
func (t Token) Word() string {
	if t.Kind != Ident {
		return ""
	}
	return Lower(t.Value())
}

// Function is a function's name in lower case, or "" for another kind of token.
func (t Token) Function() string {
	if t.Kind != Function {
		return ""
	}
	return Lower(t.Value())
}

// Ends returns the text that opens a block or a function, and that which closes it.
func (t Token) Ends() (opening, closing string) {
	i := strings.IndexByte("([{", t.Raw[t.head-1])
	return t.Raw[:t.head], ")]}"[i : i+1]
}

// IsBlock reports whether the token is a block or a function.
func (t Token) IsBlock() bool { return closer(t.Kind) != Broken }

// IsDelim reports whether the token is the delimiter s.
func (t Token) IsDelim(s string) bool { return t.Kind == Delim && t.Raw == s }

// IsSpace reports whether the token is white space.
func (t Token) IsSpace() bool { return t.Kind == Space }

// IsMalformed reports whether the token makes any declaration invalid.
func (t Token) IsMalformed() bool {
	switch t.Kind {
	case Broken, lex.BadStringToken, lex.BadURLToken,
		lex.RightParenthesisToken, lex.RightBracketToken, lex.RightBraceToken:
		return true
	}
	return false
}

// Number splits a numeric token into its number and its unit in lower case.
func (t Token) Number() (n float64, unit string, ok bool) {
	if t.Kind != Number && t.Kind != Percentage && t.Kind != Dimension {
		return 0, "", false
	}
	digits := parse.Number([]byte(t.Raw))
	n, _ = strconv.ParseFloat(t.Raw[:digits], 64) // out of range gives an infinity
	return n, Lower(unescape(t.Raw[digits:])), true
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

// Trim cuts white space from both ends.
func Trim(tokens []Token) []Token {
	for len(tokens) > 0 && tokens[0].IsSpace() {
		tokens = tokens[1:]
	}
	for len(tokens) > 0 && tokens[len(tokens)-1].IsSpace() {
		tokens = tokens[:len(tokens)-1]
	}
	return tokens
}

// Compact returns the tokens that are not white space.
func Compact(tokens []Token) []Token {
	tokens = Trim(tokens)
	if !slices.ContainsFunc(tokens, Token.IsSpace) {
		return tokens
	}
	return slices.DeleteFunc(slices.Clone(tokens), Token.IsSpace)
}

// Cut splits tokens around the first of a kind.
func Cut(tokens []Token, kind Kind) (before, after []Token, found bool) {
	for i := range tokens {
		if tokens[i].Kind == kind {
			return tokens[:i], tokens[i+1:], true
		}
	}
	return tokens, nil, false
}

// CommaList splits tokens at commas, and trims each part.
func CommaList(tokens []Token) [][]Token {
	var parts [][]Token
	for more := true; more; {
		var part []Token
		part, tokens, more = Cut(tokens, Comma)
		parts = append(parts, Trim(part))
	}
	return parts
}

// ParseEach parses every part of a comma-separated list, or fails.
func ParseEach[T any](tokens []Token, parse func([]Token) (T, bool)) ([]T, bool) {
	parts := CommaList(tokens)
	list := make([]T, len(parts))
	for i, part := range parts {
		var ok bool
		list[i], ok = parse(part)
		if !ok {
			return nil, false
		}
	}
	return list, true
}

// Contains reports whether a token at any depth passes a test.
func Contains(tokens []Token, test func(Token) bool) bool {
	for _, t := range tokens {
		if test(t) || Contains(t.Inner, test) {
			return true
		}
	}
	return false
}
