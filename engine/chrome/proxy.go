package chrome

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"strings"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/target"
	"golang.org/x/net/http/httpproxy"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/process"
	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
)

// proxies say how pages on the real network reach it.
type proxies struct {
	rules, bypass string
	// accounts are by the proxy's host and port. Chrome takes none in its rules.
	accounts map[string]*url.Userinfo
}

// proxiesFor reads [Backend.Proxy] or, if that is empty, the environment.
func proxiesFor(proxy string) (proxies, error) {
	p := proxies{accounts: map[string]*url.Userinfo{}}
	var err error
	if proxy != "" {
		p.bypass = process.BypassNothing
		p.rules, err = p.add(proxy)
		return p, err
	}
	system := httpproxy.FromEnvironment()
	all := cmp.Or(os.Getenv("ALL_PROXY"), os.Getenv("all_proxy"))
	plain, plainErr := p.add(cmp.Or(system.HTTPProxy, all))
	secure, secureErr := p.add(cmp.Or(system.HTTPSProxy, all))
	p.rules, p.bypass = "http="+plain+";https="+secure, system.NoProxy
	return p, cmp.Or(plainErr, secureErr)
}

// add notes a proxy's account, and returns its address as Chrome takes it. Chrome
// would go around a proxy that it can't read, so that is an error here. No error
// quotes the proxy, which may hold a password.
func (p proxies) add(proxy string) (string, error) {
	proxy = strings.TrimSpace(proxy)
	if proxy == "" {
		return "direct://", nil
	}
	if !strings.Contains(proxy, "://") {
		proxy = "http://" + proxy
	}
	u, err := url.Parse(proxy)
	if err != nil || u.Hostname() == "" || strings.ContainsAny(u.Host, ";,=") || strings.Trim(u.Path, "/")+u.RawQuery+u.Fragment != "" {
		return "", errors.New("the proxy is not a URL such as http://user:password@proxy.test:3128; percent-encode any /, ?, # or % in its password")
	}
	// Chrome always leaves names to a SOCKS5 proxy, which others spell socks5h.
	scheme := strings.Replace(u.Scheme, "socks5h", "socks5", 1)
	switch {
	case proxyPorts[scheme] == "":
		return "", fmt.Errorf("the proxy's scheme is %s, and Chrome takes http, https, socks4 and socks5", u.Scheme)
	case u.User != nil && strings.HasPrefix(scheme, "socks"):
		return "", errors.New("the SOCKS proxy has a user name, which Chrome can't send; use an HTTP proxy")
	case u.User != nil:
		p.accounts[proxyHost(u)] = u.User
	}
	return scheme + "://" + u.Host, nil
}

// proxyPorts has the default port of each scheme that Chrome takes for a proxy.
var proxyPorts = map[string]string{"http": "80", "https": "443", "socks": "1080", "socks4": "1080", "socks5": "1080"}

func proxyHost(u *url.URL) string {
	return net.JoinHostPort(strings.ToLower(u.Hostname()), cmp.Or(u.Port(), proxyPorts[u.Scheme]))
}

func (p proxies) network() target.CreateBrowserContextParams {
	return target.CreateBrowserContextParams{ProxyServer: p.rules, ProxyBypassList: p.bypass}
}

// listenForChallenges has Chrome ask us when a proxy wants a password. It tells
// only of requests that it has paused.
func (b *browser) listenForChallenges(s *session) {
	if len(b.proxies.accounts) > 0 && s.kind != typeWorker { // a worker's requests are its frame's
		wire.Send(s.Session, fetch.Enable, fetch.EnableParams{HandleAuthRequests: new(true)})
	}
}

// handleProxy takes the events that [browser.listenForChallenges] asked for, and
// reports whether e was one.
func (b *browser) handleProxy(s *session, e wire.Event) (handled bool) {
	if len(b.proxies.accounts) == 0 {
		return false
	}
	wire.On(e, fetch.RequestPaused, func(e *fetch.EventRequestPaused) {
		handled = true
		wire.Send(s.Session, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: e.RequestID})
	})
	wire.On(e, fetch.AuthRequired, func(e *fetch.EventAuthRequired) {
		handled = true
		wire.Send(s.Session, fetch.ContinueWithAuth, fetch.ContinueWithAuthParams{RequestID: e.RequestID, AuthChallengeResponse: b.answerChallenge(e)})
	})
	return handled
}

// answerChallenge gives a proxy its own password, and a site none. A request that
// is challenged again has shown the password to be wrong.
func (b *browser) answerChallenge(e *fetch.EventAuthRequired) *fetch.AuthChallengeResponse {
	refusal := &fetch.AuthChallengeResponse{Response: fetch.AuthChallengeResponseResponseCancelAuth}
	origin, err := url.Parse(e.AuthChallenge.Origin)
	if err != nil || e.AuthChallenge.Source != fetch.AuthChallengeSourceProxy || b.challenged[e.RequestID] {
		return refusal
	}
	account := b.proxies.accounts[proxyHost(origin)]
	if account == nil {
		return refusal
	}
	b.challenged[e.RequestID] = true
	password, _ := account.Password()
	return &fetch.AuthChallengeResponse{Response: fetch.AuthChallengeResponseResponseProvideCredentials, Username: account.Username(), Password: password}
}
