package main

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestPeersAreToldWhatTheScenarioDoes(t *testing.T) {
	dir := t.TempDir()
	for path, text := range map[string]string{
		"pages/pay.html": `<form method=post><label>Card number <input name=number autocomplete=cc-number></label>
			<label>Expiry <input autocomplete=cc-exp placeholder=MM/YY></label><button>Pay</button></form>`,
		"scenarios/pay.yaml": `{page: pay.html, secrets: {card: {pan: "4111111111111111", exp_month: "12", exp_year: "2030"}}, steps: [
			{observe: }, {protected_fill: {form: payment_card, secret: card}}, {act: {target: {label: Pay}, action: click}},
			{check: {request: {path: /pay.html, form: {number: "4111111111111111"}}}}]}`,
	} {
		if err := writeFile(filepath.Join(dir, "fixtures", path), []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	flows, err := readFlows(t.Context(), dir, "", []string{"pay"})
	if err != nil {
		t.Fatal(err)
	}
	want := []move{
		{Kind: listControls},
		{Kind: fillText, Label: "Card number", Value: "4111111111111111"},
		{Kind: fillText, Label: "Expiry", Value: "12/30"},
		{Kind: "click", Label: "Pay"},
		{Kind: expectRequest, Path: "/pay.html", Form: map[string]string{"number": "4111111111111111"}},
	}
	if diff := cmp.Diff(want, flows[0].Moves); diff != "" {
		t.Error(diff)
	}
}

func TestTheMeanLeavesOutWhatAPeerCouldNotFinish(t *testing.T) {
	row := func(ours float64, theirs ...float64) outsideRow {
		return outsideRow{costs: map[contender]measurement{simulator: {millis: []float64{ours}}, playwright: {millis: theirs}}}
	}
	if got := geometricMean([]outsideRow{row(1, 2), row(1, 8), row(1)}, simulator); math.Abs(got-4) > 1e-9 {
		t.Errorf("got %v, want 4", got)
	}
}
