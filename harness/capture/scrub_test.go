package capture

import (
	"encoding/base64"
	"encoding/hex"
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"
)

func TestTokensAreKnownByTheirLook(t *testing.T) {
	random := rand.NewChaCha8([32]byte{1})
	const tries = 2000
	for name, encode := range map[string]func([]byte) string{"hex": hex.EncodeToString, "base64url": base64.RawURLEncoding.EncodeToString} {
		whole := 0
		for range tries {
			bytes := make([]byte, 24)
			_, _ = random.Read(bytes)
			if token := encode(bytes); strings.Contains(newScrubber().text("key: "+token), token) {
				whole++
			}
		}
		t.Logf("%s: %d of %d stayed whole", name, whole, tries)
		if whole > tries/20 {
			t.Error("that is too many")
		}
	}
}

func TestOrdinaryNamesStay(t *testing.T) {
	for _, name := range []string{
		"billingAddressLine2", "ctl00_ContentPlaceHolder1_txtUserName", "ctl00$MainContent$LoginUser$Password", "col-md-6 d-flex mt-3",
		"Kreditkartenprüfnummer", "creditCardExpirationMonth", "spree_user[password_confirmation]", "dwfrm_billing_creditCardFields_cardNumber",
		"checkout-step-2-address-line-1-input", "react-select-12-option-3",
	} {
		if got := newScrubber().name(name); got != name {
			t.Errorf("%s became %s", name, got)
		}
	}
}

func TestATypedValueGoesOnlyAsAWholeWord(t *testing.T) {
	s := newScrubber()
	s.addTyped("Ann")
	s.addTyped("山田太郎")
	if got, want := s.text("Annual fee for ann, 山田太郎様"), "Annual fee for removed1, removed2様"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNameFor(t *testing.T) {
	for address, want := range map[string]string{
		"http://localhost:3000":                     "localhost",
		"https://shop.test/en/Sign_In.aspx?a=b":     "sign-in",
		"https://shop.test/account/index.html":      "account",
		"https://shop.test/reset/Zx81Qp77Lm;sid=9/": "reset",
	} {
		u, _ := url.Parse(address)
		if got := nameFor(u); got != want {
			t.Errorf("the name for %s is %q, want %q", address, got, want)
		}
	}
}

func TestATypedValueGoesInDisguiseToo(t *testing.T) {
	s := newScrubber()
	s.addTyped("tulip-Harbour")
	text := "Saved " + base64.StdEncoding.EncodeToString([]byte("tulip-Harbour"))[:18] + " as tulip-Har…"
	if got := s.text(text); strings.Contains(got, "tulip") || strings.Contains(got, "dHVsaXA") || !strings.HasPrefix(got, "Saved removed") {
		t.Errorf("got %q", got)
	}
}
