package compile

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"
)

// addHooks puts calls of the runtime into a node.
func (p *preparation) addHooks(node any) {
	switch n := node.(type) {
	case *ast.ForInStatement:
		n.Source = through(Enumerable, n.Source)
	case *ast.CallExpression:
		hookSource(n.Callee, n.ArgumentList)
	case *ast.NewExpression:
		hookSource(n.Callee, n.ArgumentList)
	}
}

// through passes an expression's value through one of the runtime's functions.
func through(hook unistring.String, e ast.Expression) *ast.CallExpression {
	return &ast.CallExpression{
		Callee:          &ast.Identifier{Name: hook, Idx: e.Idx0()},
		LeftParenthesis: e.Idx0(), ArgumentList: []ast.Expression{e}, RightParenthesis: e.Idx1() - 1,
	}
}

// hookSource sends the code that a call gives to eval or Function through [CheckSource].
func hookSource(callee ast.Expression, arguments []ast.Expression) {
	last := len(arguments) - 1
	if last < 0 || !runsText(callee) {
		return
	}
	if _, spread := arguments[last].(*ast.SpreadElement); !spread {
		arguments[last] = through(CheckSource, arguments[last])
	}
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
