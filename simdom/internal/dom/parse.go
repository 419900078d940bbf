package dom

import (
	"cmp"
	"errors"
	"strings"

	"golang.org/x/net/html"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/markup"
)

// A builder copies a parsed tree into the DOM one node at a time, as a parser
// would have made it, so that a script sees only what comes before it.
type builder struct {
	doc     *Document
	tree    *markup.Tree
	options ParseOptions
	// streaming is set when the tree goes straight into a frame's document.
	streaming bool

	nodes []Node // slabs, sized to the tree
	attrs []Attr
	forms map[*html.Node]*Node // nil unless the tree names owners
	early map[*html.Node][]*Node

	// path has the source of each open element, and of the node that is being added.
	path []*html.Node
	writing

	offset, line int // how far into the source the scripts so far reach
}

// ParseOptions say how markup from a script is parsed.
type ParseOptions struct {
	// ShadowRoots turns <template shadowrootmode> into a shadow root.
	ShadowRoots bool
	// RunScripts lets script elements run when they are inserted.
	RunScripts bool
	// Written does too, and in order, as for document.write.
	Written bool
}

// newBuilder returns nil if the tree is past a limit, or parsing failed.
func (d *Document) newBuilder(tree *markup.Tree, err error, options ParseOptions) *builder {
	if err != nil {
		d.failParsing(err)
		return nil
	}
	b := &builder{doc: d, tree: tree, options: options, nodes: make([]Node, tree.Size.Nodes), attrs: make([]Attr, tree.Size.Attrs), line: 1}
	if len(tree.Owners) > 0 {
		b.forms, b.early = map[*html.Node]*Node{}, map[*html.Node][]*Node{}
	}
	return b
}

func (d *Document) failParsing(err error) {
	switch {
	case errors.Is(err, markup.ErrTooDeep):
		d.Exceed(driver.LimitNesting, driver.MaxNesting)
	case errors.Is(err, markup.ErrTooMany):
		d.Exceed(driver.LimitElements, d.agent.limits.Elements)
	case errors.Is(err, markup.ErrForeignTemplate), errors.Is(err, markup.ErrUnsettled), errors.Is(err, errTooManyWrites):
		d.agent.Fail(&driver.UnsupportedError{API: err.Error(), URL: d.href})
	default:
		d.agent.Fail(err)
	}
}

// Parse fills an empty document.
func (d *Document) Parse(source string, options ParseOptions) {
	if d.xml {
		d.parseXML(source)
		return
	}
	tree, err := markup.ParseDocument(source, d.scripting(), d.agent.limits.Elements)
	b := d.newBuilder(tree, err, options)
	if b == nil {
		return
	}
	b.streaming, d.markup = d.view != nil, tree.Source
	d.setQuirks(tree.Quirks())
	d.limitedQuirks = tree.LimitedQuirks()
	outer := d.parser
	d.parser = b
	b.addSiblings(&d.Node, tree.Nodes[0], 1)
	d.parser = outer
}

// ParseDocument parses HTML into a new inert document, as DOMParser does.
func (d *Document) ParseDocument(source string, options ParseOptions) *Document {
	inert := d.newInertDocument()
	inert.Parse(source, options)
	return inert
}

// ParseXMLDocument is ParseDocument for one of XML's types. It reports whether the source is well-formed.
func (d *Document) ParseXMLDocument(source, contentType string) (parsed *Document, ok bool) {
	inert := d.newInertDocument()
	inert.SetContentType(contentType)
	return inert, inert.parseXML(source)
}

// Write parses markup onto the end of an element, as document.write does: custom
// elements are constructed and scripts run as the parser reaches them.
func (n *Node) Write(source string) {
	tree, err := markup.ParseFragment(source, n.fragmentContext(), n.doc.agent.limits.Elements)
	if b := n.doc.newBuilder(tree, err, ParseOptions{ShadowRoots: true, Written: true}); b != nil {
		b.streaming = n.doc.view != nil
		for _, child := range tree.Nodes {
			b.add(n, child, n.depth()+1)
		}
	}
}

func (n *Node) fragmentContext() markup.Context {
	context := cmp.Or(n.Host(), n)
	where := markup.Context{Tag: "body", InForm: context.Is("form") || context.Ancestor("form") != nil, Inert: n.doc.view == nil}
	// HTML parses a head's fragment as a body's; x/net/html would drop what is not metadata.
	if context.kind == ElementNode && !context.Is("head") {
		where.Tag, where.Namespace = context.tag, namespaceNames[context.namespace]
	}
	return where
}

// ParseFragment parses markup as the content of an element or a shadow root, and
// returns it in a fragment. Only XML can be refused. Past a limit, it fails the running call.
func (n *Node) ParseFragment(source string, options ParseOptions) (*Node, error) {
	d := n.doc
	if n.Is("template") {
		d = d.templateOwner()
	}
	fragment := d.CreateFragment()
	if n.doc.xml && !options.ShadowRoots {
		return fragment, n.parseXMLFragment(source, fragment)
	}
	tree, err := markup.ParseFragment(source, n.fragmentContext(), d.agent.limits.Elements)
	if b := d.newBuilder(tree, err, options); b != nil {
		for _, child := range tree.Nodes {
			b.add(fragment, child, 1)
		}
	}
	return fragment, nil
}

// SetInnerHTML replaces the content of an element, a template or a shadow root.
func (n *Node) SetInnerHTML(source string, options ParseOptions) error {
	fragment, err := n.ParseFragment(source, options)
	if err != nil {
		return err
	}
	cmp.Or(n.Content(), n).replaceAll(take(fragment))
	return nil
}

var namespaceNames = [...]string{css.HTML: "", css.SVG: "svg", css.MathML: "math", css.OtherNamespace: "other"}

var foreignPrefixes = map[string]string{"xlink": XLinkNamespace, "xml": XMLNamespace, "xmlns": XMLNSNamespace}

func (b *builder) newNode(source *html.Node, d *Document) *Node {
	if len(b.nodes) == 0 || len(b.attrs) < len(source.Attr) { // A script has written more.
		b.nodes, b.attrs = make([]Node, 1), make([]Attr, len(source.Attr))
	}
	n := &b.nodes[0]
	b.nodes, n.doc = b.nodes[1:], d
	if count := len(source.Attr); count > 0 {
		n.attrs, b.attrs = b.attrs[:count:count], b.attrs[count:]
		for i, a := range source.Attr {
			n.attrs[i] = Attr{Name: a.Key, Value: a.Val}
			if a.Namespace != "" {
				n.attrs[i].Name = a.Namespace + ":" + a.Key
			}
			if source.Namespace != "" && (a.Namespace != "" || a.Key == "xmlns") {
				n.infoAt(i).namespace = foreignPrefixes[cmp.Or(a.Namespace, a.Key)]
				n.flags |= namespacedAttrs
			}
		}
	}
	switch source.Type {
	case html.ElementNode:
		n.kind, n.tag = ElementNode, source.Data
		n.flags |= parsing | notAsync
		n.SetIsValue(n.Attr("is"))
		switch source.Namespace {
		case "svg":
			n.namespace = css.SVG
		case "math":
			n.namespace = css.MathML
		}
		n.initElement()
		n.checkStyleAttr("")
	case html.DoctypeNode:
		n = d.CreateDoctype(source.Data, n.Attr("public"), n.Attr("system"))
	case html.CommentNode:
		n.kind, n.data = CommentNode, source.Data
	default:
		n.kind, n.data = TextNode, source.Data
	}
	return n
}

func (b *builder) add(parent *Node, source *html.Node, depth int) {
	d, agent := parent.doc, b.doc.agent
	if agent.failure != nil || b.streaming && !b.doc.Active() {
		return
	}
	n := b.newNode(source, d)
	if root := b.declaredShadow(parent, n); root != nil {
		b.addSiblings(root, source.FirstChild, depth)
		return
	}
	if b.streaming && n.kind == ElementNode {
		n = b.construct(n)
	}
	if b.streaming && n.Is("form") {
		b.madeForms = append(b.madeForms, n)
	}
	if b.forms != nil {
		b.noteOwner(n, source)
	}
	if !parent.has(connected) {
		n.TryUpgrade()
	}
	parent.appendParsed(n, depth)
	if n.kind != ElementNode {
		return
	}
	if b.streaming && len(agent.queued) > 0 {
		agent.Flush()
	}
	if content := n.Content(); content != nil {
		b.addSiblings(content, source.FirstChild, 1)
	} else {
		b.addSiblings(n, source.FirstChild, depth+1)
	}
	n.flags &^= parsing
	if n.IsScript() {
		b.finishScript(n)
	}
}

// addSiblings adds a node, which may be nil, and those after it. A script among
// them may put the path into another tree.
func (b *builder) addSiblings(parent *Node, first *html.Node, depth int) {
	level := len(b.path)
	b.path = append(b.path, first)
	for b.path[level] != nil {
		b.add(parent, b.path[level], depth)
		b.path[level] = b.path[level].NextSibling
	}
	b.path = b.path[:level]
}

// declaredShadow attaches the shadow root that a template stands for, if it does.
func (b *builder) declaredShadow(host, template *Node) *Node {
	if !b.options.ShadowRoots || !template.Is("template") {
		return nil
	}
	mode := template.Keyword("shadowrootmode")
	if mode != "open" && mode != "closed" || !host.takesShadow() || host.ShadowRoot() != nil {
		return nil
	}
	root := host.attachShadow(ShadowInit{
		Closed:         mode == "closed",
		DelegatesFocus: template.HasAttr("shadowrootdelegatesfocus"),
		Clonable:       template.HasAttr("shadowrootclonable"),
		Serializable:   template.HasAttr("shadowrootserializable"),
		Internal:       true,
	})
	root.scope.isDeclarative = true
	return root
}

// noteOwner ties a control to the form that the parser gave it. A control that
// was moved out of a table comes before that form.
func (b *builder) noteOwner(n *Node, source *html.Node) {
	if n.Is("form") {
		b.forms[source] = n
		for _, control := range b.early[source] {
			control.control.parserForm = n
			control.claimRadioGroup()
		}
		return
	}
	owner := b.tree.Owners[source]
	if owner == nil || n.control == nil || n.HasAttr("form") {
		return
	}
	n.control.parserForm = b.forms[owner]
	if n.control.parserForm == nil {
		b.early[owner] = append(b.early[owner], n)
	}
}

func (b *builder) finishScript(n *Node) {
	switch {
	case b.options.Written:
		n.flags |= written
		if n.InActiveDocument() {
			b.doc.view.ScriptChanged(n)
			b.doc.agent.Flush()
		}
	case b.streaming && n.has(connected):
		b.inScript = true
		b.doc.view.ScriptParsed(n, b.lineOf(n.ChildText()))
		b.inScript = false
		b.takeWritten()
	case !b.options.RunScripts && !b.streaming && !n.Root().isTemplateContent():
		n.flags |= scriptStarted
	}
}

func (n *Node) isTemplateContent() bool { return n.peek().template != nil }

// LineOf returns the line on which some text first stands in the document's markup, or 0.
func (d *Document) LineOf(text string) int {
	before, _, found := strings.Cut(d.markup, text)
	if !found {
		return 0
	}
	return strings.Count(before, "\n") + 1
}

// lineOf finds the line on which the text of the next inline script starts.
func (b *builder) lineOf(text string) int {
	rest := b.tree.Source[b.offset:]
	if at := strings.Index(rest, ">"+text+"</"); text != "" && at >= 0 {
		b.line += strings.Count(rest[:at], "\n")
		b.offset += at + 1
	}
	return b.line
}

// appendParsed is AppendChild for a new node from a parser. It runs no script.
func (n *Node) appendParsed(child *Node, depth int) {
	d, previous := n.doc, n.last
	child.moveTo(d) // A constructor may have moved either.
	n.link(child, nil)
	child.enter(n.scope, n.has(connected), depth)
	child.invalidateStyle()
	d.invalidateForms()
	if d.Observed && n.has(connected) {
		d.record(Mutation{Kind: ChildrenChanged, Target: n, Added: []*Node{child}, Previous: previous})
	}
	if n.rare != nil {
		n.childSlotChanged(child)
	}
	n.scope.settleSlots()
}

// construct returns the custom element that takes the place of a parsed one, or
// else that one. Its constructor sees no attribute, parent or child.
func (b *builder) construct(parsed *Node) *Node {
	d := parsed.doc
	def := d.DefinitionOf(parsed.HTMLTag(), parsed.IsValue())
	if def == nil {
		return parsed
	}
	d.constructing++
	defer func() { d.constructing-- }()
	d.agent.microtasks()
	n := def.Construct(d)
	d.agent.microtasks()
	if n.parent != nil {
		n.Remove()
	}
	n.flags |= parsing | notAsync
	d.agent.holdReactions(func() {
		for i, a := range parsed.attrs {
			if n.attrIndex(a.Name) < 0 {
				n.AppendAttr(parsed.AttrName(i), a.Value)
			}
		}
	})
	return n
}

// Constructing reports whether the parser is in a custom element's constructor,
// where a script may not write to the document.
func (d *Document) Constructing() bool { return d.constructing > 0 }
