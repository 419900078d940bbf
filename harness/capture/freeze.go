package capture

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/harness/fixture"
)

// A freezer turns a snapshot into pages that give the same snapshot.
type freezer struct {
	name    string
	secrets *scrubber
	testID  string

	pages  map[string][]byte // by path among the suite's pages
	hosts  map[string]string // the fixture host of each live origin
	frames int

	elements   map[driver.NodeID]*html.Node
	strays     []stray // of the document that is being frozen
	namedForms int
	summary    map[*driver.Node]subtree
}

// A stray is a control that is not inside its form.
type stray struct {
	control *html.Node
	form    driver.NodeID
}

func newFreezer(name string, top *driver.Frame, secrets *scrubber, testID string) *freezer {
	return &freezer{
		name: name, secrets: secrets, testID: strings.ToLower(testID),
		pages:    map[string][]byte{},
		hosts:    map[string]string{top.Origin: fixture.Host},
		elements: map[driver.NodeID]*html.Node{},
		summary:  map[*driver.Node]subtree{},
	}
}

func (f *freezer) pagePath() string { return f.name + ".html" }

// A place is what an element inherits while it is frozen.
type place struct {
	frame *driver.Frame
	texts map[*driver.Node]*string // of its document, without the secrets that span several
	form  driver.NodeID            // around it
	look  look
}

// document freezes a frame, and those in it.
func (f *freezer) document(frame *driver.Frame, path string) error {
	outer := f.strays
	f.strays = nil
	defer func() { f.strays = outer }()

	document := &html.Node{Type: html.DocumentNode}
	document.AppendChild(&html.Node{Type: html.DoctypeNode, Data: "html"})
	if frame.Root != nil {
		f.summarise(frame.Root)
		if err := f.node(frame.Root, document, place{frame: frame, texts: f.secrets.splitSecrets(frame.Root)}); err != nil {
			return err
		}
	}
	f.linkForms()
	var page bytes.Buffer
	if err := html.Render(&page, document); err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	f.pages[path] = append(page.Bytes(), '\n')
	return nil
}

func (f *freezer) node(n *driver.Node, parent *html.Node, at place) error {
	if n.Tag == "" {
		if !isSkippedText(n) {
			parent.AppendChild(&html.Node{Type: html.TextNode, Data: f.secrets.text(*cmp.Or(at.texts[n], &n.Text))})
		}
		return nil
	}
	if isLeftOut(n) {
		return nil
	}
	el := element(n.Tag, f.attributes(n, at.frame)...)
	parent.AppendChild(el)
	f.elements[n.ID] = el
	at.look = f.dress(el, n, at.look)
	if n.Control != nil && n.Control.Form != at.form {
		f.strays = append(f.strays, stray{el, n.Control.Form})
	}
	switch n.Tag {
	case "head":
		title := element("title")
		title.AppendChild(&html.Node{Type: html.TextNode, Data: f.secrets.text(at.frame.Title)})
		el.AppendChild(element("meta", html.Attribute{Key: "charset", Val: "utf-8"}))
		el.AppendChild(title)
	case "form":
		at.form = n.ID
	case "svg":
		setAttribute(el, "width", "16")
		setAttribute(el, "height", "16")
	case "xmp", "plaintext": // their text would be written unescaped
		el.Data = "pre"
	case "iframe", "frame":
		return f.embed(el, n.Content)
	case "area", "br", "col", "embed", "hr", "img", "input", "keygen", "param", "source", "track", "wbr":
		return nil // only a script can give these children
	}
	if isEditable(n) {
		return nil
	}
	return f.children(n, el, at)
}

// children undoes the flat tree: a host's go in a declarative shadow root, and
// those that a slot took go back to the slot's host.
func (f *freezer) children(n *driver.Node, parent *html.Node, at place) error {
	if slices.ContainsFunc(n.Children, func(c *driver.Node) bool { return c.Tree == n.ID }) {
		root := element("template", html.Attribute{Key: "shadowrootmode", Val: "open"})
		parent.AppendChild(root)
		parent, at.form = root, 0
	} else if host := f.elements[n.Tree]; n.Tag == "slot" && host != nil &&
		slices.ContainsFunc(n.Children, func(c *driver.Node) bool { return c.Tag != "" && c.Tree != n.Tree }) {
		parent = host
	}
	for _, child := range n.Children {
		if err := f.node(child, parent, at); err != nil {
			return err
		}
	}
	return nil
}

func isLeftOut(n *driver.Node) bool {
	switch n.Tag {
	case "script", "style", "link", "meta", "base", "template", "noscript", "noembed", "noframes":
		return true
	case "path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "defs", "symbol":
		return len(n.Children) == 0 && !n.Is(driver.Clickable) || !n.Is(driver.Rendered)
	}
	return false
}

// linkForms ties controls to the forms that the parser or a script gave them.
func (f *freezer) linkForms() {
	for _, stray := range f.strays {
		form := f.elements[stray.form]
		if form == nil {
			continue
		}
		if attribute(form, "id") == "" {
			f.namedForms++
			setAttribute(form, "id", fmt.Sprintf("frozen-%d", f.namedForms))
		}
		setAttribute(stray.control, "form", attribute(form, "id"))
	}
}

// embed freezes a frame's document as a file on the host of its origin.
func (f *freezer) embed(el *html.Node, content *driver.Frame) error {
	if content == nil {
		return nil
	}
	f.frames++
	path := fmt.Sprintf("%s.frames/%d.html", f.name, f.frames)
	if content.Origin == driver.OpaqueOrigin {
		setAttribute(el, "sandbox", "allow-forms allow-scripts")
	} else if host := f.host(content.Origin); host != fixture.Host {
		path = host + "/" + path
	}
	setAttribute(el, "src", fixture.URL(path).String())
	return f.document(content, path)
}

// host returns a host that stands for this origin alone.
func (f *freezer) host(origin string) string {
	if host, ok := f.hosts[origin]; ok {
		return host
	}
	base := "frame"
	if u, err := url.Parse(origin); err == nil && u.Host != "" {
		base = slug(f.secrets.name(strings.Replace(u.Host, ".test", "", 1)))
	}
	taken := append(slices.Collect(maps.Values(f.hosts)), fixture.AppHost)
	host := base + ".test"
	for n := 2; slices.Contains(taken, host); n++ {
		host = fmt.Sprintf("%s-%d.test", base, n)
	}
	f.hosts[origin] = host
	return host
}
