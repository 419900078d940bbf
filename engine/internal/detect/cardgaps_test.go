package detect

import (
	"strings"
	"testing"
)

// each repeats a piece of markup with each of some texts in place of its "%".
func each(markup string, texts ...string) string {
	var all strings.Builder
	for _, text := range texts {
		all.WriteString(strings.ReplaceAll(markup, "%", text))
	}
	return all.String()
}

func TestCardFieldsByPlace(t *testing.T) {
	var examples []example
	for name, fields := range map[string]string{
		"examples only":              each(`<input placeholder="%">`, "0000 0000 0000 0000", "00/00", "000"),
		"examples after e.g.":        each(`<input placeholder="e.g. %">`, "4242424242424242", "12 / 30", "123"),
		"a masked example":           each(`<input placeholder="%">`, "3782 822463 10005", "12/30") + `<input type=password placeholder="***">`,
		"data attributes":            each(`<input data-pay=%>`, "number", "expiry", "cvc"),
		"wrappers":                   each(`<div class=card-%><input type=tel></div>`, "number", "expiry", "cvc"),
		"custom elements":            each(`<x-field label="%"><input></x-field>`, "Card number", "Expiry", "CVC"),
		"frame names":                each(frame("pay.test", "name=hosted-%", "<input>"), "number", "expirationDate", "cvv"),
		"floating labels":            each(`<div><input><label>%</label></div>`, "Card number", "Expiry", "CVC"),
		"floating text":              "<p>All payments are secure.</p>" + each(`<div><input><span>%</span></div>`, "Card number", "Expiry", "CVC"),
		"hints are no labels":        each(`%<div><input><small>As on the card</small></div>`, "Card number", "Expiry", "CVC"),
		"a number sign":              in("Credit Card #", "name=acct") + in("Exp.") + in("CID"),
		"an account":                 `<input name=ACCT><input name=EXPDATE><input name=CVV2>`,
		"card or gift card":          in("Debit/Credit card or gift card number") + expiry + secret("CVV/PIN"),
		"counts of digits":           in("16 digit card number") + expiry + in("3-digit code"),
		"last three digits":          pan + in("End date", "placeholder=MM/YY") + in("Last 3 digits"),
		"verification":               pan + expiry + in("Verification"),
		"help in the code's label":   pan + expiry + in("Security code Have a question?"),
		"an unknown language":        in("Nambari ya kadi") + in("Mwisho", "placeholder=MM/YY") + cvc,
		"an unknown expiry":          pan + in("Mwisho") + cvc,
		"a copied token":             pan + expiry + in("CVV", "name=cvv autocomplete=cc-number"),
		"tokens against autofill":    in("Card number", "name=ccn autocomplete=postal-code") + in("Expiry", "name=exp autocomplete=bday") + cvc,
		"a month that takes both":    pan + in("Expiry", "autocomplete=cc-exp-month placeholder=MM/YY") + cvc,
		"lengths only":               each(`<input maxlength=%>`, "19", "5", "4"),
		"a help button in the label": pan + expiry + `<label>CVV <button type=button>?</button><input></label>`,
		"a card's authentication":    pan + expiry + in("Authentication code", "name=cardAuth maxlength=4"),
		"a masked expiry and code":   pan + secret("Expiry") + secret("Code", "autocomplete=new-password"),
		"a copied token, no name":    pan + expiry + in("CVV", "autocomplete=cc-number"),
		"brands for a card":          in("Visa/Mastercard number") + in("Visa/Mastercard expiry") + cvc,
		"a compound for the code":    pan + expiry + in("Kartensicherheitscode"),
		"a passport's fee":           "<h2>Passport renewal</h2>" + pan + expiry + cvc,
		"past a gift card's heading": "<h2>Gift cards</h2><p>Payment</p>" + pan + expiry + cvc,
		"a code out of reach":        pan + expiry + in("CVC", "autocomplete=cc-csc tabindex=-1 aria-hidden=true"),
	} {
		examples = append(examples, example{name, form("Pay", fields), wholeCard, oneExpiry})
	}
	for name, parts := range map[string]string{
		"one token for two inputs": each(`<input autocomplete=cc-exp placeholder=%>`, "MM", "YY"),
		"one format in two labels": each(`<label>Expiry (MM/YY) <input name=%></label>`, "month", "year"),
		"two boxes of two":         `<input maxlength=2><input maxlength=2>`,
		"dropdowns not yet filled": dropdown("", "Month") + dropdown("", "Year"),
		"two inputs of any size":   `Expiry (MM/YY) <input><input>`,
		"two small inputs":         `Expires <input size=2> / <input size=4>`,
	} {
		examples = append(examples, example{name, form("Pay", pan, parts, cvc), splitCard, splitExpiry})
	}
	const (
		holderFirst = "payment_card cardholder=0 pan=1 exp_month=2 exp_year=2 cvv=3"
		holderLast  = "payment_card cardholder=3 pan=0 exp_month=1 exp_year=1 cvv=2"
		oneBetween  = "payment_card pan=0 exp_month=2 exp_year=2 cvv=3"
	)
	date := numbers("", 1, 12) + numbers("", 2026, 2036)
	check(t, Options{}, append(examples, []example{
		{"a name among card fields only", form("Pay", in("Name", "autocomplete=name"), pan, expiry, cvc), "cc-name " + wholeCard, holderFirst},
		{"an example name", each(`<input placeholder="%">`, "1234 5678 9012 3456", "MM / YY", "123", "J. Smith"), wholeCard + " cc-name", holderLast},
		{"the name on the account", form("Pay", pan, expiry, cvc, in("Name on account")), wholeCard + " cc-name", holderLast},
		{"the holder's nom", form("Payer", pan, expiry, cvc, in("Nom du titulaire")), wholeCard + " cc-name", holderLast},
		{"the holder in the next form", form("Next", pan, expiry, cvc) + form("Pay", in("Name on card"), in("ZIP")), wholeCard + " cc-name postal-code", holderLast},
		{"a saved card's own form", form("Pay", pan, expiry, cvc) + form("Save", "Card expiry", date), wholeCard + " cc-exp-month cc-exp-year",
			oneExpiry + "; payment_card exp_month=3 exp_year=4"},
		{"a holder in a frame outside", form("Pay", pan, expiry, cvc) + frame("ads.test", "", in("Name on card")), wholeCard + " cc-name", oneExpiry},
		{"a plain card after a gift card", form("Pay", "<h2>Gift card</h2>", pan, in("PIN"), "<h2>Payment</h2>", in("Credit card"), expiry, cvc), "- - " + wholeCard,
			"payment_card pan=2 exp_month=3 exp_year=3 cvv=4"},
		{"a start date", form("Pay", pan, "Valid from", date, "Expires", date, in("Issue number"), in("Security code")),
			"cc-number - - cc-exp-month cc-exp-year - cc-csc", "payment_card pan=0 exp_month=3 exp_year=4 cvv=6"},
		{"the number twice", form("Pay", pan, in("Confirm card number"), expiry, cvc), "cc-number " + wholeCard, "payment_card pan=0 pan=1 exp_month=2 exp_year=2 cvv=3"},
		{"a mention of the card", form("Pay", pan, in("Card colour"), expiry, cvc), "cc-number - cc-exp cc-csc", oneBetween},
		{"a spare for autofill", form("Pay", pan, "<input autocomplete=cc-exp tabindex=-1 aria-hidden=true>", expiry, cvc), "cc-number ! cc-exp cc-csc", oneBetween},
		{"a transparent code", form("Pay", pan, expiry, `<input autocomplete=cc-csc tabindex=-1 aria-hidden=true style="opacity:0">`), "cc-number cc-exp !", "payment_card pan=0 exp_month=1 exp_year=1"},
		{"two cards with security codes", form("Pay", strings.Repeat(pan+expiry+in("Security code"), 2)), wholeCard + " " + wholeCard,
			oneExpiry + "; payment_card pan=3 exp_month=4 exp_year=4 cvv=5"},
		{"a gift card's code, then a card", form("Pay", in("Gift card number"), in("Security code"), pan, expiry, in("Security code")), "- - " + wholeCard,
			"payment_card pan=2 exp_month=3 exp_year=3 cvv=4"},
		{"a gift card, then a saved card", form("Pay", in("Gift card"), "<p>Visa ending in 4242</p>", cvc), "- cc-csc", "payment_card cvv=1"},
		{"a short code to pay with", form("Pay", in("Security code", "maxlength=4")), "cc-csc", "payment_card cvv=0"},
		{"a card alone", "<h2>Payment</h2>" + form("Next", in("Credit or debit card")), "cc-number", "payment_card pan=0"},
		{"an account after a brand", form("Pay", dropdown("", "Visa", "Amex"), in("Account number", "name=acct"), expiry), "cc-type cc-number cc-exp", "payment_card pan=1 exp_month=2 exp_year=2"},
		{"a name after the postcode", form("Pay", "<h2>Add a card</h2>", pan, cvc, in("ZIP"), in("Name")), "cc-number cc-csc postal-code cc-name", "payment_card cardholder=3 pan=0 cvv=1"},
		{"a holder marked as a given name", form("Pay", in("Name on card", "autocomplete=cc-given-name"), pan, expiry, cvc), "cc-name " + wholeCard, holderFirst},
		{"a holder in two fields", form("Pagar", in("Nombre del titular"), in("Apellido del titular"), pan), "cc-given-name cc-family-name cc-number",
			"payment_card cardholder.given=0 cardholder.family=1 pan=2"},
		{"a card's nickname", form("Save", in("Card name", "name=nickname"), pan, in("Name on card")), "- cc-number cc-name", "payment_card cardholder=2 pan=1"},
		{"a bank account's holder", form("Pay", pan, expiry, cvc, "<h2>Direct debit</h2>", in("Account holder"), in("IBAN")), wholeCard + " name -", oneExpiry},
		{"a start date in names", form("Pay", pan, expiry, cvc, each(`<input name=cc_%>`, "issue", "start_month", "start_year")), wholeCard + " - - -", oneExpiry},
		{"three digits alone", `<input aria-label="Security code" placeholder="3 digits">`, "cc-csc", "payment_card cvv=0"},
	}...))
}

func TestLookalikesOfCards(t *testing.T) {
	check(t, Options{}, []example{
		{"three minutes", form("Verify", in("Verification code (valid for 3 minutes)")), "one-time-code", passwordStep},
		{"four digits", form("Verify", in("Enter the 4-digit code")), "one-time-code", passwordStep},
		{"a code that was sent", form("Pay", pan, expiry, in("Enter the code we sent")), "cc-number cc-exp one-time-code", "payment_card pan=0 exp_month=1 exp_year=1"},
		{"a policy's expiry", form("Renew", in("Policy number"), in("Expiry", "placeholder=MM/YY")), "- -", ""},
		{"a statement", form("Show", in("Account number", "maxlength=16"), in("Date", "placeholder=MM/YY"), in("Branch", "maxlength=3")), "- - -", ""},
		{"a voucher", form("Redeem", in("Voucher number", "maxlength=16"), expiry, in("Security code", "maxlength=3")), "- - -", ""},
		{"a balance", form("Check balance", pan, in("PIN")), "- -", ""},
		{"a number and a PIN", form("Valider", in("Numéro de carte"), secret("Code PIN")), "- -", ""},
		{"the last four digits", form("Find", in("Last 4 digits of your card")), "-", ""},
		{"a licence key", form("Activate", `<input placeholder="XXXX-XXXX-XXXX-XXXX">`), "-", ""},
		{"panels", `<div class=card-body><input type=tel></div><div class=card-title><input placeholder=MM/YY></div>`, "tel -", ""},
		{"test ids and values", each(`<input data-%=cardNumber>`, "test", "qa", "cy", "automation-id", "initial-value"), "- - - - -", ""},
	})
}
