package abtest

import (
	"github.com/PuerkitoBio/goquery"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/internal/mirror"
)

// A setup is a user's page just before an act that is to fail.
type setup struct {
	engine.Call
	page          *mirror.Mirror
	target, scope *goquery.Selection
	restore       func()

	// A cause changes the page, or sets one of these.
	script, undoScript string
	fault              harness.Fault
}

// A cause prepares a setup so that its act fails, or reports that this act can't.
type cause func(*setup) bool

func causeOf(code engine.Code) cause {
	return map[engine.Code]cause{
		engine.CodeStaleTargetRef:           always(func(c *setup) { c.script = "location.reload()" }),
		engine.CodeStaleTarget:              always(func(c *setup) { c.target.Remove() }),
		engine.CodeTargetSurfaceNotLive:     func(c *setup) bool { return c.scope.Remove().Length() > 0 },
		engine.CodeTargetSurfaceInactive:    always(fold),
		engine.CodeTargetSurfaceUnavailable: always(func(c *setup) { c.target.SetAttr("inert", "") }),
		engine.CodeTargetNotActionable:      always(hide),
		engine.CodeTargetGated:              gate,
		engine.CodeTargetDisabled:           always(disableAlone),
		engine.CodeTargetReadonly:           makeReadOnly,
		engine.CodeValidationBlocked:        failValidation,
		engine.CodeNoObservableProgress:     swallowInput,
		engine.CodeActFailed:                always(func(c *setup) { c.fault = harness.InputError }),
		engine.CodeBrowserConnectionFailed:  always(func(c *setup) { c.fault = harness.ConnectionLost }),
	}[code]
}

func always(change func(*setup)) cause {
	return func(c *setup) bool {
		change(c)
		return true
	}
}

// fold puts the target, with any label around it, in a closed details element.
func fold(c *setup) {
	c.withLabel().WrapHtml("<details></details>").BeforeHtml("<summary>More</summary>")
}

func (c *setup) withLabel() *goquery.Selection {
	if label := c.target.Closest("label"); label.Length() > 0 {
		return label
	}
	return c.target
}

// hide also takes the label, which a person could click in the target's place.
func hide(c *setup) {
	id := c.target.AttrOr("id", "")
	labels := c.page.Find("label[for]").FilterFunction(func(_ int, label *goquery.Selection) bool { return label.AttrOr("for", "") == id })
	for _, element := range c.target.AddSelection(c.withLabel()).AddSelection(labels).EachIter() {
		element.SetAttr("style", element.AttrOr("style", "")+";display: none !important")
	}
}

func disable(c *setup) { c.target.SetAttr("disabled", "").SetAttr("aria-disabled", "true") }

// disableAlone leaves no required field that would explain the target's state.
func disableAlone(c *setup) {
	disable(c)
	c.page.Find("[required], [aria-required]").RemoveAttr("required").RemoveAttr("aria-required")
}

const requiredField = `<input id="abtest-required" aria-label="One more thing" required>`

func gate(c *setup) bool {
	form := c.target.Closest("form, [role=form]")
	if form.Length() == 0 {
		return false
	}
	form.PrependHtml(requiredField)
	disable(c)
	return true
}

func makeReadOnly(c *setup) bool {
	if c.Action != engine.Fill && c.Action != engine.Type {
		return false
	}
	c.target.SetAttr("readonly", "").SetAttr("aria-readonly", "true")
	return true
}

// swallow keeps every input from the page and from the browser's own handling, and then
// calls "then" with it.
func (c *setup) swallow(then string) {
	c.script = `const ended = new AbortController();
		const options = {capture: true, signal: ended.signal};
		const types = "pointerover pointermove pointerdown pointerup mouseover mousemove mousedown mouseup " +
			"click keydown keypress keyup focusin";
		for (const type of types.split(" ")) {
			addEventListener(type, (event) => {
				event.preventDefault();
				event.stopImmediatePropagation();
				` + then + `
			}, options);
		}
		addEventListener("abtest-undo", () => ended.abort(), options);`
	c.undoScript = `dispatchEvent(new Event("abtest-undo"))`
}

func swallowInput(c *setup) bool {
	// A click on a field counts as progress, whatever the page does.
	isField := c.target.Is("textarea, select, input") && !isButton(c.target)
	if c.Action != engine.Press && (c.Action != engine.Click || isField) {
		return false
	}
	c.swallow("")
	return true
}

func isButton(target *goquery.Selection) bool {
	return target.Is("button, [role=button], input[type=submit i], input[type=button i], input[type=image i]")
}

// failValidation adds an empty required field, and has the page check it on a submit.
func failValidation(c *setup) bool {
	submits := c.Action == engine.Click && isButton(c.target) || c.Key == "Enter" && (isButton(c.target) || c.target.Is("input"))
	if !submits {
		return false
	}
	c.withLabel().BeforeHtml(requiredField)
	c.target.RemoveAttr("formnovalidate").Closest("form").RemoveAttr("novalidate")
	c.swallow(`if (type === "click" || type === "keydown") {
		event.composedPath()[0].getRootNode().getElementById("abtest-required")?.reportValidity();
	}`)
	return true
}
