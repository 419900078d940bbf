package compile

import (
	"reflect"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"
)

// A preparation is one walk of a syntax tree. It adds hooks, and notes where
// the code only probes for a feature.
type preparation struct {
	// needsLowering is set for what goja reads but runs wrongly. It does not hoist
	// a function out of a block, and for-await can overrun its stack.
	needsLowering bool

	// tooDeep is set if the walk gave up at [maxTreeDepth].
	tooDeep bool

	depth  int
	unit   *Unit
	bodies map[*ast.BlockStatement]bool
}

func prepare(unit *Unit, program *ast.Program) *preparation {
	unit.file, unit.probes = program.File, map[string][]file.Idx{}
	unit.names = map[unistring.String]bool{}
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
		if !v.IsNil() && !p.tooDeep {
			p.walkNode(v)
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

func (p *preparation) walkNode(v reflect.Value) {
	node := v.Interface()
	p.visit(node)
	p.noteNames(node)
	p.findProbes(node)
	p.depth++
	p.tooDeep = p.depth > maxTreeDepth
	p.walk(v.Elem())
	p.depth--
	if !p.tooDeep {
		p.addHooks(node)
	}
}

func (p *preparation) noteNames(node any) {
	switch n := node.(type) {
	case *ast.DotExpression:
		p.unit.names[n.Identifier.Name] = true
		p.unit.computesNames = p.unit.computesNames || readsAnything(n.Identifier.Name)
	case *ast.BracketExpression:
		if name, ok := n.Member.(*ast.StringLiteral); ok {
			p.unit.names[name.Value] = true
		}
		p.unit.computesNames = p.unit.computesNames || !isLiteral(n.Member)
	case *ast.ObjectPattern:
		for _, property := range n.Properties {
			short, ok := property.(*ast.PropertyShort)
			if p.unit.computesNames = p.unit.computesNames || !ok; ok {
				p.unit.names[short.Name.Name] = true
			}
		}
	case *ast.Identifier:
		p.unit.computesNames = p.unit.computesNames || readsAnything(n.Name)
	}
}

// readsAnything reports whether a name leads to any property, or to code that we never see.
func readsAnything(name unistring.String) bool {
	return name == "Reflect" || name == "eval" || name == "Function" || name == "constructor"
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
	}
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
