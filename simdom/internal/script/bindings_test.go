package script

import (
	"slices"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/surface"
)

// A member that Chrome lacks, by a slip or since the list was generated anew,
// would give pages a wrong answer when they detect features.
func TestEveryBoundMemberIsOneThatChromeHas(t *testing.T) {
	// Chrome keeps these on each instance, where the list does not look.
	onInstances := []string{"Event.isTrusted", "Document.location"}
	for name := range bindings() {
		if classNamed(name) == nil {
			t.Errorf("Chrome has no %s", name)
		}
	}
	for _, name := range surface.Names() {
		c := classNamed(name)
		var listed []string
		for at := c; at != nil; at = at.parent {
			listed = append(listed, at.order...)
		}
		for member := range c.members {
			if !slices.Contains(listed, member) && !slices.Contains(onInstances, c.name+"."+member) {
				t.Errorf("Chrome has no %s.%s", c.name, member)
			}
		}
		chromes, _ := surface.Lookup(c.name)
		for member := range c.statics {
			if !slices.ContainsFunc(chromes.Statics(), func(m surface.Member) bool { return m.Name == member }) {
				t.Errorf("Chrome has no static %s.%s", c.name, member)
			}
		}
	}
}
