package property

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// A calculation is a tree of Math parts with Number parts for leaves. Besides
// the functions there are the operators "+" and "*", and "/", which inverts.

const degreesPerRadian = 180 / math.Pi

// A mathFunction says how many arguments a function takes, and what it makes of them.
type mathFunction struct {
	least, most int
	// result is the dimension of the result, or 0 for that of the arguments.
	result dimension
	apply  func(args []float64) float64
}

func unary(result dimension, f func(float64) float64) mathFunction {
	return mathFunction{1, 1, result, func(a []float64) float64 { return f(a[0]) }}
}

func binary(result dimension, f func(a, b float64) float64) mathFunction {
	return mathFunction{2, 2, result, func(a []float64) float64 { return f(a[0], a[1]) }}
}

func inverse(f func(float64) float64) mathFunction {
	return unary(angle, func(n float64) float64 { return f(n) * degreesPerRadian })
}

func rounding(f func(float64) float64) mathFunction {
	return mathFunction{1, 2, 0, func(a []float64) float64 {
		step := append(a, 1)[1]
		return f(a[0]/step) * step
	}}
}

var mathFunctions = map[string]mathFunction{
	"calc":  unary(0, func(n float64) float64 { return n }),
	"min":   {1, math.MaxInt, 0, slices.Min[[]float64]},
	"max":   {1, math.MaxInt, 0, slices.Max[[]float64]},
	"clamp": {3, 3, 0, func(a []float64) float64 { return max(a[0], min(a[1], a[2])) }},
	"abs":   unary(0, math.Abs), "sign": unary(scalar, func(n float64) float64 { return float64(cmp.Compare(n, 0)) }),
	"rem": binary(0, math.Mod), "mod": binary(0, func(a, b float64) float64 { return a - b*math.Floor(a/b) }),
	"pow": binary(scalar, math.Pow), "sqrt": unary(scalar, math.Sqrt), "hypot": binary(0, math.Hypot),
	"exp": unary(scalar, math.Exp), "log": unary(scalar, math.Log),
	"sin": unary(scalar, math.Sin), "cos": unary(scalar, math.Cos), "tan": unary(scalar, math.Tan),
	"asin": inverse(math.Asin), "acos": inverse(math.Acos), "atan": inverse(math.Atan),
	"atan2": binary(angle, func(a, b float64) float64 { return math.Atan2(a, b) * degreesPerRadian }),
	"round": rounding(func(n float64) float64 { return math.Floor(n + 0.5) }), "round up": rounding(math.Ceil),
	"round down": rounding(math.Floor), "round to-zero": rounding(math.Trunc),
}

var mathConstants = map[string]float64{
	"pi": math.Pi, "e": math.E, "infinity": math.Inf(1), "-infinity": math.Inf(-1), "nan": math.NaN(),
}

// A calculation is a part with its dimension.
type calculation struct {
	Part
	dimension dimension
}

// parseMath reads and simplifies a math function.
func parseMath(t syntax.Token) (Part, dimension, bool) {
	c, ok := parseMathFunction(t)
	if !ok {
		return Part{}, 0, false
	}
	p := simplify(c.Part, nil)
	if p.Kind == Number || isOperator(p) {
		p = Part{Kind: Math, Text: "calc", Args: Value{p}}
	}
	return p, c.dimension, true
}

func isOperator(p Part) bool { return p.Kind == Math && len(p.Text) == 1 }

func parseMathFunction(t syntax.Token) (calculation, bool) {
	name, inner := strings.TrimPrefix(t.Function(), "-webkit-"), syntax.Trim(t.Inner)
	if name == "round" && len(inner) > 0 && syntax.HasWord("nearest up down to-zero", inner[0].Word()) {
		name = strings.TrimSuffix("round "+inner[0].Word(), " nearest")
		_, inner, _ = syntax.Cut(inner, syntax.Comma)
	}
	f, ok := mathFunctions[name]
	if !ok {
		return calculation{}, false
	}
	args, ok := syntax.ParseEach(inner, parseSum)
	if !ok || len(args) < f.least || len(args) > f.most {
		return calculation{}, false
	}
	c, ok := combine(name, args)
	c.dimension = cmp.Or(f.result, c.dimension)
	return c, ok
}

// combine applies a function to arguments that must be of one dimension.
func combine(name string, args []calculation) (calculation, bool) {
	c := calculation{Part: Part{Kind: Math, Text: name}}
	for _, arg := range args {
		c.Args, c.dimension = append(c.Args, arg.Part), c.dimension|arg.dimension
	}
	return c, c.dimension&(c.dimension-1) == 0 || c.dimension == length|percentage
}

func parseSum(tokens []syntax.Token) (calculation, bool) {
	var terms []calculation
	start, negated := 0, false
	for i := 0; i <= len(tokens); i++ {
		apart := i > 0 && i+1 < len(tokens) && tokens[i-1].IsSpace() && tokens[i+1].IsSpace()
		if i < len(tokens) && (!apart || !tokens[i].IsDelim("+") && !tokens[i].IsDelim("-")) {
			continue
		}
		term, ok := parseProduct(syntax.Compact(tokens[start:i]))
		if !ok {
			return calculation{}, false
		}
		if negated {
			term.Args = append(term.Args, Part{Kind: Number, N: -1})
		}
		terms, start, negated = append(terms, term), i+1, apart && tokens[i].IsDelim("-")
	}
	return combine("+", terms)
}

func parseProduct(tokens []syntax.Token) (calculation, bool) {
	product := calculation{Part{Kind: Math, Text: "*"}, scalar}
	for i := 0; i < len(tokens); i += 2 {
		factor, ok := parseOperand(tokens[i])
		divides := i > 0 && tokens[i-1].IsDelim("/")
		switch {
		case !ok, i > 0 && !divides && !tokens[i-1].IsDelim("*"):
			return product, false
		case factor.dimension == scalar:
		case divides && factor.dimension == product.dimension:
			product.dimension = scalar
		case !divides && product.dimension == scalar:
			product.dimension = factor.dimension
		default:
			return product, false
		}
		if divides {
			factor.Part = Part{Kind: Math, Text: "/", Args: Value{factor.Part}}
		}
		product.Args = append(product.Args, factor.Part)
	}
	return product, len(tokens)%2 == 1
}

func parseOperand(t syntax.Token) (calculation, bool) {
	if n, unit, ok := t.Number(); ok {
		found, _ := measure(unit)
		return calculation{Part{Kind: Number, N: n, Text: unit}, found}, found != 0
	}
	if n, ok := mathConstants[t.Word()]; ok {
		return calculation{Part{Kind: Number, N: n}, scalar}, true
	}
	if t.Kind == syntax.Parentheses {
		return parseSum(syntax.Trim(t.Inner))
	}
	return parseMathFunction(t)
}

// Units gives the size in pixels of a relative unit or of "%", or NaN to leave it as it is.
type Units func(unit string) float64

// absolute converts a number to its canonical unit, if it can.
func absolute(p Part, units Units) Part {
	found, size := measure(p.Text)
	if size == 0 && units != nil && found != 0 {
		found, size = length, units(p.Text)
	} else if size == 0 {
		return p
	}
	if size != 1 && !math.IsNaN(size) || size == 1 && found != scalar {
		p.N, p.Text = p.N*size, canonicalUnits[found]
	}
	return p
}

// simplify works out as much of a calculation as it can. units may be nil.
func simplify(p Part, units Units) Part {
	if p.Kind == Number {
		return absolute(p, units)
	}
	if p.Kind != Math {
		return p
	}
	var args Value
	for _, arg := range p.Args {
		arg = simplify(arg, units)
		if arg.Kind == Math && arg.Text == p.Text && (p.Text == "+" || p.Text == "*") {
			args = append(args, arg.Args...)
		} else {
			args = append(args, arg)
		}
	}
	p.Args = args
	switch p.Text {
	case "calc":
		return args[0]
	case "+":
		return simplifySum(args)
	case "*":
		return simplifyProduct(args)
	case "/":
		if args[0].Kind == Number && args[0].Text == "" {
			return Part{Kind: Number, N: 1 / args[0].N}
		}
		return p
	}
	return applyFunction(p)
}

func simplifySum(args Value) Part {
	var terms Value
	for _, arg := range args {
		i := slices.IndexFunc(terms, func(t Part) bool { return t.Kind == Number && arg.Kind == Number && t.Text == arg.Text })
		if i >= 0 {
			terms[i].N += arg.N
		} else {
			terms = append(terms, arg)
		}
	}
	if len(terms) == 1 {
		return terms[0]
	}
	slices.SortStableFunc(terms, func(a, b Part) int {
		if a.Kind == Number && b.Kind == Number {
			return strings.Compare(a.Text, b.Text)
		}
		return cmp.Compare(a.Kind, b.Kind)
	})
	return Part{Kind: Math, Text: "+", Args: terms}
}

func simplifyProduct(args Value) Part {
	number := Part{Kind: Number, N: 1}
	var others Value
	for _, arg := range args {
		switch {
		case arg.Kind == Number && (arg.Text == "" || number.Text == ""):
			number.N, number.Text = number.N*arg.N, number.Text+arg.Text
		case arg.Text == "/" && arg.Args[0].Kind == Number && arg.Args[0].Text == number.Text:
			number.N, number.Text = number.N/arg.Args[0].N, ""
		default:
			others = append(others, arg)
		}
	}
	scales := len(others) == 1 && number.Text == ""
	switch {
	case len(others) == 0:
		return number
	case scales && number.N == 1:
		return others[0]
	case scales && others[0].Text == "+":
		terms := make(Value, len(others[0].Args))
		for i, term := range others[0].Args {
			terms[i] = simplifyProduct(Value{number, term})
		}
		return Part{Kind: Math, Text: "+", Args: terms}
	}
	return Part{Kind: Math, Text: "*", Args: append(Value{number}, others...)}
}

// applyFunction works out a function whose arguments are all numbers of one fixed unit.
func applyFunction(p Part) Part {
	unit := p.Args[0].Text
	numbers := make([]float64, len(p.Args))
	for i, arg := range p.Args {
		if _, size := measure(arg.Text); arg.Kind != Number || arg.Text != unit || size == 0 {
			return p
		}
		numbers[i] = arg.N
	}
	if unit == "deg" && syntax.HasWord("sin cos tan", p.Text) {
		numbers[0] /= degreesPerRadian
	}
	f := mathFunctions[p.Text]
	if f.result != 0 {
		unit = canonicalUnits[f.result]
	}
	return Part{Kind: Number, N: f.apply(numbers), Text: unit}
}

// Resolve returns a computed number or calculation in pixels, with percentages of base.
func (p Part) Resolve(base float64) float64 {
	n := simplify(p, func(string) float64 { return base / 100 }).N
	if math.IsNaN(n) {
		return 0
	}
	return clampFloat(n)
}

func formatMath(p Part) string {
	if !isOperator(p) {
		name, strategy, _ := strings.Cut(p.Text, " ")
		args := strings.Fields(strategy)
		for _, arg := range p.Args {
			args = append(args, formatOperand(arg, false))
		}
		return name + "(" + strings.Join(args, ", ") + ")"
	}
	var out strings.Builder
	for i, arg := range p.Args {
		sign := p.Text
		switch {
		case i == 0:
		case sign == "+" && arg.Kind == Number && arg.N < 0:
			sign, arg.N = "-", -arg.N
		case sign == "+" && arg.Text == "*" && len(arg.Args) == 2 && arg.Args[0].N == -1 && arg.Args[0].Text == "":
			sign, arg = "-", arg.Args[1]
		case sign == "*" && arg.Text == "/":
			sign, arg = "/", arg.Args[0]
		}
		if i > 0 {
			out.WriteString(" " + sign + " ")
		}
		out.WriteString(formatOperand(arg, true))
	}
	return out.String()
}

func formatOperand(p Part, nested bool) string {
	switch {
	case isOperator(p) && nested:
		return "(" + formatMath(p) + ")"
	case p.Kind != Number || !math.IsInf(p.N, 0) && !math.IsNaN(p.N):
		return p.String()
	}
	text := strings.NewReplacer("+Inf", "infinity", "Inf", "infinity").Replace(syntax.FormatNumber(p.N))
	if p.Text != "" {
		text += " * 1" + p.Text
	}
	return text
}
