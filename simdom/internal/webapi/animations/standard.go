// Package animations binds Web Animations, CSS transitions and animations, and view transitions.
package animations

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/js"

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"Animation":           animationBinding,
			"Element":             js.Partial(animatableMembers),
			"Document":            js.Partial(viewTransitionMembers),
			"Document ShadowRoot": js.Partial(animationRootMembers),
		},
	}
}
