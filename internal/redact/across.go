package redact

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Across redacts, in place, the secrets that run on from one text to the next, as the
// groups of a card number do in a row of cells. Each text's share becomes a [Mark].
// A secret within one text is left to [Set.Text].
func (s *Set) Across(texts []*string) {
	s.replaceAcross(texts, " ", func(string) string { return Mark })
}

// AcrossNodes is [Set.Across] for a document's text nodes, with a stand-in of the caller's.
// Whether two of those make one word is up to styles, so both are tried.
func (s *Set) AcrossNodes(texts []*string, standIn func(found string) string) {
	s.replaceAcross(texts, " ", standIn)
	s.replaceAcross(texts, "", standIn)
}

func (s *Set) replaceAcross(all []*string, joint string, standIn func(found string) string) {
	if len(all) < 2 || s.Empty() {
		return
	}
	var joined strings.Builder
	var texts []*string
	var starts []int
	for _, text := range all {
		if trimmed := strings.TrimSpace(*text); trimmed != "" {
			texts, starts = append(texts, text), append(starts, joined.Len())
			joined.WriteString(trimmed)
			joined.WriteString(joint)
		}
	}
	whole := joined.String()
	// From the end, so that the offsets of what is still to come hold.
	for _, at := range slices.Backward(s.Find(whole)) {
		second, _ := slices.BinarySearch(starts, at.Start+1)
		end, _ := slices.BinarySearch(starts, at.End)
		first := second - 1
		if end <= second || counts(texts[max(first-1, 0):end], end-first) || counts(texts[first:min(end+1, len(texts))], end-first) {
			continue
		}
		for i := first; i < end; i++ {
			own := *texts[i]
			indent := len(own) - len(strings.TrimLeftFunc(own, unicode.IsSpace))
			from := indent + max(at.Start-starts[i], 0)
			to := min(indent+at.End-starts[i], len(strings.TrimRightFunc(own, unicode.IsSpace)))
			*texts[i] = own[:min(from, to)] + standIn(whole[at.Start:at.End]) + own[to:]
		}
	}
}

// counts reports whether more than some texts are numbers that count up. A keypad, a
// calendar and a list of pages spell "1234" whatever the secret is.
func counts(texts []*string, moreThan int) bool {
	first, err := strconv.Atoi(strings.TrimSpace(*texts[0]))
	for i, text := range texts {
		if n, _ := strconv.Atoi(strings.TrimSpace(*text)); n != first+i {
			return false
		}
	}
	return err == nil && len(texts) > moreThan
}
