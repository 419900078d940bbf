package browser

import "github.com/agentbrowse-go/agentbrowse/engine/driver"

// restoreState gives a new browser the state of its environment.
func (b *Browser) restoreState() {
	b.client.Jar.Restore(b.env.State.Cookies, b.Now())
	for _, stored := range b.env.State.Origins {
		items := b.LocalStorage(stored.Origin)
		for _, item := range stored.LocalStorage {
			items[item.Name] = item.Value
		}
	}
}

// LocalStorage returns the items of an origin, as pages of its own site have them. The
// caller may change them.
func (b *Browser) LocalStorage(origin string) map[string]string {
	if b.localStorage == nil {
		b.localStorage = map[string]map[string]string{}
	}
	if b.localStorage[origin] == nil {
		b.localStorage[origin] = map[string]string{}
	}
	return b.localStorage[origin]
}

// State returns the cookies and the local storage.
func (b *Browser) State() driver.State {
	state := driver.State{Cookies: b.client.Jar.Save(b.Now())}
	for origin, items := range b.localStorage {
		stored := driver.OriginStorage{Origin: origin}
		for name, value := range items {
			stored.LocalStorage = append(stored.LocalStorage, driver.Item{Name: name, Value: value})
		}
		state.Origins = append(state.Origins, stored)
	}
	return state
}

// runInitScript runs the environment's script in a window that has run none of its page's.
func (w *Window) runInitScript() {
	source := w.browser.env.InitScript
	if source == "" {
		return
	}
	if host := w.Host(); host != nil {
		host.RunScript(Script{Kind: ClassicScript, Source: source, URL: driver.InitScriptURL, Line: 1, Inline: true})
	}
}
