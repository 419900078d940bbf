package compile

import (
	"strings"
	"sync/atomic"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// rewrite returns what takes the place of an expression whose children have been rewritten.
func (p *preparation) rewrite(e ast.Expression) ast.Expression {
	switch n := e.(type) {
	case *ast.CallExpression:
		hookSource(n.Callee, n.ArgumentList)
	case *ast.NewExpression:
		hookSource(n.Callee, n.ArgumentList)
	case *ast.AssignExpression:
		hookSum(n.Operator, n.Left, &n.Right)
	case *ast.BinaryExpression:
		hookSum(n.Operator, n.Left, &n.Right)
	case *ast.ArrayLiteral:
		hookSpreads(n.Value)
	case *ast.OptionalChain:
		if spreadsAfterOptional(n.Expression) {
			p.mended = true
			return splitChain(n)
		}
	case *ast.TemplateLiteral:
		if n.Tag != nil {
			p.mended = true
			return callTag(n)
		}
	case *ast.RegExpLiteral:
		if strings.ContainsAny(n.Flags, "dv") {
			p.mended = true
			return callHook(RegExp, n, text(n.Pattern, n), text(n.Flags, n))
		}
	}
	return e
}

// callHook calls one of the runtime's functions, at the position of a node.
func callHook(hook unistring.String, at ast.Node, arguments ...ast.Expression) *ast.CallExpression {
	return &ast.CallExpression{
		Callee:          &ast.Identifier{Name: hook, Idx: at.Idx0()},
		LeftParenthesis: at.Idx0(), ArgumentList: arguments, RightParenthesis: at.Idx1() - 1,
	}
}

func text(s string, at ast.Node) ast.Expression {
	return &ast.StringLiteral{Idx: at.Idx0(), Value: unistring.NewFromString(s)}
}

func integer(n int64, at ast.Node) ast.Expression {
	return &ast.NumberLiteral{Idx: at.Idx0(), Value: n}
}

// templateSites numbers the tagged templates of all units.
var templateSites atomic.Int64

// callTag gives a tag the same strings each time, where goja makes new ones that only
// compare as equal. tag`a${b}` becomes tag(Template(site) || Template(site, strings), b).
func callTag(n *ast.TemplateLiteral) ast.Expression {
	site := integer(templateSites.Add(1), n)
	fresh := &ast.TemplateLiteral{
		OpenQuote: n.OpenQuote, CloseQuote: n.CloseQuote, Elements: n.Elements,
		Tag: &ast.Identifier{Name: Identity, Idx: n.OpenQuote},
	}
	kept := &ast.BinaryExpression{Operator: token.LOGICAL_OR, Left: callHook(Template, n, site), Right: callHook(Template, n, site, fresh)}
	return &ast.CallExpression{
		Callee: n.Tag, ArgumentList: append([]ast.Expression{kept}, n.Expressions...),
		LeftParenthesis: n.OpenQuote, RightParenthesis: n.CloseQuote,
	}
}

// A loop that joins a variable to itself has gigabytes before a collection can tell whose
// they are. So s + s and [...a, ...a] go through [Doubling].

func hookSum(operator token.Token, left ast.Expression, right *ast.Expression) {
	if operator == token.PLUS {
		hookDoubling(left, right)
	}
}

func hookSpreads(items []ast.Expression) {
	if len(items) > 1 && isSpread(items[0]) && isSpread(items[1]) {
		hookDoubling(items[0].(*ast.SpreadElement).Expression, &items[1].(*ast.SpreadElement).Expression)
	}
}

func hookDoubling(first ast.Expression, second *ast.Expression) {
	a, aIsName := first.(*ast.Identifier)
	b, bIsName := (*second).(*ast.Identifier)
	if aIsName && bIsName && a.Name == b.Name {
		*second = callHook(Doubling, b, b)
	}
}

// hookSource sends the code that a call gives to eval or Function through [CheckSource].
func hookSource(callee ast.Expression, arguments []ast.Expression) {
	last := len(arguments) - 1
	if last < 0 || !runsText(callee) {
		return
	}
	if !isSpread(arguments[last]) {
		arguments[last] = callHook(CheckSource, arguments[last], arguments[last])
	}
}

func isSpread(e ast.Expression) bool {
	_, ok := e.(*ast.SpreadElement)
	return ok
}

func runsText(callee ast.Expression) bool {
	switch e := callee.(type) {
	case *ast.Identifier:
		return e.Name == "eval" || e.Name == "Function"
	case *ast.SequenceExpression:
		return runsText(e.Sequence[len(e.Sequence)-1])
	case *ast.DotExpression:
		holder, ok := e.Left.(*ast.Identifier)
		return ok && (holder.Name == "window" || holder.Name == "globalThis") && runsText(&e.Identifier)
	}
	return false
}
