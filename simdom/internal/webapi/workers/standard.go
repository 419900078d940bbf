// Package workers binds dedicated and shared workers, and the registration of service workers.
// A worker is a realm of its own whose tasks run in its owner's window.
package workers

import (
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"Worker":                     workerBinding,
			"SharedWorker":               sharedWorkerBinding,
			"WorkerGlobalScope":          js.Partial(scopeMembers),
			"DedicatedWorkerGlobalScope": js.Partial(dedicatedMembers),
			"SharedWorkerGlobalScope":    js.Partial(namedMembers),
			"WorkerLocation":             js.Partial(locationMembers),

			"Navigator":                 js.Partial(func() js.Members { return js.Members{"serviceWorker": domapi.Singleton("ServiceWorkerContainer")} }),
			"ServiceWorkerContainer":    js.Partial(containerMembers),
			"ServiceWorkerRegistration": js.Partial(registrationMembers),
			"ServiceWorker":             js.Partial(serviceWorkerMembers),
			"PushManager":               js.Partial(pushMembers),
		},
	}
}
