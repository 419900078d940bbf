package compile

import (
	"cmp"
	"fmt"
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
	at   int
	text string
}

// textHead makes a function's body of a text, in which any statement may stand.
const textHead = "(async function() {"

func parseText(source string) (*ast.Program, error) {
	return goja.Parse("", textHead+source+"\n})", parser.WithDisableSourceMaps)
}

// offset turns a place in a tree from [parseText] into one in its text.
func offset(at file.Idx) int { return int(at) - 1 - len(textHead) }

// Text prepares code for eval or Function, which goja compiles itself, in the
// caller's scope. So the guards go into the text. The unit has no program.
func Text(source string) (string, *Unit) {
	unit := &Unit{}
	tree, err := parseText(source)
	if err != nil {
		return source, unit // goja will say why
	}
	p := prepare(unit, tree)
	if p.tooDeep {
		return `throw new RangeError("Maximum call stack size exceeded")`, unit
	}
	insertions := p.insertions
	for _, found := range slices.Backward(p.products) { // so that the inner ones close first
		insertions = append(insertions, found.insertions(source)...)
	}
	slices.SortStableFunc(insertions, func(a, b insertion) int { return cmp.Compare(a.at, b.at) })
	var guarded strings.Builder
	done := 0
	for _, in := range insertions {
		if in.at < done || in.at > len(source) {
			return source, unit // it closes our function, which is no valid code
		}
		guarded.WriteString(source[done:in.at] + in.text)
		done = in.at
	}
	return guarded.String() + source[done:], unit
}

// insertions put [CheckBigInt] around the product's right operand.
func (found product) insertions(source string) []insertion {
	start, end, ok := extent(source, *found.right)
	if !ok {
		return nil
	}
	rest := fmt.Sprintf(", %t, %s)", found.operator == token.MULTIPLY, cmp.Or(found.leftText(), "0"))
	return []insertion{{start, CheckBigInt + "("}, {end, rest}}
}

// extent finds an operand in its text. The tree leaves out the parentheses at
// its ends, so they are taken in until the text is an expression.
func extent(source string, operand ast.Expression) (start, end int, ok bool) {
	const space = " \t\r\n"
	start, end = offset(operand.Idx0()), offset(operand.Idx1())
	if start < 0 || start > end || end > len(source) {
		return 0, 0, false
	}
	start = len(strings.TrimRight(source[:start], space+"("))
	for {
		if _, err := parseText("x = " + source[start:end]); err == nil {
			return start, end, true
		}
		rest, closes := strings.CutPrefix(strings.TrimLeft(source[end:], space), ")")
		if !closes {
			return 0, 0, false
		}
		end = len(source) - len(rest)
	}
}

// noteTerms finds the terms of sums that [Text] guards. It knows where an
// expression starts and ends only for variables and properties.
func (p *preparation) noteTerms(node any) {
	note := func(term ast.Expression, also string) {
		if isReference(term) {
			p.insertions = append(p.insertions, insertion{offset(term.Idx0()), CheckText + "("}, insertion{offset(term.Idx1()), also + ")"})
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
