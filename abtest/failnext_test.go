package abtest_test

import (
	"errors"
	"html"
	"slices"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/abtest"
	"github.com/agentbrowse-go/agentbrowse/engine"
)

func TestFailNextFailsOneActAndLeavesThePageUsable(t *testing.T) {
	const form = `<label>Name <input name=name required></label><label for=note>Note</label><input id=note name=note>
		<button onclick="event.preventDefault(); this.title += '+'">Save</button>`
	pages := map[string]string{
		"plain":  `<form aria-label=Order>` + form + `</form>`,
		"framed": `<iframe srcdoc="<p><template shadowrootmode=open><form novalidate>` + html.EscapeString(form) + `</form></template>"></iframe>`,
	}
	notByAPage := []engine.Code{engine.CodeUnknownTargetRef, engine.CodeActionNotAllowedForTarget}
	abtest.Each(t, func(t *testing.T) {
		for name, page := range pages {
			s := abtest.OpenDocument(t, document(t, page))
			act := func(label string, action engine.Action, value string) error {
				_, err := s.Act(t.Context(), engine.ActRequest{Target: abtest.Target(t, s, label).Ref, Action: action, Value: value})
				return err
			}
			for _, code := range engine.CommandAct.Codes() {
				if slices.Contains(notByAPage, code) || code == engine.CodeBrowserConnectionFailed {
					continue
				}
				abtest.FailNext(t, s, code)
				try := func() error {
					return errors.Join(act("Note", engine.Fill, string(code)), act("Save", engine.Click, ""))
				}
				if err := try(); engine.CodeOf(err) != code {
					t.Errorf("%s: wanted %s, got %v", name, code, err)
				}
				if err := try(); err != nil {
					t.Errorf("%s: after %s: %v", name, code, err)
				}
			}
			abtest.FailNext(t, s, engine.CodeBrowserConnectionFailed)
			if err := act("Save", engine.Click, ""); engine.CodeOf(err) != engine.CodeBrowserConnectionFailed {
				t.Errorf("%s: got %v", name, err)
			}
		}
	})
}
