package compile

import (
	"maps"
	"slices"
	"unicode"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// goja tries the cases of a switch one by one, and frameworks switch on the name of each
// attribute and event, with a hundred cases. So such a switch finds its case by halving.

// leastSearched is how many cases a switch must lose for that to pay.
const leastSearched = 12

// searchCases turns switch (name) { case "a": case "b": x; case "c": y } into
// switch (name, typeof name === "string" ? search : -1) { case 0: x; case 1: y }.
func searchCases(n *ast.SwitchStatement) {
	variable, ok := n.Discriminant.(*ast.Identifier) // which can be read again
	if !ok || len(n.Body) < leastSearched || !all(n.Body, hasPlainLabel) {
		return
	}
	search := caseSearch{variable: variable, clauses: map[unistring.String]int64{}}
	var clauses []*ast.CaseStatement
	fallback := -1
	for i, c := range n.Body {
		number := int64(len(clauses))
		if c.Test == nil {
			fallback = len(clauses)
		} else {
			search.add(c.Test.(*ast.StringLiteral).Value, number)
		}
		if len(c.Consequent) > 0 || i == len(n.Body)-1 {
			clauses = append(clauses, &ast.CaseStatement{Case: c.Case, Test: integer(number, variable), Consequent: c.Consequent})
		}
	}
	if len(n.Body)-len(clauses) < leastSearched {
		return
	}
	if fallback >= 0 {
		clauses[fallback].Test = nil // No case has its number any more, so that leads here too.
	}
	isString := compare(&ast.UnaryExpression{Operator: token.TYPEOF, Idx: variable.Idx, Operand: variable}, token.STRICT_EQUAL, "string")
	found := &ast.ConditionalExpression{
		Test: isString, Consequent: search.among(slices.Sorted(maps.Keys(search.clauses))), Alternate: integer(-1, variable),
	}
	// typeof would not throw for a name that is undeclared.
	n.Discriminant = &ast.SequenceExpression{Sequence: []ast.Expression{variable, found}}
	n.Body, n.Default = clauses, fallback
}

// hasPlainLabel accepts default, and the strings that Go and JavaScript sort alike.
func hasPlainLabel(c *ast.CaseStatement) bool {
	label, ok := c.Test.(*ast.StringLiteral)
	return c.Test == nil || ok && all([]byte(label.Value), func(b byte) bool { return b <= unicode.MaxASCII })
}

type caseSearch struct {
	variable *ast.Identifier
	clauses  map[unistring.String]int64
}

func (s caseSearch) add(label unistring.String, clause int64) {
	if _, taken := s.clauses[label]; !taken {
		s.clauses[label] = clause
	}
}

// among returns an expression for the number of the clause with one of some sorted labels, or -1.
func (s caseSearch) among(labels []unistring.String) ast.Expression {
	if len(labels) == 1 {
		return &ast.ConditionalExpression{
			Test:       compare(s.variable, token.STRICT_EQUAL, labels[0]),
			Consequent: integer(s.clauses[labels[0]], s.variable), Alternate: integer(-1, s.variable),
		}
	}
	half := len(labels) / 2
	return &ast.ConditionalExpression{
		Test: compare(s.variable, token.LESS, labels[half]), Consequent: s.among(labels[:half]), Alternate: s.among(labels[half:]),
	}
}

func compare(left ast.Expression, operator token.Token, right unistring.String) ast.Expression {
	return &ast.BinaryExpression{Operator: operator, Left: left, Right: text(right.String(), left), Comparison: true}
}
