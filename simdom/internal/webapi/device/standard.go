// Package device binds navigator, with the facts of one fixed device: the Chrome that we
// launch. It is a headless desktop on Linux, in a new profile, with nothing plugged in,
// and it denies whatever would take a prompt.
package device

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/js"

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: withHardware(js.Interfaces{
			js.AnyGlobal:                js.Partial(navigatorGlobals),
			"Window":                    js.Partial(windowMembers),
			"Navigator WorkerNavigator": js.Partial(sharedNavigatorMembers),
			"Navigator":                 js.Partial(navigatorMembers),
			"Document":                  js.Partial(documentPolicyMembers),
			"PermissionsPolicy":         js.Partial(policyMembers),
			"PaymentRequest":            paymentRequestBinding,
			"DeviceMotionEvent DeviceOrientationEvent": motionBinding,
			"NavigatorUAData":                          js.Partial(userAgentDataMembers),
			"UserActivation":                           js.Partial(activationMembers),
			"Permissions":                              js.Partial(permissionsMembers),
			"PermissionStatus":                         js.Partial(permissionStatusMembers),
			"Notification":                             notificationBinding,
			"Geolocation":                              js.Partial(geolocationMembers),
			"MediaDevices":                             js.Partial(mediaDevicesMembers),
			"StorageManager":                           js.Partial(storageManagerMembers),
			"WakeLock":                                 js.Partial(wakeLockMembers),
			"WakeLockSentinel":                         js.Partial(sentinelMembers),
			"PluginArray":                              pluginArrayBinding,
			"Plugin":                                   pluginBinding,
			"MimeTypeArray":                            mimeTypeArrayBinding,
			"MimeType":                                 js.Partial(mimeTypeMembers),
		}),
	}
}
