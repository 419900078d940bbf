package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/leak"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
)

// check reads the page and the server's log, never the engine's report.
func (p *player) check(ctx context.Context, args *scenario.Check) error {
	var problems []string
	for _, selector := range slices.Sorted(maps.Keys(args.Values)) {
		if err := p.checkValue(ctx, selector, args.Values[selector]); err != nil {
			problems = append(problems, selector+": "+err.Error())
		}
	}
	if len(args.Text) > 0 {
		problems = append(problems, p.checkText(ctx, args.Text)...)
	}
	if args.Request != nil {
		problems = append(problems, p.checkRequest(args.Request)...)
	}
	if len(problems) > 0 {
		return errors.New("the check failed:" + indent(problems))
	}
	return nil
}

func (p *player) checkValue(ctx context.Context, selector string, want scenario.Live) error {
	if p.Watcher != nil {
		selector = p.Watcher.Selector(ctx, p.place(), selector)
	}
	found, err := p.browser.Query(ctx, p.session.CurrentPage(), selector)
	switch {
	case err != nil:
		return p.redactError(err)
	case len(found) == 0:
		return errors.New("no element matches, in any frame or shadow root")
	case len(found) > 1:
		return fmt.Errorf("%d elements match, and exactly one must; narrow the selector", len(found))
	}
	node := &found[0].Node
	kind := strings.ToLower(node.Attr("type"))
	switch {
	case node.Tag == "option" || node.Tag == "input" && (kind == "checkbox" || kind == "radio"):
		return checkChecked(node, want.Value)
	case want.Selected == nil && node.Control != nil:
		return p.compare([]string{want.Value}, []string{node.Control.Value}, kind == "password")
	}
	if node, err = p.withContent(ctx, node.ID); err != nil {
		return p.redactError(err)
	}
	if want.Selected != nil {
		return p.compare(want.Selected, selectedValues(node), false)
	}
	return p.compare([]string{collapse(want.Value)}, []string{visibleText(node, breaksLine)}, false)
}

func checkChecked(node *driver.Node, want string) error {
	got := strconv.FormatBool(node.Is(driver.Checked))
	switch {
	case strings.EqualFold(want, got):
		return nil
	case !strings.EqualFold(want, "true") && !strings.EqualFold(want, "false"):
		return fmt.Errorf("a checkbox, radio or option is true or false; this one is %s", got)
	}
	return fmt.Errorf("expected %s, got %s", want, got)
}

// compare says how values differ. A value that should have been a secret may be a
// damaged one, which no search would find, so it is hidden whole.
func (p *player) compare(want, got []string, password bool) error {
	if slices.Equal(want, got) {
		return nil
	}
	secret := password || slices.ContainsFunc(want, func(s string) bool { return p.hide(s) != s })
	hint := ""
	if secret && len(want) == 1 && len(got) == 1 && want[0] != "" && got[0] != "" {
		hint = [...]string{", which is shorter", ", which differs", ", which is longer"}[1+cmp.Compare(len(got[0]), len(want[0]))]
	}
	return fmt.Errorf("expected %s, got %s%s", p.show(want, secret), p.show(got, secret), hint)
}

func (p *player) show(values []string, secret bool) string {
	shown := make([]string, len(values))
	for i, value := range values {
		shown[i] = strconv.Quote(p.hide(value))
		if secret && value != "" {
			shown[i] = leak.Hidden
		}
	}
	switch len(shown) {
	case 0:
		return "none"
	case 1:
		return shown[0]
	}
	return "[" + strings.Join(shown, ", ") + "]"
}

// withContent returns an element with its children, which only a snapshot has.
func (p *player) withContent(ctx context.Context, id driver.NodeID) (*driver.Node, error) {
	frame, err := p.browser.Browser.Snapshot(ctx, p.session.CurrentPage())
	if err != nil {
		return nil, err
	}
	for node := range descendants(frame.Root) {
		if node.ID == id {
			return node, nil
		}
	}
	return nil, errors.New("the element is no control, and is not shown")
}

func selectedValues(node *driver.Node) []string {
	var values []string
	for option := range descendants(node) {
		if option.Tag != "option" || !option.Is(driver.Checked) {
			continue
		}
		value, ok := option.Lookup("value")
		if !ok {
			for text := range descendants(option) {
				value += text.Text
			}
			value = collapse(value)
		}
		values = append(values, value)
	}
	return values
}

// maxQuoted is how much of the page's text a failed check shows.
const maxQuoted = 300

func (p *player) checkText(ctx context.Context, wanted []string) (problems []string) {
	frame, err := p.browser.Browser.Snapshot(ctx, p.session.CurrentPage())
	if err != nil {
		return []string{"text: " + p.hide(err.Error())}
	}
	text := visibleText(frame.Root, breaksLine)
	for _, want := range wanted {
		want = collapse(want)
		// A style can make any element a block, which the snapshot does not say.
		if strings.Contains(text, want) || strings.Contains(visibleText(frame.Root, func(string) bool { return true }), want) {
			continue
		}
		shown := []rune(p.hide(text))
		if len(shown) > maxQuoted {
			shown = append(shown[:maxQuoted], '…')
		}
		problems = append(problems, fmt.Sprintf("text: expected %q to be visible; the page shows %q", p.hide(want), string(shown)))
	}
	return problems
}
