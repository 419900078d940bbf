package compile

import "github.com/dop251/goja/ast"

// goja's ast package has no visitor, and one by reflection takes as long as parsing does.

func (p *preparation) statements(list []ast.Statement) {
	for i := range list {
		p.statement(&list[i])
	}
}

// statement walks the statement in a place, which may be empty, and may put another there.
func (p *preparation) statement(place *ast.Statement) {
	if !p.descend() {
		return
	}
	switch n := (*place).(type) {
	case *ast.BlockStatement:
		p.block(n.List)
	case *ast.ExpressionStatement:
		p.expression(&n.Expression)
	case *ast.ReturnStatement:
		p.expression(&n.Argument)
	case *ast.ThrowStatement:
		p.expression(&n.Argument)
	case *ast.VariableStatement:
		p.bindings(n.List)
	case *ast.LexicalDeclaration:
		p.bindings(n.List)
	case *ast.FunctionDeclaration:
		p.functionLiteral(n.Function)
	case *ast.ClassDeclaration:
		p.class(n.Class)
	case *ast.IfStatement:
		p.probe(n.Test)
		p.expression(&n.Test)
		branches := []ast.Statement{n.Consequent, n.Alternate}
		p.block(branches)
		n.Consequent, n.Alternate = branches[0], branches[1]
	case *ast.LabelledStatement:
		p.statement(&n.Statement)
	case *ast.WithStatement:
		p.expression(&n.Object)
		p.statement(&n.Body)
	case *ast.SwitchStatement:
		p.expression(&n.Discriminant)
		for _, c := range n.Body {
			p.expression(&c.Test)
			p.block(c.Consequent)
		}
		searchCases(n)
	case *ast.ForInStatement:
		p.loopOver(n.Into, &n.Source, &n.Body)
		if !p.tooDeep {
			*place = loopOverKeys(n)
		}
	case *ast.TryStatement:
		p.try(n)
	default:
		p.loop(n)
	}
	p.depth--
}

func (p *preparation) try(n *ast.TryStatement) {
	p.block(n.Body.List)
	if n.Catch != nil {
		p.target(n.Catch.Parameter)
		p.block(n.Catch.Body.List)
	}
	if n.Finally != nil {
		p.block(n.Finally.List)
	}
}

func (p *preparation) loop(s ast.Statement) {
	switch n := s.(type) {
	case *ast.WhileStatement:
		p.expression(&n.Test)
		p.statement(&n.Body)
	case *ast.DoWhileStatement:
		p.statement(&n.Body)
		p.expression(&n.Test)
	case *ast.ForStatement:
		switch first := n.Initializer.(type) {
		case *ast.ForLoopInitializerExpression:
			p.expression(&first.Expression)
		case *ast.ForLoopInitializerVarDeclList:
			p.bindings(first.List)
		case *ast.ForLoopInitializerLexicalDecl:
			p.bindings(first.LexicalDeclaration.List)
		}
		p.expression(&n.Test)
		p.expression(&n.Update)
		p.statement(&n.Body)
	case *ast.ForOfStatement:
		p.needsLowering = p.needsLowering || n.Await
		p.loopOver(n.Into, &n.Source, &n.Body)
	}
}

func (p *preparation) loopOver(into ast.ForInto, source *ast.Expression, body *ast.Statement) {
	switch n := into.(type) {
	case *ast.ForIntoVar:
		p.bindings([]*ast.Binding{n.Binding})
	case *ast.ForDeclaration:
		p.target(n.Target)
	case *ast.ForIntoExpression:
		p.expression(&n.Expression)
	}
	p.expression(source)
	p.statement(body)
}

func (p *preparation) bindings(list []*ast.Binding) {
	for _, b := range list {
		p.target(b.Target)
		p.expression(&b.Initializer)
	}
}

// target walks what a declaration binds, which is never replaced.
func (p *preparation) target(e ast.Expression) {
	if _, plain := e.(*ast.Identifier); !plain {
		p.children(e)
	}
}

func (p *preparation) functionLiteral(f *ast.FunctionLiteral) {
	p.needsLowering = p.needsLowering || f.Async && f.Generator
	p.function(f.ParameterList, f.Body)
	if !f.Async && !f.Generator && !p.tooDeep {
		rememberIfHash(f.ParameterList, f.Body, &f.DeclarationList)
	}
}

func (p *preparation) arrowFunction(f *ast.ArrowFunctionLiteral) {
	p.function(f.ParameterList, f.Body)
	if body, ok := f.Body.(*ast.BlockStatement); ok && !f.Async && !p.tooDeep {
		rememberIfHash(f.ParameterList, body, &f.DeclarationList)
	}
}

func (p *preparation) function(parameters *ast.ParameterList, body ast.ConciseBody) {
	outer := p.strict
	p.functionDepth++
	p.bindings(parameters.List)
	p.target(parameters.Rest)
	switch n := body.(type) {
	case *ast.BlockStatement:
		p.body(n.List)
	case *ast.ExpressionBody:
		p.expression(&n.Expression)
	}
	p.functionDepth--
	p.strict = outer
}

func (p *preparation) class(class *ast.ClassLiteral) {
	outer := p.strict
	p.strict = true
	p.expression(&class.SuperClass)
	for _, element := range class.Body {
		switch n := element.(type) {
		case *ast.FieldDefinition:
			p.expression(&n.Key)
			p.expression(&n.Initializer)
		case *ast.MethodDefinition:
			p.expression(&n.Key)
			p.functionLiteral(n.Body)
		case *ast.ClassStaticBlock:
			p.statements(n.Block.List)
		}
	}
	p.strict = outer
}

func (p *preparation) expressions(list []ast.Expression) {
	for i := range list {
		p.expression(&list[i])
	}
}

// expression walks the expression in a place, which may be empty, and may put another there.
func (p *preparation) expression(place *ast.Expression) {
	if *place == nil || !p.descend() {
		return
	}
	p.noteNames(*place)
	p.findProbes(*place)
	p.children(*place)
	if !p.tooDeep {
		*place = p.rewrite(*place)
	}
	p.depth--
}

func (p *preparation) children(e ast.Expression) {
	switch n := e.(type) {
	case *ast.DotExpression:
		p.expression(&n.Left)
	case *ast.PrivateDotExpression:
		p.expression(&n.Left)
	case *ast.BracketExpression:
		p.expression(&n.Left)
		p.expression(&n.Member)
	case *ast.CallExpression:
		p.expression(&n.Callee)
		p.expressions(n.ArgumentList)
	case *ast.NewExpression:
		p.expression(&n.Callee)
		p.expressions(n.ArgumentList)
	case *ast.AssignExpression:
		p.expression(&n.Left)
		p.expression(&n.Right)
	case *ast.BinaryExpression:
		p.expression(&n.Left)
		p.expression(&n.Right)
	case *ast.UnaryExpression:
		p.expression(&n.Operand)
	case *ast.ConditionalExpression:
		p.expression(&n.Test)
		p.expression(&n.Consequent)
		p.expression(&n.Alternate)
	case *ast.SequenceExpression:
		p.expressions(n.Sequence)
	case *ast.OptionalChain:
		p.expression(&n.Expression)
	case *ast.Optional:
		p.expression(&n.Expression)
	case *ast.SpreadElement:
		p.expression(&n.Expression)
	case *ast.YieldExpression:
		p.expression(&n.Argument)
	case *ast.AwaitExpression:
		p.expression(&n.Argument)
	default:
		p.literal(e)
	}
}

func (p *preparation) literal(e ast.Expression) {
	switch n := e.(type) {
	case *ast.FunctionLiteral:
		p.functionLiteral(n)
	case *ast.ArrowFunctionLiteral:
		p.arrowFunction(n)
	case *ast.ClassLiteral:
		p.class(n)
	case *ast.TemplateLiteral:
		p.expression(&n.Tag)
		p.expressions(n.Expressions)
	case *ast.ArrayLiteral:
		p.expressions(n.Value)
	case *ast.ArrayPattern:
		p.expressions(n.Elements)
		p.expression(&n.Rest)
	case *ast.ObjectLiteral:
		p.properties(n.Value)
	case *ast.ObjectPattern:
		p.notePattern(n)
		p.properties(n.Properties)
		p.expression(&n.Rest)
	}
}

func (p *preparation) properties(list []ast.Property) {
	for _, property := range list {
		switch n := property.(type) {
		case *ast.PropertyShort:
			p.noteNames(&n.Name)
			p.expression(&n.Initializer)
		case *ast.PropertyKeyed:
			p.expression(&n.Key)
			p.expression(&n.Value)
		case *ast.SpreadElement:
			p.expression(&n.Expression)
		}
	}
}
