package css

import (
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/selector"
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
func evaluate(tokens []syntax.Token, test func(syntax.Token) truth) (truth, bool) {
	tokens = syntax.Compact(tokens)
	if len(tokens) == 2 && tokens[0].Word() == "not" {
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
		switch operator := tokens[i].Word(); {
		case operator != tokens[1].Word():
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

func evaluateOperand(t syntax.Token, test func(syntax.Token) truth) (truth, bool) {
	if t.Kind == syntax.Parentheses {
		if result, ok := evaluate(t.Inner, test); ok {
			return result, true
		}
	} else if t.Kind != syntax.Function {
		return no, false
	}
	return test(t), true
}

// Supports evaluates a condition as CSS.supports with one argument does.
func Supports(condition string) bool { return supportsBare(syntax.Tokenize(condition)) }

// supportsBare also takes a declaration that has no parentheses around it.
func supportsBare(tokens []syntax.Token) bool {
	return supports([]syntax.Token{{Kind: syntax.Parentheses, Inner: tokens}})
}

func supports(tokens []syntax.Token) bool {
	result, ok := evaluate(tokens, func(t syntax.Token) truth {
		switch t.Function() {
		case "":
			name, value, ok := cutDeclaration(t.Inner)
			return truthOf(ok && property.Supports(name, value))
		case "selector":
			return truthOf(selector.Supported(t.Inner))
		case "font-format", "font-tech":
			return yes
		}
		return no
	})
	return ok && result == yes
}

// cutDeclaration reads "name: value", and drops an "!important".
func cutDeclaration(tokens []syntax.Token) (name string, value []syntax.Token, ok bool) {
	before, value, found := syntax.Cut(tokens, syntax.Colon)
	before = syntax.Trim(before)
	if !found || len(before) != 1 || before[0].Kind != syntax.Ident {
		return "", nil, false
	}
	value, _ = property.CutImportant(value)
	return before[0].Value(), value, true
}
