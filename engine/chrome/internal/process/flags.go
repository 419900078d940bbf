package process

import (
	"os"
	"path/filepath"
	"strings"
)

// NoProxy is a proxy that can't exist, as nothing listens on port 0. What is
// sent through it fails without a DNS query or a packet to another machine.
const NoProxy = "127.0.0.1:0"

// BypassNothing takes away the exception that Chrome makes for loopback.
const BypassNothing = "<-loopback>"

func flags() []string {
	disabled := []string{
		// Requests and interface of Chrome's own.
		"AutofillServerCommunication", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "Translate",
		// Navigations that the page did not ask for.
		"HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "Prerender2",
		// It holds back a new page's first frames, and the inputs with them.
		"PaintHolding",
		// A srcdoc frame in a process of its own starts before we can attach.
		"IsolateSandboxedIframes",
		// Each costs a renderer for every new browser context.
		"WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess",
	}
	list := []string{
		"--disable-features=" + strings.Join(disabled, ","),
		"--no-first-run", "--no-default-browser-check", "--no-startup-window", "--disable-search-engine-choice-screen",
		"--disable-extensions", "--disable-component-extensions-with-background-pages", "--disable-default-apps",
		"--disable-breakpad", "--disable-field-trial-config", "--mute-audio",

		// Chrome's own traffic goes nowhere. Each browser context sets its own proxy.
		"--proxy-server=" + NoProxy, "--proxy-bypass-list=" + BypassNothing,
		"--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--webrtc-ip-handling-policy=disable_non_proxied_udp",

		// No offer to save a password, and no reading of the user's keychain.
		"--enable-automation", "--password-store=basic", "--use-mock-keychain",

		// Every page runs as if it were the one in front.
		"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows",
		"--disable-renderer-backgrounding", "--disable-ipc-flooding-protection", "--disable-hang-monitor",
		"--allow-pre-commit-input",

		// The same page gives the same answers, however it was reached and scrolled.
		"--site-per-process", "--disable-back-forward-cache", "--disable-popup-blocking", "--disable-prompt-on-repost",
		"--disable-smooth-scrolling", "--hide-scrollbars", "--lang=en-US", "--force-color-profile=srgb",
		"--blink-settings=lazyLoadEnabled=false," + desktopMouse,
	}
	if os.Geteuid() == 0 {
		list = append(list, "--no-sandbox") // Chrome does not start as root with it
	}
	return list
}

// desktopMouse makes the hover and pointer media features say "hover" and
// "fine" on a machine without a mouse too.
const desktopMouse = "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4"

// writePreferences sets what has no flag. Off the record, Chrome would block the
// cookies of other sites' frames, which a user's ordinary window allows.
func writePreferences(profile string) error {
	dir := filepath.Join(profile, "Default")
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "Preferences"), []byte(`{"profile": {"cookie_controls_mode": 0}}`), 0o600)
}
