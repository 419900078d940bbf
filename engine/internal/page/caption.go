package page

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// Caption returns what a person calls a field or a dropdown whose label is something else,
// such as its placeholder, a name that takes in its value, or that of its first box.
func (p *Page) Caption(t *Target) string {
	if t.IsCheckable() || !t.IsField() && !t.IsCombobox() {
		return ""
	}
	if caption := p.shownName(t); caption != t.Seen().Label {
		return caption
	}
	return ""
}

func (p *Page) shownName(t *Target) string {
	if t.Kind == Slider || t.InputType == "range" {
		if name, endsInValue := strings.CutSuffix(t.Label, " "+t.Value()); endsInValue {
			return trimLabel(name)
		}
	}
	if t.LabelSource == FromLabel && !t.IsCombobox() {
		return t.Label
	}
	if label := p.OwnLabel(t); label != nil && (t.InputType != "file" || shortLabel(nameText(label)) != t.Label) {
		if t.IsCombobox() && !Contains(label, t.Node) {
			return shortLabel(collapse(lead(label))) // the rest may tell a screen reader what is chosen
		}
		return shortLabel(nameText(label))
	}
	if name := t.Seen().ownLabel(); name != "" && name != t.Seen().Label && !t.Seen().TakesText() {
		return name
	}
	if zone := t.Node.Parent; t.InputType == "file" && t.Concealed && zone.Is(driver.Clickable) {
		return shortLabel(Text(zone))
	}
	group := ""
	if s := t.Scope; s != nil && s.Kind == GroupScope && p.startsRow(t) {
		group = s.Label
	}
	return cmp.Or(p.labelBefore(t.Node), group)
}

// startsRow reports whether a target is the first of the segments or boxes of one value.
func (p *Page) startsRow(t *Target) bool {
	return t.IsSegment() && p.Segments(t)[0] == t || p.BoxesFrom(t) != nil
}

// labelBefore returns the label that stands right before a control or one of its
// wrappers, unless that is another target's.
func (p *Page) labelBefore(inner *driver.Node) string {
	for level := 0; level < maxLabelDepth && inner.Parent != nil; level++ {
		siblings := inner.Parent.Children
		if len(siblings) > maxSiblings {
			break
		}
		for _, n := range slices.Backward(siblings[:slices.Index(siblings, inner)]) {
			n = labelIn(n)
			control := p.labelled[n]
			switch {
			case !n.Is(driver.Rendered):
			case level < maxBoxDepth && p.tagsIn(n) != nil:
			case p.holdsTarget(n, nil), control != nil && p.Listed(control) != nil:
				return ""
			case n.Tag == "label":
				return shortLabel(cmp.Or(nameText(n), Text(n)))
			case hasWord(n.Text), hasWord(Text(n)):
				return ""
			}
		}
		inner = inner.Parent
	}
	return ""
}

// maxSiblings keeps the search for each of many controls among its siblings cheap.
const maxSiblings = 200

// BoxesFrom returns the inputs of a row that starts at t, if they are drawn alike, have
// no names to submit and no text between them, as those of a code are. Otherwise it is nil.
func (p *Page) BoxesFrom(t *Target) []*Target {
	if row := p.boxRow(t); row != nil && row[0] == t {
		return row
	}
	return nil
}

func (p *Page) boxRow(t *Target) []*Target {
	const fewest, most = 4, 8
	isBox := func(box *Target) bool {
		return box.Kind == Input && box.TakesKeys() && box.InputType == t.InputType && !box.IsCombobox() &&
			box.Node.Attr("name") == "" && firstToken(box.Node.Attr("class")) == firstToken(t.Node.Attr("class")) &&
			!strings.ContainsFunc(box.Node.Attr("placeholder"), unicode.IsLetter)
	}
	if !isBox(t) || t.Concealed {
		return nil
	}
	top := t.Node
	for level := 0; level < maxWrappers && top.Parent != nil && isAlone(top); level++ {
		top = top.Parent
	}
	if top.Parent == nil || len(top.Parent.Children) > 4*most {
		return nil
	}
	var row []*Target
	for n := range Descendants(top.Parent) {
		switch box := p.targets[n.ID]; {
		case box == nil && n.Is(driver.Rendered) && hasWord(n.Text):
			return nil
		case box == nil || box.Hidden || box.Concealed:
		case !isBox(box) || len(row) == most:
			return nil
		default:
			row = append(row, box)
		}
	}
	if len(row) < fewest {
		return nil
	}
	return row
}
