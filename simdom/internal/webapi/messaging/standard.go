// Package messaging binds structured cloning, messages, ports and channels.
package messaging

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/js"

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			js.AnyGlobal:       js.Partial(cloneGlobals),
			"MessageEvent":     js.Partial(messageEventMembers),
			"MessageChannel":   messageChannelBinding,
			"MessagePort":      messagePortBinding,
			"BroadcastChannel": broadcastChannelBinding,
		},
	}
}
