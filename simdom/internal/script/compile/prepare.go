package compile

import (
	"reflect"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// A preparation is one walk of a syntax tree. It guards the two expressions by
// which goja can be asked for gigabytes in a step that nothing can interrupt:
// Array(n), and a string added to itself, which is cheap until it is read.
// It also notes where the code only probes for a feature.
type preparation struct {
	// needsLowering is set for what goja reads but runs wrongly. It does not hoist
	// a function out of a block, and for-await can overrun its stack.
	needsLowering bool

	unit   *Unit
	bodies map[*ast.BlockStatement]bool
}

func prepare(unit *Unit, program *ast.Program) *preparation {
	unit.file, unit.probes = program.File, map[string][]file.Idx{}
	p := &preparation{unit: unit, bodies: map[*ast.BlockStatement]bool{}}
	p.walk(reflect.ValueOf(program.Body))
	return p
}

// walk uses reflection as goja's ast package has no visitor.
func (p *preparation) walk(v reflect.Value) {
	switch v.Kind() {
	case reflect.Interface:
		p.walk(v.Elem())
	case reflect.Pointer:
		if !v.IsNil() {
			p.visit(v.Interface())
			p.findProbes(v.Interface())
			p.walk(v.Elem())
		}
	case reflect.Slice:
		// A scope lists its declarations a second time.
		if v.Type() == reflect.TypeFor[[]*ast.VariableDeclaration]() {
			return
		}
		for i := range v.Len() {
			p.walk(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() { //nolint:modernize // Fields is several times slower.
			if field := v.Field(i); field.CanInterface() {
				p.walk(field)
			}
		}
	}
}

func (p *preparation) visit(node any) {
	switch n := node.(type) {
	case *ast.FunctionLiteral:
		p.bodies[n.Body] = true
	case *ast.ArrowFunctionLiteral:
		if body, ok := n.Body.(*ast.BlockStatement); ok {
			p.bodies[body] = true
		}
	case *ast.BlockStatement:
		p.needsLowering = p.needsLowering || !p.bodies[n] && slices.ContainsFunc(n.List, isFunction)
	case *ast.ForOfStatement:
		p.needsLowering = p.needsLowering || n.Await
	case *ast.ForInStatement:
		n.Source = guarded(Enumerable, n.Source)
	case *ast.CallExpression:
		guardArray(n.Callee, n.ArgumentList)
	case *ast.NewExpression:
		guardArray(n.Callee, n.ArgumentList)
	case *ast.AssignExpression:
		if n.Operator == token.PLUS && shareTerm(n.Left, n.Right) {
			n.Right = guarded(CheckDoubling, n.Right)
		}
	case *ast.BinaryExpression:
		if n.Operator == token.PLUS && shareTerm(n.Right, n.Left) {
			n.Right = guarded(CheckDoubling, n.Right)
		}
	}
}

func (p *preparation) findProbes(node any) {
	switch n := node.(type) {
	case *ast.IfStatement:
		p.probe(n.Test)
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

func isFunction(s ast.Statement) bool {
	_, ok := s.(*ast.FunctionDeclaration)
	return ok
}

func guardArray(callee ast.Expression, arguments []ast.Expression) {
	if name, ok := callee.(*ast.Identifier); !ok || name.Name != "Array" || len(arguments) != 1 {
		return
	}
	if _, spread := arguments[0].(*ast.SpreadElement); !spread {
		arguments[0] = guarded(CheckLength, arguments[0])
	}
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
	case *ast.DotExpression:
		b, ok := b.(*ast.DotExpression)
		return ok && a.Identifier.Name == b.Identifier.Name
	}
	return false
}

func guarded(check unistring.String, e ast.Expression) ast.Expression {
	return &ast.CallExpression{
		Callee:          &ast.Identifier{Name: check, Idx: e.Idx0()},
		LeftParenthesis: e.Idx0(), ArgumentList: []ast.Expression{e}, RightParenthesis: e.Idx1() - 1,
	}
}
