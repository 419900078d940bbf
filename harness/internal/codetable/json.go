package codetable

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// fromJSON reads one JSON value, or JSON Lines.
func fromJSON(data []byte) ([]entry, error) {
	var entries []entry
	for decoder := json.NewDecoder(bytes.NewReader(data)); ; {
		var raw json.RawMessage
		err := decoder.Decode(&raw)
		if errors.Is(err, io.EOF) {
			return entries, nil
		}
		var v wire.Value
		if err == nil {
			v, err = wire.Parse(raw)
		}
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			err = fmt.Errorf("line %d: %w", 1+bytes.Count(data[:min(int(syntax.Offset), len(data))], []byte("\n")), err)
		}
		if err != nil {
			return nil, fmt.Errorf("it is not valid JSON: %w", err)
		}
		entries = append(entries, collect(v, entry{})...)
	}
}

// collect finds the codes in v, which stands under the keys that made within. They
// are rows with a "code", or the strings of a list, or the keys of a map.
func collect(v wire.Value, within entry) []entry {
	var entries []entry
	switch v.Kind {
	case wire.String:
		within.code = v.Text
		return []entry{within}
	case wire.List:
		// A list of other words, such as tags or outcome types, has no code.
		isCodes := strings.HasSuffix(plain(v.Key), "codes") || len(commandsIn(v.Key)) > 0 && !strings.Contains(plain(v.Key), "outcome") ||
			slices.ContainsFunc(v.Items, func(item wire.Value) bool { return isCode(item.Text) })
		for _, item := range v.Items {
			if isCodes || !item.IsScalar() {
				entries = append(entries, collect(item, within)...)
			}
		}
		return entries
	}
	within = described(v, within)
	if code := named(v, "code", "errorcode", "error"); code.Kind == wire.String || code.Kind == wire.Null {
		within.code = code.Text
		if code.Text == "" {
			return nil // the row of a success
		}
		return []entry{within}
	}
	keyedByCode := slices.ContainsFunc(v.Items, func(member wire.Value) bool { return isCode(member.Key) })
	for _, member := range v.Items {
		inner := within
		switch {
		case slices.Contains([]string{"comment", "description", "schema", "version"}, plain(member.Key)):
			continue
		case keyedByCode:
			inner = described(member, within)
			inner.code = member.Key
			if isOutcomeType(member.Text) {
				inner.outcomeType = member.Text
			}
			entries = append(entries, inner)
			continue
		case member.IsScalar():
			continue
		case isOutcomeType(member.Key):
			inner.outcomeType = member.Key
		case len(commandsIn(member.Key)) > 0:
			inner.commands = member.Key
		}
		entries = append(entries, collect(member, inner)...)
	}
	return entries
}

// named returns the member of a map that has the first of the keys, however it is spelt.
func named(v wire.Value, keys ...string) wire.Value {
	for _, key := range keys {
		if i := slices.IndexFunc(v.Items, func(member wire.Value) bool { return plain(member.Key) == key }); i >= 0 {
			return v.Items[i]
		}
	}
	return wire.Value{}
}

// described adds what a map says about commands and the outcome type.
func described(v wire.Value, e entry) entry {
	var commands []string
	given := named(v, "command", "commands", "step")
	for _, item := range append([]wire.Value{given.As("")}, given.Items...) {
		if item.Key == "" && item.IsScalar() {
			commands = append(commands, item.Text)
		}
	}
	e.commands = cmp.Or(strings.Join(commands, ", "), e.commands)
	if outcome := named(v, "outcome", "type").Text; isOutcomeType(outcome) {
		e.outcomeType = outcome
	}
	e.outcomeType = cmp.Or(named(v, "outcometype").Text, e.outcomeType)
	return e
}
