package page

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// MarkdownOptions are what [Page.Markdown] can't tell from the snapshot.
type MarkdownOptions struct {
	// Describe returns what stands in the parentheses after a control's name.
	Describe func(*Target) string
	// Redact is given each run of the page's text, before that is escaped.
	Redact func(string) string
}

// Markdown returns what is visible under an element, frames included: headings,
// text, lists and tables, with each control in its place in the form of a link.
func (p *Page) Markdown(root *driver.Node, opts MarkdownOptions) string {
	m := &markdown{Page: p, MarkdownOptions: opts, captions: map[*driver.Node]string{}, moved: map[*driver.Node]bool{}}
	m.repeats = repeats{}
	m.findCaptions(root)
	m.node(root)
	m.endLine()
	return strings.Join(m.lines, "\n")
}

type markdown struct {
	*Page
	MarkdownOptions
	// captions has, for a control, the text of the label element that is moved into it.
	captions map[*driver.Node]string
	// moved are the labels and faces whose text a control says.
	moved   map[*driver.Node]bool
	repeats repeats

	lines  []string
	prefix string          // of the next line: its heading's or its list item's mark
	line   strings.Builder // escaped already
	run    strings.Builder // the page's text since then
	indent int
	// inline is set in a cell or a heading, where a block is only a space.
	inline bool
	inPre  bool
	// parted is set if a box has begun or ended since the last text.
	parted bool
}

// findCaptions lets a label and its control say their name once between them.
func (m *markdown) findCaptions(root *driver.Node) {
	for _, t := range m.Targets {
		if t.Face != nil && t.Face.Kind != Input {
			m.moved[t.Face.Node] = true
		}
		labels := slices.Clone(m.labels[t.Node])
		for id := range strings.FieldsSeq(t.Node.Attr("aria-labelledby")) {
			labels = append(labels, m.ByID(t.Node, t.Frame, id))
		}
		for _, label := range labels {
			if label == nil || !label.Is(driver.Rendered) || isHeading(label, marks{}) || !t.IsField() {
				continue
			}
			outsideScope := root != nil && root.Parent != nil && Contains(root, label) != Contains(root, t.Node)
			if text := Text(label); trimLabel(text) == t.Label && !outsideScope && !m.holdsTarget(label, t) && !Contains(t.Node, label) {
				m.captions[t.Node], m.moved[label] = text, true
			}
		}
	}
}

// holdsTarget reports whether a listed target, other than except, is at or below n.
func (p *Page) holdsTarget(n *driver.Node, except *Target) bool {
	for d := range Descendants(n) {
		if t := p.Listed(d); t != nil && t != except || d.Content != nil {
			return true
		}
	}
	return false
}

func (m *markdown) node(n *driver.Node) {
	if n == nil {
		return
	}
	t := m.Listed(n)
	switch {
	case n.Tag == "":
		m.text(n)
	case t != nil:
		m.control(t)
	case m.moved[n]:
		m.innerControls(n)
	case n.Control != nil && n.Tag != "button", n.Tag == "datalist":
	case !n.Is(driver.Rendered):
		m.children(n) // a child may be visible again
	default:
		m.element(n)
	}
}

func (m *markdown) children(n *driver.Node) {
	for _, child := range n.Children {
		m.node(child)
	}
}

func (m *markdown) text(n *driver.Node) {
	switch {
	case !n.Is(driver.Rendered):
		if isBlank(n.Text) && n.Parent.Is(driver.Rendered) {
			m.run.WriteByte(' ')
		}
	case m.inPre:
		for line := range strings.Lines(n.Text) {
			m.run.WriteString(line)
			if strings.HasSuffix(line, "\n") {
				m.breakLine()
			}
		}
	case n.Text != "":
		if m.parted && wouldJoinWords(m.run.String(), n.Text) {
			m.write(" ")
		}
		m.parted = false
		m.run.WriteString(n.Text)
	}
}

// wouldJoinWords is false for the parts of a price, as "$", "19" and ".99".
func wouldJoinWords(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	first, _ := utf8.DecodeRuneInString(after)
	return hasWord(string(last)) && (hasWord(string(first)) || unicode.Is(unicode.Sc, first))
}

func (m *markdown) element(n *driver.Node) {
	role := Role(n)
	switch {
	case n.Content != nil:
		m.block(n.Content.Root)
	case n.Tag == "img", role == "img" && n.HasAttr("aria-label"):
		m.image(n)
	case n.Tag == "progress", n.Tag == "meter":
		m.run.WriteString(" " + n.Attr("value") + " ")
	case m.inline:
		m.plain(n)
	case isHeading(n, marks{role: role}):
		m.heading(n)
	case n.Tag == "ul", n.Tag == "ol", n.Tag == "menu":
		m.list(n)
	case (n.Tag == "tr" || role == "row") && isDataRow(n):
		m.row(n)
	default:
		m.plain(n)
	}
}

// plain writes an element that has no mark of its own.
func (m *markdown) plain(n *driver.Node) {
	switch {
	case n.Tag == "s", n.Tag == "del": // an old price must not read as the price
		m.write("~~")
		m.children(n)
		m.write("~~")
	case n.Tag == "pre":
		defer func(was bool) { m.inPre = was }(m.inPre)
		m.inPre = true
		m.block(n.Children...)
	case isBlock(n.Tag), n.Tag == "text": // the last is SVG's
		m.block(n.Children...)
	case n.Is(driver.Boxed):
		m.parted = true
		m.children(n)
		m.parted = true
	default:
		m.children(n)
	}
}

func (m *markdown) block(nodes ...*driver.Node) {
	m.breakLine()
	for _, n := range nodes {
		m.node(n)
	}
	m.breakLine()
}

func (m *markdown) image(n *driver.Node) {
	if name := collapse(ownName(n)); name != "" && !isTrue(n.Attr("aria-hidden")) {
		m.write(" ![" + escapeName(m.Redact(name)) + "] ")
	}
}

func (m *markdown) heading(n *driver.Node) {
	level, err := strconv.Atoi(strings.TrimPrefix(n.Tag, "h"))
	if err != nil {
		level, _ = strconv.Atoi(n.Attr("aria-level"))
	}
	m.endLine()
	outer := m.prefix
	m.prefix += strings.Repeat("#", min(max(level, 1), 6)) + " "
	m.inline = true
	m.children(n)
	m.inline = false
	if !m.endLine() {
		m.prefix = outer
	}
}

func (m *markdown) list(n *driver.Node) {
	number, err := strconv.Atoi(n.Attr("start"))
	if err != nil {
		number = 1
	}
	for _, item := range n.Children {
		if item.Tag != "li" || !item.Is(driver.Rendered) {
			m.node(item)
			continue
		}
		m.endLine()
		m.prefix = strings.Repeat("  ", m.indent) + "- "
		if n.Tag == "ol" {
			m.prefix = strings.Repeat("  ", m.indent) + strconv.Itoa(number) + ". "
		}
		number++
		m.indent++
		m.node(item)
		m.endLine()
		m.indent--
		m.prefix = ""
	}
}

func isCell(n *driver.Node) bool {
	return n.Tag == "td" || n.Tag == "th" || slices.Contains([]string{"cell", "gridcell", "columnheader", "rowheader"}, Role(n))
}

// isDataRow tells a row of cells from one that lays out a page.
func isDataRow(row *driver.Node) bool {
	cells := 0
	for n := range Descendants(row) {
		switch {
		case n.Tag == "table", n.Tag == "form", n.Content != nil, isHeading(n, marks{}):
			return false
		case n.Parent == row && isCell(n):
			cells++
		}
	}
	return cells > 1
}

func (m *markdown) row(n *driver.Node) {
	m.endLine()
	m.inline = true
	cells, heads := 0, 0
	for _, cell := range n.Children {
		if cell.Tag == "" || !cell.Is(driver.Rendered) {
			continue
		}
		m.write("|")
		m.node(cell)
		cells++
		if cell.Tag == "th" || Role(cell) == "columnheader" {
			heads++
		}
	}
	m.write("|")
	m.inline = false
	m.tidyRow()
	if m.endLine() && heads == cells {
		m.lines = append(m.lines, strings.Repeat("|-", cells)+"|")
	}
}

// tidyRow takes the spaces from around the bars, and drops a row of empty cells.
func (m *markdown) tidyRow() {
	row := strings.NewReplacer(`\| `, `\| `, " | ", "|", " |", "|", "| ", "|").Replace(collapse(m.line.String()))
	m.line.Reset()
	if strings.Trim(row, "|") != "" {
		m.line.WriteString(row)
	}
}

// control writes a target, and whatever is in it that its name does not say.
func (m *markdown) control(t *Target) {
	n := t.Node
	name, moved := m.captions[n]
	if !moved {
		name = t.Label
	}
	isBox := isBlock(n.Tag) && !isCell(n) && n.Tag != "div"
	if isBox {
		m.breakLine()
		defer m.breakLine()
	}
	hasValue := t.IsField() && !t.IsCheckable() && t.Kind != Listbox || t.withheld
	holdsTargets := m.holdsTarget(n, t)
	shown := ""
	if !hasValue && n.Is(driver.Rendered) {
		shown = withoutGlyphs(Text(n))
	}
	inName := shown == "" || strings.Contains(strings.ReplaceAll(name, " ", ""), strings.ReplaceAll(trimLabel(shown), " ", ""))
	inName = inName || t.LabelSource == FromIcon
	if t.LabelSource == FromContent && (holdsTargets || !inName && strings.Contains(shown, name)) {
		name = "" // its content follows
	}
	m.dropCaption(t, name)
	m.write(" [" + escapeName(m.Redact(withoutGlyphs(name))) + "](" + m.Describe(t) + ") ")
	switch {
	case n.Tag == "select" && t.Face == nil:
		m.listedOptions(n)
	case hasValue:
		m.innerControls(n)
	case holdsTargets || !inName || name == "" && shown != "":
		m.element(n)
	}
}

// dropCaption takes back the text just before a field, if that is its name.
func (m *markdown) dropCaption(t *Target, name string) {
	if !t.IsField() || name == "" {
		return
	}
	switch run := collapse(m.run.String()); {
	case trimLabel(run) == name:
		m.run.Reset()
	case run == "" && m.line.Len() == 0 && m.prefix == "" && len(m.lines) > 0 && trimLabel(m.lines[len(m.lines)-1]) == name:
		m.lines = m.lines[:len(m.lines)-1]
	}
}

// innerControls writes those in a field, whose own text is its value.
func (m *markdown) innerControls(n *driver.Node) {
	for _, child := range n.Children {
		if t := m.Listed(child); t != nil {
			m.control(t)
		} else {
			m.innerControls(child)
		}
	}
}

// listedOptions writes the options of a select that shows them without being opened.
func (m *markdown) listedOptions(n *driver.Node) {
	if size, _ := strconv.Atoi(n.Attr("size")); size < 2 && !n.HasAttr("multiple") {
		return
	}
	var labels []string
	for _, choice := range Choices(n) {
		if choice.Node.Is(driver.Rendered) {
			labels = append(labels, choice.Label)
		}
	}
	m.run.WriteString(strings.Join(labels, ", ") + " ")
}

// write adds Markdown of our own after the page's text so far.
func (m *markdown) write(mark string) {
	if m.run.Len() > 0 {
		m.line.WriteString(m.escape(m.Redact(withoutGlyphs(m.run.String()))))
		m.run.Reset()
	}
	m.line.WriteString(mark)
}

// escape keeps the page's text from reading as a control, a cell or a heading.
func (m *markdown) escape(text string) string {
	text = strings.ReplaceAll(text, "](", `]\(`)
	if m.inline {
		text = strings.ReplaceAll(text, "|", `\|`)
	}
	if trimmed := strings.TrimLeftFunc(text, isSpace); m.line.Len() == 0 && strings.HasPrefix(strings.TrimLeft(trimmed, "#"), " ") {
		return `\` + trimmed
	}
	return text
}

func escapeName(name string) string {
	return strings.NewReplacer("](", `]\(`, "|", `\|`).Replace(name)
}

// withoutGlyphs drops the private characters of icon fonts, and those that are not drawn.
func withoutGlyphs(text string) string {
	const softHyphen, firstTag, lastTag = '\u00ad', '\U000e0000', '\U000e007f'
	return strings.Map(func(r rune) rune {
		if r == softHyphen || unicode.Is(unicode.Co, r) || firstTag <= r && r <= lastTag || unicode.IsControl(r) && !isSpace(r) {
			return -1
		}
		return r
	}, text)
}

func (m *markdown) breakLine() {
	if m.inline {
		m.run.WriteByte(' ')
	} else {
		m.endLine()
	}
}

// endLine reports whether there was anything on the line.
func (m *markdown) endLine() bool {
	m.write("")
	line := collapse(m.line.String())
	m.line.Reset()
	if line == "" {
		return false
	}
	if m.prefix == "" {
		m.prefix = strings.Repeat("  ", m.indent)
	}
	m.lines, m.prefix = append(m.lines, m.prefix+m.repeats.shorten(line)), ""
	return true
}
