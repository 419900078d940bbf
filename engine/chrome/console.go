package chrome

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// listenToConsole asks for Chrome's own lines too, such as why CORS refused a request.
func (b *browser) listenToConsole(s *session) {
	if b.env.Console != nil {
		wire.Send(s.Session, log.Enable, cdp.Empty{})
	}
}

func (b *browser) handleConsole(s *session, e wire.Event) {
	// What a page logged before we attached is sent again, and is not ours.
	if b.env.Console == nil || !s.ready {
		return
	}
	wire.On(e, runtime.ConsoleAPICalled, func(e *runtime.EventConsoleAPICalled) {
		message := driver.Message{Level: levelOf(string(e.Type)), Text: consoleText(e.Args)}
		if e.StackTrace != nil && len(e.StackTrace.CallFrames) > 0 {
			caller := e.StackTrace.CallFrames[0]
			message.URL, message.Line = caller.URL, int(caller.LineNumber)+1
		}
		b.env.Console(message)
	})
	wire.On(e, log.EntryAdded, func(e *log.EventEntryAdded) {
		// A worker's lines come from its own session, and a failed request is in the
		// transport's log.
		repeated := e.Entry.Source == "worker" || e.Entry.Source == "network"
		if !repeated && e.Entry.Level != "verbose" {
			b.env.Console(driver.Message{Level: levelOf(string(e.Entry.Level)), Text: e.Entry.Text, URL: e.Entry.URL})
		}
	})
}

func levelOf(kind string) driver.Level {
	switch kind {
	case "error", "assert":
		return driver.LevelError
	case "warning":
		return driver.LevelWarning
	}
	return driver.LevelLog
}

var formatSpecifier = regexp.MustCompile(`%[sdifoOc]`)

func consoleText(args []*runtime.RemoteObject) string {
	if len(args) == 0 {
		return ""
	}
	text, rest := shown(args[0]), args[1:]
	text = formatSpecifier.ReplaceAllStringFunc(text, func(specifier string) string {
		if len(rest) == 0 {
			return specifier
		}
		arg := rest[0]
		rest = rest[1:]
		if specifier == "%c" {
			return ""
		}
		return shown(arg)
	})
	words := []string{text}
	for _, arg := range rest {
		words = append(words, shown(arg))
	}
	return strings.Join(words, " ")
}

func shown(arg *runtime.RemoteObject) string {
	var text string
	switch {
	case arg.Type == "string" && decode(arg.Value, &text) == nil:
		return text
	case arg.Preview != nil && (arg.Subtype == "" || arg.Subtype == "array"):
		return previewed(arg.Preview)
	}
	text, _, _ = strings.Cut(arg.Description, "\n    at ")
	return cmp.Or(text, string(arg.Value), string(arg.Type))
}

func previewed(object *runtime.ObjectPreview) string {
	var members []string
	for _, property := range object.Properties {
		value := property.Value
		// Chrome cuts the middle out of a long text, and no redaction would know the rest.
		if strings.Contains(value, "…") {
			value = "…"
		}
		if object.Subtype != "array" {
			value = property.Name + ": " + value
		}
		members = append(members, value)
	}
	if object.Overflow {
		members = append(members, "…")
	}
	if object.Subtype == "array" {
		return "[" + strings.Join(members, ", ") + "]"
	}
	return "{" + strings.Join(members, ", ") + "}"
}
