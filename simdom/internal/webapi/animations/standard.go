// Package animations binds Web Animations, CSS transitions and animations, and view transitions.
package animations

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/js"

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"Animation":           animationBinding,
			"CSSAnimation":        js.Partial(func() js.Members { return js.Members{"animationName": js.Prop((*animation).name)} }),
			"CSSTransition":       js.Partial(func() js.Members { return js.Members{"transitionProperty": js.Prop((*animation).name)} }),
			"AnimationEffect":     js.Partial(timingMembers),
			"KeyframeEffect":      effectBinding,
			"AnimationTimeline":   js.Partial(timelineMembers),
			"Element":             js.Partial(animatableMembers),
			"Document":            js.Partial(documentMembers),
			"Document ShadowRoot": js.Partial(rootMembers),
			"ViewTransition":      js.Partial(viewTransitionMembers),
		},
		Admit: admit,
	}
}
