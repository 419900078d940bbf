package device

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

func navigatorGlobals() js.Members {
	return js.Members{"navigator": js.Cached(func(r *js.Realm, _ any) js.Value {
		if env.IsWorker(r) {
			return r.Spawn("WorkerNavigator", &domapi.Emitter{})
		}
		return r.Spawn("Navigator", &domapi.Emitter{})
	})}
}

func windowMembers() js.Members {
	return js.AllReplaceable(js.Members{
		"clientInformation":  js.Get(func(r *js.Realm, _ any) js.Value { return r.Global().Get("navigator") }),
		"offscreenBuffering": js.Fixed(true),
		"launchQueue":        domapi.Singleton("LaunchQueue"),
		// Pages look for runtime and webstore on it, which only an extension's pages have.
		"chrome": js.Cached(func(r *js.Realm, _ any) js.Value {
			lacked := func(name string) js.Pair { return js.Field(name, func() { r.Unsupported("chrome." + name) }) }
			return r.Record(lacked("loadTimes"), lacked("csi"), js.Field("app", r.Record(js.Field("isInstalled", false))))
		}),
	})
}

// singletons reads pairs of a property and its interface.
func singletons(pairs string) js.Members {
	ms := js.Members{}
	for pair := range slices.Chunk(strings.Fields(pairs), 2) {
		ms[pair[0]] = domapi.Singleton(pair[1])
	}
	return ms
}

// sharedNavigatorMembers are those that a worker has too.
func sharedNavigatorMembers() js.Members {
	return js.Members{
		"userAgent": js.Fixed(fetch.UserAgent), "appVersion": js.Fixed(strings.TrimPrefix(fetch.UserAgent, "Mozilla/")),
		"appName": js.Fixed("Netscape"), "appCodeName": js.Fixed("Mozilla"), "product": js.Fixed("Gecko"),
		"platform": js.Fixed("Linux x86_64"), "hardwareConcurrency": js.Fixed(2), "deviceMemory": js.Fixed(16),
		"language":  js.Fixed("en-US"),
		"languages": js.Cached(func(*js.Realm, any) js.Value { return []string{"en-US", "en"} }),
		"onLine":    js.Fixed(true),
	}.With(singletons(`userAgentData NavigatorUAData connection NetworkInformation permissions Permissions
		storage StorageManager usb USB hid HID serial Serial gpu GPU`))
}

func navigatorMembers() js.Members {
	battery := js.Cached(func(r *js.Realm, _ any) js.Value {
		return r.Later(func() js.Value { return r.Spawn("BatteryManager", &domapi.Emitter{}) })
	})
	return js.Members{
		"productSub": js.Fixed("20030107"), "vendor": js.Fixed("Google Inc."), "vendorSub": js.Fixed(""),
		"cookieEnabled": js.Fixed(true), "webdriver": js.Fixed(true), "pdfViewerEnabled": js.Fixed(true),
		"maxTouchPoints": js.Fixed(0), "doNotTrack": js.Fixed(goja.Null()), "cpuPerformance": js.Fixed(2),

		"webkitTemporaryStorage":  js.Cached(legacyQuota),
		"webkitPersistentStorage": js.Cached(legacyQuota),

		"javaEnabled": js.Returning(false),
		"getGamepads": js.Returning(slices.Repeat([]js.Value{goja.Null()}, 8)),
		"getBattery":  js.Function(func(c js.Call) js.Value { return battery.Getter(c.Realm, c.InstanceBehind(c.This)) }),
		"vibrate":     js.Function(func(c js.Call) js.Value { return env.Window(c.Realm).HasBeenActive() }),
		// Only the browser's own windows would show these.
		"setAppBadge": resolving(nil), "clearAppBadge": resolving(nil),
		"registerProtocolHandler": js.Returning(nil), "unregisterProtocolHandler": js.Returning(nil),

		"getInstalledRelatedApps":     resolving([]js.Value{}),
		"requestMIDIAccess":           refusing("NotAllowedError", "Permission to use Web MIDI API was not granted."),
		"requestMediaKeySystemAccess": refusing("NotSupportedError", "Unsupported keySystem or supportedConfigurations."),
	}.With(singletons(`userActivation UserActivation geolocation Geolocation mediaDevices MediaDevices wakeLock WakeLock
		plugins PluginArray mimeTypes MimeTypeArray xr XRSystem devicePosture DevicePosture scheduling Scheduling
		windowControlsOverlay WindowControlsOverlay virtualKeyboard VirtualKeyboard keyboard Keyboard login NavigatorLogin`))
}

func activationMembers() js.Members {
	return js.Members{
		"isActive":      js.Get(func(r *js.Realm, _ any) js.Value { return env.Window(r).IsActive() }),
		"hasBeenActive": js.Get(func(r *js.Realm, _ any) js.Value { return env.Window(r).HasBeenActive() }),
	}
}

func userAgentDataMembers() js.Members {
	_, version, _ := strings.Cut(fetch.UserAgent, "Chrome/")
	version, _, _ = strings.Cut(version, ".")
	brands := func(r *js.Realm, suffix string) js.Value {
		return []js.Value{
			r.Record(js.Field("brand", "Not:A-Brand"), js.Field("version", "8"+suffix)),
			r.Record(js.Field("brand", "Chromium"), js.Field("version", version+suffix)),
		}
	}
	values := func(r *js.Realm, asked []string) js.Value {
		all := []js.Pair{
			js.Field("architecture", "x86"), js.Field("bitness", "64"), js.Field("brands", brands(r, "")),
			js.Field("formFactors", []string{"Desktop"}), js.Field("fullVersionList", brands(r, ".0.0.0")), js.Field("mobile", false),
			js.Field("model", ""), js.Field("platform", "Linux"), js.Field("platformVersion", ""),
			js.Field("uaFullVersion", version+".0.0.0"), js.Field("wow64", false),
		}
		asked = append(asked, "brands", "mobile", "platform")
		return r.Record(slices.DeleteFunc(all, func(p js.Pair) bool { return !slices.Contains(asked, p.Name) })...)
	}
	return js.Members{
		"mobile": js.Fixed(false), "platform": js.Fixed("Linux"),
		"brands": js.Get(func(r *js.Realm, _ any) js.Value { return brands(r, "") }),
		"toJSON": js.Function(func(c js.Call) js.Value { return values(c.Realm, nil) }),
		"getHighEntropyValues": js.Function(func(c js.Call) js.Value {
			return c.Promised(func() js.Value { return values(c.Realm, strings.Split(c.Text(0), ",")) })
		}),
	}
}
