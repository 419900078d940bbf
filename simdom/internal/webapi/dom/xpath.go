package dom

import (
	"cmp"
	"regexp"
	"slices"
	"sync"

	"github.com/antchfx/xpath"
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// A cursor is a place in the DOM, for package xpath.
type cursor struct {
	node *dom.Node
	attr int // the attribute's position from 1, or 0 for the node itself
}

func (c *cursor) NodeType() xpath.NodeType {
	switch kind := c.node.Kind(); {
	case c.attr > 0:
		return xpath.AttributeNode
	case kind == dom.ElementNode:
		return xpath.ElementNode
	case kind == dom.TextNode:
		return xpath.TextNode
	case kind == dom.CommentNode, kind == dom.DoctypeNode:
		return xpath.CommentNode
	}
	return xpath.RootNode
}

func (c *cursor) LocalName() string {
	if c.attr > 0 {
		return c.node.AttrName(c.attr - 1).Local
	}
	return c.node.LocalName()
}

func (c *cursor) Value() string {
	if c.attr > 0 {
		return c.node.Attrs()[c.attr-1].Value
	}
	return c.node.TextContent()
}

func (c *cursor) move(to *dom.Node) bool {
	if to == nil || c.attr > 0 {
		return false
	}
	c.node = to
	return true
}

func (c *cursor) Prefix() string {
	if c.attr > 0 {
		return c.node.AttrName(c.attr - 1).Prefix
	}
	return c.node.Name().Prefix
}

// NamespaceURL lets package xpath match prefixed names.
func (c *cursor) NamespaceURL() string {
	if c.attr > 0 {
		return c.node.AttrName(c.attr - 1).Namespace
	}
	return c.node.Name().Namespace
}

func (c *cursor) Copy() xpath.NodeNavigator { return new(*c) }

func (c *cursor) MoveToRoot() { *c = cursor{node: c.node.Root()} }

func (c *cursor) MoveToChild() bool { return c.move(c.node.FirstChild()) }

func (c *cursor) MoveToNext() bool { return c.move(c.node.NextSibling()) }

func (c *cursor) MoveToPrevious() bool { return c.move(c.node.PreviousSibling()) }

func (c *cursor) MoveToFirst() bool {
	return c.node.PreviousSibling() != nil && c.move(c.node.Parent().FirstChild())
}

func (c *cursor) MoveToParent() bool {
	if c.attr > 0 {
		c.attr = 0
		return true
	}
	return c.move(c.node.Parent())
}

func (c *cursor) MoveToNextAttribute() bool {
	if c.attr >= len(c.node.Attrs()) {
		return false
	}
	c.attr++
	return true
}

func (c *cursor) MoveTo(other xpath.NodeNavigator) bool {
	*c = *other.(*cursor)
	return true
}

// An xpathResult is the Go side of an XPathResult.
type xpathResult struct {
	kind   int
	scalar goja.Value
	nodes  []js.Value
	next   int
}

// The values of resultType that follow from an expression.
const (
	numberResult = iota + 1
	stringResult
	booleanResult
	iteratorResult
)

// namePrefix finds the prefix of a name, and passes over strings and axes.
var namePrefix = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"[^"]*"|'[^']*'|([\w.-]+):[\w*]`) })

// resolvePrefixes asks a resolver for the namespace of each prefix in an expression.
func resolvePrefixes(r *js.Realm, text string, resolver goja.Value) map[string]string {
	namespaces := map[string]string{}
	for _, match := range namePrefix().FindAllStringSubmatch(text, -1) {
		prefix, found := match[1], goja.Null()
		switch o, ok := resolver.(*goja.Object); {
		case prefix == "":
			continue
		case js.IsFunction(resolver):
			found = r.Call(resolver, goja.Undefined(), r.ToValue(prefix))
		case ok:
			found = r.Invoke(o, "lookupNamespaceURI", r.ToValue(prefix))
		}
		if js.IsNothing(found) {
			panic(r.Exception("NamespaceError", "The string '%s' contains unresolvable namespaces.", text))
		}
		namespaces[prefix] = js.ToString(found)
	}
	return namespaces
}

func compileXPath(r *js.Realm, text string, resolver goja.Value) *xpath.Expr {
	expr, err := xpath.CompileWithNS(text, resolvePrefixes(r, text, resolver))
	if err != nil {
		panic(r.Exception("SyntaxError", "The string '%s' is not a valid XPath expression.", text))
	}
	return expr
}

func evaluateXPath(r *js.Realm, expr *xpath.Expr, context *dom.Node, wanted int) js.Value {
	result := &xpathResult{kind: iteratorResult, scalar: r.ToValue("")}
	switch found := expr.Evaluate(&cursor{node: context}).(type) {
	case float64:
		result.kind, result.scalar = numberResult, r.ToValue(found)
	case string:
		result.kind, result.scalar = stringResult, r.ToValue(found)
	case bool:
		result.kind, result.scalar = booleanResult, r.ToValue(found)
	case *xpath.NodeIterator:
		for i, at := range inTreeOrder(found, context.Root()) {
			if i == 0 {
				result.scalar = r.ToValue(at.Value())
			}
			if at.attr > 0 {
				result.nodes = append(result.nodes, at.node.AttrNode(at.attr-1))
			} else {
				result.nodes = append(result.nodes, at.node)
			}
		}
	}
	result.kind = cmp.Or(wanted, result.kind)
	return r.Create("XPathResult", result)
}

func inTreeOrder(found *xpath.NodeIterator, root *dom.Node) []cursor {
	attrs := map[*dom.Node][]int{}
	for found.MoveNext() {
		at := found.Current().(*cursor)
		attrs[at.node] = append(attrs[at.node], at.attr)
	}
	var sorted []cursor
	for n := root; n != nil && len(attrs) > 0; n = n.Following(root) {
		slices.Sort(attrs[n])
		for _, attr := range slices.Compact(attrs[n]) {
			sorted = append(sorted, cursor{n, attr})
		}
		delete(attrs, n)
	}
	return sorted
}

// xpathMembers are those of documents and of XPathEvaluator.
func xpathMembers() js.Members {
	return js.Members{
		"createNSResolver": js.Function(func(c js.Call) js.Value { return NodeArg(c, 0) }),
		"createExpression": js.Function(func(c js.Call) js.Value {
			return c.Create("XPathExpression", compileXPath(c.Realm, c.Text(0), c.Arg(1)))
		}),
		"evaluate": js.Function(func(c js.Call) js.Value {
			return evaluateXPath(c.Realm, compileXPath(c.Realm, c.Text(0), c.Arg(2)), NodeArg(c, 1), c.Int(3))
		}),
	}
}

func xpathExpressionBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"evaluate": js.Method(func(c js.Call, expr *xpath.Expr) js.Value {
			return evaluateXPath(c.Realm, expr, NodeArg(c, 0), c.Int(1))
		}),
	}}
}

func (x *xpathResult) node(i int) js.Value {
	if i < len(x.nodes) {
		return x.nodes[i]
	}
	return goja.Null()
}

func xpathResultBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"invalidIteratorState": js.Fixed(false),
		"resultType":           js.Prop(func(x *xpathResult) int { return x.kind }),
		"numberValue":          js.Prop(func(x *xpathResult) float64 { return x.scalar.ToFloat() }),
		"stringValue":          js.Prop(func(x *xpathResult) string { return js.ToString(x.scalar) }),
		"booleanValue":         js.Prop(func(x *xpathResult) bool { return x.nodes != nil || x.scalar.ToBoolean() }),
		"singleNodeValue":      js.Prop(func(x *xpathResult) js.Value { return x.node(0) }),
		"snapshotLength":       js.Prop(func(x *xpathResult) int { return len(x.nodes) }),
		"snapshotItem":         js.Method(func(c js.Call, x *xpathResult) js.Value { return x.node(js.ToOffset(c.Arg(0))) }),
		"iterateNext": js.Method(func(_ js.Call, x *xpathResult) js.Value {
			x.next++
			return x.node(x.next - 1)
		}),
	}}
}

func xpathEvaluatorBinding() js.Binding {
	return js.Binding{Construct: func(c js.Call) any { return c.Realm }, Members: xpathMembers()}
}
