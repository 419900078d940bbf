// Package golden stores typed outcomes in files that are easy to review, and says
// how two of them differ.
package golden

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// currentVersion is the format that is written. Each earlier one is read.
const currentVersion = 2

// The members of a golden, beside its version.
const (
	// Steps has a scenario's steps, each with its "step" and its "result".
	Steps = "steps"
	// Outcome has any other value.
	Outcome = "outcome"
)

// Stable returns v without what differs from one run or backend to the next: prose,
// a screenshot's path and the time of a claim or an exposure. It finds results at any depth in v.
func Stable(v wire.Value) wire.Value {
	switch {
	case v.Get("success").Kind != wire.Bool:
		v.Items = slices.Clone(v.Items)
		for i, item := range v.Items {
			v.Items[i] = Stable(item)
		}
		return v
	case v.Get("reason").Text == engine.ReasonUnrecoverable:
		return v.Without("message")
	case v.Get("error").Kind != wire.Absent:
		return v.Without("message", "reason", "activatedAt")
	case v.Get("outcomeType").Text == string(engine.ScreenshotCaptured):
		return v.Without("path")
	case v.Get("execution", "message").Kind != wire.Absent:
		return v.With(v.Get("execution").Without("message"))
	case v.Get("claimedAt").Kind != wire.Absent, v.Get("activatedAt").Kind != wire.Absent:
		return v.Without("claimedAt", "activatedAt")
	}
	return v
}

// Encode returns the file that holds content under its Key. Each target, field
// and short step has one line.
func Encode(content wire.Value) []byte {
	version := wire.Value{Kind: wire.Number, Key: "version", Text: strconv.Itoa(currentVersion)}
	return append(Layout(wire.Object(version, content)), '\n')
}

// Layout returns a map or a list as JSON, with a line for each of its items.
func Layout(v wire.Value) []byte { return appendTall(make([]byte, 0, 4096), v, "\n") }

// appendTall puts each item of v on a line of its own.
func appendTall(b []byte, v wire.Value, newline string) []byte {
	opening, closing := v.Brackets()
	inner := newline + "  "
	b = append(b, opening)
	for i, item := range v.Items {
		if i > 0 {
			b = append(b, ',')
		}
		b = append(b, inner...)
		if v.Kind == wire.Map {
			b = append(wire.AppendString(b, item.Key), ": "...)
		}
		// A select's options stay on its target's line.
		if v.Key != "targets" && isTall(item) {
			b = appendTall(b, item, inner)
		} else {
			b = item.Append(b)
		}
	}
	return append(append(b, newline...), closing)
}

// isTall reports whether v is, or holds, a list of maps.
func isTall(v wire.Value) bool {
	return v.Kind == wire.List && len(v.Items) > 0 && v.Items[0].Kind == wire.Map || slices.ContainsFunc(v.Items, isTall)
}

// ErrNewer is the error for a golden that a later release wrote.
var ErrNewer = errors.New("it was written by a newer abtest")

// Decode returns the member of a golden file that has the key, and the file's version.
func Decode(data []byte, key string) (content wire.Value, version int, err error) {
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return content, 0, err
	}
	file, err := wire.Parse(data)
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		line := 1 + strings.Count(string(data[:min(int(syntax.ByteOffset), len(data))]), "\n")
		return content, 0, fmt.Errorf("line %d is not valid JSON: %w", line, syntax.Err)
	}
	written, content := file.Get("version"), file.Get(key)
	version, _ = strconv.Atoi(wire.CanonicalNumber(written.Text))
	switch {
	case err != nil:
		err = errors.New("it is empty")
	case written.Kind != wire.Number:
		err = errors.New(`it has no format "version"`)
	case version < 1 || version > currentVersion:
		err = fmt.Errorf("%w: its format version is %s, and this one reads up to %d", ErrNewer, written.Text, currentVersion)
	case content.Kind == wire.Absent || key == Steps && content.Kind != wire.List:
		err = fmt.Errorf("it has no %q", key)
	}
	return content, version, err
}
