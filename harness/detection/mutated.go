package detection

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"text/tabwriter"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/harness/mutate"
)

// Unmutated names the score of the pages as they are.
const Unmutated = "none"

// A MutatedScore is how detection does under one mutation.
type MutatedScore struct {
	Mutation string
	*Score
	// NewMisses are those that the pages as they are don't have.
	NewMisses []Miss
}

// MutatedScores start with that of [Unmutated].
type MutatedScores []MutatedScore

// MeasureMutated is [Measure] on the pages as they are, and then under each mutation.
func MeasureMutated(ctx context.Context, labelsFile string, opts Options, mutations []mutate.Mutation, seed uint64) (MutatedScores, error) {
	var sites sync.Map
	siteOf := func(page string) *mutate.Site {
		site, _ := sites.LoadOrStore(page, &mutate.Site{Seed: seed})
		return site.(*mutate.Site)
	}
	opts.wrap = func(page string, next http.RoundTripper) http.RoundTripper { return siteOf(page).Survey(next) }
	baseline, err := Measure(ctx, labelsFile, opts)
	if err != nil {
		return nil, err
	}
	known := map[Miss]bool{}
	for _, miss := range baseline.Misses {
		known[miss] = true
	}
	scores := MutatedScores{{Mutation: Unmutated, Score: baseline}}
	for _, m := range mutations {
		opts.wrap = func(page string, next http.RoundTripper) http.RoundTripper { return siteOf(page).Mutated(next, m) }
		mutated := MutatedScore{Mutation: m.Name}
		if mutated.Score, err = Measure(ctx, labelsFile, opts); err != nil {
			return nil, err
		}
		for _, miss := range mutated.Misses {
			if !known[miss] {
				mutated.NewMisses = append(mutated.NewMisses, miss)
			}
		}
		scores = append(scores, mutated)
	}
	return scores, nil
}

// String is a table of F1 by mutation.
func (scores MutatedScores) String() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "mutation\tmeaning F1\tlogin F1\tcard F1\tnew misses")
	f1 := func(t Tally) string {
		if t == (Tally{}) {
			return "-"
		}
		return fmt.Sprintf("%.3f", t.F1())
	}
	for _, s := range scores {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%d\n", s.Mutation, f1(s.Meaning), f1(s.Purposes[forms.Login]), f1(s.Purposes[forms.PaymentCard]), len(s.NewMisses))
	}
	table.Flush()
	for _, s := range scores {
		if len(s.Unread) > 0 {
			fmt.Fprintf(&text, "%s: %d pages could not be read, as %s: %s\n", s.Mutation, len(s.Unread), s.Unread[0].Name, oneLine(s.Unread[0].Err.Message))
		}
	}
	return text.String()
}
