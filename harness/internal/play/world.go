package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/harness/fixture"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/leak"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/internal/tokens"
)

// A placedError is a mistake whose message starts with its own file and line.
type placedError struct{ error }

func mistakeAt(where scenario.SourceLine, format string, args ...any) error {
	return placedError{fmt.Errorf("%s: %s", where, fmt.Sprintf(format, args...))}
}

func (p *player) fixturePath(name string) string {
	return filepath.Join(filepath.Dir(p.PagesDir), scenario.FixturePath(name))
}

// world lays the scenario's keys over the stage's world.
func (p *player) world() (fixture.World, error) {
	s, w := p.scenario, p.World
	w.Routes = nil
	for _, written := range s.Routes {
		route, err := p.route(written)
		if err != nil {
			return w, mistakeAt(written.SourceLine, "%v", err)
		}
		w.Routes = append(w.Routes, route)
	}
	w.Routes = append(w.Routes, p.World.Routes...)
	for i, route := range w.Routes {
		if p.App != nil && strings.EqualFold(route.Host, fixture.AppHost) {
			w.Routes[i].Host = p.App.Host
		}
	}
	w.InitScript = cmp.Or(s.InitScript, w.InitScript)
	w.Viewport = cmp.Or(driver.Viewport(s.Viewport), w.Viewport)
	if s.HTTPAuth != nil {
		w.HTTPAuth = nil
	}
	if name := s.HTTPAuth.Value(); name != "" {
		w.HTTPAuth = &fixture.Credentials{Username: p.secrets[name]["username"], Password: p.secrets[name]["password"]}
	}
	if s.State != nil {
		w.State = ""
	}
	if name := s.State.Value(); name != "" {
		w.State = p.fixturePath(name)
		if _, err := os.Stat(w.State); errors.Is(err, fs.ErrNotExist) {
			return w, mistakeAt(s.State.SourceLine, `the state %s is missing; `+
				`write it with "save_state: %s" in a scenario that passes, or with Playwright`, w.State, name)
		}
	}
	return w, nil
}

func (p *player) route(written scenario.Route) (fixture.Route, error) {
	r, err := expand(p, written, p.typed)
	if err != nil {
		return fixture.Route{}, err
	}
	route := fixture.Route{Path: r.Path, Method: r.Method, Host: r.Host, Header: r.Headers, Abort: r.Abort}
	if r.Status != nil {
		route.Status = *r.Status
	}
	if r.Delay != nil {
		route.Delay = max(time.Duration(*r.Delay), time.Nanosecond) // none at all would be an empty answer
	}
	if r.Times != nil {
		route.Times = *r.Times
	}
	switch {
	case r.Body != nil:
		route.Body, route.Status = *r.Body, cmp.Or(route.Status, http.StatusOK)
	case r.JSON.Kind != wire.Absent:
		route.JSON = r.JSON
	case r.File != "":
		route.File, err = p.routeFile(r.File)
	}
	return route, err
}

// routeFile finds a file that is named from fixtures, or from its pages or files. As for a
// page, no symbolic link or variable may lead out of the folder.
func (p *player) routeFile(name string) (string, error) {
	for _, folder := range []string{".", "pages", "files"} {
		path := p.fixturePath(folder + "/" + name)
		p.Inputs = append(p.Inputs, path)
		if isFileIn(p.fixturePath(folder), scenario.FixturePath(name)) {
			return path, nil
		}
	}
	return "", fmt.Errorf(`the route's file %s is missing, or leads out of fixtures; create it, or correct "file"`, p.fixturePath(name))
}

func isFileIn(dir, name string) bool {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return false
	}
	defer root.Close()
	info, err := root.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

// unusedRoutes names the routes that no request matched.
func (p *player) unusedRoutes() []string {
	var lines []string
	own := p.scenario.Routes // they come before the stage's
	for _, i := range p.server.UnusedRoutes() {
		if i < len(own) {
			route := fixture.Route{Path: own[i].Path, Method: own[i].Method, Host: own[i].Host}
			lines = append(lines, fmt.Sprintf("%s (%s)", route, own[i].SourceLine))
		} else if i < len(own)+len(p.World.Routes) {
			lines = append(lines, p.World.Routes[i-len(own)].String())
		}
	}
	return lines
}

// atApp moves what a state has for app.test to the app at a base URL, whatever its port.
func (p *player) atApp(state driver.State) driver.State {
	if !p.hasBaseURL() {
		return state
	}
	for i := range state.Cookies {
		if cookie := &state.Cookies[i]; strings.TrimPrefix(cookie.Domain, ".") == fixture.AppHost {
			cookie.Domain = p.App.Hostname()
			cookie.Secure = cookie.Secure && (p.App.Scheme == "https" || strings.HasPrefix(cookie.Name, "__"))
			if !cookie.Secure && cookie.SameSite == driver.SameSiteNone {
				cookie.SameSite = driver.SameSiteLax // a browser drops the cookie otherwise
			}
		}
	}
	for i := range state.Origins {
		if state.Origins[i].Origin == appOrigin {
			state.Origins[i].Origin = p.App.Scheme + "://" + p.App.Host
		}
	}
	return state
}

// searchForTokens has the leak check search for a state's tokens.
func (p *player) searchForTokens(state driver.State) {
	for _, token := range tokens.InState(state) {
		p.Secrets.Add(leak.Secret{Name: "state", Key: "token", Value: token, Used: true})
	}
}

func (p *player) saveState(ctx context.Context, name string) error {
	// A variable may have changed the name since the file was read.
	if err := scenario.CheckStateName(name); err != nil {
		return fmt.Errorf("save_state %w", err)
	}
	state, err := p.session.State(ctx)
	if err != nil {
		return err
	}
	p.searchForTokens(state)
	// A page may have shown a token before it was known to be one.
	if found := tokens.InState(state); len(found) > 0 {
		hide := func(text string) string {
			if slices.ContainsFunc(found, func(token string) bool { return strings.Contains(text, token) }) {
				return p.session.Redact(text)
			}
			return text
		}
		for i := range p.Steps {
			p.Steps[i].Result = p.Steps[i].Result.Rewrite(hide)
		}
	}
	return fixture.WriteState(p.fixturePath(name), state)
}
