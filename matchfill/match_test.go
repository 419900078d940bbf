package matchfill

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

func input(meaning forms.Meaning, name, label string) engine.Target {
	return engine.Target{Ref: "t1", Kind: engine.KindInput, InputType: "text", Meaning: meaning, InputName: name, Label: label, PageOrigin: "https://www.shop.test"}
}

// outcome is the winner, those that tied, or the reason.
func outcome(r Result) string {
	if len(r.Candidates) > 0 {
		return fmt.Sprint(r.Candidates)
	}
	return cmp.Or(string(r.Reason), string(r.CandidateRef))
}

func keys(list string) Candidates {
	values := map[string]string{}
	for key := range strings.SplitSeq(list, ",") {
		values[key] = "x"
	}
	return Map(values)
}

func TestKeysAsUsersWriteThem(t *testing.T) {
	const profile = "first_name,surname,fullName,e-mail,Phone,ZIPCode,town,province,country,company,address1,address_line_2,dob,username"
	for meaning, want := range map[forms.Meaning]string{
		"given-name": "first_name", "family-name": "surname", "name": "fullName", "email": "e-mail", "tel": "Phone", "tel-national": "Phone",
		"postal-code": "ZIPCode", "address-level2": "town", "address-level1": "province", "country-name": "country", "organization": "company",
		"address-line1": "address1", "street-address": "address1", "address-line2": "address_line_2", "bday": "dob", "date_of_birth": "dob",
		"username": "username", "sex": "no_candidate", "tel-area-code": "no_candidate", "organization-title": "no_candidate",
	} {
		if got := outcome(Match(input(meaning, "f7", "欄"), keys(profile), Options{})); got != want {
			t.Errorf("%s: got %s, want %s", meaning, got, want)
		}
	}
}

func TestScoring(t *testing.T) {
	for _, c := range []struct {
		meaning                 forms.Meaning
		name, label, keys, want string
	}{
		{"", "promoCode", "Have a voucher?", "promo_code,email", "promo_code"},
		{"", "f1", "Gift message", "GIFT-MESSAGE", "GIFT-MESSAGE"},
		{"", "f1", "Your gift message text", "gift_message", "gift_message"},
		{"", "f1", "Surname", "last_name,first_name", "last_name"},
		{"", "f1", "Delivery notes", "delivery_date", "low_confidence"},
		{"", "f1", "Name of the pet", "date_of_the_visit", "no_candidate"},
		{"", "f1", "Guest 2 meal", "guest_1_meal", "low_confidence"},
		{"family-name", "last", "Last name", "first_name", "low_confidence"},
		{"given-name", "f1", "First name", "name", "low_confidence"},
		{"given-name", "name", "Name", "name,first_name", "first_name"},
		{"name", "f1", "Full name", "pet_name", "low_confidence"},
		{"email", "f1", "Email", "email_subject", "low_confidence"},
		{"email", "f1", "Email address", "address", "low_confidence"},
		{"email", "email", "Work email", "email,work_email,home_email", "work_email"},
		{"email", "email", "Email", "email,work_email", "email"},
		{"email", "email", "Email", "home_email,work_email", "[home_email work_email]"},
		{"username", "id", "Email address", "email,phone", "email"},
		{"username", "id", "Email address", "email,username", "username"},
		{"address-line2", "f1", "Address line 2", "address_line_1", "low_confidence"},
		{"address-level2", "billing_address_city", "City", "billing_address,shipping_address_city,billing_address_city", "billing_address_city"},
		{"postal-code", "f1", "Shipping ZIP", "billing_zip,postcode", "postcode"},
		{"tel", "f1", "Emergency contact phone", "emergency_contact_name", "low_confidence"},
		{"transaction-amount", "f1", "Sum", "transactionAmount", "transactionAmount"},
	} {
		if got := outcome(Match(input(c.meaning, c.name, c.label), keys(c.keys), Options{})); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestOrderOfChecks(t *testing.T) {
	email := func(ref CandidateRef, kind Type, host string) Candidate {
		candidate := Candidate{Ref: ref, Type: kind, SemanticTags: []string{"email"}, Value: Text("x")}
		if host != "" {
			candidate.Applicability = Applicability{Host, host}
		}
		return candidate
	}
	global := Candidates{email("a", TypeEmail, "")}
	for name, c := range map[string]struct {
		change func(*engine.Target)
		source Source
		opts   Options
		want   string
	}{
		"listed":          {nil, global, Options{ProtectedTargets: []engine.TargetRef{"t1"}}, "protected_target"},
		"written":         {func(t *engine.Target) { t.State.Protected = true }, global, Options{}, "protected_target"},
		"card":            {func(t *engine.Target) { t.Meaning = "cc-number" }, nil, Options{}, "protected_target"},
		"honeypot":        {func(t *engine.Target) { t.State.Honeypot = true }, global, Options{}, "no_candidate"},
		"no source":       {nil, nil, Options{}, "no_candidate"},
		"button":          {func(t *engine.Target) { t.Kind = engine.KindButton }, global, Options{}, "incompatible_shape"},
		"host then shape": {nil, Candidates{email("a", TypeDate, "other.test")}, Options{}, "scope_ineligible"},
		"shape":           {nil, Candidates{email("a", TypeEmail, "other.test"), email("b", TypeDate, "")}, Options{}, "incompatible_shape"},
		"host wins":       {nil, Candidates{email("email", TypeEmail, ""), email("b", TypeText, "shop.test")}, Options{}, "b"},
		"given host":      {nil, Candidates{email("a", "", "other.test"), email("b", "", "shop.test")}, Options{Host: "other.test"}, "a"},
		"tie":             {nil, Candidates{email("email", "", ""), email("", "", "")}, Options{}, "[email candidate-2]"},
		"page's host":     {func(t *engine.Target) { t.Origin = "https://id.test" }, Candidates{email("a", "", "shop.test")}, Options{}, "a"},
		"login's frame":   {func(t *engine.Target) { t.Meaning, t.Origin = "username", "https://id.test" }, Candidates{email("a", "", "shop.test")}, Options{}, "scope_ineligible"},
	} {
		target := input("email", "email", "Email")
		target.InputType = "email"
		if c.change != nil {
			c.change(&target)
		}
		if got := outcome(Match(target, c.source, c.opts)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestHosts(t *testing.T) {
	for _, c := range []struct {
		stored, page string
		want         bool
	}{
		{"shop.test", "https://shop.test:8443", true}, {"shop.test", "https://a.b.shop.test", true}, {"https://Shop.Test./login", "shop.test", true},
		{"bücher.test", "https://xn--bcher-kva.test", true}, {"localhost", "http://localhost:80", true}, {"::1", "http://[::1]:80", true},
		{"shop.co.uk", "https://www.shop.co.uk", true}, {"my_app.test", "https://my_app.test", true},
		{"shop.test", "https://myshop.test", false}, {"shop.test", "https://shop.test.other.test", false}, {"www.shop.test", "https://shop.test", false},
		{"test", "https://shop.test", false}, {"co.uk", "https://shop.co.uk", false}, {"github.io", "https://a.github.io", false}, {"github.io", "https://github.io", false},
		{"amazonaws.com", "https://a.s3.amazonaws.com", false}, {"0.0.1", "http://127.0.0.1", false}, {"null", "null", false}, {"", "https://shop.test", false},
	} {
		if got := (Applicability{Host, c.stored}).reach(hostname(c.page)) == here; got != c.want {
			t.Errorf("%q on %q: got %t", c.stored, c.page, got)
		}
	}
	if (Applicability{"hots", "shop.test"}).reach("shop.test") != elsewhere {
		t.Error("a misspelt scope applies")
	}
}

func TestSourceOrderDoesNotDecide(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	pool := keys("email,mail,work_email,home_email,phone,mobile,name,first_name,billing_zip,zip,notes")
	targets := []engine.Target{input("email", "e", "Email"), input("tel", "p", "Mobile"), input("postal-code", "billing_zip", ""), input("", "", "Name")}
	for range 200 {
		source := slices.DeleteFunc(slices.Clone(pool), func(Candidate) bool { return r.IntN(2) == 0 })
		target := targets[r.IntN(len(targets))]
		want := Match(target, source, Options{})
		r.Shuffle(len(source), func(i, j int) { source[i], source[j] = source[j], source[i] })
		got := Match(target, source, Options{})
		if slices.Sort(got.Candidates); !got.Equal(want) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	}
}

func loginForm() engine.Form {
	return engine.Form{
		FillRef: "f1", PageRef: "p0", ScopeRef: "s1", Purpose: forms.Login, PageOrigin: "https://shop.test",
		Fields: []engine.Field{{Key: forms.KeyUsername, TargetRef: "t1"}, {Key: forms.KeyPassword, TargetRef: "t2"}},
	}
}

func TestMatchForm(t *testing.T) {
	login := func(ref CandidateRef, confidence Confidence, host string) GroupCandidate {
		candidate := GroupCandidate{Ref: ref, Confidence: confidence, FieldKeys: forms.Login.Keys(), Artifact: NewArtifact("x")}
		if host != "" {
			candidate.Applicability = Applicability{Host, host}
		}
		return candidate
	}
	for want, source := range map[string]Groups{
		"no_candidate":       {{FieldKeys: forms.PaymentCard.Keys()}},
		"scope_ineligible":   {login("a", High, "other.test")},
		"incompatible_shape": {{FieldKeys: []forms.Key{forms.KeyUsername}}},
		"low_confidence":     {login("a", Low, ""), login("b", Low, ""), login("c", High, "other.test")},
		"high":               {login("medium", Medium, "shop.test"), login("high", High, "")},
		"here":               {login("global", High, ""), login("here", High, "shop.test")},
		"[a b]":              {login("a", Medium, ""), login("b", "", ""), login("c", Low, "")},
	} {
		if got := outcome(MatchForm(loginForm(), source, Options{})); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}

	framed := loginForm()
	for i := range framed.Fields {
		framed.Fields[i].Origin = "https://id.test"
	}
	source := Groups{login("page", High, "shop.test"), login("frame", High, "id.test")}
	if got := outcome(MatchForm(framed, source, Options{})); got != "frame" {
		t.Errorf("a login in a frame got %s", got)
	}
	framed.Purpose = forms.PaymentCard
	if got := outcome(MatchForm(framed, source, Options{})); got != "page" {
		t.Errorf("a card in a frame got %s", got)
	}
}

// A store counts its reads.
type store struct {
	value Value
	err   error
	reads int
}

func (*store) Candidates() []Candidate { return []Candidate{{Ref: "email"}} }

func (s *store) Value(context.Context, CandidateRef) (Value, error) {
	s.reads++
	return s.value, s.err
}

func (*store) Groups() []GroupCandidate {
	return []GroupCandidate{{Ref: "login", FieldKeys: forms.Login.Keys()}}
}

func (s *store) Artifact(context.Context, CandidateRef) (Artifact, error) {
	s.reads++
	return NewArtifact(s.value.Reveal()), s.err
}

func TestARefDoesNotBreakATieUnlessItQualifies(t *testing.T) {
	for _, c := range []struct{ label, context, first, second, want string }{
		{"Phone", "", "phone", "spare", "[phone spare]"},
		{"Phone", "Delivery details", "work", "spare", "[work spare]"},
		{"Work phone", "", "home", "work", "work"},
		{"Phone", "Delivery details", "billing", "spare", "spare"},
	} {
		target := input("tel", "", c.label)
		target.Context = c.context
		source := Candidates{{Ref: CandidateRef(c.first), SemanticTags: []string{"tel"}}, {Ref: CandidateRef(c.second), SemanticTags: []string{"tel"}}}
		if got := outcome(Match(target, source, Options{})); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestADocumentsDatesAreProtectedOnlyInItsForm(t *testing.T) {
	for purpose, want := range map[forms.Purpose]string{forms.Identity: "protected_target", "": "issue_date"} {
		target := input("issue_date", "", "Date of issue")
		target.Purpose = purpose
		if got := outcome(Match(target, keys("issue_date"), Options{})); got != want {
			t.Errorf("in a form for %q: got %s, want %s", purpose, got, want)
		}
	}
}
