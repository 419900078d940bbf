package compile

import (
	"math/big"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// A product is a multiplication, a power or a shift: what makes a BigInt grow fast.
type product struct {
	operator token.Token
	left     ast.Expression
	right    *ast.Expression
}

func (p *preparation) noteProduct(node any) {
	var found product
	switch n := node.(type) {
	case *ast.NumberLiteral:
		p.hasBigInt = p.hasBigInt || isBigInt(n)
	case *ast.Identifier:
		p.hasBigInt = p.hasBigInt || n.Name == "BigInt"
	case *ast.BinaryExpression:
		found = product{n.Operator, n.Left, &n.Right}
	case *ast.AssignExpression:
		found = product{n.Operator, n.Left, &n.Right}
	}
	if found.operator == token.MULTIPLY || found.operator == token.EXPONENT || found.operator == token.SHIFT_LEFT {
		p.products = append(p.products, found)
	}
}

func isBigInt(n *ast.NumberLiteral) bool {
	_, ok := n.Value.(*big.Int)
	return ok
}

// guardProducts checks each right operand, with the left one if that can be read
// twice. Powers are rare, and one step of them can take for ever, so they are
// checked also in code that shows no BigInt.
func (p *preparation) guardProducts() {
	p.products = slices.DeleteFunc(p.products, func(found product) bool {
		n, ok := (*found.right).(*ast.NumberLiteral)
		return ok && !isBigInt(n) || !p.hasBigInt && found.operator != token.EXPONENT
	})
	for _, found := range p.products {
		check := guarded(CheckBigInt, *found.right)
		check.ArgumentList = append(check.ArgumentList, &ast.BooleanLiteral{Idx: check.LeftParenthesis, Value: found.operator == token.MULTIPLY})
		if found.leftText() != "" {
			check.ArgumentList = append(check.ArgumentList, found.left)
		}
		*found.right = check
	}
}

// leftText is the left operand if the check is given it, or else "".
func (found product) leftText() string {
	if found.operator == token.SHIFT_LEFT {
		return ""
	}
	switch left := found.left.(type) {
	case *ast.Identifier:
		return left.Name.String()
	case *ast.NumberLiteral:
		return left.Literal
	}
	return ""
}
