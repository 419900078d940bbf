package compile

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// goja marks its stack before a call that spreads its arguments, and a ?. that skips
// the call leaves the mark there. So such a chain becomes conditional expressions.

// operandOf returns the place of the link before this one in a chain, or nil at its start.
func operandOf(link ast.Expression) *ast.Expression {
	switch n := link.(type) {
	case *ast.CallExpression:
		return &n.Callee
	case *ast.DotExpression:
		return &n.Left
	case *ast.PrivateDotExpression:
		return &n.Left
	case *ast.BracketExpression:
		return &n.Left
	case *ast.Optional:
		return &n.Expression
	}
	return nil
}

func spreadsAfterOptional(link ast.Expression) bool {
	spreads := false
	for ; operandOf(link) != nil; link = *operandOf(link) {
		switch n := link.(type) {
		case *ast.CallExpression:
			spreads = spreads || slices.ContainsFunc(n.ArgumentList, isSpread)
		case *ast.Optional:
			if spreads {
				return true
			}
		}
	}
	return false
}

// splitChain takes out the first ?. of a chain, and goes on with the rest. No script
// runs between an assignment to [Temporary] and its use, so one variable serves all.
//
//	a?.b(...c)   (t = a) == null ? undefined : t.b(...c)
//	a.b?.(...c)  (t = [t = a, t.b])[1] == null ? undefined : t[1].call(t[0], ...c)
func splitChain(chain *ast.OptionalChain) ast.Expression {
	if !spreadsAfterOptional(chain.Expression) {
		return chain
	}
	var user ast.Expression // the link after the first ?.
	for link := chain.Expression; operandOf(link) != nil; link = *operandOf(link) {
		if _, ok := (*operandOf(link)).(*ast.Optional); ok {
			user = link
		}
	}
	base := (*operandOf(user)).(*ast.Optional).Expression
	start := base.Idx0()
	temporary := &ast.Identifier{Name: Temporary, Idx: start}
	keep := func(e ast.Expression) ast.Expression {
		return &ast.AssignExpression{Operator: token.ASSIGN, Left: temporary, Right: e}
	}
	item := func(pair ast.Expression, i int64) ast.Expression {
		return &ast.BracketExpression{Left: pair, Member: integer(i, temporary), LeftBracket: start, RightBracket: start}
	}

	var tested ast.Expression
	if call, ok := user.(*ast.CallExpression); ok && isMember(base) {
		var receiver ast.Expression = &ast.ThisExpression{Idx: start}
		if _, super := (*operandOf(base)).(*ast.SuperExpression); !super {
			receiver, *operandOf(base) = keep(*operandOf(base)), temporary
		}
		tested = item(keep(&ast.ArrayLiteral{Value: []ast.Expression{receiver, base}, LeftBracket: start, RightBracket: start}), 1)
		call.Callee = &ast.DotExpression{Left: item(temporary, 1), Identifier: ast.Identifier{Name: "call", Idx: call.LeftParenthesis}}
		call.ArgumentList = slices.Insert(call.ArgumentList, 0, item(temporary, 0))
	} else {
		tested = keep(base)
		// The sequence keeps the global object, which has the variable, from being a call's this.
		*operandOf(user) = &ast.SequenceExpression{Sequence: []ast.Expression{integer(0, temporary), temporary}}
	}
	return &ast.ConditionalExpression{
		Test:       &ast.BinaryExpression{Operator: token.EQUAL, Comparison: true, Left: tested, Right: &ast.NullLiteral{Idx: start}},
		Consequent: &ast.UnaryExpression{Operator: token.VOID, Idx: start, Operand: integer(0, temporary)},
		Alternate:  splitChain(chain),
	}
}

func isMember(e ast.Expression) bool {
	switch e.(type) {
	case *ast.DotExpression, *ast.PrivateDotExpression, *ast.BracketExpression:
		return true
	}
	return false
}
