package engine_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/protected"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

func TestHooksHearEachCommandAndNoValue(t *testing.T) {
	var heard []string
	var results strings.Builder
	hooks := engine.Hooks{
		Before: func(_ context.Context, call engine.Call) { heard = append(heard, fmt.Sprint(call)) },
		After: func(_ context.Context, _ engine.Call, report engine.Report) {
			heard = append(heard, "ended "+string(engine.CodeOf(report.Err)))
			results.Write(report.Result)
		},
	}
	s := open(t, simdom.Backend{}, `<label>Note <input></label><button disabled>Send</button>`, engine.Options{Hooks: hooks})
	heard = nil
	observe(t, s)
	for _, req := range []engine.ActRequest{
		{Target: "t1", Action: engine.Press, Value: "q"},
		{Target: "t2", Action: engine.Press, Value: "Enter"},
		{Target: "t9", Action: engine.Fill, Value: "plum-Lantern"},
	} {
		_, _ = s.Act(t.Context(), req)
	}
	want := []string{
		"{observe   }", "ended ",
		"{act t1 press }", "ended ",
		"{act t2 press Enter}", "ended target_disabled",
		"{act t9 fill }", "ended unknown_target_ref",
	}
	if diff := cmp.Diff(want, heard); diff != "" {
		t.Error(diff)
	}
	text := results.String()
	if strings.Contains(text, "plum") {
		t.Errorf("a report has the value: %s", text)
	}
	for _, part := range []string{`"error":"target_disabled"`, `"failureSurface":"output"`, `"failureSurface":"contract"`} {
		if !strings.Contains(text, part) {
			t.Errorf("no report has %s: %s", part, text)
		}
	}
}

func TestStatusAndValidationAfterAProtectedFill(t *testing.T) {
	s := open(t, simdom.Backend{}, `<form><label>Email <input type=email></label>
		<label>Password <input type=password aria-describedby=why
			onchange="this.ariaInvalid = true; why.textContent = this.value + ' is too common'"></label><p id=why></p>
		<label>Voucher <input aria-invalid=true aria-errormessage=old></label><p id=old>It has run out</p><button>Sign in</button></form>`, engine.Options{})
	form, _ := observe(t, s).Form("login")
	account := protected.NewValues(map[string]string{"username": "sam@mail.test", "password": "plum-Lantern-47"})
	if _, err := protected.Fill(t.Context(), s, form, account, nil); err != nil {
		t.Fatal(err)
	}

	status, err := s.Status(t.Context())
	if err != nil || status.Exposure == nil || status.FillRef != form.FillRef || status.Host != "shop.test" || status.ActivatedAt.IsZero() {
		t.Errorf("the status is %+v, %v", status, err)
	}
	page := observe(t, s)
	for label, want := range map[string]string{"Password": "[redacted]", "Voucher": "It has run out"} {
		if target, _ := page.Target(label); target.Validation.Message != want {
			t.Errorf("%s has the message %q, want %q", label, target.Validation.Message, want)
		}
	}
}
