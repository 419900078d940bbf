package dom

import (
	"cmp"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// createElement makes an element, and runs its constructor if it is a custom one.
func createElement(d *dom.Document, name dom.Name, init goja.Value) *dom.Node {
	is := js.OptionsOf(init).Text("is", "")
	var def dom.Definition
	if name.Namespace == dom.HTMLNamespace {
		def = d.DefinitionOf(name.Local, is)
	}
	if def != nil {
		n := def.Construct(d)
		n.SetPrefix(name.Prefix)
		return n
	}
	n := d.CreateElementNS(name)
	n.SetIsValue(is)
	return n
}

// foldedArg is the first argument as a local name, in lower case for an HTML document.
func foldedArg(c js.Call, d *dom.Document, check func(string) error) string {
	name := c.Text(0)
	c.Check(check(name))
	if d.XML() {
		return name
	}
	return dom.LowerASCII(name)
}

func factoryMembers() js.Members {
	return js.Members{
		"createElement": DocMethod(func(c js.Call, d *dom.Document) js.Value {
			name := dom.Name{Local: foldedArg(c, d, dom.CheckElementName)}
			if !d.XML() || d.ContentType() == "application/xhtml+xml" {
				name.Namespace = dom.HTMLNamespace
			}
			return createElement(d, name, c.Arg(1))
		}),
		"createElementNS": DocMethod(func(c js.Call, d *dom.Document) js.Value {
			return createElement(d, nameArgs(c, dom.CheckElementName), c.Arg(2))
		}),
		"createAttribute": DocMethod(func(c js.Call, d *dom.Document) js.Value {
			return d.CreateAttribute(dom.Name{Local: foldedArg(c, d, dom.CheckAttrName)}, "")
		}),
		"createAttributeNS": DocMethod(func(c js.Call, d *dom.Document) js.Value {
			return d.CreateAttribute(nameArgs(c, dom.CheckAttrName), "")
		}),
		"createTextNode":              DocMethod(func(c js.Call, d *dom.Document) js.Value { return d.CreateText(c.Text(0)) }),
		"createComment":               DocMethod(func(c js.Call, d *dom.Document) js.Value { return d.CreateComment(c.Text(0)) }),
		"createDocumentFragment":      DocMethod(func(_ js.Call, d *dom.Document) js.Value { return d.CreateFragment() }),
		"createCDATASection":          DocMethod(createCDATA),
		"createProcessingInstruction": DocMethod(createInstruction),
		"createEvent":                 js.Function(createEvent),
		"createRange":                 js.Method(func(_ js.Call, n *dom.Node) js.Value { return rangeAtStart(n) }),
		"createTreeWalker":            js.Function(func(c js.Call) js.Value { return c.Create("TreeWalker", newWalker(c)) }),
		"createNodeIterator":          js.Function(func(c js.Call) js.Value { return c.Create("NodeIterator", &iterator{walker: newWalker(c)}) }),
		"importNode":                  js.Fallible(importNode),
		"adoptNode": js.Fallible(func(c js.Call, into *dom.Node) (*dom.Node, error) {
			n := NodeArg(c, 0)
			return n, into.Document().Adopt(n)
		}),
	}
}

func importNode(c js.Call, into *dom.Node) (*dom.Node, error) {
	n, deep := NodeArg(c, 0), c.Bool(1)
	if n.Kind() == dom.DocumentNode {
		panic(c.Exception("NotSupportedError", "The node provided is a document, which may not be imported."))
	}
	if o := c.Options(1); o.Object != nil {
		deep = !o.Bool("selfOnly")
	}
	return n.Clone(into.Document(), deep)
}

func createCDATA(c js.Call, d *dom.Document) js.Value {
	data := c.Text(0)
	if !d.XML() {
		panic(c.Exception("NotSupportedError", "This operation is not supported for HTML documents."))
	}
	if strings.Contains(data, "]]>") {
		panic(c.Exception("InvalidCharacterError", "String cannot contain ']]>' since that is the end delimiter of a CData section."))
	}
	return d.CreateCDATA(data)
}

func createInstruction(c js.Call, d *dom.Document) js.Value {
	target, data := c.Text(0), c.Text(1)
	// Of the Latin-1 signs, XML allows only the middle dot, and not at the start.
	if !dom.IsXMLName(target) || strings.HasPrefix(target, "·") || strings.ContainsAny(target, "×÷") || strings.Contains(data, "?>") {
		panic(c.Exception("InvalidCharacterError", "The target or the data of the processing instruction is not valid."))
	}
	return d.CreateInstruction(target, data)
}

func implementationMembers() js.Members {
	return js.Members{
		"hasFeature":     js.Returning(true),
		"createDocument": js.Method(createDocument),
		"createDocumentType": js.Method(func(c js.Call, d *dom.Document) js.Value {
			if strings.ContainsAny(c.Text(0), " \t\n\r\f\x00>") {
				panic(c.Exception("InvalidCharacterError", "'%s' is not a valid name for a doctype.", c.Text(0)))
			}
			return d.CreateDoctype(c.Text(0), c.Text(1), c.Text(2))
		}),
		"createHTMLDocument": js.Method(func(c js.Call, from *dom.Document) js.Value {
			d := from.CreateDocument("text/html")
			d.Parse("<!doctype html>", dom.ParseOptions{})
			if c.Has(0) {
				d.SetTitle("")
				c.Check(d.Head().FirstChild().AppendChild(d.CreateText(c.Text(0))))
			}
			return &d.Node
		}),
	}
}

func createDocument(c js.Call, from *dom.Document) js.Value {
	c.Require(2)
	types := map[string]string{dom.HTMLNamespace: "application/xhtml+xml", dom.SVGNamespace: "image/svg+xml"}
	d := from.CreateDocument(cmp.Or(types[namespaceArg(c)], "application/xml"))
	var root *dom.Node
	if js.NullAsEmpty(c.Arg(1)) != "" {
		root = d.CreateElementNS(nameArgs(c, dom.CheckElementName))
	}
	doctype := NodeArgOrNil(c, 2)
	if doctype != nil && doctype.Kind() != dom.DoctypeNode {
		panic(c.NewTypeError("parameter 3 is not of type 'DocumentType'."))
	}
	for _, child := range []*dom.Node{doctype, root} {
		if child != nil {
			c.Check(d.AppendChild(child))
		}
	}
	return &d.Node
}
