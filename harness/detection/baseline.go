package detection

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/golden"
)

const baselineHeader = `# Known misses of "abtest score". Any other miss fails it.
`

// BaselineFor returns the default baseline of a labels file: labels.baseline
// for labels.jsonl.
func BaselineFor(labelsFile string) string {
	return strings.TrimSuffix(labelsFile, filepath.Ext(labelsFile)) + ".baseline"
}

// An Update says how a baseline may change.
type Update int

// The updates.
const (
	Keep      Update = iota
	Tighten          // drop the misses that are gone
	AcceptNew        // and add the new ones
)

// A Verdict is a score, held against a baseline.
type Verdict struct {
	Score    *Score
	Baseline string // the file
	// New are the misses that the baseline did not list, and Fixed its lines that
	// are no longer misses.
	New, Fixed []string
	// Applied is the update that was made. None is while a page is unread.
	Applied Update
}

// Check compares the misses with those in a baseline file, and updates it as far
// as allowed. A file that doesn't exist lists none.
func (s *Score) Check(baseline string, update Update) (*Verdict, error) {
	text, err := readText(baseline)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("reading the baseline: %w", err)
	}
	known := map[string]bool{}
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		switch {
		case strings.Contains(line, ": wanted "):
			known[line] = true
		case line != "" && line[0] != '#':
			return nil, fmt.Errorf("%s:%d: this is no miss, such as \"a.html f0 meaning: wanted email, got none\"; mend the line, or name another baseline", baseline, i+1)
		}
	}

	v := &Verdict{Score: s, Baseline: baseline, New: []string{}, Fixed: []string{}}
	var kept []string
	for _, miss := range s.Misses {
		line := miss.String()
		if !known[line] {
			v.New = append(v.New, line)
		}
		if known[line] || update == AcceptNew {
			kept = append(kept, line+"\n")
		}
		delete(known, line)
	}
	for line := range known {
		v.Fixed = append(v.Fixed, line)
	}
	slices.Sort(v.Fixed)

	changes := len(v.Fixed) > 0 || update == AcceptNew && len(v.New) > 0
	if update == Keep || !changes || len(s.Unread) > 0 {
		return v, nil
	}
	if err := golden.Write(baseline, []byte(baselineHeader+strings.Join(kept, ""))); err != nil {
		return nil, fmt.Errorf("updating the baseline: %w", err)
	}
	v.Applied = update
	return v, nil
}

// Passed reports whether every page was read, and every miss is in the baseline.
func (v *Verdict) Passed() bool {
	return len(v.Score.Unread) == 0 && (len(v.New) == 0 || v.Applied == AcceptNew)
}

// String names each unread page, new miss and fixed miss, and says what to do.
func (v *Verdict) String() string {
	var out strings.Builder
	for _, page := range v.Score.Unread {
		out.WriteString(page.String())
	}
	if n := len(v.Score.Unread); n > 0 {
		fmt.Fprintf(&out, "FAIL: %s could not be read, so the baseline was not compared or updated.\n", plural(n, "page"))
		return out.String()
	}
	for _, line := range v.Fixed {
		fmt.Fprintln(&out, "fixed:", oneLine(line))
	}
	for _, line := range v.New {
		fmt.Fprintln(&out, "new:  ", line)
	}
	switch fixed := plural(len(v.Fixed), "fixed miss"); {
	case len(v.Fixed) == 0:
	case v.Applied == Keep:
		fmt.Fprintf(&out, "%s lists %s; --update drops what is fixed.\n", v.Baseline, fixed)
	default:
		fmt.Fprintf(&out, "Dropped %s from %s.\n", fixed, v.Baseline)
	}
	switch fresh := plural(len(v.New), "new miss"); {
	case len(v.New) == 0:
		fmt.Fprintf(&out, "ok: no new miss, %d known.\n", len(v.Score.Misses))
	case v.Applied == AcceptNew:
		fmt.Fprintf(&out, "ok: accepted %s into %s.\n", fresh, v.Baseline)
	default:
		fmt.Fprintf(&out, "FAIL: %s, not in %s. \"abtest detect --explain PAGE\" shows the evidence; \"abtest score\" with --update --accept-new accepts what is new.\n", fresh, v.Baseline)
	}
	return out.String()
}

// MarshalJSON gives the figures and the comparison as one object.
func (v *Verdict) MarshalJSON() ([]byte, error) {
	s := v.Score
	var visibility json.Number
	if s.Visibility.Wanted > 0 {
		visibility = rounded(s.Visibility.Recall())
	}
	return json.Marshal(struct {
		Passed      bool                    `json:"passed"`
		Pages       int                     `json:"pages"`
		Visibility  json.Number             `json:"visibility,omitempty"`
		Meaning     Tally                   `json:"meaning"`
		Login       Tally                   `json:"login"`
		PaymentCard Tally                   `json:"payment_card"`
		Identity    Tally                   `json:"identity,omitzero"`
		Meanings    map[forms.Meaning]Tally `json:"meanings"`
		Confusions  []Confusion             `json:"confusions"`
		New         []string                `json:"newMisses"`
		Fixed       []string                `json:"fixedMisses"`
		Unread      []Page                  `json:"unread,omitempty"`
	}{
		v.Passed(), s.Pages, visibility, s.Meaning, s.Purposes[forms.Login], s.Purposes[forms.PaymentCard], s.Purposes[forms.Identity],
		s.Meanings, s.Confusions(), v.New, v.Fixed, s.Unread,
	})
}
