package detect

import (
	"math/bits"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// A Character is a box that takes one character of a password.
type Character struct {
	Target *page.Target
	// Position counts from 1 at the start, or from -1 at the end.
	Position int
}

const maxPosition = 64

// chosenCharacters returns the row of boxes that starts a list of fields, if it asks for
// some characters of a password, and those characters.
func (d *detector) chosenCharacters(fields []*field) ([]*field, []Character) {
	first := fields[0]
	row := leading(fields[:min(len(fields), maxPosition)], func(f *field) bool {
		return takesOneCharacter(f) && f.heading == first.heading && f.said&(tPIN|tPassword)&^first.said&^d.rowTerms(first) == 0
	})
	if len(row) < 2 {
		return nil, nil
	}
	about := d.rowTerms(first)
	isSecret := first.masked || about.any(tPassword|tPIN) || d.mentions(mCharacter, d.textsOver(first)...) && first.isDropdown()
	if !isSecret || about.any(tOneTime|tSent) {
		return nil, nil
	}
	var characters []Character
	for i, position := range d.positions(row) {
		if !row[i].Disabled && position != 0 {
			characters = append(characters, Character{row[i].Target, position})
		}
	}
	if len(characters) == 0 {
		return nil, nil
	}
	return row, characters
}

// rowTerms returns the terms of a row's first box, and of the text over it.
func (d *detector) rowTerms(first *field) terms {
	return first.terms | d.nearTerms(first, textMark, -1, nearby) | d.section(first)
}

func takesOneCharacter(f *field) bool {
	if f.Kind != page.Select {
		return boxWidth(f) == 1
	}
	const fewest = 10 // the digits
	choices := page.Choices(f.Node)
	long := func(c page.Choice) bool { return utf8.RuneCountInString(c.Label) != 1 }
	return len(choices) >= fewest && !slices.ContainsFunc(choices[1:], long)
}

// positions returns the position that each box of a row stands for, 0 for a box that
// takes nothing. It returns nil if the row takes the whole password, or doesn't say.
func (d *detector) positions(row []*field) []int {
	locked := func(f *field) bool { return f.Disabled || f.ReadOnly }
	// A code's later boxes may be locked only until the first is filled.
	if i := slices.IndexFunc(row, locked); i >= 0 && slices.ContainsFunc(row[i:], func(f *field) bool { return !locked(f) }) {
		positions := make([]int, len(row))
		for i, f := range row {
			positions[i] = (i + 1) * count(!locked(f))
		}
		return positions
	}
	labelled := d.positionOfEach(row, func(f *field) string { return f.Label })
	if labelled != nil && !countsFromStart(labelled) {
		return labelled
	}
	// Labels may only number the boxes, for a screen reader.
	for _, text := range d.blocksOver(row[0]) {
		if listed := d.positionsIn(text); len(listed) == len(row) && !countsFromStart(listed) {
			return listed
		}
	}
	if labelled != nil && len(row) < minCodeBoxes && d.mentions(mCharacter, row[0].Label) && row[0].LabelSource != page.FromARIA {
		return labelled
	}
	named := d.positionOfEach(row, func(f *field) string { return f.Node.Attr("name") })
	if labelled == nil && named != nil && named[len(named)-1]-named[0] >= len(row) {
		return named
	}
	return nil
}

// blocksOver returns the paragraphs and headings just before a field, the nearest first.
func (d *detector) blocksOver(f *field) []string {
	var blocks []string
	for at := f.at - 1; at >= max(f.at-lookAhead, 0) && d.marks[at].kind <= headingMark; at-- {
		n := d.marks[at].node
		for n.Tag == "" || slices.Contains([]string{"b", "strong", "em", "span", "sup"}, n.Tag) {
			n = n.Parent
		}
		if page.Contains(n, f.Node) {
			n = d.marks[at].node // the rest of that block is the boxes' labels
			blocks = append(blocks, n.Text)
		} else {
			blocks = append(blocks, page.Text(n))
		}
	}
	return slices.Compact(blocks)
}

// positionOfEach returns the one position that a text of each box gives, or nil.
func (d *detector) positionOfEach(row []*field, text func(*field) string) []int {
	positions := make([]int, len(row))
	for i, f := range row {
		found := d.positionsIn(text(f))
		if len(found) != 1 || slices.Contains(positions, found[0]) {
			return nil
		}
		positions[i] = found[0]
	}
	return positions
}

// positionsIn returns the numbers and the ordinals of a text.
func (d *detector) positionsIn(text string) []int {
	var positions []int
	f := &d.scratch
	f.fold(text)
	for at := 0; at < len(f.text); {
		if unicode.IsDigit(rune(f.text[at])) {
			end := at + 1
			for f.edges[end] == noEdge && unicode.IsDigit(rune(f.text[end])) {
				end++
			}
			if n, _ := leadingNumber(string(f.text[at:end])); 0 < n && n <= maxPosition {
				positions = append(positions, n)
			}
			at = end
			continue
		}
		found, length := d.words.modifiers.longest(f, at, false)
		switch m := modifiers(found); {
		case m.any(mLast):
			positions = append(positions, -1)
		case m.any(mLastButOne):
			positions = append(positions, -2)
		case m >= mFirst:
			positions = append(positions, bits.Len64(uint64(m/mFirst)))
		}
		at += max(length, 1)
	}
	return positions
}

func countsFromStart(positions []int) bool {
	for i, position := range positions {
		if position != i+1 {
			return false
		}
	}
	return true
}
