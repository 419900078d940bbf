// Package secretwatch tells a test's leak check which values a protected fill was
// given, with no public way to ask for them.
package secretwatch

import (
	"sync"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

// A Watcher hears the values of each fill.
type Watcher func(form engine.Form, values map[forms.Key]string)

var watchers sync.Map // by session

// Watch has the watcher hear of a session's fills, until stop is called.
func Watch(s *engine.Session, w Watcher) (stop func()) {
	watchers.Store(s, w)
	return func() { watchers.Delete(s) }
}

// Tell is called by a fill before it writes.
func Tell(s *engine.Session, form engine.Form, values map[forms.Key]string) {
	if w, watched := watchers.Load(s); watched {
		w.(Watcher)(form, values)
	}
}
