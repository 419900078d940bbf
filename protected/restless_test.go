package protected_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/assist"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/protected"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

// restlessPage answers about one event in six by upsetting something.
const restlessPage = `<!doctype html><title>Restless</title>
<form id=login><label>Email <input type=email name=email required></label><label>Password <input type=password name=password></label><button>Sign in</button></form>
<div id=card><label>Card number <input maxlength=4 autocomplete=cc-number></label><input maxlength=4><input maxlength=4><input maxlength=4>
  <label>Month <select autocomplete=cc-exp-month><option><option>12</select></label><iframe srcdoc="<label>CVC <input autocomplete=cc-csc></label>"></iframe></div>
<div role=combobox aria-label=Nationality tabindex=0 aria-controls=list onclick="this.nextSibling.hidden = false">None</div><ul id=list role=listbox hidden
  onclick="this.previousSibling.textContent = event.target.textContent; this.hidden = true"><li role=option>Germany</ul>
<input role=combobox aria-label=Town><details><summary>More</summary><div contenteditable title=Note></div></details>
<dialog><button onclick="this.parentNode.close()">Close</button></dialog><a href=/ target=_blank>New tab</a><p role=alert></p>
<script>
const pick = list => list[Math.floor(Math.random() * list.length)], one = s => document.querySelector(s);
const upsets = [
  e => e.remove(), e => e.parentNode.remove(), e => e.replaceWith(e.cloneNode(true)), e => { e.parentNode.innerHTML += "" },
  e => { e.hidden = true }, e => { e.disabled = true }, e => { e.type = "text" }, e => e.focus(), e => alert(e.value),
  e => { one("p").textContent = document.title = e.value }, e => history.pushState(0, "", "/?" + e.value),
  () => one("dialog").showModal(), () => location.reload(), () => window.close(), () => document.documentElement.remove(),
];
for (const type of ["focusin", "input", "change", "click", "keydown"]) addEventListener(type, event => {
  if (Math.random() < 0.15) try { pick(upsets)(pick([event.target, pick(document.querySelectorAll("input, select, li, iframe"))])) } catch {}
}, true);
</script>`

var restlessValues = map[forms.Key]string{
	"username": "robin@mail.test", "password": "tulip-Anchor-58", "pan": "4000056655665556", "exp_month": "12", "exp_year": "2030",
	"cvv": "737", "nationality": "DE", "date_of_birth": "1984-08-23", "full_name": "Lindqvist, Anna",
}

// A monkey gives a session commands at random, with refs that may be anything.
type monkey struct {
	*rand.Rand
	t       *testing.T
	session *engine.Session
	seen    engine.Observation
}

func oneOf[T any](m *monkey, items ...T) T { return items[m.IntN(len(items))] }

func (m *monkey) target() engine.TargetRef {
	if len(m.seen.Targets) == 0 || m.IntN(12) == 0 {
		return oneOf[engine.TargetRef](m, "", "t0", "t1", "t01", "t999", "s1")
	}
	return oneOf(m, m.seen.Targets...).Ref
}

func (m *monkey) form() engine.Form {
	if len(m.seen.FillableForms) > 0 && m.IntN(2) == 0 {
		return oneOf(m, m.seen.FillableForms...)
	}
	form := engine.Form{PageRef: oneOf(m, "", m.seen.PageRef, m.seen.PageRef, "p9"), Purpose: oneOf(m, "", forms.Login, forms.Identity)}
	for range m.IntN(4) {
		key := oneOf[forms.Key](m, "username", "password", "pan", "exp_month", "nationality", "nationality", "date_of_birth", "full_name", "")
		form.Fields = append(form.Fields, engine.Field{Key: key, TargetRef: m.target(), Hint: oneOf(m, "", "", forms.Direct, key.Hint(forms.Month))})
	}
	return form
}

func (m *monkey) command() (result any, err error) {
	ctx, s := m.t.Context(), m.session
	switch m.IntN(12) {
	case 0, 1, 2:
		m.seen, err = s.Observe(ctx, engine.ObserveRequest{Goal: oneOf(m, "", "", "the login form"), Explain: m.IntN(2) == 0})
		return m.seen, err
	case 3, 4, 5:
		action := oneOf(m, engine.Click, engine.Click, engine.Fill, engine.Type, engine.Select, engine.Select, engine.Press, "")
		return s.Act(ctx, engine.ActRequest{Target: m.target(), Action: action, Value: oneOf(m, "", "Enter", "Germany", "12")})
	case 6, 7, 8:
		return protected.Fill(ctx, s, m.form(), protected.NewValues(restlessValues), nil)
	case 9:
		return s.CancelExposure(ctx)
	case 10:
		return s.Extract(ctx, engine.ExtractRequest{Schema: json.RawMessage(`{"a": "string"}`), Scope: oneOf[engine.ScopeRef](m, "", "s1", "s2", "s0", "t1")})
	}
	return s.Status(ctx)
}

func TestRandomCommandsOnARestlessPageEndInACodeAndShowNoSecret(t *testing.T) {
	site := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, restlessPage) })
	filled := 0
	for seed := range uint32(60) {
		model := assist.NewScript()
		session, err := engine.Launch(t.Context(), simdom.Backend{}, engine.Options{URL: "https://shop.test/", Handler: site, Seed: seed, Assist: model})
		if err != nil {
			t.Fatal(err)
		}
		m := &monkey{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), t: t, session: session}
		for step := range 40 {
			result, err := m.command()
			if err != nil && engine.CodeOf(err) == "" {
				t.Fatalf("seed %d, step %d: an error without a code: %v", seed, step, err)
			}
			if fill, ok := result.(protected.Result); ok && fill.Execution.Kind == protected.Success {
				filled++
			}
			shown := fmt.Sprintf("%+v %+v %v %+v", result, err, errors.Unwrap(err), model.Requests())
			for _, key := range []forms.Key{"username", "password", "pan"} {
				if strings.Contains(shown, restlessValues[key]) {
					t.Fatalf("seed %d, step %d shows the %s: %s", seed, step, key, shown)
				}
			}
		}
		if _, err := session.Close(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	if filled < 10 {
		t.Errorf("only %d protected fills succeeded, which leaves little to show", filled)
	}
}
