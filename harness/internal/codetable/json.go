package codetable

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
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
		for _, item := range v.Items {
			entries = append(entries, collect(item, within)...)
		}
		return entries
	}
	within = described(v, within)
	if code := cmp.Or(v.Get("code").Text, v.Get("error").Text); code != "" {
		within.code = code
		return []entry{within}
	}
	if v.Get("code").Kind == wire.String || v.Get("code").Kind == wire.Null {
		return nil // the row of a success
	}
	keyedByCode := false
	for _, member := range v.Items {
		keyedByCode = keyedByCode || isCode(member.Key)
	}
	for _, member := range v.Items {
		inner := within
		switch {
		case keyedByCode:
			inner = described(member, within)
			if inner.code = member.Key; isOutcomeType(member.Text) {
				inner.outcomeType = member.Text
			}
			entries = append(entries, inner)
			continue
		case member.IsScalar() || member.Key == "commands" && member.Kind == wire.List && within.commands != "":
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

// described adds what a map says about commands and the outcome type.
func described(v wire.Value, e entry) entry {
	var commands []string
	for _, named := range []wire.Value{v.Get("command"), v.Get("commands")} {
		for _, item := range append([]wire.Value{named.As("")}, named.Items...) {
			if item.Key == "" && item.IsScalar() {
				commands = append(commands, item.Text)
			}
		}
	}
	e.commands = cmp.Or(strings.Join(commands, ", "), e.commands)
	e.outcomeType = cmp.Or(v.Get("outcomeType").Text, v.Get("outcome_type").Text, e.outcomeType)
	return e
}
