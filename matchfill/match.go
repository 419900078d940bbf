package matchfill

import (
	"cmp"
	"context"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

// Options adjust a match. The zero value suits most.
type Options struct {
	// Host replaces the page's host, and for a login that of the field's frame.
	Host string
	// ProtectedTargets never match. Password, card and document fields need not be
	// listed. [MatchForm] ignores them, since a form is the way to fill them.
	ProtectedTargets []engine.TargetRef
}

// Match picks the candidate for a target. It is pure: it touches neither the page
// nor the network, and reads no value.
func Match(target engine.Target, source Source, opts Options) Result {
	result := Result{Success: true, Kind: NoMatch, Subject: Subject{TargetRef: target.Ref}}
	if isProtected(target) || slices.Contains(opts.ProtectedTargets, target.Ref) {
		result.Reason = ProtectedTarget
		return result
	}
	var candidates []Candidate
	if source != nil && !target.State.Honeypot {
		candidates = source.Candidates()
	}

	field, host := describeTarget(target), hostname(cmp.Or(opts.Host, string(targetOrigin(target))))
	var related []scoredCandidate
	weak := false
	for i, candidate := range candidates {
		fit := field.relate(candidate)
		weak = weak || fit.weak
		if fit.score > 0 {
			related = append(related, scoredCandidate{
				index: i,
				ref:   candidate.RefAt(i),
				score: fit.score,
				reach: candidate.Applicability.reach(host),
				fits:  takes(target, candidate.Type),
			})
		}
	}

	best, reason := bestOf(related)
	switch {
	case reason == NoCandidate && weak:
		result.Reason = LowConfidence
	case reason != "":
		result.Reason = reason
	case len(best) > 1:
		result.Kind, result.Candidates = Ambiguous, refs(best)
	default:
		return choose(target, source, candidates[best[0].index], best[0].ref)
	}
	return result
}

func choose(target engine.Target, source Source, winner Candidate, ref CandidateRef) Result {
	subject := Subject{
		TargetRef:    target.Ref,
		CandidateRef: ref,
		FieldKey:     cmp.Or(winner.FieldKey, string(target.Meaning), string(ref)),
		Type:         winner.Type,
	}
	if !winner.Value.IsZero() {
		return readyValue(subject, held(winner.Value))
	}
	if store, ok := source.(Store); ok && winner.Resolve == nil {
		return readyValue(subject, func(ctx context.Context) (Value, error) { return store.Value(ctx, ref) })
	}
	return Result{Success: true, Kind: NeedsResolution, Subject: subject, Plan: &Plan{subject, winner.Resolve}}
}

func isProtected(target engine.Target) bool {
	switch forms.Key(target.Meaning) {
	case forms.KeyIssueDate, forms.KeyExpiryDate, forms.KeyIssuingCountry:
		if target.Purpose == forms.Identity { // and not an invoice's, say
			return true
		}
	}
	return target.State.Protected || target.Meaning.Protected() || target.InputType == "password"
}

// targetOrigin is the page's, but for a login's field, which is only as
// trustworthy as the frame that it is in.
func targetOrigin(target engine.Target) engine.Origin {
	if target.Purpose == forms.Login || target.Meaning == "username" {
		return cmp.Or(target.Origin, target.PageOrigin)
	}
	return target.PageOrigin
}

// takes reports whether the control can hold a value of the type.
func takes(target engine.Target, t Type) bool {
	if _, fillable := actionFor(target); !fillable {
		return false
	}
	if t == "" {
		return true
	}
	switch target.InputType {
	case "email":
		return t == TypeEmail || t == TypeText
	case "tel":
		return t == TypeTel || t == TypeText || t == TypeNumber
	case "url", "color", "time", "week":
		return t == TypeText
	case "number", "range":
		return t == TypeNumber
	case "date", "datetime-local", "month":
		return t == TypeDate
	}
	return true
}

// MatchForm picks the candidate for a whole form. It is pure, as [Match] is.
func MatchForm(form engine.Form, source GroupSource, opts Options) Result {
	subject := Subject{FillRef: form.FillRef, PageRef: form.PageRef, ScopeRef: form.ScopeRef, Purpose: form.Purpose}
	result := Result{Success: true, Kind: NoMatchGroup, Subject: subject}
	var candidates []GroupCandidate
	if source != nil {
		candidates = source.Groups()
	}

	hosts := formHosts(form, opts)
	var related []scoredCandidate
	for i, candidate := range candidates {
		covered := 0
		for _, field := range form.Fields {
			if slices.Contains(candidate.FieldKeys, field.Key) {
				covered++
			}
		}
		if covered > 0 {
			related = append(related, scoredCandidate{
				index: i,
				ref:   candidate.RefAt(i),
				score: candidate.Confidence.rank(),
				reach: candidate.Applicability.reach(hosts...),
				fits:  covered == len(form.Fields),
			})
		}
	}

	best, reason := bestOf(related)
	switch {
	case reason != "":
		result.Reason = reason
	case best[0].score == Low.rank():
		result.Reason = LowConfidence
	case len(best) > 1:
		result.Kind, result.Candidates = AmbiguousGroup, refs(best)
	default:
		subject.CandidateRef = best[0].ref
		return chooseGroup(subject, source, candidates[best[0].index])
	}
	return result
}

func chooseGroup(subject Subject, source GroupSource, winner GroupCandidate) Result {
	subject.ItemRef, subject.FieldKeys = winner.ItemRef, slices.Clone(winner.FieldKeys)
	if !winner.Artifact.IsZero() {
		return readyArtifact(subject, held(winner.Artifact))
	}
	if store, ok := source.(GroupStore); ok && winner.Resolve == nil {
		return readyArtifact(subject, func(ctx context.Context) (Artifact, error) { return store.Artifact(ctx, subject.CandidateRef) })
	}
	return Result{Success: true, Kind: NeedsResolutionGroup, Subject: subject, Plan: &Plan{subject, winner.Resolve}}
}

// formHosts returns the hosts that a candidate must cover.
func formHosts(form engine.Form, opts Options) []string {
	if opts.Host != "" || form.Purpose != forms.Login {
		return []string{hostname(cmp.Or(opts.Host, string(form.PageOrigin)))}
	}
	var hosts []string
	for _, field := range form.Fields {
		hosts = append(hosts, hostname(string(cmp.Or(field.Origin, form.PageOrigin))))
	}
	return hosts
}

func (c Confidence) rank() int {
	switch c {
	case High:
		return 2
	case Medium, "":
		return 1
	}
	return 0
}

// A scoredCandidate is a candidate that is related to the target or form.
type scoredCandidate struct {
	index int
	ref   CandidateRef
	score int
	reach reach
	fits  bool
}

// bestOf returns the best candidates, or why there are none.
func bestOf(candidates []scoredCandidate) ([]scoredCandidate, Reason) {
	if len(candidates) == 0 {
		return nil, NoCandidate
	}
	candidates = slices.DeleteFunc(candidates, func(e scoredCandidate) bool { return e.reach == elsewhere })
	if len(candidates) == 0 {
		return nil, ScopeIneligible
	}
	candidates = slices.DeleteFunc(candidates, func(e scoredCandidate) bool { return !e.fits })
	if len(candidates) == 0 {
		return nil, IncompatibleShape
	}
	order := func(a, b scoredCandidate) int {
		return cmp.Or(cmp.Compare(a.score, b.score), cmp.Compare(a.reach, b.reach))
	}
	top := slices.MaxFunc(candidates, order)
	return slices.DeleteFunc(candidates, func(e scoredCandidate) bool { return order(e, top) < 0 }), ""
}

func refs(candidates []scoredCandidate) []CandidateRef {
	list := make([]CandidateRef, len(candidates))
	for i, e := range candidates {
		list[i] = e.ref
	}
	return list
}
