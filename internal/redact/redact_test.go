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
		{"j.okoro7@mail.test", "Hello, J.Okoro7! /u/j.okoro7/ of mail.test", "Hello, [redacted]! /u/[redacted]/ of mail.test"},
		{"reader@mail.test", "Hello, reader", ""},
		{"café€Zürich9", "?p=caf%E9%u20ACZ%FCrich9", "?p=[redacted]"},
		{"a&b<Ж🙂9", `a&amp;b&#60;Ж🙂9, a\u0026b<\u0416\ud83d\ude429, a%26b%3C%u0416%uD83D%uDE429`, "[redacted], [redacted], [redacted]"},
		{"048213", "/in?to=1&d1=0&d2=4&d3=8&d4=2&d5=1&d6=3&go=yes", "/in?to=1&d1=[redacted]&go=yes"},
		{"123", "/list?a=1&b=2&c=3", ""},
		{"4821", "/in?p[0]=4&p[1]=8&p[2]=2&p[3]=1, 4-8-2-1, 48 21", "/in?p[0]=[redacted], [redacted], [redacted]"},
		{"4821", `["4","8","2","1"] $48.21 4,821 48:21`, `["[redacted]"] $48.21 4,821 48:21`},
		{"048213", "/in?a=048&b=213", "/in?a=[redacted]"},
		{"Sommerblüte-2031", "SommerblÃ¼te-2031 Sommerbl\ufffdte-2031 Sommerbl?te-2031", "[redacted]"},
		{"Пароль-77", "РџР°СЂРѕР»СЊ-77, Ïàðîëü-77", "[redacted], [redacted]"},
		{"김민준", "김민준님, 고마워", "[redacted]님, 고마워"},
		{"2025550143", "+1 (202) 555-0143, +12025550143, 92025550143", "+1 ([redacted], +1[redacted], 92025550143"},
		{"+49 30 12345678", "030 / 123 456 78", "[redacted]"},

		{"1985-07-23", "July 23rd, 1985; the 23rd of July '85; 23.VII.1985", "[redacted]; the [redacted]; [redacted]"},
		{"1985-07-23", "Tue Jul 23 00:00:00 UTC 1985; 850723-1234; 490924800000", "Tue [redacted]; [redacted]-1234; [redacted]"},
		{"1985-07-23", "1985-07-22T22:00:00Z; 昭和60年7月23日; July 1985", "[redacted]T22:00:00Z; 昭和[redacted]; [redacted]"},
		{"1985-07-23", "?dob(3i)=23&dob(2i)=Jul&to=x&dob(1i)=1985", "?dob(3i)=[redacted]&dob(2i)=[redacted]&to=x&dob(1i)=[redacted]"},
		{"1985-07-23", `{"year": 1985, "month": 6, "day": 23}`, `{"year": [redacted], "month": [redacted], "day": [redacted]}`},
		{"1985-07-23", "24 July 1985; 1985-07-24; $23.07, 85 cents; t23; since 1985; 23 July; ?page=7&n=23", ""},
		{"2031-03", "March 2031; 3/31; 03.2031; ?m=3&y=2031", "[redacted]; [redacted]; [redacted]; ?m=[redacted]&y=[redacted]"},
		{"2031-03", "$3.31; 3 of 31; 2031; 31 March; 5 March 2031", ""},
		{"1985-07-23", "6SWE8507239F3102081<<<, 8507239<3102081, no. 8507239", "6SWE[redacted]F3102081<<<, [redacted]<3102081, no. 8507239"},
		{"2031-02-08", "SWE8507239F310208119850723123456", "SWE8507239F[redacted]19850723123456"},
		{"2031-03", "0331, ?e=032031, exp0331, expiry: 3103", "[redacted], ?e=[redacted], exp[redacted], expiry: [redacted]"},
		{"2030-12", "$1230, 1230 €, 1230.50, 1230,50, #1230, t1230, INV-1230, 51230, 3012", ""},
		{"739", "cvv739, cardCvc739exp, CVV2739, 739cvv", "cvv[redacted], cardCvc[redacted]exp, CVV2[redacted], [redacted]cvv"},
		{"739", "t739, SKU739, barcode739, cvv7391, 739px", ""},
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
	name := (*Set).AddName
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
		{credential, pan, "400005665566XXXX, XXXX056655665556, 40000566556655560331", "[redacted]XXXX, XXXX[redacted], [redacted]"},
		{credential, pan, "000566556655, **00 5665 5665 55**, …56655665…", "[redacted], **[redacted]**, …[redacted]…"},
		{credential, pan, "order 56655665, 900566556655", ""},
		{credential, "C01X00T47", "C01X00T478D<<, C01X00T4*", "[redacted]D<<, [redacted]*"},
		{credential, "wrong-password-1", "Wrong password", ""},
		{credential, "password123", "password1, Your password...", ""},
		{value, "newuser@mailbox.test", "user@mailbox.test, n***@mailbox.test, newuser@mai…", "user@mailbox.test, n***@mailbox.test, [redacted]…"},
		{value, "15 January 1990", "5 January 1990", ""},

		{name, "Jane Kowalczyk", "Hello, jane! Ms KOWALCZYK, Janet", "Hello, [redacted]! Ms [redacted], Janet"},
		{name, "Jane Kowalczyk", "jkowalczyk7, JaneKowalczyk, Janes Konto", "[redacted]7, [redacted], [redacted] Konto"},
		{name, "WILL LI", "Will, we will list Li at ?n=li", "[redacted], we will list [redacted] at ?n=[redacted]"},
		{name, "Dr Jörg van Müller-Lee", "Dr MUELLER and Lee in a van", "Dr [redacted] and [redacted] in a van"},
		{name, "山田太郎", "山田様、太郎さん", "[redacted]様、[redacted]さん"},
		{name, "Test Card", "Card number", ""},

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
