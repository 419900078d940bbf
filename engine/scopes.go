package engine

import (
	"context"
	"strconv"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/identity"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// A scopeBinding ties a scope's ref to an element.
type scopeBinding struct {
	ref      ScopeRef
	tab      *tab
	top      driver.DocumentID
	node     driver.NodeID // zero for the page
	identity identity.Scope
	durable  bool
	epoch    int // when it was last observed
}

// locate finds the scope in the view, or the twin that replaced it, or nil.
func (b *scopeBinding) locate(v *view) *page.Scope {
	if v.Top().Document != b.top {
		return nil
	}
	if b.node == 0 {
		return v.wholePage()
	}
	if scope := v.Scope(b.node); scope != nil {
		return scope
	}
	twin := v.identities().ScopeTwin(b.identity)
	if twin == nil || b.tab.scopes[twin.Node.ID] != nil {
		return nil
	}
	delete(b.tab.scopes, b.node)
	b.node, b.tab.scopes[twin.Node.ID] = twin.Node.ID, b
	return twin
}

// bindScope returns the binding of a scope, or of the page for nil.
func (s *Session) bindScope(t *tab, scope *page.Scope) *scopeBinding {
	var node driver.NodeID
	if scope != nil {
		node = scope.Node.ID
	}
	b := t.scopes[node]
	if b == nil {
		b = &scopeBinding{tab: t, top: t.Document, node: node, durable: scope == nil || scope.Kind == page.FormScope}
		s.refs.durableScopes = append(s.refs.durableScopes, b.durable)
		b.ref = ScopeRef("s" + strconv.Itoa(len(s.refs.durableScopes)))
		if s.refs.scopes == nil {
			s.refs.scopes = map[ScopeRef]*scopeBinding{}
		}
		s.refs.scopes[b.ref], t.scopes[node] = b, b
	}
	b.identity, b.epoch = t.view.identities().Scope(scope), s.refs.epoch
	return b
}

// knownScope returns the binding of a scope that has not been retired.
func (s *Session) knownScope(ref ScopeRef) (*scopeBinding, error) {
	switch {
	case s.refs.scopes[ref] != nil:
		return s.refs.scopes[ref], nil
	case wasIssued(ref, "s", len(s.refs.durableScopes)):
		return nil, scopeHasLeft(ref)
	case wasIssued(ref, "t", s.refs.targetCount), wasIssued(ref, "f", s.refs.formCount),
		refNumber(ref, "p") == 0, wasIssued(ref, "p", s.tabs.issued-1):
		return nil, errorf(CodeInvalidExtractScope, "%s is not a scope's ref", ref)
	}
	return nil, errorf(CodeUnknownScopeRef, "no observe of this session has listed a scope “%s”", ref)
}

// lookAtScope reads the scope's tab, and finds the scope in it.
func (s *Session) lookAtScope(ctx context.Context, b *scopeBinding, ref ScopeRef) (*view, *page.Scope, error) {
	v, err := s.look(ctx, b.tab)
	if err != nil {
		return nil, nil, err
	}
	if ref == "" {
		return v, v.wholePage(), nil
	}
	scope := b.locate(v)
	if scope == nil {
		return nil, nil, scopeHasLeft(ref)
	}
	return v, scope, nil
}

func scopeHasLeft(ref ScopeRef) error {
	return errorf(CodeStaleExtractScope, "the scope %s has left the document", ref)
}

func (s *Session) retireScope(b *scopeBinding) {
	delete(s.refs.scopes, b.ref)
	delete(b.tab.scopes, b.node)
}

func (b *scopeBinding) lifetime() Lifetime {
	if b.durable {
		return Durable
	}
	return Snapshot
}

// listScopes binds the view's scopes and its targets' places in them.
func (s *Session) listScopes(t *tab, v *view, targets []Target) []Scope {
	scopes := make([]Scope, len(v.Scopes))
	listed := make(map[*page.Scope]*Scope, len(v.Scopes))
	for i, scope := range v.Scopes {
		b := s.bindScope(t, scope)
		scopes[i] = Scope{Ref: b.ref, Kind: ScopeKind(scope.Kind), Label: scope.Label, Targets: []TargetRef{}, Lifetime: b.lifetime()}
		listed[scope] = &scopes[i]
		if parent := listed[scope.Parent]; parent != nil {
			scopes[i].ParentSurfaceRef = parent.Ref
			parent.ChildSurfaceRefs = append(parent.ChildSurfaceRefs, b.ref)
		}
	}
	for i, target := range v.Targets {
		b := t.targets[target.Node.ID]
		b.scope = nil
		if scope := listed[target.Scope]; scope != nil {
			b.scope = t.scopes[target.Scope.Node.ID]
			targets[i].SurfaceRef = scope.Ref
			scope.Targets = append(scope.Targets, b.ref)
		}
	}
	return scopes
}

// withPageScope puts the page around the observation's scopes and loose targets.
func (o *Observation) withPageScope(ref ScopeRef) {
	whole := Scope{Ref: ref, Kind: PageScope, Label: o.Title, Targets: []TargetRef{}, Lifetime: Durable}
	for i := range o.Scopes {
		if scope := &o.Scopes[i]; scope.ParentSurfaceRef == "" {
			scope.ParentSurfaceRef = ref
			whole.ChildSurfaceRefs = append(whole.ChildSurfaceRefs, scope.Ref)
		}
	}
	for i := range o.Targets {
		if target := &o.Targets[i]; target.SurfaceRef == "" {
			target.SurfaceRef = ref
			whole.Targets = append(whole.Targets, target.Ref)
		}
	}
	o.Scopes = append([]Scope{whole}, o.Scopes...)
}
