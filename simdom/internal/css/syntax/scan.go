package syntax

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	lex "github.com/tdewolff/parse/v2/css"
)

// What lies past one of these bounds becomes one Broken token.
const (
	// MaxNesting bounds every recursion over tokens and rules.
	MaxNesting = 128
	// MaxTokens bounds the memory of one selector list or declaration.
	MaxTokens = 1 << 18
)

// A scanner reads component values and drops comments.
type scanner struct {
	text   string
	lexer  *lex.Lexer
	offset int
	queued []Token // read but not yet handed out
	held   []Token // a stack of the blocks that are open
	room   int     // how many more tokens may be kept
}

// Tokenize splits text into component values.
func Tokenize(text string) []Token {
	text = strings.ReplaceAll(text, "\x00", "\uFFFD")
	s := scanner{text: text, lexer: lex.NewLexer(parse.NewInputString(text)), room: MaxTokens}
	return s.pushUntil(Broken, 0)
}

// next returns a token without what it may open, or a Broken one at the end.
func (s *scanner) next() Token {
	if len(s.queued) > 0 {
		t := s.queued[0]
		s.queued = s.queued[1:]
		return t
	}
	for {
		kind, data := s.lexer.Next()
		start := s.offset
		s.offset = min(start+len(data), len(s.text))
		raw := s.text[start:s.offset]
		switch kind {
		case lex.CommentToken:
			continue
		case lex.CustomPropertyNameToken:
			kind = Ident
		case lex.UnicodeRangeToken: // the selector u+a
			kind, raw, s.queued = Ident, raw[:1], Tokenize(raw[1:])
		}
		return Token{Kind: kind, head: int32(len(raw)), Raw: raw}
	}
}

// pushUntil pushes the component values up to a closing token, and returns them.
func (s *scanner) pushUntil(closing Kind, depth int) []Token {
	start, full := len(s.held), false
	for t := s.next(); t.Kind != Broken && t.Kind != closing; t = s.next() {
		s.room--
		if s.room < 0 {
			s.skip(t)
			full = true
			continue
		}
		if t.IsBlock() {
			t = s.block(t, depth)
		}
		s.held = append(s.held, t)
	}
	if full {
		s.held = append(s.held, Token{Kind: Broken})
	}
	return s.held[start:]
}

// block reads the rest of the block that t has just opened.
func (s *scanner) block(t Token, depth int) Token {
	start := s.offset - len(t.Raw)
	if depth >= MaxNesting {
		s.skip(t)
		t.Kind = Broken
	} else {
		t.Inner = slices.Clone(s.pushUntil(closer(t.Kind), depth+1))
		s.held = s.held[:len(s.held)-len(t.Inner)]
	}
	t.Raw = s.text[start:s.offset]
	return t
}

// skip passes over the block that t has just opened, if it opens one.
func (s *scanner) skip(t Token) {
	var awaited []Kind
	for ; t.Kind != Broken; t = s.next() {
		last := len(awaited) - 1
		if t.IsBlock() {
			awaited = append(awaited, closer(t.Kind))
		} else if last >= 0 && t.Kind == awaited[last] {
			awaited = awaited[:last]
		}
		if len(awaited) == 0 {
			return
		}
	}
}

// closer returns the kind that ends a block, or Broken if kind opens none.
func closer(kind Kind) Kind {
	switch kind {
	case Function, Parentheses:
		return lex.RightParenthesisToken
	case Brackets:
		return lex.RightBracketToken
	case Braces:
		return lex.RightBraceToken
	}
	return Broken
}
