package engine

import (
	"net/url"
	"time"
)

// An Exposure tells of the fill whose values may still show on a page. It comes with
// the outcome type [ProtectedExposureActive].
type Exposure struct {
	// FillRef is empty for a form that no observe listed.
	FillRef     FillRef        `json:"fillRef,omitempty"`
	ActivatedAt time.Time      `json:"activatedAt"`
	Reason      ExposureReason `json:"exposureReason"`
}

// An ExposureReason says how the fill behind an [Exposure] ended.
type ExposureReason string

// The reasons for an exposure.
const (
	ExposedBySuccess          ExposureReason = "protected_fill_success"
	ExposedByBindingStale     ExposureReason = "protected_fill_binding_stale"
	ExposedByValidationFailed ExposureReason = "protected_fill_validation_failed"
	ExposedByUnexpectedError  ExposureReason = "protected_fill_unexpected_error"
)

// noteFill keeps how a fill that wrote something ended.
func (t *tab) noteFill(ref FillRef, report batchReport, err error) {
	reason := ExposedBySuccess
	switch {
	case err != nil, report.Failed != "", report.DeriveError != nil:
		reason = ExposedByUnexpectedError
	case report.Stale != nil:
		reason = ExposedByBindingStale
	case len(report.Rejected) > 0:
		reason = ExposedByValidationFailed
	}
	t.lastFill = Exposure{FillRef: ref, ActivatedAt: time.Now().UTC().Truncate(time.Millisecond), Reason: reason}
}

// blockedByExposure adds to a refusal which tab and fill it is about.
func (t *tab) blockedByExposure(failure *Error) *Error {
	failure.PageRef, failure.FillRef = t.ref, t.lastFill.FillRef
	failure.ActivatedAt, failure.ExposureReason = t.lastFill.ActivatedAt, t.lastFill.Reason
	return failure
}

func (r *StatusResult) reportExposure(t *tab) {
	r.OutcomeType, r.ProtectedExposureActive = ProtectedExposureActive, true
	r.Exposure, r.ExposedPageRef = new(t.lastFill), t.ref
	if address, err := url.Parse(t.URL); err == nil {
		r.Host = address.Hostname()
	}
}
