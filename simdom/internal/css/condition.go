package css

import (
	lex "github.com/tdewolff/parse/v2/css"
)

// A truth is three-valued: what a browser doesn't understand is neither true nor false.
type truth int8

const (
	no truth = iota - 1
	unknown
	yes
)

func truthOf(b bool) truth {
	if b {
		return yes
	}
	return no
}

// evaluate works out the not, and and or of a media, supports or container
// condition. It hands each operand that is not itself a condition to test, and
// reports false for a malformed condition.
func evaluate(tokens []token, test func(token) truth) (truth, bool) {
	tokens = compact(tokens)
	if len(tokens) == 2 && tokens[0].word() == "not" {
		result, ok := evaluateOperand(tokens[1], test)
		return -result, ok
	}
	if len(tokens)%2 == 0 {
		return no, false
	}
	result, ok := evaluateOperand(tokens[0], test)
	for i := 1; ok && i < len(tokens); i += 2 {
		var next truth
		next, ok = evaluateOperand(tokens[i+1], test)
		switch operator := tokens[i].word(); {
		case operator != tokens[1].word():
			ok = false
		case operator == "and":
			result = min(result, next)
		case operator == "or":
			result = max(result, next)
		default:
			ok = false
		}
	}
	return result, ok
}

func evaluateOperand(t token, test func(token) truth) (truth, bool) {
	if t.kind == lex.LeftParenthesisToken {
		if result, ok := evaluate(t.inner, test); ok {
			return result, true
		}
	} else if t.kind != lex.FunctionToken {
		return no, false
	}
	return test(t), true
}

// Supports evaluates a condition as CSS.supports with one argument does.
func Supports(condition string) bool { return supportsBare(tokenize(condition)) }

// SupportsValue is CSS.supports with two arguments.
func SupportsValue(property, value string) bool {
	s := statement{name: propertyName(property), value: trim(tokenize(value))}
	return s.wellFormed() && s.valid()
}

// supportsBare also takes a declaration that has no parentheses around it.
func supportsBare(tokens []token) bool {
	return supports([]token{{kind: lex.LeftParenthesisToken, inner: tokens}})
}

func supports(tokens []token) bool {
	result, ok := evaluate(tokens, func(t token) truth {
		switch t.function() {
		case "":
			s, ok := parseStatement(t.inner)
			return truthOf(ok && s.valid())
		case "selector":
			_, ok := grammar{strict: true}.chain(trim(t.inner))
			return truthOf(ok)
		case "font-format", "font-tech":
			return yes
		}
		return no
	})
	return ok && result == yes
}
