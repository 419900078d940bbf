package script

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

func screenBinding() binding {
	return binding{members: members{
		"width": fixed(screenWidth), "availWidth": fixed(screenWidth), "availLeft": fixed(0),
		"height": fixed(screenHeight), "availHeight": fixed(screenHeight), "availTop": fixed(0),
		"colorDepth": fixed(24), "pixelDepth": fixed(24),
	}}
}

func navigatorBinding() binding {
	return binding{members: members{
		"userAgent": fixed(fetch.UserAgent), "appVersion": fixed(strings.TrimPrefix(fetch.UserAgent, "Mozilla/")),
		"appName": fixed("Netscape"), "appCodeName": fixed("Mozilla"), "product": fixed("Gecko"), "productSub": fixed("20030107"),
		"vendor": fixed("Google Inc."), "vendorSub": fixed(""), "platform": fixed("Linux x86_64"),
		"language":  fixed("en-US"),
		"languages": cached(func(*realm, any) value { return []string{"en-US", "en"} }),
		"onLine":    fixed(true), "cookieEnabled": fixed(true), "webdriver": fixed(true),
		"maxTouchPoints": fixed(0), "doNotTrack": fixed(goja.Null()),
		"userAgentData": singleton("NavigatorUAData"),
		"credentials":   singleton("CredentialsContainer"),
		"javaEnabled":   returning(false),
		"sendBeacon":    function(sendBeacon),
	}}
}

func userAgentDataBinding() binding {
	_, version, _ := strings.Cut(fetch.UserAgent, "Chrome/")
	version, _, _ = strings.Cut(version, ".")
	return binding{members: members{
		"mobile": fixed(false), "platform": fixed("Linux"),
		"brands": get(func(r *realm, _ any) value {
			return []value{r.record(pair{"brand", "Chromium"}, pair{"version", version})}
		}),
	}}
}
