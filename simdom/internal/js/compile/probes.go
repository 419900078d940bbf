package compile

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// findProbes notes the names that an expression reads only to detect a feature.
func (p *preparation) findProbes(e ast.Expression) {
	switch n := e.(type) {
	case *ast.ConditionalExpression:
		p.probe(n.Test)
	case *ast.UnaryExpression:
		if n.Operator == token.TYPEOF || n.Operator == token.NOT {
			p.probe(n.Operand)
		}
	case *ast.BinaryExpression:
		switch {
		case n.Operator == token.LOGICAL_AND, n.Comparison && isNothing(n.Right):
			p.probe(n.Left)
		case n.Comparison && isNothing(n.Left):
			p.probe(n.Right)
		}
	}
}

func (p *preparation) probe(e ast.Expression) {
	switch e := e.(type) {
	case *ast.Identifier:
		p.unit.probes[e.Name.String()] = append(p.unit.probes[e.Name.String()], e.Idx)
	case *ast.DotExpression:
		p.probe(&e.Identifier)
	case *ast.BracketExpression:
		p.unit.probes[computed] = append(p.unit.probes[computed], e.LeftBracket)
	case *ast.OptionalChain:
		p.probe(e.Expression)
	case *ast.BinaryExpression:
		if e.Operator == token.LOGICAL_AND || e.Operator == token.LOGICAL_OR {
			p.probe(e.Left)
			p.probe(e.Right)
		}
	}
}

// isNothing reports whether e is null, undefined or void 0.
func isNothing(e ast.Expression) bool {
	switch e := e.(type) {
	case *ast.NullLiteral:
		return true
	case *ast.Identifier:
		return e.Name == "undefined"
	case *ast.UnaryExpression:
		return e.Operator == token.VOID
	}
	return false
}
