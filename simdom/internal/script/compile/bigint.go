package compile

import (
	"math/big"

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

// guardProducts checks each right operand, with the left one if that can be read twice.
func (p *preparation) guardProducts() {
	for _, found := range p.products {
		if n, ok := (*found.right).(*ast.NumberLiteral); ok && !isBigInt(n) {
			continue
		}
		check := guarded(CheckBigInt, *found.right)
		check.ArgumentList = append(check.ArgumentList, &ast.BooleanLiteral{Idx: check.LeftParenthesis, Value: found.operator == token.MULTIPLY})
		switch found.left.(type) {
		case *ast.Identifier, *ast.NumberLiteral:
			if found.operator != token.SHIFT_LEFT {
				check.ArgumentList = append(check.ArgumentList, found.left)
			}
		}
		*found.right = check
	}
}
