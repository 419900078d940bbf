package env

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// Listens reports whether anyone reads the console.
func Listens(r *js.Realm) bool { return Browser(r).Environment().Console != nil }

// Log adds a line to the console, from the script that is running.
func Log(r *js.Realm, level driver.Level, text string) {
	if !Listens(r) {
		return
	}
	url, line := r.Locate(r.CaptureCallStack(0, nil))
	Browser(r).Environment().Console(driver.Message{Level: level, Text: text, URL: url, Line: line})
}

var approximated = js.PerAgent[[]string]()

// Approximated notes, once in a run, that an API gave an answer that is not Chrome's.
func Approximated(r *js.Realm, api string) {
	if noted := approximated.Of(r); !slices.Contains(*noted, api) {
		*noted = append(*noted, api)
		Log(r, driver.LevelApproximated, api)
	}
}
