package dom

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/markup"
)

// An xmlBuilder reads XML into a tree. encoding/xml cuts the tokens; namespaces,
// nesting and the entities of an internal subset are seen to here.
type xmlBuilder struct {
	decoder *xml.Decoder
	source  string
	root    *Node // a document or a fragment
	context *Node // whose namespaces are in force, or nil
	open    []xmlElement
}

type xmlElement struct {
	node     *Node
	prefixes map[string]string
}

func newXMLBuilder(source string, root, context *Node) *xmlBuilder {
	source = markup.NormalizeNewlines(strings.TrimPrefix(source, "\uFEFF"))
	decoder := xml.NewDecoder(strings.NewReader(source))
	decoder.Entity = map[string]string{}
	// The text is decoded already, whatever its declaration says.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	return &xmlBuilder{decoder: decoder, source: source, root: root, context: context}
}

// parseXML fills an empty document. Like Chrome, it keeps what came before an
// error, and adds a parsererror element.
func (d *Document) parseXML(source string) (ok bool) {
	b := newXMLBuilder(source, &d.Node, nil)
	d.markup = b.source
	err := b.build()
	if err == nil && d.FirstElementChild() == nil {
		err = errors.New("Document is empty") // Pages show Chrome's words.
	}
	if err != nil {
		line, column := b.decoder.InputPos()
		d.addParserError(fmt.Sprintf("error on line %d at column %d: %v\n", line, column, err))
	}
	return err == nil
}

func (d *Document) addParserError(message string) {
	add := func(parent *Node, tag, text string) *Node {
		n := d.CreateHTMLElement(tag)
		n.SetTextContent(text)
		parent.edit([]*Node{n}, parent.first, nil)
		return n
	}
	parent := d.FirstElementChild()
	if parent == nil {
		parent = add(add(&d.Node, "html", ""), "body", "")
	}
	report := add(parent, "parsererror", "")
	add(report, "h3", "Below is a rendering of the page up to the first error.")
	add(report, "div", message)
	add(report, "h3", "This page contains the following errors:")
}

func (n *Node) parseXMLFragment(source string, into *Node) error {
	if err := newXMLBuilder(source, into, n).build(); err != nil {
		return &Exception{Name: "SyntaxError", Message: "The provided markup is invalid XML, and therefore cannot be inserted into an XML document."}
	}
	return nil
}

func (b *xmlBuilder) build() error {
	for d := b.root.doc; !d.agent.Failed() && !d.closed; {
		start := b.decoder.InputOffset()
		token, err := b.decoder.RawToken()
		switch {
		case errors.Is(err, io.EOF) && len(b.open) == 0:
			return nil
		case errors.Is(err, io.EOF):
			return errors.New("premature end of data in tag " + b.parent().tag)
		case err != nil:
			return err
		}
		if err := b.add(token, b.source[start:]); err != nil {
			return err
		}
	}
	return nil
}

func (b *xmlBuilder) parent() *Node {
	if len(b.open) == 0 {
		return b.root
	}
	n := b.open[len(b.open)-1].node
	return cmp.Or(n.Content(), n)
}

func (b *xmlBuilder) append(n *Node) { b.parent().appendParsed(n, len(b.open)+1) }

// add takes one token, with the source from its start on.
func (b *xmlBuilder) add(token xml.Token, rest string) error {
	d, outside := b.parent().doc, b.parent().kind == DocumentNode
	switch t := token.(type) {
	case xml.StartElement:
		if outside && d.FirstElementChild() != nil {
			return errors.New("extra content at the end of the document")
		}
		return b.start(t)
	case xml.EndElement:
		return b.end(t)
	case xml.CharData:
		switch {
		case outside && TrimSpace(string(t)) != "":
			return errors.New("text outside the document's element")
		case outside:
		case strings.HasPrefix(rest, "<![CDATA["):
			b.append(d.CreateCDATA(string(t)))
		default:
			b.append(d.CreateText(string(t)))
		}
	case xml.Comment:
		b.append(d.CreateComment(string(t)))
	case xml.ProcInst:
		switch {
		case t.Target != "xml":
			b.append(d.CreateInstruction(t.Target, string(t.Inst)))
		case len(rest) != len(b.source):
			return errors.New("XML declaration allowed only at the start of the document")
		default:
			d.declaration = readDeclaration(string(t.Inst))
		}
	case xml.Directive:
		return b.doctype(string(t), outside)
	}
	return nil
}

func (b *xmlBuilder) namespaceOf(prefix string) string {
	for _, e := range slices.Backward(b.open) {
		if namespace, ok := e.prefixes[prefix]; ok {
			return namespace
		}
	}
	if prefix == "xml" || prefix == "xmlns" {
		return foreignPrefixes[prefix]
	}
	if b.context != nil {
		return b.context.LookupNamespace(prefix)
	}
	return ""
}

func (b *xmlBuilder) resolve(name xml.Name) (Name, error) {
	resolved := Name{Namespace: b.namespaceOf(name.Space), Prefix: name.Space, Local: name.Local}
	if resolved.Prefix != "" && resolved.Namespace == "" {
		return resolved, errors.New("namespace prefix " + name.Space + " on " + name.Local + " is not defined")
	}
	return resolved, nil
}

func (b *xmlBuilder) start(t xml.StartElement) error {
	parent := b.parent()
	n, prefixes := &Node{kind: ElementNode, doc: parent.doc, flags: parsing | notAsync}, map[string]string{}
	for _, a := range t.Attr {
		if a.Name.Space == "xmlns" {
			prefixes[a.Name.Local] = a.Value
		} else if a.Name == (xml.Name{Local: "xmlns"}) {
			prefixes[""] = a.Value
		}
	}
	b.open = append(b.open, xmlElement{n, prefixes})
	if len(b.open) > driver.MaxNesting {
		n.doc.Exceed(driver.LimitNesting, driver.MaxNesting)
	}
	name, err := b.resolve(t.Name)
	if err != nil {
		return err
	}
	n.setName(name)
	for _, a := range t.Attr {
		name, err := b.resolve(a.Name)
		switch {
		case err != nil:
			return err
		case name.String() == "xmlns":
			name.Namespace = XMLNSNamespace
		case name.Prefix == "":
			name.Namespace = ""
		}
		if n.IndexOfAttrNS(name.Namespace, name.Local) >= 0 {
			return errors.New("attribute " + name.Local + " redefined")
		}
		n.addAttr(name, a.Value, nil)
	}
	n.SetIsValue(n.Attr("is"))
	n.initElement()
	n.TryUpgrade()
	parent.appendParsed(n, len(b.open))
	if n.InActiveDocument() {
		n.doc.agent.Flush()
	}
	return nil
}

func (b *xmlBuilder) end(t xml.EndElement) error {
	name, last := Name{Prefix: t.Name.Space, Local: t.Name.Local}, len(b.open)-1
	if last < 0 || b.open[last].node.Name().String() != name.String() {
		return errors.New("opening and ending tag mismatch: " + name.String())
	}
	n := b.open[last].node
	b.open = b.open[:last]
	n.flags &^= parsing
	if n.IsScript() && n.InActiveDocument() {
		n.doc.view.ScriptParsed(n, n.doc.LineOf(n.ChildText()))
	} else if n.IsScript() {
		n.flags |= scriptStarted
	}
	return nil
}

var (
	doctypeSyntax = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^DOCTYPE\s+([^\s\[]+)(?:\s+(?:PUBLIC\s+["']([^"']*)["']|SYSTEM)\s*["']([^"']*)["'])?`)
	})
	entitySyntax = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`<!ENTITY\s+(\S+)\s+(?:"([^"]*)"|'([^']*)')`)
	})
)

func (b *xmlBuilder) doctype(text string, outside bool) error {
	d, parts := b.root.doc, doctypeSyntax().FindStringSubmatch(text)
	if parts == nil || !outside || d.Doctype() != nil || d.FirstElementChild() != nil {
		return errors.New("misplaced or malformed declaration")
	}
	b.append(d.CreateDoctype(parts[1], parts[2], parts[3]))
	if strings.Contains(parts[2], "XHTML") {
		maps.Copy(b.decoder.Entity, xml.HTMLEntity)
	}
	for _, entity := range entitySyntax().FindAllStringSubmatch(text, -1) {
		b.decoder.Entity[entity[1]] = html.UnescapeString(entity[2] + entity[3])
	}
	return nil
}

// An XMLDeclaration is what a document says of itself in <?xml … ?>.
type XMLDeclaration struct {
	Encoding   string
	Standalone bool
}

// XMLDeclaration returns the document's declaration, which is zero if it has none.
func (d *Document) XMLDeclaration() XMLDeclaration { return d.declaration }

func readDeclaration(text string) XMLDeclaration {
	var attrs struct {
		Encoding   string `xml:"encoding,attr"`
		Standalone string `xml:"standalone,attr"`
	}
	_ = xml.Unmarshal([]byte("<xml "+text+"/>"), &attrs) // What can't be read stays unset.
	return XMLDeclaration{attrs.Encoding, attrs.Standalone == "yes"}
}
