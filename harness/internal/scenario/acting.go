package scenario

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine"
)

// Act has the arguments of an act step.
type Act struct {
	Target        *Target  `key:"target" doc:"A label, or a map of target fields. Hover and scroll also take text or a scope's label."`
	Action        Action   `key:"action,required" doc:"What to do to it."`
	Value         *Entry   `key:"value" doc:"The text, the option or a list of options, the key's name, or up, down, top or bottom."`
	Files         []string `key:"files" doc:"The files to upload, from fixtures/files."`
	AcceptDialogs bool     `key:"accept_dialogs" doc:"Accept alert, confirm and prompt instead of dismissing them."`
	PromptText    string   `key:"prompt_text" doc:"What an accepted prompt returns."`
}

// An Entry is the value of an act, or all the options that it selects.
type Entry struct {
	Text    string   `shape:"scalar"`
	Options []string `shape:"list"`
}

func (a *Act) validate() error {
	action := engine.Action(a.Action)
	takesValue := action != engine.Click && action != engine.Hover && action != engine.Upload
	directions := []string{"up", "down", "top", "bottom"}
	switch {
	case a.Target == nil && action != engine.Scroll:
		return errors.New(`needs "target". A label, or a map of target fields.`) //nolint:revive,staticcheck // as for any required key
	case a.Value == nil && takesValue:
		return fmt.Errorf(`needs a "value" to %s`, a.Action)
	case (action == engine.Upload) != (len(a.Files) > 0):
		return errors.New(`needs both "action: upload" and "files" to upload, as files: [cv.txt]`)
	case a.Value != nil && a.Value.Options != nil && action != engine.Select:
		return errors.New(`has a list for its "value", which only select takes; put text in quotes if it has any of : { [`)
	case action == engine.Scroll && !slices.Contains(directions, strings.ToLower(a.Value.Text)):
		return fmt.Errorf("can't scroll %q; %s", a.Value.Text, suggest(a.Value.Text, directions))
	}
	return nil
}

// Reading has the arguments of a read step.
type Reading struct {
	Scope *Scope `key:"scope" doc:"A label, or a map of scope fields."`
}

// Wait has the arguments of a wait step: a time, or what is to hold.
type Wait struct {
	For     *Duration `shape:"scalar"`
	Target  *Target   `key:"target" doc:"A target that is to be shown: a label, or a map of target fields."`
	Gone    *Target   `key:"gone" doc:"A target, or a line of text, that is to be shown no longer."`
	Text    string    `key:"text" doc:"Text that is to be visible."`
	URL     string    `key:"url" doc:"A regular expression that is to match the page's URL."`
	Timeout Duration  `key:"timeout" doc:"How long to wait at most; 10s by default."`
}

func (w *Wait) validate() error {
	if w.Target == nil && w.Gone == nil && strings.TrimSpace(w.Text) == "" && w.URL == "" {
		return errors.New(`needs a duration, as 2s, or one of "target", "text", "url" and "gone"`)
	}
	if _, err := regexp.Compile(w.URL); err != nil {
		return fmt.Errorf(`has a "url" that is not a regular expression: %w`, err)
	}
	return nil
}

// Longest returns how long the step may wait.
func (w *Wait) Longest() Duration {
	switch {
	case w.For != nil:
		return *w.For
	case w.Timeout != 0:
		return w.Timeout
	}
	return Duration(engine.DefaultWaitTimeout)
}

// Name returns the label or the ref of a selector that says nothing else.
func (s Selector) Name() (string, bool) {
	if ref, ok := s.BareRef(); ok {
		return ref, true
	}
	label := s.Fields.Get("label")
	return label.Text, len(s.Fields.Items) == 1 && label.IsScalar() && s.Nth == nil
}
