package harness

import (
	"context"
	"net/http"
	"slices"
	"sync"

	"github.com/PuerkitoBio/goquery"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/harness/fixture"
)

// Edited returns backends on which edit changes each HTML document as it loads. Its calls
// never overlap, though scenarios do. Closing is left to the originals.
func (b Backends) Edited(edit func(*goquery.Document)) Backends {
	var editing sync.Mutex
	alone := func(doc *goquery.Document) {
		editing.Lock()
		defer editing.Unlock()
		edit(doc)
	}
	wrap := func(next http.RoundTripper) http.RoundTripper { return fixture.Edited(next, alone) }
	edited := slices.Clone(b)
	for i, backend := range b {
		edited[i].Launcher = wrappingLauncher{backend.Launcher, wrap}
	}
	return edited
}

// A wrappingLauncher puts a transport between its browsers and their network.
type wrappingLauncher struct {
	driver.Launcher
	wrap func(http.RoundTripper) http.RoundTripper
}

func (l wrappingLauncher) Launch(ctx context.Context, env driver.Environment) (driver.Browser, error) {
	env.Transport = l.wrap(env.Transport)
	return l.Launcher.Launch(ctx, env)
}
