package compile

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// loopOverKeys has [Enumerate] list the keys of a for-in loop. goja skips those of a prototype
// that is a proxy, and spends longer on Object.prototype's than most loops do on their own.
// for (key in object) body becomes
//
//	for (let keys = Enumerate(object), count = keys.length - 1, holder = keys[count], i = 0; i < count; i++)
//	  if (keys[i] in holder) { key = keys[i]; body }
func loopOverKeys(n *ast.ForInStatement) ast.Statement {
	name := func(name unistring.String) *ast.Identifier { return &ast.Identifier{Name: name, Idx: n.For} }
	keys, count, holder, i := name("%keys"), name("%count"), name("%holder"), name("%i")
	item := func(index ast.Expression) ast.Expression {
		return &ast.BracketExpression{Left: keys, Member: index, LeftBracket: n.For, RightBracket: n.For}
	}
	assignment := assignKey(n, item(i))
	if assignment == nil {
		return n
	}
	length := &ast.DotExpression{Left: keys, Identifier: *name("length")}
	variables := ast.LexicalDeclaration{Idx: n.For, Token: token.LET, List: []*ast.Binding{
		{Target: keys, Initializer: callHook(Enumerate, n.Source, n.Source)},
		{Target: count, Initializer: &ast.BinaryExpression{Operator: token.MINUS, Left: length, Right: integer(1, keys)}},
		{Target: holder, Initializer: item(count)},
		{Target: i, Initializer: integer(0, keys)},
	}}
	// The object's expression sees the loop's own variable, which has no value yet.
	if declared, ok := n.Into.(*ast.ForDeclaration); ok {
		if own, ok := declared.Target.(*ast.Identifier); ok {
			variables.List = append(variables.List, &ast.Binding{Target: own})
		}
	}
	return &ast.ForStatement{
		For:         n.For,
		Initializer: &ast.ForLoopInitializerLexicalDecl{LexicalDeclaration: variables},
		Test:        &ast.BinaryExpression{Operator: token.LESS, Left: i, Right: count, Comparison: true},
		Update:      &ast.UnaryExpression{Operator: token.INCREMENT, Idx: n.For, Operand: i},
		Body: &ast.IfStatement{
			If:         n.For,
			Test:       &ast.BinaryExpression{Operator: token.IN, Left: item(i), Right: holder},
			Consequent: &ast.BlockStatement{LeftBrace: n.For, List: []ast.Statement{assignment, n.Body}, RightBrace: n.For},
		},
	}
}

// assignKey returns nil for the legacy form for (var key = first in object).
func assignKey(n *ast.ForInStatement, key ast.Expression) ast.Statement {
	switch into := n.Into.(type) {
	case *ast.ForIntoVar:
		if into.Binding.Initializer == nil {
			return &ast.VariableStatement{Var: n.For, List: []*ast.Binding{{Target: into.Binding.Target, Initializer: key}}}
		}
	case *ast.ForDeclaration:
		kind := token.LET
		if into.IsConst {
			kind = token.CONST
		}
		return &ast.LexicalDeclaration{Idx: into.Idx, Token: kind, List: []*ast.Binding{{Target: into.Target, Initializer: key}}}
	case *ast.ForIntoExpression:
		return &ast.ExpressionStatement{Expression: &ast.AssignExpression{Operator: token.ASSIGN, Left: into.Expression, Right: key}}
	}
	return nil
}
