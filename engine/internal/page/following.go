package page

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

const (
	maxPassages       = 3
	maxFollowingDepth = 4 // from a field up to the element that also holds the text
)

// A passage is a piece of text that reads as one: a label, a hint or a message.
type passage struct {
	parts []string
	in    *driver.Node // the element that its first word is in
	// newLine is set if a block starts or ends between the field and it.
	newLine bool
}

func (p passage) text() string { return collapse(strings.Join(p.parts, "")) }

// A placement is a field with the text on both its sides.
type placement struct {
	*Target
	depth int
	// leadIn is the element of the text before it, or nil if that is no label.
	leadIn *driver.Node
	// startsLine is set if a block starts or ends between that text and it.
	startsLine bool
	// open is set if only its place can give it a label.
	open  bool
	after []passage
}

// following follows the walk, and gives each field the passages after it.
type following struct {
	fields []placement
	names  Namer
	// The last field takes text while taking is set. With parted set, more text starts
	// a new passage.
	taking, parted, newLine bool
}

func (f *following) field(p placement) {
	f.fields = append(f.fields, p)
	f.taking, f.parted, f.newLine = true, true, false
}

func (f *following) text(n *driver.Node, at place) {
	if !f.taking || at.owner != nil {
		return
	}
	last := &f.fields[len(f.fields)-1]
	switch {
	case !f.parted:
		if current := &last.after[len(last.after)-1]; len(current.parts) < maxNearbyParts {
			current.parts = append(current.parts, n.Text)
		}
	case len(last.after) == maxPassages:
		f.taking = false
	case hasWord(n.Text) || strings.Contains(n.Text, "__"): // a blank shows a format too
		last.after = append(last.after, passage{parts: []string{n.Text}, in: n.Parent, newLine: f.newLine})
		f.parted = false
	}
}

// boundary is told of the start and the end of each element.
func (f *following) boundary(n *driver.Node, depth int) {
	if !f.taking || !n.Is(driver.Rendered) {
		return
	}
	switch last := &f.fields[len(f.fields)-1]; {
	case n.Tag == "form", n.Tag == "html", n.Tag == "legend", isHeading(n, marks{}), depth < last.depth-maxFollowingDepth:
		f.taking = false
	case isBlock(n.Tag):
		f.parted, f.newLine = true, true
	case n.Tag == "label", n.Tag == "small":
		f.parted = true
	}
}

// finish decides, for each run of fields that only their place can label, on which
// side the labels stand. It then keeps as hints the passages that label nothing.
func (f *following) finish() {
	for rest := f.fields; len(rest) > 0; {
		end := 1
		for rest[0].open && end < len(rest) && rest[end].open && rest[end].Form == rest[0].Form && rest[end].Frame == rest[0].Frame {
			end++
		}
		if rest[0].open && f.labelsFollow(rest[:end]) {
			takeLabelsAfter(rest[:end])
		}
		rest = rest[end:]
	}
	for i, p := range f.fields {
		for _, after := range p.after {
			text := after.text()
			next := f.fields[min(i+1, len(f.fields)-1)]
			if next.Target == p.Target || !next.open || shortLabel(text) != next.Nearby {
				p.Following = append(p.Following, text)
			}
		}
	}
}

// labelsFollow reports whether a run's labels stand after their fields. The text between
// two fields may be either's, so the run's ends decide, and then how its lines break.
func (f *following) labelsFollow(run []placement) bool {
	// A field with no text after it shares the next one's, as a month does with its year.
	labelled := slices.DeleteFunc(slices.Clone(run), func(p placement) bool { return len(p.after) == 0 })
	first, last := run[0], run[len(run)-1]
	if len(last.after) == 0 || slices.ContainsFunc(labelled, func(p placement) bool { return !couldLabel(p.after[0]) }) {
		return false
	}
	style := last.after[0].in
	if slices.ContainsFunc(labelled, func(p placement) bool { return !styledAlike(p.after[0].in, style) }) {
		return false
	}
	switch {
	case wrapsLabelsBefore(run):
		return false
	case first.leadIn != nil && strings.ContainsAny(rawText(first.leadIn), ":：") && first.leadIn.Tag != "form" && style.Tag != "label":
		return false
	case style.Tag == "label":
		return first.leadIn == nil || first.leadIn.Tag != "label"
	case len(labelled) < 2, first.LabelSource != NoLabel:
		return false // it may as well be a hint or a unit
	case first.leadIn == nil:
		return true
	case slices.ContainsFunc(labelled[:len(labelled)-1], func(p placement) bool { return len(p.after) > 1 }):
		return false // there is text enough for a label before each, and a hint after
	}
	onTheirLines := !slices.ContainsFunc(labelled, func(p placement) bool { return p.after[0].newLine })
	return onTheirLines && first.startsLine && labelled[1].startsLine || !styledAlike(first.leadIn, style) && style.Tag != "form" ||
		f.namesFollow(first, labelled)
}

// namesFollow reports whether the text after each field names another kind of field, and
// the text before the first names none, as "Pay by card" does.
func (f *following) namesFollow(first placement, labelled []placement) bool {
	if f.names == nil || f.names(first.Nearby) != "" {
		return false
	}
	named := map[string]bool{"": true}
	for _, p := range labelled {
		kind := f.names(p.after[0].text())
		if named[kind] {
			return false
		}
		named[kind] = true
	}
	return true
}

// wrapsLabelsBefore reports whether some field has a wrapper that holds the text before it,
// and not the field before that. Such a text is surely its own.
func wrapsLabelsBefore(run []placement) bool {
	for i, p := range run {
		if p.leadIn == nil || len(run) == 1 {
			continue
		}
		wrapper, other := p.leadIn, run[1]
		for wrapper != nil && !Contains(wrapper, p.Node) {
			wrapper = wrapper.Parent
		}
		if i > 0 {
			other = run[i-1]
		}
		if wrapper != nil && !Contains(wrapper, other.Node) {
			return true
		}
	}
	return false
}

// couldLabel rules out hints, messages, sentences, and the units of a date in Chinese.
func couldLabel(p passage) bool {
	text := p.text()
	return utf8.RuneCountInString(shortLabel(text)) > 1 && !isAside(p.in) && !strings.HasSuffix(text, ":") &&
		(!strings.HasSuffix(text, ".") || strings.Count(text, " ") < 2)
}

func styledAlike(a, b *driver.Node) bool {
	return a.Tag == b.Tag && (a.Tag == "label" || firstToken(a.Attr("class")) == firstToken(b.Attr("class")))
}

func takeLabelsAfter(run []placement) {
	first := 0 // of the fields that share the next label
	for i := range run {
		run[i].Nearby = ""
		if after := run[i].after; len(after) > 0 {
			run[first].Nearby, run[i].after = shortLabel(after[0].text()), after[1:]
			first = i + 1
		}
	}
}
