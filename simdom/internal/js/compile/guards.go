package compile

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// addGuards puts calls of the runtime's checks into a node. goja can be asked for
// gigabytes in one step that nothing interrupts: by Array(n), by listing keys, and
// by adding strings, which is free until the sum is read. Sums are checked
// wherever they can grow: in a loop, or added to themselves.
func (p *preparation) addGuards(node any) {
	switch n := node.(type) {
	case *ast.ForInStatement:
		n.Source = guarded(Enumerable, p.guardKeys(n.Source))
	case *ast.ObjectLiteral:
		for _, property := range n.Value {
			if spread, ok := property.(*ast.SpreadElement); ok {
				spread.Expression = p.guardKeys(spread.Expression)
			}
		}
	case *ast.CatchStatement:
		p.guardCatch(n)
	case *ast.CallExpression:
		guardArray(n.Callee, n.ArgumentList)
		guardSource(n.Callee, n.ArgumentList)
		guardSums(n.ArgumentList)
	case *ast.NewExpression:
		guardArray(n.Callee, n.ArgumentList)
		guardSource(n.Callee, n.ArgumentList)
	case *ast.SpreadElement:
		n.Expression = guarded(CheckLength, n.Expression)
	case *ast.TemplateLiteral:
		for i, e := range n.Expressions {
			n.Expressions[i] = p.guardVariable(e)
		}
	case *ast.AssignExpression:
		_, toVariable := n.Left.(*ast.Identifier)
		switch {
		case n.Operator != token.PLUS || isLiteral(n.Right):
		case toVariable && p.inLoop:
			n.Right = &ast.SequenceExpression{Sequence: []ast.Expression{p.guardVariable(n.Left), n.Right}}
		case shareTerm(n.Left, n.Right):
			n.Right = guarded(CheckText, n.Right)
		}
	case *ast.BinaryExpression:
		switch {
		case n.Operator != token.PLUS || isLiteral(n.Left) || isLiteral(n.Right):
		case shareTerm(n.Right, n.Left):
			n.Right = guarded(CheckText, n.Right)
		default:
			n.Left, n.Right = p.guardVariable(n.Left), p.guardVariable(n.Right)
		}
	}
}

func (p *preparation) guardKeys(e ast.Expression) ast.Expression {
	p.unit.names[CheckKeys] = true
	return guarded(CheckKeys, e)
}

func (p *preparation) guardCatch(clause *ast.CatchStatement) {
	if clause.Parameter == nil {
		clause.Parameter = &ast.Identifier{Name: "%thrown", Idx: clause.Catch}
	}
	if thrown, ok := clause.Parameter.(*ast.Identifier); ok {
		p.unit.names[CheckCaught] = true
		// With void, an empty clause still completes with undefined.
		check := &ast.UnaryExpression{Operator: token.VOID, Idx: thrown.Idx, Operand: guarded(CheckCaught, thrown)}
		clause.Body.List = slices.Insert(clause.Body.List, 0, ast.Statement(&ast.ExpressionStatement{Expression: check}))
	}
}

func isLiteral(e ast.Expression) bool {
	switch e.(type) {
	case *ast.NumberLiteral, *ast.StringLiteral:
		return true
	}
	return false
}

// guardVariable turns a variable in a loop into
//
//	typeof v === "string" ? check(v) : v
//
// which costs arithmetic little.
func (p *preparation) guardVariable(e ast.Expression) ast.Expression {
	v, ok := e.(*ast.Identifier)
	if !ok || !p.inLoop {
		return e
	}
	isText := &ast.BinaryExpression{
		Operator: token.STRICT_EQUAL, Comparison: true,
		Left:  &ast.UnaryExpression{Operator: token.TYPEOF, Idx: v.Idx, Operand: v},
		Right: &ast.StringLiteral{Idx: v.Idx, Value: "string"},
	}
	return &ast.ConditionalExpression{Test: isText, Consequent: guarded(CheckText, v), Alternate: v}
}

func guardArray(callee ast.Expression, arguments []ast.Expression) {
	if name, ok := callee.(*ast.Identifier); ok && (name.Name == "Array" || name.Name == "Set") && len(arguments) == 1 {
		arguments[0] = guardedArgument(CheckLength, arguments[0])
	}
}

// guardSums checks the sums of two variables that a call passes on, as recursion does.
func guardSums(arguments []ast.Expression) {
	for i, e := range arguments {
		if sum, ok := e.(*ast.BinaryExpression); ok && sum.Operator == token.PLUS && isReference(sum.Left) && isReference(sum.Right) {
			arguments[i] = guarded(CheckText, sum)
		}
	}
}

func guardedArgument(check unistring.String, e ast.Expression) ast.Expression {
	if _, spread := e.(*ast.SpreadElement); spread {
		return e
	}
	return guarded(check, e)
}

// nearTerms is how far back in a sum a repeated term is looked for.
const nearTerms = 4

// shareTerm reports whether a variable or property is one of a sum's last terms.
func shareTerm(term, sum ast.Expression) bool {
	for range nearTerms {
		add, ok := sum.(*ast.BinaryExpression)
		if !ok || add.Operator != token.PLUS {
			break
		}
		if sameReference(term, add.Right) {
			return true
		}
		sum = add.Left
	}
	return sameReference(term, sum)
}

func sameReference(a, b ast.Expression) bool {
	switch a := a.(type) {
	case *ast.Identifier:
		b, ok := b.(*ast.Identifier)
		return ok && a.Name == b.Name
	case *ast.BracketExpression:
		b, ok := b.(*ast.BracketExpression)
		return ok && sameReference(a.Left, b.Left)
	case *ast.DotExpression:
		b, ok := b.(*ast.DotExpression)
		return ok && a.Identifier.Name == b.Identifier.Name
	}
	return false
}

func guarded(check unistring.String, e ast.Expression) *ast.CallExpression {
	return &ast.CallExpression{
		Callee:          &ast.Identifier{Name: check, Idx: e.Idx0()},
		LeftParenthesis: e.Idx0(), ArgumentList: []ast.Expression{e}, RightParenthesis: e.Idx1() - 1,
	}
}
