package engine

import (
	"maps"
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// refs issues refs and holds the live ones. A retired ref takes no room: it is
// one that was counted and is not held.
type refs struct {
	targets map[TargetRef]*binding
	scopes  map[ScopeRef]*scopeBinding

	targetCount, formCount int
	durableScopes          []bool // of every scope issued

	// epoch counts acts and navigations, which end the life of snapshot scopes.
	epoch int
}

// refNumber returns n for the ref prefix+n, or -1 for anything else.
func refNumber[R ~string](ref R, prefix string) int {
	digits, ok := strings.CutPrefix(string(ref), prefix)
	n, err := strconv.Atoi(digits)
	if !ok || err != nil || strconv.Itoa(n) != digits {
		return -1
	}
	return n
}

func wasIssued[R ~string](ref R, prefix string, count int) bool {
	n := refNumber(ref, prefix)
	return 1 <= n && n <= count
}

func (s *Session) retire(b *binding) {
	delete(s.refs.targets, b.ref)
	delete(b.tab.targets, b.node)
}

// retireDocument retires all that the session holds of the tab's documents.
func (s *Session) retireDocument(t *tab) {
	for _, b := range t.targets {
		s.retire(b)
	}
	for _, b := range t.scopes {
		s.retireScope(b)
	}
	t.forms = nil
}

// retireNavigated retires the refs of frames that have a new document.
func (s *Session) retireNavigated(t *tab, v *view) {
	for _, b := range t.targets {
		if v.Target(b.node) == nil && b.leftByNavigation(v) {
			s.retire(b)
		}
	}
}

// retireMissing retires every ref that no longer has its element. One whose
// element is only hidden lives on.
func (s *Session) retireMissing(t *tab, v *view) {
	// Retiring frees an element for another ref to follow to, so it waits until
	// all are located, or the map's order would decide.
	var missing []*binding
	for _, b := range t.targets {
		if _, fate := b.locate(v); fate != found {
			missing = append(missing, b)
		}
	}
	for _, b := range missing {
		s.retire(b)
	}
	for _, b := range t.scopes {
		if b.locate(v) == nil && (b.durable || b.epoch != s.refs.epoch) {
			s.retireScope(b)
		}
	}
	hasLeft := func(id driver.NodeID, _ bool) bool { return v.Target(id) == nil }
	maps.DeleteFunc(t.protected, hasLeft)
	maps.DeleteFunc(t.masked, hasLeft)
}
