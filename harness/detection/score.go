package detection

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

// LabelAttribute is the attribute by which labels name their fields, unless
// [Options] gives another.
const LabelAttribute = "data-f"

// alwaysScored are the meanings that count against a field whose label lacks them.
// Any other counts only if some label uses it: labels that never name a company
// don't claim that their pages ask for none.
var alwaysScored = [...]forms.Meaning{
	"username", "email", anyPassword, forms.OneTimeCode, "name", "given-name", "additional-name", "family-name",
	"tel", "address-line1", "address-line2", "address-level1", "address-level2", "postal-code", "country",
	"bday", "bday-day", "bday-month", "bday-year",
	"cc-number", "cc-csc", "cc-name", "cc-exp", "cc-exp-month", "cc-exp-year",
}

// A Tally counts fields: those that the labels want something for, those that
// detection gave something, and those where the two agree.
type Tally struct{ Wanted, Got, Right int }

// Precision is the share of what was detected that is right.
func (t Tally) Precision() float64 { return ratio(t.Right, t.Got) }

// Recall is the share of what is labelled that was detected.
func (t Tally) Recall() float64 { return ratio(t.Right, t.Wanted) }

// F1 is the harmonic mean of precision and recall.
func (t Tally) F1() float64 { return ratio(2*t.Right, t.Got+t.Wanted) }

func ratio(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

func rounded(share float64) json.Number { return json.Number(strconv.FormatFloat(share, 'f', 4, 64)) }

// MarshalJSON gives the counts and the shares, to four places.
func (t Tally) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Fields    int         `json:"fields"`
		Wrong     int         `json:"wrong"`
		Precision json.Number `json:"precision"`
		Recall    json.Number `json:"recall"`
		F1        json.Number `json:"f1"`
	}{t.Wanted, t.Got - t.Right, rounded(t.Precision()), rounded(t.Recall()), rounded(t.F1())})
}

func (t Tally) with(wanted, got, right bool) Tally {
	return Tally{t.Wanted + count(wanted), t.Got + count(got), t.Right + count(wanted && right)}
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// A Miss is a field on which detection and the labels disagree.
type Miss struct {
	Page, Field string
	// About is "meaning", "visibility" or a form's purpose.
	About       string
	Wanted, Got string
}

const (
	aboutMeaning    = "meaning"
	aboutVisibility = "visibility"
)

// String gives the miss as a baseline file lists it.
func (m Miss) String() string {
	return oneLine(fmt.Sprintf("%s %s %s: wanted %s, got %s", m.Page, m.Field, m.About, m.Wanted, m.Got))
}

// A Score is how well detection agrees with a file of labels.
type Score struct {
	Pages int
	// Meaning is over all fields. In Meanings, a field with several right meanings
	// counts under the one that it got, or else its first.
	Meaning  Tally
	Meanings map[forms.Meaning]Tally
	// Purposes has login and payment card, and identity if some label binds one.
	Purposes map[forms.Purpose]Tally
	// Visibility counts the controls that the labels call visible or hidden.
	Visibility Tally
	// Misses are in the order of the labels' pages.
	Misses []Miss
	// Unread are the pages that could not be read. Their fields count as missed.
	Unread []Page
}

// Measure runs detection on the pages of a labels file, and scores it.
func Measure(ctx context.Context, labelsFile string, opts Options) (*Score, error) {
	labels, err := readLabels(labelsFile)
	if err != nil {
		return nil, err
	}
	if opts.HeldOut {
		labels = slices.DeleteFunc(labels, func(page labelledPage) bool { return !page.heldOut() })
	}
	files := make([]string, len(labels))
	for i, page := range labels {
		files[i] = filepath.FromSlash(page.Page)
		if !filepath.IsAbs(files[i]) {
			files[i] = filepath.Join(filepath.Dir(labelsFile), files[i])
		}
	}
	opts.TestIDAttribute = cmp.Or(opts.TestIDAttribute, LabelAttribute)
	s := newScore(labels)
	for page := range Read(ctx, files, opts) {
		if page.Err != nil {
			s.Unread = append(s.Unread, page)
		}
		s.add(labels[s.Pages], page.Observation)
	}
	maps.DeleteFunc(s.Meanings, func(_ forms.Meaning, t Tally) bool { return t == Tally{} })
	return s, ctx.Err()
}

// newScore returns an empty score, with a tally for all that is to be scored.
func newScore(labels []labelledPage) *Score {
	s := &Score{Meanings: map[forms.Meaning]Tally{}, Purposes: map[forms.Purpose]Tally{forms.Login: {}, forms.PaymentCard: {}}}
	for _, meaning := range alwaysScored {
		s.Meanings[meaning] = Tally{}
	}
	for _, page := range labels {
		for _, label := range page.Fields {
			for _, meaning := range label.Meaning {
				s.Meanings[meaning] = Tally{}
			}
			if len(keysOf(forms.Identity, label.Binding)) > 0 {
				s.Purposes[forms.Identity] = Tally{}
			}
		}
	}
	return s
}

func (s *Score) add(labels labelledPage, o engine.Observation) {
	s.Pages++
	ids, meanings, bindings := map[engine.TargetRef]string{}, map[string]forms.Meaning{}, map[string][]string{}
	for _, t := range o.Targets {
		ids[t.Ref], meanings[t.TestID] = t.TestID, canonical(t.Meaning)
	}
	for _, form := range o.FillableForms {
		for _, field := range form.Fields {
			id := ids[field.TargetRef]
			bindings[id] = append(bindings[id], string(form.Purpose)+"."+string(field.Key))
		}
	}

	// Shorter ids first puts f2 before f10.
	byID := func(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) }
	for _, id := range slices.SortedFunc(maps.Keys(labels.Fields), byID) {
		at, label := Miss{Page: labels.Page, Field: id}, labels.Fields[id]
		s.addMeaning(at, label.Meaning, meanings[id])
		if label.Binding != nil {
			s.addBindings(at, label.Binding, bindings[id])
		}
	}
	for i, id := range slices.Concat(labels.Visible, labels.Hidden) {
		_, listed := meanings[id]
		visible := i < len(labels.Visible)
		s.Visibility = s.Visibility.with(true, true, listed == visible)
		if listed != visible {
			s.Misses = append(s.Misses, Miss{labels.Page, id, aboutVisibility, visibility(visible), visibility(listed)})
		}
	}
}

func visibility(visible bool) string {
	if visible {
		return "visible"
	}
	return "hidden"
}

func (s *Score) addMeaning(at Miss, wanted []forms.Meaning, got forms.Meaning) {
	if _, scored := s.Meanings[got]; !scored {
		got = ""
	}
	right := slices.Contains(wanted, got)
	s.Meaning = s.Meaning.with(len(wanted) > 0, got != "", right)
	if got != "" {
		s.Meanings[got] = s.Meanings[got].with(right, true, right)
	}
	if !right && len(wanted) > 0 {
		s.Meanings[wanted[0]] = s.Meanings[wanted[0]].with(true, false, false)
	}
	if !right && (len(wanted) > 0 || got != "") {
		s.miss(at, aboutMeaning, join(wanted, " or "), string(got))
	}
}

func (s *Score) addBindings(at Miss, labelled, bound []string) {
	for _, purpose := range purposes {
		tally, scored := s.Purposes[purpose]
		if !scored {
			continue
		}
		wanted, got := keysOf(purpose, labelled), keysOf(purpose, bound)
		right := slices.Equal(wanted, got)
		s.Purposes[purpose] = tally.with(len(wanted) > 0, len(got) > 0, right)
		if !right {
			s.miss(at, string(purpose), join(wanted, " and "), join(got, " and "))
		}
	}
}

func (s *Score) miss(at Miss, about, wanted, got string) {
	at.About, at.Wanted, at.Got = about, cmp.Or(wanted, "none"), cmp.Or(got, "none")
	s.Misses = append(s.Misses, at)
}

// keysOf returns the keys of one purpose among some bindings, sorted.
func keysOf(purpose forms.Purpose, bindings []string) []string {
	var keys []string
	for _, binding := range bindings {
		if key, ok := strings.CutPrefix(binding, string(purpose)+"."); ok {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// A Confusion is one kind of wrong meaning, and how often it was given.
type Confusion struct {
	Wanted string `json:"wanted"`
	Got    string `json:"got"`
	Count  int    `json:"count"`
}

// Confusions returns the kinds of wrong meaning, the commonest first.
func (s *Score) Confusions() []Confusion {
	counts := map[Confusion]int{}
	for _, m := range s.Misses {
		if m.About == aboutMeaning {
			counts[Confusion{Wanted: m.Wanted, Got: m.Got}]++
		}
	}
	confusions := []Confusion{}
	for c, n := range counts {
		confusions = append(confusions, Confusion{c.Wanted, c.Got, n})
	}
	slices.SortFunc(confusions, func(a, b Confusion) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Wanted, b.Wanted), cmp.Compare(a.Got, b.Got))
	})
	return confusions
}

// shownConfusions is how many of the commonest confusions [Score.String] lists.
const shownConfusions = 8

// String gives the figures as tables.
func (s *Score) String() string {
	var t table
	row := func(name string, n Tally) {
		if n == (Tally{}) {
			t.add(name, "0", "0", "-", "-", "-")
			return
		}
		t.add(name, strconv.Itoa(n.Wanted), strconv.Itoa(n.Got-n.Right), string(rounded(n.Precision())), string(rounded(n.Recall())), string(rounded(n.F1())))
	}
	t.add("", "FIELDS", "WRONG", "PRECISION", "RECALL", "F1")
	for _, purpose := range purposes {
		if n, scored := s.Purposes[purpose]; scored {
			row(string(purpose), n)
		}
	}
	row(aboutMeaning, s.Meaning)
	for _, meaning := range slices.Sorted(maps.Keys(s.Meanings)) {
		row("  "+string(meaning), s.Meanings[meaning])
	}

	var out strings.Builder
	out.WriteString(plural(s.Pages, "page"))
	if s.Visibility.Wanted > 0 {
		fmt.Fprintf(&out, "; visibility %s over %s", rounded(s.Visibility.Recall()), plural(s.Visibility.Wanted, "control"))
	}
	out.WriteString("\n\n")
	t.write(&out, "")
	if confusions := s.Confusions(); len(confusions) > 0 {
		out.WriteString("\nCommonest confusions\n")
		t = nil
		for _, c := range confusions[:min(len(confusions), shownConfusions)] {
			t.add(strconv.Itoa(c.Count), "wanted "+c.Wanted, "got "+c.Got)
		}
		t.write(&out, "  ")
	}
	return out.String()
}
