package css

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	lex "github.com/tdewolff/parse/v2/css"
)

// What lies past one of these bounds becomes one token that no grammar accepts.
const (
	// maxNesting bounds every recursion over tokens.
	maxNesting = 128
	// maxTokens bounds the memory of one selector list, declaration or style attribute.
	maxTokens = 1 << 18
)

// A scanner reads component values and drops comments. It hands them out a run
// at a time, so the tokens of a large sheet are never all in memory.
type scanner struct {
	text   string
	lexer  *lex.Lexer
	offset int
	queued []token // read but not yet handed out
	held   []token // a stack of the runs that are in use
	room   int     // how many more tokens the run may have
}

func newScanner(text string) *scanner {
	text = strings.ReplaceAll(text, "\x00", "\uFFFD")
	return &scanner{text: text, lexer: lex.NewLexer(parse.NewInputString(text))}
}

// tokenize splits text into component values.
func tokenize(text string) []token {
	s := newScanner(text)
	tokens, _ := s.run(s.next(), 0, func(lex.TokenType) bool { return false })
	return tokens
}

// next returns a token without what it may open, or an ErrorToken at the end.
func (s *scanner) next() token {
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
			kind = lex.IdentToken
		case lex.UnicodeRangeToken: // the selector u+a
			kind, raw, s.queued = lex.IdentToken, raw[:1], tokenize(raw[1:])
		}
		return token{kind: kind, head: int32(len(raw)), raw: raw}
	}
}

// run pushes the component values from first on, and returns them with the token
// that ends them. They lie within depth blocks.
func (s *scanner) run(first token, depth int, ends func(lex.TokenType) bool) (tokens []token, end token) {
	s.room = maxTokens
	return s.push(first, depth, ends)
}

func (s *scanner) push(t token, depth int, ends func(lex.TokenType) bool) (tokens []token, end token) {
	start, full := len(s.held), false
	for ; t.kind != lex.ErrorToken && !ends(t.kind); t = s.next() {
		if s.room--; s.room < 0 {
			s.skip(t)
			full = true
			continue
		}
		if closer(t.kind) != lex.ErrorToken {
			t = s.block(t, depth)
		}
		s.held = append(s.held, t)
	}
	if full {
		s.held = append(s.held, token{kind: lex.ErrorToken})
	}
	return s.held[start:], t
}

// pop frees the latest run.
func (s *scanner) pop(tokens []token) { s.held = s.held[:len(s.held)-len(tokens)] }

// block reads the rest of the block that t has just opened.
func (s *scanner) block(t token, depth int) token {
	start := s.offset - len(t.raw)
	if depth >= maxNesting {
		s.skip(t)
		t.kind = lex.ErrorToken
	} else {
		closing := closer(t.kind)
		inner, _ := s.push(s.next(), depth+1, func(kind lex.TokenType) bool { return kind == closing })
		t.inner = slices.Clone(inner)
		s.pop(inner)
	}
	t.raw = s.text[start:s.offset]
	return t
}

// skip passes over the block that t has just opened, if it opens one.
func (s *scanner) skip(t token) {
	var awaited []lex.TokenType
	for ; t.kind != lex.ErrorToken; t = s.next() {
		if closing := closer(t.kind); closing != lex.ErrorToken {
			awaited = append(awaited, closing)
		} else if last := len(awaited) - 1; last >= 0 && t.kind == awaited[last] {
			awaited = awaited[:last]
		}
		if len(awaited) == 0 {
			return
		}
	}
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
