package engine

import (
	"context"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// Probe lets a test reach the current tab behind the engine's back. It takes its turn
// among the commands, and its error is redacted. What call reads is not.
func (s *Session) Probe(ctx context.Context, call func(driver.Browser, driver.PageID) error) error {
	_, failure := takeTurn(ctx, s, CodeActFailed, func() (none Outcome, err error) {
		t, err := s.openTab(ctx, "")
		if err != nil {
			return none, err
		}
		return none, call(s.conn.browser, t.ID)
	})
	if failure != nil {
		return failure
	}
	return nil
}

// ReadDOM returns every node of the current tab, redacted like a result. A protected
// control shows neither its value nor its choice.
func (s *Session) ReadDOM(ctx context.Context) (top *driver.DOMNode, err error) {
	err = s.Probe(ctx, func(b driver.Browser, page driver.PageID) error {
		t := s.tabs.current
		v, err := s.look(ctx, t)
		if err != nil {
			return err
		}
		for target := range v.AllTargets() {
			if target.IsField() && !target.IsCheckable() && target.Held() != "" && v.detection().Fields[target].Meaning.Protected() {
				t.protected[target.Node.ID] = true
			}
		}
		if top, err = b.ReadDOM(ctx, page); err == nil {
			var row domTexts
			s.redactDOM(t, top, false, &row)
			s.secrets.AcrossNodes(row.texts, func(string) string { return redactedValue })
			s.secrets.Across(row.values)
		}
		return err
	})
	return top, err
}

const redactedValue = "[redacted]"

// domTexts are a document's texts and its controls' values, each in order.
type domTexts struct{ texts, values []*string }

func (s *Session) redactDOM(t *tab, n *driver.DOMNode, protected bool, row *domTexts) {
	protected = protected || t.protected[n.ID]
	if n.Name == "option" && s.isCommonOptionNode(n) {
		n.Checked = n.Checked && !protected
		return
	}
	n.Data, n.Value = s.Redact(n.Data), s.Redact(n.Value)
	if n.Kind == driver.DOMText {
		row.texts = append(row.texts, &n.Data)
	} else if n.Value != "" {
		row.values = append(row.values, &n.Value)
	}
	isPassword := slices.ContainsFunc(n.Attrs, func(a driver.Attr) bool { return a.Name == "type" && strings.EqualFold(a.Value, "password") })
	switch {
	case n.Value != "" && (protected || isPassword):
		n.Value = redactedValue
	case protected && n.Name == "option":
		n.Checked = false
	}
	shared := true // the backend may still use the slice
	for i, attr := range n.Attrs {
		if clean := s.Redact(attr.Value); clean != attr.Value {
			if shared {
				n.Attrs, shared = slices.Clone(n.Attrs), false
			}
			n.Attrs[i].Value = clean
		}
	}
	for _, child := range n.Children {
		s.redactDOM(t, child, protected, row)
	}
}

// isCommonOptionNode is [Session.isCommonOption] for an option element.
func (s *Session) isCommonOptionNode(n *driver.DOMNode) bool {
	if len(n.Children) != 1 {
		return false
	}
	label := strings.Join(strings.Fields(n.Children[0].Data), " ")
	option := Option{Label: label, Value: label}
	for _, attr := range n.Attrs {
		if attr.Name == "value" {
			option.Value = attr.Value
		} else if s.Redact(attr.Value) != attr.Value {
			return false
		}
	}
	return s.commonOptions[option]
}

// ScopeNode is [Session.Node] for the scope that a target was last observed in.
func (s *Session) ScopeNode(ref TargetRef) driver.NodeID {
	s.turn <- struct{}{}
	defer func() { <-s.turn }()
	if b := s.refs.targets[ref]; b != nil && b.scope != nil {
		return b.scope.node
	}
	return 0
}
