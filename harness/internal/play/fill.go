package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/spell"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/matchfill"
	"github.com/agentbrowse-go/agentbrowse/protected"
)

// A subject is the target or the form that a match or a fill is about.
type subject struct {
	target engine.Target
	form   engine.Form
}

func (p *player) subject(ctx context.Context, args *scenario.Subject) (s subject, err error) {
	if args.Form != nil {
		s.form, err = p.form(ctx, *args.Form)
	} else {
		s.target, err = p.target(ctx, *args.Target)
	}
	return s, err
}

func (p *player) match(s subject, args *scenario.Subject) matchfill.Result {
	options := matchfill.Options{Host: args.Host}
	for _, ref := range args.Protected {
		options.ProtectedTargets = append(options.ProtectedTargets, engine.TargetRef(ref))
	}
	candidates, groups := matchfill.Map(args.From.Values), matchfill.Groups{}
	for _, c := range args.From.Candidates {
		if c.FieldKeys != nil || c.Secret != "" {
			groups = append(groups, p.group(c))
		} else {
			candidates = append(candidates, candidate(c))
		}
	}
	if args.Form != nil {
		return matchfill.MatchForm(s.form, groups, options)
	}
	return matchfill.Match(s.target, candidates, options)
}

func candidate(c scenario.Candidate) matchfill.Candidate {
	made := matchfill.Candidate{
		Ref: matchfill.CandidateRef(c.Ref), FieldKey: c.FieldKey, Type: matchfill.Type(c.Type), Label: c.Label,
		SemanticTags: c.SemanticTags, Applicability: applicability(c), Resolve: lookup(c),
	}
	if c.Value != nil {
		made.Value = matchfill.Text(*c.Value)
	}
	return made
}

func (p *player) group(c scenario.Candidate) matchfill.GroupCandidate {
	made := matchfill.GroupCandidate{
		Ref: matchfill.CandidateRef(c.Ref), ItemRef: c.ItemRef, Label: c.Label, FieldKeys: c.FieldKeys,
		Confidence: matchfill.Confidence(c.Confidence), Applicability: applicability(c), Resolve: lookup(c),
	}
	if c.Secret != "" {
		made.Artifact = p.artifact(c.Secret)
	} else if !c.Artifact.IsNil() {
		values := map[string]string{}
		for _, member := range c.Artifact.Items {
			values[member.Key] = member.Text
		}
		made.Artifact = matchfill.NewArtifact(protected.NewValues(values))
	}
	return made
}

func applicability(c scenario.Candidate) matchfill.Applicability {
	return matchfill.Applicability{Target: matchfill.Scope(c.Applicability.Target), Value: c.Applicability.Value}
}

func lookup(c scenario.Candidate) *matchfill.Lookup {
	if c.Resolve == nil {
		return nil
	}
	made := &matchfill.Lookup{Kind: c.Resolve.Kind, Key: c.Resolve.Key}
	if !c.Resolve.Params.IsNil() {
		made.Params = c.Resolve.Params.Append(nil)
	}
	return made
}

func (p *player) artifact(secret string) matchfill.Artifact {
	return matchfill.NewArtifact(protected.NewValues(p.secrets[secret]))
}

func (p *player) matchStep(ctx context.Context, args *scenario.Match) (matchfill.Result, error) {
	s, err := p.subject(ctx, &args.Subject)
	if err != nil {
		return matchfill.Result{}, err
	}
	result := p.match(s, &args.Subject)
	if args.Roundtrip {
		sent, err := wire.Of(result)
		result = matchfill.Result{}
		if err := errors.Join(err, sent.Decode(&result)); err != nil {
			return result, err
		}
	}
	p.plans[args.As] = result
	return result, nil
}

// resolver answers from a step's "with". Without one there is no resolver.
func (p *player) resolver(with scenario.With) matchfill.Resolver {
	if with == nil {
		return nil
	}
	return matchfill.ResolverFunc(func(_ context.Context, plan matchfill.Plan) (matchfill.Resolved, error) {
		key := string(plan.CandidateRef)
		if plan.Resolve != nil {
			key = cmp.Or(plan.Resolve.Key, key)
		}
		switch answer, ok := with[key]; {
		case !ok:
			return matchfill.Resolved{}, fmt.Errorf(`"with" has no key %q; add it`, key)
		case answer.Secret != "":
			return matchfill.Resolved{Kind: matchfill.KindArtifact, Artifact: p.artifact(answer.Secret)}, nil
		default:
			return matchfill.Resolved{Kind: matchfill.KindValue, Value: matchfill.Text(answer.Value)}, nil
		}
	})
}

type resolveResult struct {
	engine.Outcome
	Results []matchfill.Result `json:"results"`
}

func (p *player) resolve(ctx context.Context, args *scenario.Resolve) (resolveResult, error) {
	plans := make([]matchfill.Result, len(args.Plans))
	for i, name := range args.Plans {
		plans[i] = p.plans[name]
	}
	results, err := matchfill.Resolve(ctx, p.resolver(args.With), plans...)
	if err != nil {
		return resolveResult{}, err
	}
	for i, name := range args.Plans {
		p.plans[name] = results[i]
	}
	return resolveResult{done, results}, nil
}

func (p *player) fill(ctx context.Context, args *scenario.Fill) (any, error) {
	s, err := p.subject(ctx, &args.Subject)
	if err != nil {
		return nil, err
	}
	plan := p.plans[args.Plan]
	if args.From != nil {
		plan = p.match(s, &args.Subject)
	}
	if args.Form == nil {
		return matchfill.Fill(ctx, p.session, s.target, plan, p.resolver(args.With))
	}
	policies, err := policiesOf(args.Policies)
	if err != nil {
		return nil, err
	}
	defer p.watchInputs()()
	filler := protected.Filler{Session: p.session, Policies: policies}
	return matchfill.FillForm(ctx, s.form, plan, filler, p.resolver(args.With))
}

// watchInputs tells the leak check what is sent, until the function it returns is called.
func (p *player) watchInputs() func() {
	p.browser.onInput = p.Secrets.Sent
	return func() { p.browser.onInput = nil }
}

// policiesOf refuses a typo for a field key, which would leave that field to the model.
func policiesOf(declared scenario.Policies) (protected.Policies, error) {
	made := protected.Policies{}
	for typed, policy := range declared {
		for _, key := range slices.Concat(forms.Login.Keys(), forms.Identity.Keys(), forms.PaymentCard.Keys()) {
			if spell.IsTypo(string(typed), string(key)) {
				return nil, fmt.Errorf("there is a policy for %q; did you mean %q?", typed, key)
			}
		}
		made[typed] = protected.Policy(policy)
	}
	return made, nil
}

func (p *player) protectedFill(ctx context.Context, args *scenario.ProtectedFill) (protected.Result, error) {
	policies, err := policiesOf(args.Policies)
	if err != nil {
		return protected.Result{}, err
	}
	form, err := p.protectedForm(ctx, args)
	if err != nil {
		return protected.Result{}, err
	}
	defer p.watchInputs()()
	return protected.Fill(ctx, p.session, form, protected.NewValues(p.secrets[args.Secret]), policies)
}

func (p *player) bind(ctx context.Context, bindings []scenario.Binding) ([]engine.Field, error) {
	fields := make([]engine.Field, 0, len(bindings))
	for _, b := range bindings {
		target, err := p.target(ctx, b.Target)
		if err != nil {
			return nil, err
		}
		fields = append(fields, engine.Field{
			Key: b.FieldKey, TargetRef: target.Ref, Label: target.Label, Required: target.Validation.Required,
			Hint: cmp.Or(b.ValueHint, forms.Direct), Origin: target.Origin,
		})
	}
	return fields, nil
}

// protectedForm looks the form up. One with the scenario's own bindings need not
// have been detected, so only its targets are waited for.
func (p *player) protectedForm(ctx context.Context, args *scenario.ProtectedFill) (engine.Form, error) {
	if args.Fields == nil {
		return p.form(ctx, args.Form)
	}
	fields, err := p.bind(ctx, args.Fields)
	if err != nil {
		return engine.Form{}, err
	}
	var form engine.Form
	purpose := forms.Purpose(args.Form.Fields.Get("purpose").Text)
	switch i, err := p.findNow(ctx, formList, args.Form.Selector); {
	case err == nil:
		form = p.latest.FillableForms[i]
	case errors.Is(err, errNoMatch) && purpose.Keys() != nil:
		form = engine.Form{PageRef: p.latest.PageRef, Purpose: purpose, Presence: engine.Present}
	default:
		return engine.Form{}, err
	}
	form.Fields = fields
	return form, nil
}
