package compile

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"
)

// A preparation is one walk of a syntax tree. It rewrites what goja runs wrongly,
// adds hooks, and notes where the code only probes for a feature.
type preparation struct {
	// needsLowering is set for what goja runs wrongly and no rewrite mends. It lacks async
	// generators, does not hoist a function out of a block, and for-await can overrun its stack.
	needsLowering bool
	// mended is set once a rewrite has changed what the code does in goja.
	mended bool
	// tooDeep is set if the walk gave up at [maxTreeDepth].
	tooDeep bool

	// required has the arguments of require in the outermost functions.
	required []string

	depth, functionDepth int
	strict               bool
	unit                 *Unit
}

func prepare(unit *Unit, program *ast.Program) *preparation {
	unit.file, unit.probes = program.File, map[string][]file.Idx{}
	unit.names = map[unistring.String]bool{}
	p := &preparation{unit: unit}
	p.body(program.Body)
	return p
}

// descend reports whether the walk may go one level deeper, and then counts that.
func (p *preparation) descend() bool {
	p.tooDeep = p.tooDeep || p.depth >= maxTreeDepth
	if !p.tooDeep {
		p.depth++
	}
	return !p.tooDeep
}

// body walks the statements of a script or a function.
func (p *preparation) body(list []ast.Statement) {
	p.strict = p.strict || usesStrict(list)
	p.statements(list)
}

// block walks any other statements.
func (p *preparation) block(list []ast.Statement) {
	if !p.strict && slices.ContainsFunc(list, isFunction) {
		p.needsLowering = true
	}
	p.statements(list)
}

func usesStrict(body []ast.Statement) bool {
	for _, s := range body {
		statement, ok := s.(*ast.ExpressionStatement)
		if !ok {
			return false
		}
		directive, ok := statement.Expression.(*ast.StringLiteral)
		if !ok || directive.Value == "use strict" {
			return ok
		}
	}
	return false
}

func (p *preparation) noteNames(e ast.Expression) {
	switch n := e.(type) {
	case *ast.DotExpression:
		p.unit.names[n.Identifier.Name] = true
		p.unit.computesNames = p.unit.computesNames || readsAnything(n.Identifier.Name)
		if holder, ok := n.Left.(*ast.Identifier); ok && holder.Name == "RegExp" {
			p.unit.names["RegExp."+n.Identifier.Name] = true
		}
	case *ast.CallExpression:
		p.noteRequire(n)
	case *ast.BracketExpression:
		if name, ok := n.Member.(*ast.StringLiteral); ok {
			p.unit.names[name.Value] = true
		}
		p.unit.computesNames = p.unit.computesNames || !isLiteral(n.Member)
	case *ast.Identifier:
		p.unit.computesNames = p.unit.computesNames || readsAnything(n.Name)
	}
}

func (p *preparation) noteRequire(call *ast.CallExpression) {
	callee, ok := call.Callee.(*ast.Identifier)
	if !ok || callee.Name != "require" || p.functionDepth != 1 || len(call.ArgumentList) != 1 {
		return
	}
	if specifier, ok := call.ArgumentList[0].(*ast.StringLiteral); ok {
		p.required = append(p.required, specifier.Value.String())
	}
}

func (p *preparation) notePattern(pattern *ast.ObjectPattern) {
	for _, property := range pattern.Properties {
		if short, ok := property.(*ast.PropertyShort); ok {
			p.unit.names[short.Name.Name] = true
		} else {
			p.unit.computesNames = true
		}
	}
}

// readsAnything reports whether a name leads to any property, or to code that we never see.
func readsAnything(name unistring.String) bool {
	return name == "Reflect" || name == "eval" || name == "Function" || name == "constructor"
}

func isFunction(s ast.Statement) bool {
	_, ok := s.(*ast.FunctionDeclaration)
	return ok
}

func isLiteral(e ast.Expression) bool {
	switch e.(type) {
	case *ast.NumberLiteral, *ast.StringLiteral:
		return true
	}
	return false
}
