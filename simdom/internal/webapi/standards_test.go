package webapi

import (
	"slices"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/surface"
)

// A member that Chrome lacks, by a slip or since the list was generated anew,
// would give pages a wrong answer when they detect features. One that two
// standards bind would hide one of the two.
func TestEveryBoundMemberIsOneThatChromeHas(t *testing.T) {
	// Chrome keeps these on each instance, where the list does not look.
	onInstances := []string{"Event.isTrusted", "Document.location"}
	bound := map[string]bool{}
	check := func(owner string, ours js.Members, chromes []surface.Member) {
		for name := range ours {
			api := owner + "." + name
			listed := slices.ContainsFunc(chromes, func(m surface.Member) bool { return m.Name == name })
			if !listed && !slices.Contains(onInstances, api) {
				t.Errorf("Chrome has no %s", api)
			}
			if bound[api] {
				t.Errorf("%s is bound twice", api)
			}
			bound[api] = true
		}
	}
	for _, s := range standards() {
		for names, bind := range s.Interfaces {
			for name := range strings.FieldsSeq(names) {
				chromes, ok := surface.Lookup(name)
				if !ok {
					t.Errorf("Chrome has no %s", name)
				}
				check(name, bind().Members, inherited(chromes))
				check("static "+name, bind().Statics, chromes.Statics())
			}
		}
	}
}

// inherited lists an interface's members with those of its ancestors.
func inherited(i surface.Interface) []surface.Member {
	if parent, ok := surface.Lookup(i.Parent); ok {
		return append(i.Members(), inherited(parent)...)
	}
	return i.Members()
}
