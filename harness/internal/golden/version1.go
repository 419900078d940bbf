package golden

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// A golden of version 1 is read as one of version 2 that knows less: it has no legend
// of refs, and none of the fields below.

// sinceVersion2 has the fields that results have gained, or now have in more cases. Each
// is the end of a path of keys, as "targets.context". A version 1 golden that lacks one
// holds whatever its value is.
var sinceVersion2 = []string{
	"result.status", "outcome.status",
	"downloads",
	"failureSurface",
	"targets.context",
	"targets.validation.message",
	"protectedExposureActive", "exposedPageRef", "exposureReason", "result.host", "outcome.host",
	"result.pageRef", "result.fillRef", "result.url", "result.title",
	"outcome.pageRef", "outcome.fillRef", "outcome.url", "outcome.title",
}

// isNewField reports whether a difference is only a field that version 1 lacked.
func isNewField(d Difference) bool {
	if len(d.B.Items) == 1 && strings.HasSuffix(d.keys, ".targets.validation") { // a map that came for its one member
		d.keys += "." + d.B.Items[0].Key
	}
	return d.A.Kind == wire.Absent && !strings.Contains(d.keys, ".data.") &&
		slices.ContainsFunc(sinceVersion2, func(field string) bool { return strings.HasSuffix(d.keys, "."+field) })
}
