package matchfill_test

import (
	"encoding/json"
	"io"
	"net/http"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/matchfill"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

// lastTarget observes some markup, and returns its last target as it is after JSON.
func lastTarget(t *testing.T, markup string) (target engine.Target) {
	t.Helper()
	site := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "<!doctype html><meta charset=utf-8>"+markup)
	})
	s, err := engine.Launch(t.Context(), simdom.Backend{}, engine.Options{URL: "https://shop.test/", Handler: site})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close(t.Context())
	page, err := s.Observe(t.Context(), engine.ObserveRequest{})
	if err != nil {
		t.Fatal(err)
	}
	data, _ := json.Marshal(page.Targets[len(page.Targets)-1])
	if err := json.Unmarshal(data, &target); err != nil {
		t.Fatal(err)
	}
	return target
}

func TestATargetKeepsItsProtectionAndOriginThroughJSON(t *testing.T) {
	day := lastTarget(t, `<label>Passport number <input></label><fieldset><legend>Expiry date</legend><label>Day <input></label></fieldset>`)
	if got := matchfill.Match(day, matchfill.Map(map[string]string{"expiry_date": "4"}), matchfill.Options{}); got.Reason != matchfill.ProtectedTarget {
		t.Errorf("a passport's expiry day: %+v", got)
	}
	var candidates matchfill.Candidates
	if err := json.Unmarshal([]byte(`[{"fieldKey": "email", "value": "a@mail.test", "applicability": {"target": "host", "value": "shop.test"}}]`), &candidates); err != nil {
		t.Fatal(err)
	}
	if got := matchfill.Match(lastTarget(t, `<input type=email>`), candidates, matchfill.Options{}); got.Kind != matchfill.Ready {
		t.Errorf("an email for this host: %+v", got)
	}
}

func TestWhoseValueAFieldTakes(t *testing.T) {
	own := map[string]string{"email": "a", "phone": "b", "last_name": "c", "address": "d"}
	all := map[string]string{
		"email": "a", "phone": "b", "last_name": "c", "address": "d",
		"new_email": "e", "friend_email": "f", "emergency_contact_phone": "g", "previous_address": "h", "recipient_email": "i",
		"landlord_phone": "j", "father_surname": "k",
	}
	field := func(label string) string { return "<label>" + label + " <input></label>" }
	for markup, want := range map[string][2]string{
		field("Contact phone"):                          {"phone", "phone"},
		field("Emergency contact phone"):                {"", "emergency_contact_phone"},
		"<h2>Notfallkontakt</h2>" + field("Telefon"):    {"", "emergency_contact_phone"},
		field("緊急連絡先の電話番号"):                             {"", "emergency_contact_phone"},
		field("Friend's email"):                         {"", "friend_email"},
		field("E-mail de votre ami"):                    {"", "friend_email"},
		"<h2>Tell a friend</h2>" + field("Your email"):  {"email", "email"},
		field("Correo del destinatario"):                {"", "recipient_email"},
		field("Email (we never tell your friends)"):     {"email", "email"},
		field("Nieuw e-mailadres"):                      {"", "new_email"},
		field("Landlord's phone number"):                {"", "landlord_phone"},
		field("Doctor's phone number"):                  {"", ""},
		field("Telefon des Vermieters"):                 {"", ""},
		field("Old email"):                              {"email", "email"},
		field("Current email"):                          {"email", "email"},
		field("Previous address"):                       {"", "previous_address"},
		"<h2>Add a new address</h2>" + field("Address"): {"address", "address"},
		field("Mother's surname"):                       {"", ""},
	} {
		target := lastTarget(t, markup)
		for i, values := range []map[string]string{own, all} {
			if got := matchfill.Match(target, matchfill.Map(values), matchfill.Options{}); got.FieldKey != want[i] || got.Kind == matchfill.Ambiguous {
				t.Errorf("%s, from %d values: got %s %q, want %q", markup, len(values), got.Kind, got.FieldKey, want[i])
			}
		}
	}
}
