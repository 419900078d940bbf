package protected_test

import (
	"cmp"
	"maps"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/abtest"
	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/protected"
)

var stored = map[string]string{
	"username": "2025550143", "password": "cedar-Pocket-83",
	"full_name": "Doe, Jane", "date_of_birth": "1985-07-04", "document_number": "4509 123456",
	"cardholder": "Doe, Jane", "pan": "4539148803436467", "exp_month": "3", "exp_year": "2031", "cvv": "739",
}

// A wholeCase is a form, and what its controls that are named v hold after a fill, with
// "|" between; or else the reason for which nothing was written.
type wholeCase struct{ name, controls, want string }

func checkWhole(t *testing.T, cases []wholeCase) { checkWholeWith(t, nil, cases) }

// checkWholeWith replaces some of the stored values.
func checkWholeWith(t *testing.T, others map[string]string, cases []wholeCase) {
	values := maps.Clone(stored)
	maps.Copy(values, others)
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			s := open(t, nil, c.controls)
			page, err := s.session.Observe(t.Context(), engine.ObserveRequest{})
			if err != nil || len(page.FillableForms) != 1 {
				t.Fatalf("the forms are %+v, %v", page.FillableForms, err)
			}
			s.form = page.FillableForms[0]
			execution := s.fill(values, nil)
			if _, err := s.session.Act(t.Context(), engine.ActRequest{Target: s.submit, Action: engine.Click}); err != nil {
				t.Fatal(err)
			}
			got := strings.Join(s.submitted["v"], "|")
			if execution.Kind != protected.Success {
				got = strings.Trim(got, "|") + cmp.Or(string(execution.Reason), string(execution.Kind))
			}
			if got != c.want {
				t.Errorf("got %q, want %q (%+v)", got, c.want, execution)
			}
		})
	}
}

func TestDatesFollowTheirHints(t *testing.T) {
	in := func(language, markup string) string {
		return `<div lang=` + language + `><p><label>Name <input autocomplete=name></label></p>` + markup + `</div>`
	}
	const (
		born  = `<label for=d>Date of birth</label><input id=d name=v>`
		boxes = `<input name=v maxlength=2><input name=v maxlength=2><input name=v maxlength=4>`
	)
	checkWhole(t, []wholeCase{
		{"below", in("en-US", `<div>`+born+`<div><small>Use DD/MM/YYYY</small></div></div>`), "04/07/1985"},
		{"beside", in("de", born+` (MM/TT/JJJJ)`), "07/04/1985"},
		{"in its title", in("en-US", `<label>Born <input name=v title="Format: dd.mm.yyyy"></label>`), "04.07.1985"},
		{"in its legend", in("en-US", `<fieldset><legend>Dates as DD-MM-YYYY</legend>`+born+`</fieldset>`), "04-07-1985"},
		{"over the form", `<p>Toutes les dates : AAAA/MM/JJ</p>` + in("fr", born), "1985/07/04"},
		{"an example with a name", in("en-US", born+`<p>For example, 31 Dec 1990</p>`), "04 Jul 1985"},
		{"not the next field's", in("en-US", `<p>Born <input name=v placeholder="31/12/1990"><p>Arrival (MM/DD/YYYY) <input>`), "04/07/1985"},
		{"a date picker's", in("en-US", `<label>Born <input name=v data-date-format="dd.mm.yyyy"></label>`), "04.07.1985"},

		{"a box for each digit", in("en-US", `Date of birth (DDMMYY) `+strings.Repeat(`<input name=v maxlength=1>`, 6)), "0|4|0|7|8|5"},
		{"boxes by language", in("de", `Geburtsdatum `+boxes), "04|07|1985"},
		{"boxes by a hint", in("en-US", `Date de naissance `+boxes+`<small>JJ/MM/AAAA</small>`), "04|07|1985"},
		{"boxes of no size", in("en-GB", `Date of birth <input name=v> / <input name=v> / <input name=v>`), "04|07|1985"},
		{"boxes under one format", in("en-US", `Born (DD-MM-YYYY) <input name=v size=2><input name=v size=2><input name=v size=4>`), "04|07|1985"},
		{"boxes named below", in("de", `<label for=m>Date of birth</label>
			<div><input id=m name=v><span>Month</span></div><div><input name=v><span>Day</span></div><div><input name=v><span>Year</span></div>`), "07|04|1985"},
		{"boxes that start with the year", in("en-US", `Born <input name=v maxlength=4><input name=v maxlength=2><input name=v maxlength=2>`), "1985|07|04"},
		{"boxes in no known order", in("en", `Date of birth `+boxes), "assisted_value_resolution_failed"},
		{"boxes that are not put together", `<label>Passport number <input></label><p>Date of birth <input name=v maxlength=2><input name=v maxlength=4>`, "unbound_field"},
	})
}

func TestCardsAreWhole(t *testing.T) {
	const (
		number = `<label>Card number <input name=v></label>`
		expiry = `<label>Expiry <input name=v></label>`
	)
	checkWhole(t, []wholeCase{
		{"labels after", `<h2>Zahlung</h2><input name=v> Karteninhaber<br><input name=v> Kartennummer<br><input name=v> Gültig bis<br>`, "Jane Doe|4539148803436467|03/31"},
		{"labels against ids", `Card number <input name=v id=cc-name><br>Name <input name=v id=cc-number><br>` + expiry, "4539148803436467|Jane Doe|03/31"},
		{"a holder in two", `<label>Prénom du titulaire <input name=v></label><label>Nom du titulaire <input name=v></label>` + number + expiry, "Jane|Doe|4539148803436467|03/31"},
		{"a number twice", number + `<label>Confirm card number <input name=v></label>` + expiry, "4539148803436467|4539148803436467|03/31"},
		{"a name that takes digits", `<label>Name on card <input name=v inputmode=numeric></label>` + number + expiry, "unsuitable_field"},
		{"a required code out of sight", number + expiry + `<label>CVC <input required style="position:absolute;left:-9999px"></label>`, "unbound_field"},
		{"a holder that unlocks last", `<label>Card number <input name=v oninput="h.disabled=false"></label>` + expiry + `<label>Cardholder <input id=h name=v disabled></label>`,
			"4539148803436467|03/31|Jane Doe"},
		{"a code that never unlocks", number + expiry + `<label>CVC <input disabled></label>`, "4539148803436467|03/31target_blocked"},
		{"a number masked on leaving", `<label>Card number <input name=v onblur="value='•••• •••• •••• '+value.slice(-4)"></label>` + expiry, "•••• •••• •••• 6467|03/31"},
	})
}

func TestLoginsOfBanks(t *testing.T) {
	const (
		heading = `<h1>Sign in</h1>`
		box     = `<input name=v type=password maxlength=1>`
		unused  = `<input type=password maxlength=1 disabled>`
		letters = `<select name=v><option>-<option>a<option>b<option>c<option>d<option>e<option>f<option>p<option>q<option>r</select>`
	)
	checkWhole(t, []wholeCase{
		{"characters in a sentence", heading + `<p>Enter the <b>2nd</b>, <b>5th</b> and last characters of your password</p><p>` + box + box + box, "e|r|3"},
		{"characters in words", heading + `<p>Geben Sie das erste und das siebte Zeichen Ihres Passworts ein</p><p>` + box + box, "c|P"},
		{"characters by their places", heading + `<p>Hasło</p>` + unused + box + unused + box + box + unused, "e|a|r"},
		{"characters in dropdowns", heading + `<p>Password</p><label>Character 3 ` + letters + `</label><label>Character 7 ` + letters + `</label>`, "d|p"},
		{"a character past the end", heading + `<label>Character 2 ` + box + `</label><label>Character 20 ` + box + `</label>`, "validation_failed"},
		{"a telephone number in boxes", heading + `Mobile number <input name=v maxlength=3>-<input name=v maxlength=3>-<input name=v maxlength=4><p>Password <input type=password>`, "202|555|0143"},
		{"a username in boxes", heading + `User ID <input name=v maxlength=5>-<input name=v maxlength=5><p>Password <input type=password>`, "20255|50143"},
		{"a username too short for its boxes", heading + `User ID <input name=v maxlength=6>-<input name=v maxlength=6><p>Password <input type=password>`, "validation_failed"},
		{"a stand-in with no name", heading + `<p>User <input><p><input value=Password onfocus="hidden=true;p.hidden=false;p.focus()"><input id=p name=v type=password hidden>`, "cedar-Pocket-83"},
		{"a box that changes its type", heading + `User <input><input name=v placeholder=Password onfocus="type='password'">`, "cedar-Pocket-83"},
		{"read-only for good", heading + `User <input name=v><p>Password <input type=password readonly value=x>`, "target_blocked"},
		{"a passport's series and number", `Серия и номер паспорта <input name=v maxlength=4> <input name=v maxlength=6>`, "4509|123456"},
	})
}

func TestThePolicyHasTheModelChoose(t *testing.T) {
	const controls = `<input name=name><select name=country><option>France<option>Sweden</select>`
	values := map[string]string{"full_name": "Doe, Jane", "nationality": "SE"}
	policies := protected.Policies{"full_name": protected.LLMAssisted, "nationality": protected.LLMAssisted}

	s := open(t, abtest.ScriptedRuntime(`{"index":1}`, `{"index":1}`), controls, "full_name", "nationality")
	s.fill(values, policies)
	s.holds("country=Sweden&name=Doe Jane")

	for name, s := range map[string]*site{
		"no model":       open(t, nil, controls, "full_name"),
		"another option": open(t, abtest.ScriptedRuntime(`{"index":0}`, `{"index":0}`), controls, "full_name", "nationality"),
	} {
		if got := s.fill(values, policies); got.Reason != protected.AssistedFailed {
			t.Errorf("with %s, got %+v", name, got)
		}
	}
}
