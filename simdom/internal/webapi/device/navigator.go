package device

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

func navigatorBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"userAgent": js.Fixed(fetch.UserAgent), "appVersion": js.Fixed(strings.TrimPrefix(fetch.UserAgent, "Mozilla/")),
		"appName": js.Fixed("Netscape"), "appCodeName": js.Fixed("Mozilla"), "product": js.Fixed("Gecko"), "productSub": js.Fixed("20030107"),
		"vendor": js.Fixed("Google Inc."), "vendorSub": js.Fixed(""), "platform": js.Fixed("Linux x86_64"),
		"language":  js.Fixed("en-US"),
		"languages": js.Cached(func(*js.Realm, any) js.Value { return []string{"en-US", "en"} }),
		"onLine":    js.Fixed(true), "cookieEnabled": js.Fixed(true), "webdriver": js.Fixed(true),
		"maxTouchPoints": js.Fixed(0), "doNotTrack": js.Fixed(goja.Null()),
		"userAgentData": domapi.Singleton("NavigatorUAData"),
		"javaEnabled":   js.Returning(false),
	}}
}

func userAgentDataBinding() js.Binding {
	_, version, _ := strings.Cut(fetch.UserAgent, "Chrome/")
	version, _, _ = strings.Cut(version, ".")
	return js.Binding{Members: js.Members{
		"mobile": js.Fixed(false), "platform": js.Fixed("Linux"),
		"brands": js.Get(func(r *js.Realm, _ any) js.Value {
			return []js.Value{r.Record(js.Field("brand", "Chromium"), js.Field("version", version))}
		}),
	}}
}

func navigatorGlobals() js.Members {
	return js.Members{
		"navigator": domapi.Singleton("Navigator"),
	}
}
