package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/internal/tokens"
)

const commandSaveState Command = "save_state"

// State returns the browser's cookies and local storage, for another session's
// [Options.State]. It is the one result that is not redacted, but it leaves out what holds
// a password, or the number of a card or a document, from a protected fill. From now on, the
// values in it that could sign someone in are secrets. It fails with act's codes.
func (s *Session) State(ctx context.Context) (driver.State, error) {
	var state driver.State
	_, err := run(ctx, s, commandSaveState, CodeActFailed, func() (none Outcome, err error) {
		state, err = read(ctx, &s.conn, func(b driver.Browser) (driver.State, error) {
			reader, ok := b.(driver.StateReader)
			if !ok {
				return driver.State{}, errors.New("this backend can't tell its cookies and storage")
			}
			return reader.State(ctx)
		})
		state = s.withoutSecrets(state)
		s.secrets.Add(tokens.InState(state)...)
		return none, err
	})
	return sorted(state), err
}

// withoutSecrets drops what a page has kept of a form, such as a draft or a remembered
// password. Those outlive a session, so no file gets them.
func (s *Session) withoutSecrets(state driver.State) driver.State {
	holdsSecret := func(value string) bool { return len(s.unsaved.Find(value)) > 0 }
	state.Cookies = slices.DeleteFunc(state.Cookies, func(c driver.Cookie) bool { return holdsSecret(c.Value) })
	for i := range state.Origins {
		items := &state.Origins[i].LocalStorage
		*items = slices.DeleteFunc(*items, func(item driver.Item) bool { return holdsSecret(item.Value) })
	}
	return state
}

// sorted gives a state one order on every backend, and JSON no null for a list.
func sorted(state driver.State) driver.State {
	out := driver.State{Cookies: append([]driver.Cookie{}, state.Cookies...), Origins: []driver.OriginStorage{}}
	slices.SortFunc(out.Cookies, func(a, b driver.Cookie) int {
		return cmp.Or(cmp.Compare(a.Domain, b.Domain), cmp.Compare(a.Path, b.Path), cmp.Compare(a.Name, b.Name))
	})
	for _, origin := range state.Origins {
		if len(origin.LocalStorage) > 0 {
			slices.SortFunc(origin.LocalStorage, func(a, b driver.Item) int { return cmp.Compare(a.Name, b.Name) })
			out.Origins = append(out.Origins, origin)
		}
	}
	slices.SortFunc(out.Origins, func(a, b driver.OriginStorage) int { return cmp.Compare(a.Origin, b.Origin) })
	return out
}
