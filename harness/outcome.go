package harness

import (
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"regexp"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/golden"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/play"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// An Outcome is any typed value, as a golden outside a suite holds it: its JSON,
// less what varies in the engine's results.
type Outcome struct{ content wire.Value }

// NewOutcome takes a result, an error, or a value that holds some. What the masks match in
// its text is stored and compared as "[masked]".
func NewOutcome(value any, masks ...*regexp.Regexp) (Outcome, error) {
	if err, ok := value.(error); ok {
		value = err.Error()
		if engine.CodeOf(err) != "" {
			value, _ = errors.AsType[*engine.Error](err)
		}
	}
	v, err := wire.Of(value)
	if err != nil {
		return Outcome{}, err
	}
	if v.Kind == wire.Map && len(v.Items) == 0 && reflect.Indirect(reflect.ValueOf(value)).Kind() == reflect.Struct {
		return Outcome{}, fmt.Errorf("a %T shows nothing in JSON, so its golden could never differ; export its fields", value)
	}
	return Outcome{golden.Mask(masks).In(golden.Stable(v)).As(golden.Outcome)}, nil
}

// AtAppHost shows an app that listens at a base URL as https://app.test, as a scenario's
// results do, so that one golden serves every port.
func (o Outcome) AtAppHost(base *url.URL) Outcome { return Outcome{play.AtAppHost(o.content, base)} }

// Check says how the outcome differs from the golden at path, ending with the
// command that accepts it. It returns "" if they are equal.
func (o Outcome) Check(path, accept string) string {
	if failure := golden.Read(path).Check(o.content); failure != "" {
		return failure + accept
	}
	return ""
}

// Update makes the golden at path hold the outcome, and says what that changed.
func (o Outcome) Update(path string) (change string, err error) {
	return golden.Read(path).Update(o.content)
}

// Beside shows where two backends' outcomes differ, side by side. It returns "" if
// they are equal.
func (o Outcome) Beside(other Outcome, name, otherName BackendName) string {
	if found := golden.Diff(o.content, other.content); len(found) > 0 {
		return "the backends disagree:" + golden.SideBySide(found, string(name), string(otherName))
	}
	return ""
}
