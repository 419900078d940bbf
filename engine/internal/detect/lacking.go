package detect

import (
	"slices"
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

// lackingPart returns a part of a field's date that the page asks for and no field is bound
// to, as when it is offered as radio buttons, or "". A card's month is nothing without its
// year, but a form may want only the day and month of a birth.
func (d *detector) lackingPart(f *field) forms.Part {
	if f.part == "" || !f.role.isDate() || f.boxes != nil {
		return ""
	}
	i := slices.IndexFunc(d.forms, func(form boundForm) bool {
		return slices.ContainsFunc(form.Bindings, func(b Binding) bool { return b.Target == f.Target })
	})
	if i < 0 {
		return ""
	}
	lacking := []forms.Part{forms.Year, forms.Month, forms.Day}
	for _, other := range d.fields[d.forms[i].first.index : d.forms[i].last.index+1] {
		if other.role == f.role && other.bound != "" {
			lacking = slices.DeleteFunc(lacking, func(part forms.Part) bool { return other.part == "" || part == other.part })
		}
	}
	for _, part := range lacking {
		switch isCard := f.role == cardExpiry; {
		case isCard && part == forms.Day:
		case isCard && part == forms.Year, d.offersPart(f, part):
			return part
		}
	}
	return ""
}

// offersPart reports whether something that is no field stands beside a field, and names a
// part of a date or is a choice of one.
func (d *detector) offersPart(f *field, part forms.Part) bool {
	const reach, longestName = 3, 3 // marks, words
	for _, step := range [...]int{-1, 1} {
		if d.isValueOf(part, textBeside(f.Node, step)) { // what a dropdown with no role shows
			return true
		}
		for at := f.at + step; 0 <= at && at < len(d.marks) && (at-f.at)*step <= reach && d.marks[at].kind != fieldMark; at += step {
			m := &d.marks[at]
			text := strings.TrimSpace(m.text())
			isChoice := m.kind == checkMark || m.kind == buttonMark
			isOwnLabel := slices.ContainsFunc(d.fields, func(other *field) bool { return other.at == at+1 && other.Label == text })
			named := partOf(d.termsAt(at)) == part && len(strings.Fields(text)) <= longestName && !isOwnLabel
			if named || isChoice && d.isValueOf(part, text) {
				return true
			}
		}
	}
	return false
}

// isValueOf reports whether a text such as "1990", "March" or "03" may be that part of a date.
func (d *detector) isValueOf(part forms.Part, text string) bool {
	n, _ := strconv.Atoi(text) // 0 is no part
	switch part {
	case forms.Year:
		return 1900 <= n && n < 2200
	case forms.Month:
		return 1 <= n && n <= 12 || d.prose(text) == tMonthName
	}
	return 1 <= n && n <= 31
}
