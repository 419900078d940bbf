package engine

import (
	"context"
	"fmt"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// Navigate loads an absolute URL in the current tab. An HTTP error page is a
// page, with its status. A new document retires the tab's refs.
func (s *Session) Navigate(ctx context.Context, url string) (NavigateResult, error) {
	return run(ctx, s, CommandNavigate, CodeNavigationFailed, func() (NavigateResult, error) {
		return s.navigate(ctx, url)
	})
}

func (s *Session) navigate(ctx context.Context, address string) (NavigateResult, error) {
	t, err := s.openTab(ctx, "")
	if err != nil {
		return NavigateResult{}, err
	}
	address = strings.TrimSpace(address)
	if scheme, _, _ := strings.Cut(address, ":"); scheme == address || !isLoadable(scheme) {
		return NavigateResult{}, fmt.Errorf("“%s” is not a URL that can be loaded; write it in full, as https://shop.test/", address)
	}
	before := t.Document
	s.refs.epoch++
	s.keepDialogs(s.conn.browser.TakeDialogs())
	activity, failed := once(ctx, &s.conn, func(b driver.Browser) (driver.Activity, error) { return b.Navigate(ctx, t.ID, address) })
	_, err = s.syncTabs(ctx, false)
	if t.Document != before {
		s.retireDocument(t)
		s.dialogs = nil
	}
	if failed != nil {
		return NavigateResult{}, fmt.Errorf("loading %s: %w", address, failed)
	}
	if err != nil {
		return NavigateResult{}, err
	}
	s.keepDialogs(activity.Dialogs)
	signals := s.dialogSignals(activity.Dialogs)
	return NavigateResult{Outcome: succeeded(NavigationCompleted), Location: t.location(), Status: t.Status, Signals: signals}, nil
}

// isLoadable keeps out javascript:, which would run a script and load nothing.
func isLoadable(scheme string) bool {
	switch strings.ToLower(scheme) {
	case "http", "https", "about", "data", "file":
		return true
	}
	return false
}
