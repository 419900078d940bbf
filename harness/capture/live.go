package capture

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/harness/fixture"
)

// A livePage is all that is read from the browser.
type livePage struct {
	top         *driver.Frame
	observation engine.Observation // of that same snapshot
	status      int
	cookies     []*http.Cookie
	metas       []driver.Element
	refused     []string
}

// A cookieJar is a browser that can tell its cookies, as Chrome's can.
type cookieJar interface {
	Cookies(context.Context) ([]*http.Cookie, error)
}

func visit(ctx context.Context, u *url.URL, opts Options, reading engine.Options) (live livePage, err error) {
	server := fixture.NewServer(fixture.Site{Allow: append([]string{u.Host}, opts.Allow...)})
	var browser driver.Browser
	if opts.Attacher != nil {
		browser, err = opts.Attacher.Attach(ctx, driver.Environment{})
	} else {
		browser, err = opts.Launcher.Launch(ctx, driver.Environment{Transport: signedIn{server, u}})
	}
	if err != nil {
		return live, err
	}
	defer func() { err = errors.Join(err, browser.Close(context.WithoutCancel(ctx))) }()

	page, err := reach(ctx, browser, u, opts)
	if err != nil {
		return live, err
	}
	live.status = page.Status
	if live.top, err = browser.Snapshot(ctx, page.ID); err != nil {
		return live, err
	}
	live.refused = refusedHosts(server)
	if live.top.Root == nil {
		return live, emptyPageError(live)
	}
	if live.metas, err = browser.Query(ctx, page.ID, "meta[name][content]"); err != nil {
		return live, err
	}
	if jar, ok := browser.(cookieJar); ok {
		if live.cookies, err = jar.Cookies(ctx); err != nil {
			return live, err
		}
	}
	session, err := engine.Attach(ctx, still{browser, page, live.top}, reading)
	if err != nil {
		return live, err
	}
	live.observation, err = session.Observe(ctx, engine.ObserveRequest{})
	return live, err
}

// reach loads the page, or finds the tab that has it.
func reach(ctx context.Context, browser driver.Browser, u *url.URL, opts Options) (driver.Page, error) {
	bare := *u
	bare.User = nil
	pages, err := browser.Pages(ctx)
	if err != nil {
		return driver.Page{}, err
	}
	id := pages[0].ID
	if opts.Attacher == nil {
		if _, err := browser.Navigate(ctx, id, bare.String()); err != nil {
			return driver.Page{}, err
		}
	} else {
		if bare.Path == "" {
			bare.Path = "/" // or a longer host name would match
		}
		pages = slices.DeleteFunc(pages, func(p driver.Page) bool { return !strings.HasPrefix(p.URL, bare.String()) })
		if len(pages) == 0 {
			return driver.Page{}, errors.New("no open tab's URL starts with the one given; open the page in that Chrome first")
		}
		id = pages[len(pages)-1].ID
	}
	if opts.Wait > 0 {
		if err := browser.Wait(ctx, opts.Wait); err != nil {
			return driver.Page{}, err
		}
	}
	if pages, err = browser.Pages(ctx); err != nil {
		return driver.Page{}, err
	}
	if i := slices.IndexFunc(pages, func(p driver.Page) bool { return p.ID == id }); i >= 0 {
		return pages[i], nil
	}
	return driver.Page{}, driver.ErrPageClosed
}

func refusedHosts(server *fixture.Server) (hosts []string) {
	for _, r := range server.Requests() {
		if r.Refused {
			hosts = append(hosts, r.URL.Host)
		}
	}
	slices.Sort(hosts)
	return slices.Compact(hosts)
}

func emptyPageError(live livePage) error {
	if live.status == 0 && len(live.refused) > 0 {
		return fmt.Errorf("it went on to a host that is not allowed; pass --allow-host %s", strings.Join(live.refused, ","))
	}
	return fmt.Errorf("it has no document (HTTP status %d)", live.status)
}

// signedIn sends a URL's user and password to that URL's origin, and no other.
type signedIn struct {
	next http.RoundTripper
	to   *url.URL
}

func (s signedIn) RoundTrip(req *http.Request) (*http.Response, error) {
	if user := s.to.User; user != nil && req.URL.Scheme == s.to.Scheme && strings.EqualFold(req.URL.Host, s.to.Host) {
		password, _ := user.Password()
		req = req.Clone(req.Context())
		req.SetBasicAuth(user.Username(), password)
	}
	return s.next.RoundTrip(req)
}

// still shows the engine one snapshot, so that what it observes is exactly what
// is frozen, even if the page moves on.
type still struct {
	driver.Browser
	page driver.Page
	top  *driver.Frame
}

func (s still) Attach(context.Context, driver.Environment) (driver.Browser, error) { return s, nil }

func (s still) Pages(context.Context) ([]driver.Page, error) { return []driver.Page{s.page}, nil }

func (s still) Snapshot(context.Context, driver.PageID) (*driver.Frame, error) { return s.top, nil }
