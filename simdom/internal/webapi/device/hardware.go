package device

import (
	"math"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/geometry"
)

// resolving makes a method whose promise always has the same value.
func resolving(v js.Value) js.Member {
	return js.Function(func(c js.Call) js.Value { return c.Later(func() js.Value { return v }) })
}

// refusing makes a method whose promise is always rejected.
func refusing(name, message string) js.Member {
	return js.Function(func(c js.Call) js.Value {
		return c.Later(func() js.Value { panic(c.Exception(name, "%s", message)) })
	})
}

// facts returns the members of the interfaces that have nothing but fixed answers.
func facts(name string) js.Members {
	none := resolving([]js.Value{})
	return map[string]js.Members{
		"NetworkInformation": {"effectiveType": js.Fixed("4g"), "rtt": js.Fixed(100), "downlink": js.Fixed(1.3), "saveData": js.Fixed(false)},
		"BatteryManager":     {"charging": js.Fixed(true), "chargingTime": js.Fixed(0), "dischargingTime": js.Fixed(math.Inf(1)), "level": js.Fixed(1)},
		"Screen":             {"orientation": domapi.Singleton("ScreenOrientation"), "isExtended": js.Fixed(false)},
		"ScreenOrientation": {
			"type": js.Fixed("landscape-primary"), "angle": js.Fixed(0), "unlock": js.Returning(nil),
			"lock": refusing("NotSupportedError", "screen.orientation.lock() is not available on this device."),
		},
		"GeolocationPositionError": {"code": js.Fixed(1), "message": js.Fixed("User denied Geolocation")},

		"USB":                   {"getDevices": none},
		"HID":                   {"getDevices": none},
		"Serial":                {"getPorts": none},
		"XRSystem":              {"isSessionSupported": resolving(false)},
		"GPU":                   {"requestAdapter": resolving(goja.Null())},
		"DevicePosture":         {"type": js.Fixed("continuous")},
		"Scheduling":            {"isInputPending": js.Returning(false)},
		"WindowControlsOverlay": {"visible": js.Fixed(false), "getTitlebarAreaRect": js.Function(func(c js.Call) js.Value { return noArea(c.Realm, nil) })},
		"VirtualKeyboard":       {"boundingRect": js.Cached(noArea), "overlaysContent": js.Stored(false), "show": js.Returning(nil), "hide": js.Returning(nil)},
		"Keyboard":              {"getLayoutMap": js.Function(layoutMap), "lock": resolving(nil), "unlock": js.Returning(nil)},
		"NavigatorLogin":        {"setStatus": resolving(nil)},
		"LaunchQueue":           {"setConsumer": js.Returning(nil)}, // no page is launched as an app
	}[name]
}

func withHardware(interfaces js.Interfaces) js.Interfaces {
	for name := range strings.FieldsSeq(`NetworkInformation BatteryManager Screen ScreenOrientation GeolocationPositionError
		USB HID Serial XRSystem GPU DevicePosture Scheduling WindowControlsOverlay VirtualKeyboard Keyboard NavigatorLogin LaunchQueue`) {
		interfaces[name] = js.Partial(func() js.Members { return facts(name) })
	}
	return interfaces
}

// motionBinding grants what needs no prompt on a desktop, which has no sensor to hear from.
func motionBinding() js.Binding {
	return js.Binding{Statics: js.Members{"requestPermission": resolving("granted")}}
}

func noArea(r *js.Realm, _ any) js.Value { return geometry.NewRect(r, layout.Rect{}) }

func mediaDevicesMembers() js.Members {
	const constraints = `aspectRatio autoGainControl brightness channelCount colorTemperature contrast deviceId displaySurface
		echoCancellation exposureCompensation exposureMode exposureTime facingMode focusDistance focusMode frameRate groupId height iso
		latency noiseSuppression pan pointsOfInterest resizeMode restrictOwnAudio sampleRate sampleSize saturation sharpness
		suppressLocalAudioPlayback tilt torch voiceIsolation whiteBalanceMode width zoom`
	return js.Members{
		"enumerateDevices": resolving([]js.Value{}),
		"getUserMedia": js.Function(func(c js.Call) js.Value {
			return c.Promised(func() js.Value {
				if !c.Options(0).Bool("audio") && !c.Options(0).Bool("video") {
					panic(c.NewTypeError("At least one of audio and video must be requested"))
				}
				panic(c.Exception("NotFoundError", "Requested device not found"))
			})
		}),
		"getSupportedConstraints": js.Function(func(c js.Call) js.Value {
			var fields []js.Pair
			for name := range strings.FieldsSeq(constraints) {
				fields = append(fields, js.Field(name, true))
			}
			return c.Record(fields...)
		}),
	}
}

// layoutMap gives a Map of the US keyboard's characters by their keys' codes.
func layoutMap(c js.Call) js.Value {
	var entries []js.Value
	for pair := range slices.Chunk(strings.Fields("Backquote ` Minus - Equal = BracketLeft [ BracketRight ] Backslash \\ Semicolon ; Quote ' Comma , Period . Slash / IntlBackslash <"), 2) {
		entries = append(entries, pair)
	}
	for _, letter := range "abcdefghijklmnopqrstuvwxyz" {
		entries = append(entries, []string{"Key" + strings.ToUpper(string(letter)), string(letter)})
	}
	for _, digit := range "0123456789" {
		entries = append(entries, []string{"Digit" + string(digit), string(digit)})
	}
	return c.Later(func() js.Value { return c.NewBuiltin("Map", c.ToJS(entries)) })
}

const quota = 10 << 30

// legacyQuota is navigator.webkitTemporaryStorage.
func legacyQuota(r *js.Realm, _ any) js.Value {
	return r.Record(js.Field("queryUsageAndQuota", func(call goja.FunctionCall) goja.Value {
		callback := r.Arguments(call.Arguments...).Callback(0)
		env.Approximated(r, "StorageManager.estimate")
		r.Post(func() { r.Call(callback, goja.Undefined(), r.ToValue(0), r.ToValue(float64(quota))) })
		return goja.Undefined()
	}))
}

func storageManagerMembers() js.Members {
	return js.Members{
		"persisted": resolving(false), "persist": resolving(false),
		"estimate": js.Function(func(c js.Call) js.Value {
			env.Approximated(c.Realm, "StorageManager.estimate")
			return c.Later(func() js.Value {
				return c.Record(js.Field("quota", float64(quota)), js.Field("usage", 0), js.Field("usageDetails", c.NewObject()))
			})
		}),
	}
}

// A sentinel is the Go side of a WakeLockSentinel.
type sentinel struct {
	domapi.Emitter
	released bool
}

func wakeLockMembers() js.Members {
	return js.Members{"request": js.Function(func(c js.Call) js.Value {
		return c.Later(func() js.Value { return c.Spawn("WakeLockSentinel", &sentinel{}) })
	})}
}

func sentinelMembers() js.Members {
	return js.Members{
		"type":     js.Fixed("screen"),
		"released": js.Prop(func(s *sentinel) bool { return s.released }),
		"release": js.Method(func(c js.Call, s *sentinel) js.Value {
			return c.Promised(func() js.Value {
				if !s.released {
					s.released = true
					s.Emit("Event", "release")
				}
				return nil
			})
		}),
	}
}
