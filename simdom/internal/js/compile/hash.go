package compile

import (
	"slices"
	"sync/atomic"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"
)

// Code that writes its styles at run time hashes them anew for each render, a character
// at a time. In goja that can be a third of the render. So a function that does nothing
// but compute from a string's characters goes through [Remember].

// hashSites numbers those functions in all units.
var hashSites atomic.Int64

// rememberIfHash turns the body of a hash function into
// return Remember(site, (a, b) => { body }, a, b).
func rememberIfHash(parameters *ast.ParameterList, body *ast.BlockStatement, variables *[]*ast.VariableDeclaration) {
	if !isHash(parameters, body, *variables) {
		return
	}
	inner := &ast.ArrowFunctionLiteral{
		Start: body.LeftBrace, End: body.RightBrace,
		ParameterList: parameters, Body: new(*body), DeclarationList: *variables,
	}
	arguments := []ast.Expression{integer(hashSites.Add(1), body), inner}
	for _, parameter := range parameters.List {
		arguments = append(arguments, parameter.Target)
	}
	body.List = []ast.Statement{&ast.ReturnStatement{Return: body.LeftBrace, Argument: callHook(Remember, body, arguments...)}}
	*variables = nil
}

// isHash reports whether a function loops over characters and, given primitive
// values, has no effect and a result that follows from them alone.
func isHash(parameters *ast.ParameterList, body *ast.BlockStatement, variables []*ast.VariableDeclaration) bool {
	if len(parameters.List) == 0 || len(parameters.List) > MaxRemembered || parameters.Rest != nil {
		return false
	}
	var p purity
	for _, parameter := range parameters.List {
		if parameter.Initializer != nil || !p.declare(parameter) {
			return false
		}
	}
	if len(p.locals) == 2 && p.locals[0] == p.locals[1] { // which an arrow function may not have
		return false
	}
	for _, declaration := range variables {
		if !all(declaration.List, p.declare) {
			return false
		}
	}
	return p.statement(body) && p.loops && p.readsCharacters
}

// A purity is a walk that accepts only code which can't come by an object: it has no
// names but its own, no literals but primitive ones, and no calls but of two methods.
type purity struct {
	locals                 []unistring.String
	loops, readsCharacters bool
}

func all[T any](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !holds(item) })
}

func (p *purity) declare(b *ast.Binding) bool {
	name, ok := b.Target.(*ast.Identifier)
	if !ok || name.Name == "arguments" {
		return false
	}
	p.locals = append(p.locals, name.Name)
	return true
}

func (p *purity) binding(b *ast.Binding) bool { return p.declare(b) && p.expression(b.Initializer) }

// endScope forgets the names that were declared after the first so many.
func (p *purity) endScope(outer int) { p.locals = p.locals[:outer] }

func (p *purity) statement(s ast.Statement) bool {
	switch n := s.(type) {
	case nil, *ast.EmptyStatement, *ast.BranchStatement:
		return true
	case *ast.BlockStatement:
		defer p.endScope(len(p.locals))
		return all(n.List, p.statement)
	case *ast.ExpressionStatement:
		return p.expression(n.Expression)
	case *ast.ReturnStatement:
		return p.expression(n.Argument)
	case *ast.VariableStatement:
		return all(n.List, p.binding)
	case *ast.LexicalDeclaration:
		return all(n.List, p.binding)
	case *ast.IfStatement:
		return p.expression(n.Test) && p.statement(n.Consequent) && p.statement(n.Alternate)
	case *ast.SwitchStatement:
		defer p.endScope(len(p.locals))
		return p.expression(n.Discriminant) && all(n.Body, p.clause)
	case *ast.WhileStatement:
		return p.expression(n.Test) && p.loop(n.Body)
	case *ast.ForStatement:
		defer p.endScope(len(p.locals))
		return p.initializer(n.Initializer) && p.expression(n.Test) && p.expression(n.Update) && p.loop(n.Body)
	}
	return false
}

func (p *purity) clause(c *ast.CaseStatement) bool {
	return p.expression(c.Test) && all(c.Consequent, p.statement)
}

func (p *purity) loop(body ast.Statement) bool {
	p.loops = true
	return p.statement(body)
}

func (p *purity) initializer(first ast.ForLoopInitializer) bool {
	switch n := first.(type) {
	case *ast.ForLoopInitializerExpression:
		return p.expression(n.Expression)
	case *ast.ForLoopInitializerVarDeclList:
		return all(n.List, p.binding)
	case *ast.ForLoopInitializerLexicalDecl:
		return all(n.LexicalDeclaration.List, p.binding)
	}
	return first == nil
}

func (p *purity) expression(e ast.Expression) bool {
	switch n := e.(type) {
	case nil, *ast.NumberLiteral, *ast.StringLiteral, *ast.BooleanLiteral:
		return true
	case *ast.Identifier:
		return slices.Contains(p.locals, n.Name)
	case *ast.UnaryExpression:
		return p.expression(n.Operand)
	case *ast.BinaryExpression:
		return p.expression(n.Left) && p.expression(n.Right)
	case *ast.AssignExpression:
		return p.expression(n.Left) && p.expression(n.Right)
	case *ast.ConditionalExpression:
		return p.expression(n.Test) && p.expression(n.Consequent) && p.expression(n.Alternate)
	case *ast.SequenceExpression:
		return all(n.Sequence, p.expression)
	case *ast.DotExpression:
		return n.Identifier.Name == "length" && p.expression(n.Left)
	case *ast.CallExpression:
		return p.call(n)
	}
	return false
}

func (p *purity) call(call *ast.CallExpression) bool {
	method, ok := call.Callee.(*ast.DotExpression)
	if !ok || method.Identifier.Name != "charCodeAt" && method.Identifier.Name != "toString" {
		return false
	}
	p.readsCharacters = p.readsCharacters || method.Identifier.Name == "charCodeAt"
	return p.expression(method.Left) && all(call.ArgumentList, p.expression)
}
