package redact

import (
	"encoding/base64"
	"encoding/json"
	"math/rand/v2"
	"net/url"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestText(t *testing.T) {
	for _, tc := range []struct{ secret, text, want string }{
		{"123", "t123 costs $1,123.26, or 123.5, or 1.23", ""},
		{"123", "code 123.", "code [redacted]."},
		{"123", "/done?cvc=123&n=41234", "/done?cvc=[redacted]&n=41234"},
		{"123", "/done?q=cvc%20123", "/done?q=cvc%20[redacted]"},
		{"123456", "$1,234.56", ""},
		{"123456", "sent 123 456", "sent [redacted]"},
		{"12/30", "12 / 30, $12.30, 12:30, 1230, ?e=12%2F30", "[redacted], $12.30, 12:30, 1230, ?e=[redacted]"},
		{"4111111111111111", "Card4111-1111 1111.1111,737", "Card[redacted],737"},
		{"4111111111111111", "order 941111111111111112", ""},
		{"Jane Doe", "JANE DOE, jane+doe, Janet Doe", "[redacted], [redacted], Janet Doe"},
		{"José", "Jose\u0301! JOSE ?n=Jos%C3%A9&m=Jos%E9", "[redacted]! [redacted] ?n=[redacted]&m=[redacted]"},
		{"山田", "ようこそ山田様 ?n=%8ER%93c", "ようこそ[redacted]様 ?n=[redacted]"},
		{"!a!", "a cat !a!", "a cat [redacted]"},
		{"100%41+x", "100%41+x ?p=100%2541%2Bx", "[redacted] ?p=[redacted]"},
		{"a@b.test", "?next=%2Fin%3Fu%3Da%2540b.test", "?next=%2Fin%3Fu%3D[redacted]"},
		{"café€Zürich9", "?p=caf%E9%u20ACZ%FCrich9", "?p=[redacted]"},
		{"a&b<Ж🙂9", `a&amp;b&#60;Ж🙂9, a\u0026b<\u0416\ud83d\ude429, a%26b%3C%u0416%uD83D%uDE429`, "[redacted], [redacted], [redacted]"},
		{"048213", "/in?to=1&d1=0&d2=4&d3=8&d4=2&d5=1&d6=3&go=yes", "/in?to=1&d1=[redacted]&go=yes"},
		{"123", "/list?a=1&b=2&c=3", ""},
		{"IN", "Sign in, IN", "Sign in, [redacted]"},
		{" ", "a b", ""},
	} {
		var set Set
		set.Add(tc.secret)
		if tc.want == "" {
			tc.want = tc.text
		}
		if got := set.Text(tc.text); got != tc.want {
			t.Errorf("with the secret %q, %q reads %q, want %q", tc.secret, tc.text, got, tc.want)
		}
	}
}

func TestEncodedTruncatedAndTyped(t *testing.T) {
	const password, pan = "maple-Kettle-42", "4000056655665556"
	b64 := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	value, credential, typed := func(s *Set, secret string) { s.Add(secret) }, (*Set).AddCredential, (*Set).AddTyped
	for _, tc := range []struct {
		add                func(*Set, string)
		secret, text, want string
	}{
		{value, password, "Basic " + b64("sam:"+password) + " sent", "Basic [redacted] sent"},
		{value, password, "eyJhbGciOiJub25lIn0." + base64.RawURLEncoding.EncodeToString([]byte(`{"p":"`+password+`"}`)) + ".c2ln", "eyJhbGciOiJub25lIn0.[redacted].c2ln"},
		{value, "p&ss w0rd", "https://a.test/in/" + url.QueryEscape(b64("p=p%26ss+w0rd&x")) + "?n=1", "https://a.test/in/[redacted]?n=1"},
		{value, "737", "/cvc/" + b64("737") + " 373337 " + b64("7370") + " t737", "/cvc/[redacted] " + b64("7370") + " t737"},
		{value, "José", b64("Jos\xe9") + ", 0x4A6F73C3A9", "[redacted], [redacted]"},
		{value, "Ed", "order 4564", ""},

		{credential, password, "maple-Ke… or ...ettle-42 or maple-Kettle-4", "[redacted]… or ...[redacted] or [redacted]"},
		{credential, password, "maple… or Kettle 42, a maple kettle", ""},
		{credential, pan, "4000 0566 5566 ****, 056655665556", "[redacted] ****, [redacted]"},
		{credential, pan, "400005******5556, •••• 5556, 4000 0566 5566 1234, 4000056655661234", ""},
		{credential, "wrong-password-1", "Wrong password", ""},
		{credential, "password123", "password1, Your password...", ""},
		{value, "newuser@mailbox.test", "user@mailbox.test, n***@mailbox.test, newuser@mai…", "user@mailbox.test, n***@mailbox.test, [redacted]…"},
		{value, "15 January 1990", "5 January 1990", ""},

		{typed, "hunter22", "Not hunter22", "Not [redacted]"},
		{typed, "correct horse battery staple", "Not correct horse battery staple", "Not [redacted]"},
		{typed, "wrong", "Wrong password at /wrong?p=wrong&q=wrong-one", "Wrong password at /wrong?p=[redacted]&q=wrong-one"},
		{typed, "1", "?page=1", ""},
	} {
		var set Set
		tc.add(&set, tc.secret)
		if tc.want == "" {
			tc.want = tc.text
		}
		if got := set.Text(tc.text); got != tc.want {
			t.Errorf("with the secret %q, %q reads %q, want %q", tc.secret, tc.text, got, tc.want)
		}
	}
}

func TestPartsReadAsOneMark(t *testing.T) {
	var set Set
	set.Add("Anna", "Lindqvist", "Anna Maria")
	if got := set.Text("Hello Anna Maria Lindqvist!"); got != "Hello [redacted]!" {
		t.Errorf("got %q", got)
	}
}

func TestAnySecretIsFoundInAnyEcho(t *testing.T) {
	alphabet := []rune(`abcXYZ0189 -_.,/%+&"\<éßЖ山🙂`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		runes := make([]rune, 3+random.IntN(16))
		for i := range runes {
			runes[i] = alphabet[random.IntN(len(alphabet))]
		}
		secret := strings.TrimSpace(string(runes))
		if secret == "" {
			continue
		}
		var set Set
		set.Add(secret)
		for _, echo := range []string{secret, strings.ToUpper(secret), url.QueryEscape(secret), url.PathEscape(url.QueryEscape(secret))} {
			if got := set.Text("q=" + echo + ";w"); got != "q="+Mark+";w" {
				t.Fatalf("the secret %q, echoed as %q, reads %q", secret, echo, got)
			}
		}
	}
}

func TestValueCopiesAndKeepsVocabulary(t *testing.T) {
	type word string
	type result struct {
		Kind  word
		Texts []string
		Inner *result
		Data  json.RawMessage
	}
	var set Set
	set.Add("login", "737")
	in := result{Kind: "login", Texts: []string{"login"}, Inner: &result{Data: json.RawMessage(`{"login": ["a \u006cogin", 737, 7370]}`)}}
	got := Value(&set, in, func(reflect.Value) bool { return false })
	want := result{Kind: "login", Texts: []string{Mark}, Inner: &result{Data: json.RawMessage(`{"login": ["a [redacted]", "[redacted]", 7370]}`)}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if in.Texts[0] != "login" || strings.Contains(string(in.Inner.Data), Mark) {
		t.Errorf("the argument was changed: %+v", in)
	}
}
