package detect

import (
	"strings"
	"testing"
)

const (
	oneExpiry   = "payment_card pan=0 exp_month=1 exp_year=1 cvv=2"
	splitExpiry = "payment_card pan=0 exp_month=1 exp_year=2 cvv=3"
	wholeCard   = "cc-number cc-exp cc-csc"
	splitCard   = "cc-number cc-exp-month cc-exp-year cc-csc"
)

var (
	pan    = in("Card number")
	expiry = in("Expiry")
	cvc    = in("CVC")
)

func TestCardExpiry(t *testing.T) {
	var examples []example
	for name, control := range map[string]string{
		"MM/YY":      `<input placeholder="MM/YY">`,
		"MM / YYYY":  `<input placeholder="MM / YYYY">`,
		"MM/ÅÅ":      `<input placeholder="MM/ÅÅ">`,
		"MMYY":       `<input placeholder="MMYY" maxlength=4>`,
		"an example": `<input placeholder="12/29">`,
		"type month": `<input type=month>`,
		"a date":     in("Date"),
		"no clue":    `<input maxlength=5>`,
	} {
		examples = append(examples, example{name, form("Pay", pan, control, cvc), wholeCard, oneExpiry})
	}
	months := strings.Fields("tammi helmi maalis huhti touko kesä heinä elo syys loka marras joulu")
	for name, controls := range map[string]string{
		"bare dropdowns":       numbers("", 1, 12) + numbers("", 2026, 2036),
		"short years":          numbers("", 1, 12) + numbers("", 26, 36),
		"unknown month names":  dropdown("", months...) + numbers("", 2026, 2036),
		"few options":          "<label>Expires" + dropdown("", "11", "12") + dropdown("", "2030", "2031") + "</label>",
		"placeholders":         `Valid until <input placeholder=MM> / <input placeholder=JJ>`,
		"one label for both":   `<label for=m>Expiry (MM/YY)</label><input id=m maxlength=2> / <input maxlength=2>`,
		"names":                `<input name="card[month]"><input name="card[year]">`,
		"comboboxes":           `<div role=combobox aria-label="Expiry month"></div><div role=combobox aria-label="Expiry year"></div>`,
		"both labelled expiry": numbers(`aria-label="Expiration date"`, 1, 12) + numbers(`aria-label="Expiration date"`, 2026, 2030),
	} {
		examples = append(examples, example{name, form("Pay", pan, controls, cvc), splitCard, splitExpiry})
	}
	check(t, Options{}, examples)
}

func TestCards(t *testing.T) {
	four := strings.Repeat("<input maxlength=4>", 4)
	const fourBoxes = "cc-number*4 cc-number cc-number cc-number cc-exp cc-csc"
	check(t, Options{}, []example{
		{"no form", pan + expiry + cvc, wholeCard, oneExpiry},
		{"masked code", form("Pay", pan, expiry, secret("Security code")), wholeCard, oneExpiry},
		{"masked code with no label", form("Pay", pan, expiry, "<input type=password maxlength=3>"), wholeCard, oneExpiry},
		{"code by its length", form("Pay", pan, expiry, in("Nambari ya siri", "maxlength=4")), wholeCard, oneExpiry},
		{"code by its digits", form("Pay", pan, expiry, in("3 digits")), wholeCard, oneExpiry},
		{"code marked as one-time", form("Pay", pan, expiry, in("Verification code", "autocomplete=one-time-code")), wholeCard, oneExpiry},
		{"number by its place", form("Pay", in("Nambari ya kadi", "maxlength=19"), expiry, cvc), wholeCard, oneExpiry},
		{"number by its example", form("Pay", `<input placeholder="1234 5678 9012 3456">`, expiry, cvc), wholeCard, oneExpiry},
		{"plain words under a heading", form("Pay", "<h2>Credit card</h2>", in("Name"), in("Number"), in("Month"), in("Year"), in("Code")),
			"cc-name " + splitCard, "payment_card cardholder=0 pan=1 exp_month=2 exp_year=3 cvv=4"},
		{"billing name after the card", form("Pay", pan, expiry, cvc, "<h2>Billing address</h2>", in("Full name"), in("ZIP", "name=card_zip")), wholeCard + " name postal-code", oneExpiry},
		{"saved card", form("Pay", "<p>Visa ending in 4242</p>", secret("CVV")), "cc-csc", "payment_card cvv=0"},
		{"saved card, then a new one", form("Pay", cvc, pan, expiry, cvc), "cc-csc " + wholeCard, "payment_card cvv=0; payment_card pan=1 exp_month=2 exp_year=2 cvv=3"},
		{"two cards", form("Pay", pan, cvc, pan, cvc), "cc-number cc-csc cc-number cc-csc", "payment_card pan=0 cvv=1; payment_card pan=2 cvv=3"},
		{"a coupon in between", pan + in("Promo code") + "<button>Apply</button>" + expiry + cvc, "cc-number - cc-exp cc-csc", "payment_card pan=0 exp_month=2 exp_year=2 cvv=3"},
		{"a form for each field", "<fieldset><form>" + pan + "</form><form>" + expiry + "</form><form>" + cvc + "</form></fieldset>", wholeCard, oneExpiry},
		{"four boxes", form("Pay", "Card number", four, expiry, in("CVC", "maxlength=4")), fourBoxes, "payment_card pan=0 exp_month=4 exp_year=4 cvv=5"},
		{"four boxes under a legend", form("Pay", "<fieldset><legend>Card number</legend>", strings.Repeat(`<input maxlength=4 aria-label="Next 4 digits">`, 4), "</fieldset>", expiry, cvc), fourBoxes, "payment_card pan=0 exp_month=4 exp_year=4 cvv=5"},
		{"four boxes with no length", form("Pay", `<input name=card1><input name=card2><input name=card3><input name=card4>`, expiry, cvc), fourBoxes, "payment_card pan=0 exp_month=4 exp_year=4 cvv=5"},
		{"four boxes with one label", form("Pay", "Card number", strings.Repeat("<input size=4>", 4), expiry, cvc), fourBoxes, "payment_card pan=0 exp_month=4 exp_year=4 cvv=5"},
		{"four boxes with no label", form("Pay", four, expiry, cvc), fourBoxes, "payment_card pan=0 exp_month=4 exp_year=4 cvv=5"},
		{"four boxes for 19 digits", form("Pay", each(`<input name=pan maxlength=%>`, "4", "4", "4", "7"), expiry, cvc), fourBoxes, "payment_card pan=0 exp_month=4 exp_year=4 cvv=5"},
		{"styled select", form("Pay", pan, `<div><span role=combobox aria-label="Expiry month"></span>`, numbers(`style="position:absolute;left:-9999px"`, 1, 12), "</div>", numbers("", 2026, 2030)),
			"cc-number cc-exp-month cc-exp-month cc-exp-year", "payment_card pan=0 exp_month=2 exp_year=3"},
		{"with an account", form("Pay", in("Email"), secret("Create a password"), pan, expiry, cvc), "email new-password " + wholeCard, "payment_card pan=2 exp_month=3 exp_year=3 cvv=4"},

		{"help in the labels", form("Pay", in("Card number We also take gift cards"), expiry, in("Security code As shown in the picture")), wholeCard, oneExpiry},
		{"new-password on the code", form("Pay", pan, expiry, secret("CVV", "autocomplete=new-password")), wholeCard, oneExpiry},
		{"an account number", `<input name=payment.accountNumber><input name=payment.expDate><input name=payment.secCode>`, wholeCard, oneExpiry},
		{"one format for two inputs", form("Pay", pan, in("Expiry (MM/YY)"), "<input name=expYear>", cvc), splitCard, splitExpiry},
		{"a donation", "<h2>Your gift</h2><p>Pay with</p><input name=gift_cc_number><input name=gift_cc_exp><input name=gift_cc_cvv>", wholeCard, oneExpiry},
		{"after a coupon's heading", form("Pay", "<h2>Promo code</h2>", pan, expiry, cvc), wholeCard, oneExpiry},

		{"gift card in brackets", form("Apply", in("Card number (gift card)"), in("PIN")), "- -", ""},
		{"gift card by label", form("Apply", in("Gift card number", "autocomplete=cc-number"), secret("PIN")), "- -", ""},
		{"gift card by heading", form("Apply", "<h2>Gift card</h2>", pan, expiry, in("Security code")), "- - -", ""},
		{"gift card by title", "<title>Check your gift card balance</title>" + form("Check", pan, secret("PIN")), "- -", ""},
		{"gift card with a CVV", form("Apply", in("Gift card number"), in("CVV")), "- -", ""},
		{"gift card, then a card", form("Pay", in("Gift card number"), in("PIN"), pan, expiry, cvc), "- - " + wholeCard, "payment_card pan=2 exp_month=3 exp_year=3 cvv=4"},
		{"buying a gift card", "<h1>Buy a gift card</h1>" + form("Pay", pan, expiry, cvc), wholeCard, oneExpiry},
		{"loyalty card", form("Save", in("Loyalty card number")), "-", ""},
		{"a month and year of something else", form("Show", numbers("", 1, 12), numbers("", 2020, 2026)), "- -", ""},
	})
}

func TestCardsInFrames(t *testing.T) {
	holder := in("Name on card")
	hosted := frame("pay.test", "", "<form>"+pan+"</form>") + frame("pay.test", "", expiry) + frame("vault.test", "", cvc)
	const joined = "payment_card cardholder=0 pan=1 exp_month=2 exp_year=2 cvv=3"
	const ownOnly = "payment_card pan=0 exp_month=1 exp_year=1"
	ad := frame("ads.test", "", cvc)
	check(t, Options{}, []example{
		{"inside the form", form("Pay", holder, hosted), "cc-name " + wholeCard, joined},
		{"holder last", form("Pay", hosted, holder), wholeCard + " cc-name", "payment_card cardholder=3 pan=0 exp_month=1 exp_year=1 cvv=2"},
		{"frames alone", form("Pay", hosted), wholeCard, oneExpiry},
		{"no form", "<div>" + holder + "<div>" + hosted + "</div></div>", "cc-name " + wholeCard, joined},
		{"straight in the body", holder + hosted, "cc-name " + wholeCard, joined},
		{"nested", form("Pay", holder, frame("psp.test", "", hosted)), "cc-name " + wholeCard, joined},
		{"named by their titles", form("Pay", frame("pay.test", `title="Card number"`, "<input>"), frame("pay.test", `title="Expiry date"`, "<input>"), frame("pay.test", `title="CVC"`, "<input>")), wholeCard, oneExpiry},
		{"one whole frame", frame("pay.test", "", form("Pay", pan, expiry, cvc)), wholeCard, oneExpiry},
		{"same origin", "<div>" + frame("shop.test", "", "<form>"+pan+expiry+"</form>") + frame("shop.test", "", "<form>"+cvc+"</form>") + "</div>", wholeCard, oneExpiry},
		{"outside the form", form("Pay", pan, expiry) + ad, wholeCard, ownOnly},
		{"outside the box", "<div>" + pan + expiry + "</div><div>" + ad + "</div>", wholeCard, ownOnly},
		{"outside the section", "<main><section>" + pan + expiry + "</section>" + ad + "</main>", wholeCard, ownOnly},
		{"outside the box, in a wrapper", "<div><div>" + pan + expiry + "</div><div>" + ad + "</div></div>", wholeCard, ownOnly},
		{"a number outside the form", frame("ads.test", "", pan) + form("Pay", holder, hosted), "cc-number cc-name " + wholeCard, "payment_card cardholder=1 pan=2 exp_month=3 exp_year=3 cvv=4"},
		{"never in place of the page's own", form("Pay", ad, pan, expiry, cvc), "cc-csc " + wholeCard, "payment_card pan=1 exp_month=2 exp_year=2 cvv=3"},
	})
}
