package drivertest

import (
	"fmt"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

func snapshotCases() []Case {
	return []Case{
		{"snapshot/tree", 0, checkTree},
		{"snapshot/shadow roots", 0, checkShadowRoots},
		{"snapshot/frames", 0, checkFrames},
		{"snapshot/controls", 0, checkControls},
		{"snapshot/rendered", 0, checkRendered},
		{"snapshot/rendered text", 0, checkRenderedText},
		{"snapshot/transparent", 0, factCase("Transparent", driver.Transparent, transparentPage)},
		{"snapshot/out of sight", 0, factCase("OutOfSight", driver.OutOfSight, outOfSightPage)},
		{"snapshot/inert", 0, factCase("Inert", driver.Inert, inertPage)},
		{"snapshot/disabled", 0, factCase("Disabled", driver.Disabled, disabledPage)},
		{"snapshot/checked", 0, factCase("Checked", driver.Checked, checkedPage)},
		{"snapshot/autofocus", 0, factCase("Focused", driver.Focused, `<body id=body class=no><input id=a class=no><input id=b class=yes autofocus>`)},
		{"snapshot/focus across frames", 0, checkFocusAcrossFrames},
		{"inspect", 0, checkInspect},
		{"query", 0, checkQuery},
	}
}

func factCase(name string, fact driver.Facts, html string) func(*trial) {
	return func(t *trial) {
		t.open(html)
		t.hasFact(name, fact)
	}
}

func checkTree(t *trial) {
	t.open(`<title>T</title><style>p::before { content: "x" } li::marker { color: red }</style>` +
		`<body><p ID=p Data-X="a &amp; b" hidden>one<!-- c --> <B>two</B></p> <style>b {}</style><template><i>t</i></template>` +
		`<noscript><i>n</i></noscript><textarea>text</textarea><input value=v placeholder=p><ul><li>item</ul>` +
		`<svg><foreignObject></foreignObject></svg><details>d</details><video></video>`)
	frame := t.snapshot()
	equal(t, "the frame", *frame, driver.Frame{Document: t.current().Document, URL: home, Origin: "https://shop.test", Title: "T", Root: frame.Root})
	equal(t, "the tree", outline(frame.Root),
		`head body(p("one" " " b("two")) " " style template noscript textarea input ul(li("item")) svg(foreignobject) details("d") video)`)
	equal(t, "the attributes", t.node("p").Attrs, []driver.Attr{{Name: "id", Value: "p"}, {Name: "data-x", Value: "a & b"}, {Name: "hidden"}})
	if frame.Root.Parent != nil {
		t.errorf("the root has a parent")
	}
	t.checkLinks(frame)
}

// checkLinks checks ids and parents, and that a second snapshot has the same ids.
func (t *trial) checkLinks(frame *driver.Frame) {
	ids := func(f *driver.Frame) (list []driver.NodeID) {
		for _, n := range flatten(f.Root) {
			list = append(list, n.ID)
		}
		return list
	}
	seen := map[driver.NodeID]bool{}
	for _, n := range flatten(frame.Root) {
		if isText := n.Tag == ""; isText != (n.ID == 0) || !isText && seen[n.ID] {
			t.errorf("%s%q has the id %d", n.Tag, n.Text, n.ID)
		}
		seen[n.ID] = true
		if slices.ContainsFunc(n.Children, func(child *driver.Node) bool { return child.Parent != n }) {
			t.errorf("a child of %s has another parent", n.Tag)
		}
	}
	equal(t, "a second snapshot's list of ids", ids(t.snapshot()), ids(frame))
}

func checkShadowRoots(t *trial) {
	t.open(`<div id=outer><template shadowrootmode=closed>` +
		`<slot id=slot name=a>unused</slot><slot name=b><u id=fallback></u></slot>` +
		`<span id=inner><template shadowrootmode=closed><input id=deep value=v><input id=gone hidden></template></span>` +
		`<p id=open><template shadowrootmode=open><input id=last></template></p>` +
		`</template><b id=light slot=a>x</b><i>not taken</i></div>`)
	frame := t.snapshot()
	equal(t, "the flat tree", outline(t.find(frame, "outer")), `slot(b("x")) slot(u) span(input input) p(input)`)
	for id, host := range map[string]string{"slot": "outer", "fallback": "outer", "inner": "outer", "deep": "inner", "last": "open"} {
		equal(t, "the Tree of #"+id, t.find(frame, id).Tree, t.find(frame, host).ID)
	}
	equal(t, "the Tree of a slotted element", t.find(frame, "light").Tree, 0)
	for id, want := range map[string]bool{"slot": true, "light": true, "deep": true, "gone": false, "last": true} {
		equal(t, "Rendered of #"+id, t.find(frame, id).Is(driver.Rendered), want)
	}
	t.checkLinks(frame)
	t.hasValue("deep", "v")
	t.typeText("deep", "new")
	t.hasValue("deep", "new")
	equal(t, "Focused in a closed root", t.node("deep").Is(driver.Focused), true)
}

func checkFrames(t *trial) {
	t.serve("/plain", `<title>Inner</title><input>`)
	t.serve("/nest", `<iframe id=nested src="https://shop.test/plain"></iframe><iframe id=inherits srcdoc="<input>"></iframe>`)
	t.open(`<iframe id=same src=/plain>fallback</iframe><iframe id=cross src="https://pay.test/nest"></iframe>
		<iframe id=blank></iframe><iframe id=srcdoc srcdoc="<input>"></iframe><iframe id=sandboxed sandbox src=/plain></iframe>
		<iframe id=trusted sandbox=allow-same-origin src=/plain></iframe><iframe id=data src="data:text/html,<input>"></iframe>
		<iframe id=down src="https://down.test/"></iframe>
		<div><template shadowrootmode=closed><iframe id=shadowed src="https://pay.test/plain"></iframe></template></div>`)
	top := t.snapshot()
	const shop, pay = "https://shop.test", "https://pay.test"
	documents := map[driver.DocumentID]bool{0: true, top.Document: true}
	for id, want := range map[string][2]string{
		"same": {home + "plain", shop}, "cross": {pay + "/nest", pay}, "nested": {home + "plain", shop},
		"inherits": {"about:srcdoc", pay}, "blank": {"about:blank", shop}, "srcdoc": {"about:srcdoc", shop},
		"sandboxed": {home + "plain", driver.OpaqueOrigin}, "trusted": {home + "plain", shop},
		"data": {"data:text/html,<input>", driver.OpaqueOrigin}, "shadowed": {pay + "/plain", pay},
	} {
		content := t.find(top, id).Content
		if content == nil || content.Root == nil {
			t.errorf("#%s has no content", id)
			continue
		}
		equal(t, "the URL and origin of #"+id, [2]string{content.URL, content.Origin}, want)
		if documents[content.Document] {
			t.errorf("#%s has the document id %d, which is taken", id, content.Document)
		}
		documents[content.Document] = true
	}
	equal(t, "the content of a frame that did not arrive", t.find(top, "down").Content, nil)
	equal(t, "an iframe's list of children", outline(t.find(top, "same")), "")
	t.checkLinks(top)
}

func checkControls(t *trial) {
	t.open(`<form id=form><input id=password type=password value=secret><textarea id=area>a&#10;b</textarea>
		<select id=select><option value=1>One<option selected> Two </select><button id=button value=go></button>
		<input id=children name=children><input name=matches><input name=parentNode><input name=localName></form>
		<input id=outside form=form><input id=free><output id=output></output>
		<input id=missing required><input id=type type=email value=x><input id=pattern pattern="[0-9]+" value=1a>
		<input id=under type=number min=5 value=1><input id=over type=number max=5 step=2 min=0 value=7>
		<input id=barred required disabled><input id=readonly required readonly><input id=short minlength=3>`)
	form := t.node("form").ID
	for id, want := range map[string]driver.Control{
		"password": {Value: "secret", Form: form}, "area": {Value: "a\nb", Form: form}, "select": {Value: "Two", Form: form},
		"button": {Value: "go", Form: form}, "children": {Form: form}, "outside": {Form: form}, "free": {},
		"missing": {Validity: driver.ValueMissing}, "type": {Value: "x", Validity: driver.TypeMismatch},
		"pattern": {Value: "1a", Validity: driver.PatternMismatch}, "under": {Value: "1", Validity: driver.RangeUnderflow},
		"over": {Value: "7", Validity: driver.RangeOverflow | driver.StepMismatch}, "barred": {}, "readonly": {},
	} {
		equal(t, "the control #"+id, *t.control(id), want)
	}
	equal(t, "an output's Control", t.node("output").Control, nil)
	before := t.snapshot()
	t.insert("short", "ab")
	equal(t, "the validity of a short value", t.control("short").Validity, driver.TooShort)
	equal(t, "the value in an earlier snapshot", t.find(before, "short").Control.Value, "")
}

func checkRendered(t *trial) {
	t.serveFile("/style.css", "text/css", "#linked { display: none } @media (max-width: 1279px), (max-height: 719px) { #wide { display: none } }")
	t.serve("/inner", `<input id=framed class=yes>`)
	t.open(`<link rel=stylesheet href=/style.css><input id=plain class=yes><input id=linked class=no><input id=wide class=yes>
		<input id=type type=hidden class=no><div hidden><input id=under class=no></div>
		<div id=invisible style="visibility: hidden" class=no><input id=inherits class=no><input id=back style="visibility: visible" class=yes></div>
		<details><summary id=summary class=yes>S</summary><input id=closed class=no><p id=closedContents style="display: contents" class=no></p></details>
		<details open><input id=opened class=yes></details><dialog><input id=dialog class=no></dialog>
		<div id=skipper style="content-visibility: hidden" class=yes><input id=skipped class=no></div>
		<div id=contents style="display: contents" class=yes><input id=inContents class=yes></div>
		<div hidden><p id=hiddenContents style="display: contents" class=no></p></div>
		<select><option id=option class=yes>a<option id=none style="display: none" class=no>b
			<optgroup id=group style="display: none" class=no><option id=grouped class=no>c</optgroup></select>
		<select hidden><option id=ofHidden class=no>a</select>
		<input id=clear style="opacity: 0" class=yes><iframe style="visibility: hidden" src=/inner></iframe>`)
	t.hasFact("Rendered", driver.Rendered)
}

func checkRenderedText(t *trial) {
	t.open(`<p>yes</p><p hidden>no</p><p style="visibility: hidden">no</p><p style="display: contents">yes</p>` +
		`<details><summary>yes</summary>no</details><div style="content-visibility: hidden">no</div>` +
		`<select><option>yes<option style="display: none">no</select>`)
	for _, n := range flatten(t.snapshot().Root) {
		if n.Tag == "" {
			want := map[string]driver.Facts{"yes": driver.Rendered}[n.Text]
			equal(t, fmt.Sprintf("Facts of the text in %s %v", n.Parent.Tag, n.Parent.Attrs), n.Facts, want)
		}
	}
}

const transparentPage = `<input id=plain class=no><input id=faint style="opacity: .1" class=no><input id=own style="opacity: 0" class=yes>
	<div id=div style="opacity: 0" class=no><select id=select class=yes></select><textarea id=area class=yes></textarea><iframe id=frame class=yes></iframe>
	<input id=hidden hidden class=no><button id=button class=no></button><div id=modal aria-modal=true class=yes></div></div>`

const outOfSightPage = `<input id=plain class=no><input id=left style="position: absolute; left: -9999px" class=yes>
	<div style="position: absolute; top: -500px"><input id=above class=yes><button id=button class=no></button></div>
	<input id=right style="position: absolute; left: 9999px" class=yes><input id=near style="position: absolute; left: 2000px" class=no>
	<input id=below style="position: absolute; top: 9999px" class=no><input id=hidden hidden class=no>
	<input id=tiny style="width: 1px; height: 1px; padding: 0; border: 0" class=yes>
	<div style="height: 0; overflow: hidden"><input id=cut class=yes></div><div style="height: 0"><input id=overflows class=no></div>
	<input id=clip style="position: absolute; clip: rect(0, 0, 0, 0)" class=yes><input id=path style="clip-path: inset(50%)" class=yes>`

const inertPage = `<input id=plain class=no><div id=div inert class=yes><input id=inside class=yes>
	<p><template shadowrootmode=open><input id=shadowed class=yes></template></p><iframe srcdoc="<input id=framed class=no>"></iframe></div>`

const disabledPage = `<input id=plain class=no><input id=own disabled class=yes><div id=div disabled class=no></div><input id=aria aria-disabled=true class=no>
	<fieldset id=fieldset disabled class=yes><legend><input id=legend class=no></legend><legend><input id=second class=yes></legend>
	<button id=button class=yes></button></fieldset><select><optgroup id=group disabled class=yes><option id=option class=yes></select>`

const checkedPage = `<input id=on type=checkbox checked class=yes><input id=off type=checkbox class=no><input id=text checked class=no>
	<input id=first type=radio name=r checked class=no><input id=last type=radio name=r checked class=yes>
	<select><option id=default class=yes>a<option id=other class=no>b</select>`

func checkFocusAcrossFrames(t *trial) {
	t.serve("pay.test/", `<input id=cross>`)
	t.open(`<input id=top><iframe srcdoc="<input id=same>"></iframe><iframe src="https://pay.test/"></iframe>`)
	focused := func() (ids []string) {
		for _, n := range flatten(t.snapshot().Root) {
			if n.Is(driver.Focused) {
				ids = append(ids, n.Tag+"#"+n.Attr("id"))
			}
		}
		return ids
	}
	equal(t, "what has focus at first", focused(), nil)
	for i, id := range []string{"top", "cross", "same", "cross", "top"} {
		t.typeText(id, fmt.Sprint(id, i))
		t.hasValue(id, fmt.Sprint(id, i))
		equal(t, "what has focus", focused(), []string{"input#" + id})
	}
}

func checkInspect(t *trial) {
	t.serve("pay.test/", `<form><label for=card>Card <b hidden>no.</b></label><label><INPUT id=card required value=4 pattern="..">*</label></form>`)
	t.open(`<iframe src="https://pay.test/card?x"></iframe>`)
	node := t.node("card")
	equal(t, "the element", t.inspect("card"), driver.Element{
		Node: driver.Node{
			ID: node.ID, Tag: "input", Attrs: node.Attrs, Facts: driver.Rendered,
			Control: &driver.Control{Value: "4", Validity: driver.PatternMismatch},
		},
		FrameURL: "https://pay.test/card?x", Origin: "https://pay.test", PageURL: home, LabelText: "Card no.*",
	})
}

func checkQuery(t *trial) {
	t.serve("pay.test/", `<p><template shadowrootmode=closed><input class=x value=cross></template></p>`)
	t.open(`<input class=x value=top><input value=other><iframe srcdoc="<input class=x value=same>"></iframe><iframe src="https://pay.test/"></iframe>
		<p><template shadowrootmode=closed><input class=x value=closed></template></p><p><template shadowrootmode=open><input class=x value=open></template></p>`)
	found, err := t.browser.Query(t.ctx, t.page, "input.x")
	t.must("Query", err)
	var values []string
	for _, element := range found {
		inspected, err := t.browser.Inspect(t.ctx, t.page, element.Node.ID)
		t.must("Inspect of a match", err)
		equal(t, "a match", element, inspected)
		values = append(values, element.Node.Attr("value"))
	}
	slices.Sort(values)
	equal(t, "the list of matches", values, []string{"closed", "cross", "open", "same", "top"})
	if _, err := t.browser.Query(t.ctx, t.page, "input[=]"); err == nil {
		t.errorf("Query took a malformed selector")
	}
}
