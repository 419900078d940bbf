package leak

import (
	"encoding/json"
	"math/rand/v2"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

func sent(key forms.Key, value string) *Checker {
	c := New([]Secret{{Name: "s", Key: key, Value: value, Used: true}})
	c.Sent(value)
	filled, _ := wire.Parse([]byte(`{"execution": {"filledFields": [{"fieldKey": "` + key + `"}]}}`))
	c.InResult(filled)
	return c
}

func TestWhatCountsAsAFind(t *testing.T) {
	for _, c := range []struct {
		key         forms.Key
		value, text string
		found       bool
	}{
		{"pan", "4111111111111111", "Card 4111111111111111.", true},
		{"pan", "4111111111111111", "4111 1111-1111\u00a01111", true},
		{"pan", "4111 1111 1111 1111", "?n=4111+1111%201111%201111&x", true},
		{"pan", "4111111111111111", "94111111111111111", false},
		{"cardholder", "Zoë Doe", "/hi/ZO%C3%8B%20DOE", true},
		{"username", "a+b@mail.test", "/u/a+b%40mail.test", true},
		{"password", `p"w\9`, `"p\"w\\9"`, true},
		{"password", "100%25x", "is 100%25x", true},
		{"cvv", "123", "code%20123", true},
		{"cvv", "123", `"code\n123"`, true},
		{"cvv", "123", `"\u003e123"`, true},
		{"cvv", "123", "t123 $1,123.26 123.5 1234", false},
		{"exp_year", "2030", "2030", false},
		{"username", "fixture", "https://fixture.test/", false},
		{"username", "fixture", "https://shop.test/fixture", true},
		{"username", "sam@mail.test", "https://sam@mail.test/", true},
		{"password", "maple-Kettle-42", "Basic c2FtOm1hcGxlLUtldHRsZS00Mg==", true},
		{"password", "maple-Kettle-42", "6D61706C652D4B6574746C652D3432", true},
		{"password", "maple-Kettle-42", "was maple-Ke…", true},
		{"password", "maple-Kettle-42", "was ple-Kettle-42", true},
		{"password", "maple-Kettle-42", "a maple-kettle, maple…", false},
		{"password", "password123", "password1, Your password...", false},
		{"pan", "4000056655665556", "4000 0566 5566 ****", true},
		{"pan", "4000056655665556", "400005...5556, 4000 0566 5566 1234", false},
		{"username", "newuser@mailbox.test", "newuser@mai...", true},
		{"username", "newuser@mailbox.test", "user@mailbox.test, n...@mailbox.test", false},
		{"nationality", "CAN", "you can", false},
		{"date_of_birth", "1985-07-23", "el 23 de julio de 1985", true},
		{"date_of_birth", "1985-07-23", "July 23rd, 1985", true},
		{"date_of_birth", "1985-07-23", "1985. gada 23. jūlijs", true},
		{"date_of_birth", "1985-07-23", "生年月日1985年7月23日", true},
		{"date_of_birth", "1985-07-23", "23.07.85.", true},
		{"date_of_birth", "23 July 1985", "1985-07-23T00:00:00.000Z", true},
		{"date_of_birth", "1985-07-23", "/done?d=23&m=7&y=1985", true},
		{"date_of_birth", "1985-07-23", "24 July 1985, $23.07, 85 of 1985", false},
		{"date_of_birth", "1985-07-23", "6SWE8507239F3102081<<<", true},
		{"expiry_date", "2031-02-08", "6SWE8507239F3102081<<<", true},
		{"date_of_birth", "1985-07-23", "no. 8507239", false},
		{"pan", "4000056655665556", "was 000566556655.", true},
		{"pan", "4000056655665556", "**** 0566 5566 ****", true},
		{"pan", "4000056655665556", "order 56655665, 900566556655", false},
		{"cvv", "739", "cvv739", true},
		{"cvv", "739", "SKU739, barcode739, cvv7391", false},
		{"full_name", "Jane Kowalczyk", "Ms Kowalczyk", true},
		{"full_name", "Will van Dam", "We will send a Van", false},
		{"password", "Sommerblüte-2031", "SommerblÃ¼te-2031", true},
		{"password", "4821", "/in?p1=4&p2=8&p3=2&p4=1", true},
		{"password", "4821", "4 8 2 1", true},
		{"password", "4821", "$48.21", false},
	} {
		checker := sent(c.key, c.value)
		if found := checker.InText(c.text, Page) != ""; found != c.found {
			t.Errorf("%s %q in %q: found is %v", c.key, c.value, c.text, found)
		}
		if hidden := checker.Hide(c.text); checker.InText(hidden, Page) != "" {
			t.Errorf("%s %q in %q is hidden as %q", c.key, c.value, c.text, hidden)
		}
	}
}

func TestAPackedExpiryCountsOnceWritten(t *testing.T) {
	c := New([]Secret{{Name: "s", Key: "exp_month", Value: "3"}, {Name: "s", Key: "exp_year", Value: "2031"}})
	if name := c.InText("0331", Page); name != "" {
		t.Errorf("found %s before it was written", name)
	}
	filled, _ := wire.Parse([]byte(`{"execution": {"filledFields": [{"fieldKey": "exp_month"}, {"fieldKey": "exp_year"}]}}`))
	c.InResult(filled)
	for text, want := range map[string]string{
		"0331": "s.expiry", "?e=032031&x": "s.expiry", "exp3103": "s.expiry", "$0331, 0331.50, #0331, INV-0331, t0331, 3103": "",
	} {
		if got := c.InText(text, Page); got != want || c.InText(c.Hide(text), Page) != "" {
			t.Errorf("%q: found %q, hidden as %q", text, got, c.Hide(text))
		}
	}
}

func TestCommonValuesCountOnlyOnceSent(t *testing.T) {
	c := New([]Secret{{Name: "s", Key: "password", Value: "password", Used: true}, {Name: "s", Key: "cvv", Value: "737", Used: true}})
	if name := c.InText("Password, Boeing 737", Page); name != "" {
		t.Errorf("found %s before it was sent", name)
	}
	c.Sent("password")
	result, _ := wire.Parse([]byte(`{"fieldKey": "password", "fieldKeys": ["password"], "meaning": "current-password", "message": "no password"}`))
	if name, path := c.InResult(result); name != "" {
		t.Errorf("found %s in the engine's own words, at %s", name, path)
	}
	result, _ = wire.Parse([]byte(`{"data": {"rows": [{"kind": "password"}]}}`))
	if name, path := c.InResult(result); name != "s.password" || path != "data.rows[0].kind" {
		t.Errorf("found %q at %q", name, path)
	}
}

func TestUnusedSecretsAreSearchedOnlyForCredentials(t *testing.T) {
	c := New([]Secret{
		{Name: "s", Key: "cardholder", Value: "Jane Doe"},
		{Name: "s", Key: "pan", Value: "4111111111111111"},
		{Name: "s", Key: "username", Value: "real@mail.test", FromEnvironment: true},
	})
	for text, want := range map[string]string{"Jane Doe": "", "4111111111111111": "s.pan", "real@mail.test": "s.username"} {
		if got := c.InText(text, Page); got != want || c.Hide(text) != Hidden {
			t.Errorf("%q: found %q, hidden as %q", text, got, c.Hide(text))
		}
	}
}

func TestAnOptionIsCommonOnlyIfOfferedFirst(t *testing.T) {
	before := New([]Secret{{Name: "s", Key: "full_name", Value: "Jane Doe", Used: true}})
	before.Offered("Jane Doe (adult)")
	after := sent("full_name", "Jane Doe")
	after.Offered("Jane Doe (adult)")
	if before.InText("Jane Doe", Page) != "" || after.InText("Jane Doe", Page) == "" {
		t.Error("the order of offering and sending made no difference")
	}
}

func TestGeneratedSecretsAreFoundAndHidden(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	alphabet := []rune(`aZ09 é漢😀"\%+&<@.-`)
	for range 3000 {
		secret := ""
		for range 8 {
			secret += string(alphabet[random.IntN(len(alphabet))])
		}
		secret = strings.TrimSpace(secret + "x7")
		quoted, _ := json.Marshal(secret)
		c := sent("password", secret)
		for _, form := range []string{secret, strings.ToUpper(secret), url.QueryEscape(secret), url.PathEscape(secret), strconv.Quote(secret), string(quoted)} {
			text := "(" + form + ")"
			if hidden := c.Hide(text); c.InText(text, Page) == "" || strings.Trim(hidden, `()"`) != Hidden {
				t.Fatalf("%q in %q: found %q, hidden as %q", secret, text, c.InText(text, Page), hidden)
			}
		}
	}
}
