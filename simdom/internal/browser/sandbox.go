package browser

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// sandbox holds what a sandbox attribute forbids.
type sandbox uint8

const (
	noOrigin sandbox = 1 << iota
	noScripts
	noForms
	noPopups
	noModals
	noTopNavigation
	noDownloads
	noEscape // popups inherit the sandbox
)

func parseSandbox(attr string) sandbox {
	s := noOrigin | noScripts | noForms | noPopups | noModals | noTopNavigation | noDownloads | noEscape
	for _, token := range dom.Tokens(strings.ToLower(attr)) {
		switch token {
		case "allow-same-origin":
			s &^= noOrigin
		case "allow-scripts":
			s &^= noScripts
		case "allow-forms":
			s &^= noForms
		case "allow-popups":
			s &^= noPopups
		case "allow-modals":
			s &^= noModals
		case "allow-downloads":
			s &^= noDownloads
		case "allow-top-navigation", "allow-top-navigation-by-user-activation":
			s &^= noTopNavigation
		case "allow-popups-to-escape-sandbox":
			s &^= noEscape
		}
	}
	return s
}

func (f *Frame) nextSandbox() sandbox {
	if f.owner == nil {
		return f.sandbox
	}
	s := f.parent.window.sandbox
	if attr, ok := f.owner.LookupAttr("sandbox"); ok {
		s |= parseSandbox(attr)
	}
	return s
}
