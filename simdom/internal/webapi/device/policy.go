package device

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

// features are those that a permissions policy can name.
//
//nolint:misspell // ECT is the effective connection type
const features = `accelerometer aria-notify autoplay browsing-topics camera captured-surface-control ch-device-memory ch-downlink
	ch-dpr ch-ect ch-prefers-color-scheme ch-prefers-reduced-motion ch-prefers-reduced-transparency ch-rtt ch-save-data
	ch-ua ch-ua-arch ch-ua-bitness ch-ua-form-factors ch-ua-full-version ch-ua-full-version-list
	ch-ua-high-entropy-values ch-ua-mobile ch-ua-model ch-ua-platform ch-ua-platform-version ch-ua-wow64
	ch-viewport-height ch-viewport-width ch-width clipboard-read clipboard-write compute-pressure cross-origin-isolated
	deferred-fetch deferred-fetch-minimal digital-credentials-create digital-credentials-get display-capture
	encrypted-media fullscreen gamepad geolocation gyroscope hid identity-credentials-get idle-detection
	interest-cohort keyboard-map language-detector language-model local-fonts local-network local-network-access
	loopback-network magnetometer media-playback-while-not-visible microphone midi on-device-speech-recognition
	otp-credentials payment picture-in-picture private-state-token-issuance private-state-token-redemption
	publickey-credentials-create publickey-credentials-get screen-wake-lock serial speaker-selection storage-access
	summarizer sync-xhr translator unload usb window-management xr-spatial-tracking`

func documentPolicyMembers() js.Members {
	return js.Members{"featurePolicy": js.Cached(func(r *js.Realm, _ any) js.Value { return r.Create("PermissionsPolicy", new(int)) })}
}

// policyMembers answer as for a top page whose server sets no policy.
func policyMembers() js.Members {
	allowed := func(c js.Call) []string {
		env.Approximated(c.Realm, "Document.featurePolicy")
		return strings.Fields(features)
	}
	return js.Members{
		"features":        js.Function(func(js.Call) js.Value { return strings.Fields(features) }),
		"allowedFeatures": js.Function(func(c js.Call) js.Value { return allowed(c) }),
		"allowsFeature":   js.Function(func(c js.Call) js.Value { return slices.Contains(allowed(c), c.Text(0)) }),
	}
}
