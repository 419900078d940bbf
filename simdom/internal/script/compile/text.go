package compile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/parser"
	"github.com/dop251/goja/token"
)

// guardSource sends the code that a call gives to eval or Function through [CheckSource].
func guardSource(callee ast.Expression, arguments []ast.Expression) {
	if last := len(arguments) - 1; last >= 0 && runsText(callee) {
		arguments[last] = guardedArgument(CheckSource, arguments[last])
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

// An insertion is text to put in at a place in the source.
type insertion struct {
	at   file.Idx
	text string
}

// Text prepares code for eval or Function, which goja compiles itself, in the
// caller's scope. So the guards go into the text. The unit has no program.
func Text(source string) (string, *Unit) {
	const head = "(async function() {"
	code := head + source + "\n})"
	unit := &Unit{}
	tree, err := goja.Parse("", code, parser.WithDisableSourceMaps)
	if err != nil {
		return source, unit // goja will say why
	}
	insertions := prepare(unit, tree).insertions
	slices.SortStableFunc(insertions, func(a, b insertion) int { return cmp.Compare(a.at, b.at) })
	var guarded strings.Builder
	done := 0
	for _, in := range insertions {
		at := int(in.at) - tree.File.Base() - len(head)
		if at < done || at > len(source) {
			return source, unit // it closes our function, which is no valid code
		}
		guarded.WriteString(source[done:at] + in.text)
		done = at
	}
	return guarded.String() + source[done:], unit
}

// noteTerms finds the terms of sums that [Text] guards. It knows where an
// expression starts and ends only for variables and properties.
func (p *preparation) noteTerms(node any) {
	note := func(term ast.Expression, also string) {
		if isReference(term) {
			p.insertions = append(p.insertions, insertion{term.Idx0(), CheckText + "("}, insertion{term.Idx1(), also + ")"})
		}
	}
	switch n := node.(type) {
	case *ast.TemplateLiteral:
		if p.inLoop && len(n.Expressions) > 1 {
			note(n.Expressions[0], "")
		}
	case *ast.AssignExpression:
		if sum, ok := n.Left.(*ast.Identifier); ok && n.Operator == token.PLUS && p.inLoop {
			note(n.Right, ", "+sum.Name.String())
		} else if n.Operator == token.PLUS && shareTerm(n.Left, n.Right) {
			note(n.Right, "")
		}
	case *ast.BinaryExpression:
		if n.Operator == token.PLUS && !isLiteral(n.Left) && (p.inLoop || shareTerm(n.Right, n.Left)) {
			note(n.Right, "")
		}
	}
}

func isReference(e ast.Expression) bool {
	switch e := e.(type) {
	case *ast.Identifier, *ast.ThisExpression:
		return true
	case *ast.DotExpression:
		return isReference(e.Left)
	}
	return false
}
