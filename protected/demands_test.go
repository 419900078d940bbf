package protected_test

import (
	"strings"
	"testing"
)

// fields makes a text box named v for each label.
func fields(labels ...string) string {
	return "<p><label>" + strings.Join(labels, " <input name=v></label><p><label>") + " <input name=v></label>"
}

const (
	passport   = `<p><label>Passport number <input></label>`
	signIn     = `<h1>Sign in</h1>`
	passwordV  = `<p><label>Password <input name=v type=password></label>`
	unsuitable = "unsuitable_field"
)

func TestANameKeepsItsOrderAndItsParts(t *testing.T) {
	checkWhole(t, []wholeCase{
		{"family first", passport + fields("Name (last, first)"), "Doe, Jane"},
		{"family first in German", passport + fields("Name, Vorname"), "Doe, Jane"},
		{"by an abbreviation", passport + fields("ФИО"), "Doe Jane"},
		{"no order", passport + fields("Surname and first name"), "Jane Doe"},
		{"an initial", passport + fields("First name initial", "Surname"), unsuitable},
		{"letters that are no excerpt", passport + fields("First name, 30 characters", "Last name in block letters"), "Jane|Doe"},
		{"against its token", passport + `<label>Last name <input name=v autocomplete=given-name></label>`, unsuitable},
	})
	checkWholeWith(t, map[string]string{"full_name": "山田, 太郎"}, []wholeCase{
		{"Japanese", passport + `<div lang=ja>` + fields("氏名") + `</div>`, "山田 太郎"},
		{"Chinese", passport + fields("姓名"), "山田太郎"},
		{"not its reading", passport + fields("セイ", "メイ", "姓", "名"), "||山田|太郎"},
	})
	checkWholeWith(t, map[string]string{"full_name": "Ruiz Vega, Ana Sol"}, []wholeCase{
		{"two surnames", passport + fields("Nombre", "Primer apellido", "Segundo apellido"), unsuitable},
		{"an optional middle name", passport + fields("First name", "Middle name", "Last name"), "Ana Sol||Ruiz Vega"},
		{"a required one", passport + fields("First name") + `<label>Middle name <input required></label>` + fields("Last name"), unsuitable},
	})
}

func TestADateHasTheFormThatIsAskedFor(t *testing.T) {
	american := func(markup string) string { return passport + `<div lang=en-US>` + markup + `</div>` }
	const born = `<label>Date of birth <input name=v></label>`
	checkWhole(t, []wholeCase{
		{"no year", american(fields("Birthday (DD/MM)")), "04/07"},
		{"parts in words", american(fields("Date of birth (day, month, year)")), "04/07/1985"},
		{"a tooltip", american(born + `<span title=DD/MM/YYYY>?</span>`), "04/07/1985"},
		{"a hidden tip", american(born + `<span hidden>DD/MM/YYYY</span>`), "04/07/1985"},
		{"a default value", american(`<label>Born <input name=v value=dd.mm.yyyy></label>`), "04.07.1985"},
		{"spaced letters", american(`<label>Born <input name=v placeholder="D D/M M/Y Y"></label>`), "04/07/85"},
		{"a template's language", american(fields("Geburtsdatum")), "1985-07-04"},
		{"a Hungarian mask", passport + `<label>Születési dátum <input name=v placeholder=ÉÉÉÉ.HH.NN></label>`, "1985.07.04"},
		{"another calendar", passport + fields("出生日期（民國）"), unsuitable},
		{"twice", american(born + fields("Confirm date of birth")), "07/04/1985|07/04/1985"},
		{"a mask that cuts elsewhere", passport + `<label>Born <input name=v oninput="value=value.replace(/\D/g,'').replace(/(..)(..)(.+)/,'$1/$2/$3')"></label>`,
			"19/85/0704validation_failed"},
	})
}

func TestAnIdentityTakesOnlyItsOwnFields(t *testing.T) {
	checkWholeWith(t, map[string]string{"nationality": "SE", "expiry_date": "2031-02-08"}, []wholeCase{
		{"nationalities", passport + fields("Other nationality", "Nationality at birth", "Nationality (3-letter code)"), "||SWE"},
		{"an insurance", passport + fields("Insurance expiry date", "Expiry date"), "|2031-02-08"},
		{"a series and a number", fields("Серия паспорта", "Номер паспорта"), "4509|123456"},
		{"two documents", fields("Full name", "Driving licence number", "Passport number"), "unbound_field"},
		{"some characters", fields("Last 4 characters of your passport number"), unsuitable},
		{"a caption in bold", `<p><b>Emergency contact</b>` + fields("Full name") + `<p><b>About you</b>` + fields("Full name") + passport, "|Jane Doe"},
	})
}

func TestACardHasTheFormThatIsAskedFor(t *testing.T) {
	const (
		number = `<p><label>Card number <input></label><p>`
		box    = `<input name=v maxlength=2>`
		code   = `<p><label>CVC <input></label>`
	)
	checkWholeWith(t, map[string]string{"cvv": "039"}, []wholeCase{
		{"the year first", number + `Expiry (YY/MM) ` + box + box + code, "31|03"},
		{"an example", number + fields("Expiry (e.g. 2027-09)"), "2031-03"},
		{"a written century", number + `Expiry <input name=v aria-label=Month> / 20<input name=v aria-label=Year>`, "03|31"},
		{"a day", `<h2>Payment</h2>` + number + fields("Expiry (DD/MM/YYYY)") + code, "assisted_value_resolution_failed"},
		{"the last digits", fields("Die letzten vier Ziffern der Kreditkartennummer", "Gültig bis"), unsuitable},
		{"a nickname", fields("Card name", "Card number", "Expiry", "Name on card"), "|4539148803436467|03/31|Jane Doe"},
		{"the payee's", fields("Recipient's debit card number", "Your card number", "Expiry"), "|4539148803436467|03/31"},
		{"a lost zero", number + `Expiry <input><label>CVC <input name=v type=number onblur="value=+value"></label>`, "39validation_failed"},
		{"a grid", `<div><span>Name on card</span><span>Card number</span><input name=v><input name=v>
			<span>Expiry</span><span>CVC</span><input name=v><input name=v></div>`, "Jane Doe|4539148803436467|03/31|039"},
	})
}

func TestALoginHasTheFormThatIsAskedFor(t *testing.T) {
	checkWholeWith(t, map[string]string{"username": "sam@mail.test"}, []wholeCase{
		{"its domain is written", signIn + `Email <input name=v>@mail.test` + passwordV, "sam|cedar-Pocket-83"},
		{"another domain is", signIn + `Email <input name=v>@post.test` + passwordV, unsuitable},
		{"a box for the domain", signIn + `Email <input name=v> @ <input name=v>` + passwordV, unsuitable},
		{"a telephone number", signIn + fields("Mobile number") + passwordV, unsuitable},
		{"either", signIn + fields("Mobile number or email") + passwordV, "sam@mail.test|cedar-Pocket-83"},
		{"a server", signIn + fields("Server") + passwordV, "|cedar-Pocket-83"},
		{"a one-time code", signIn + `<label>Code <input name=v autocomplete=one-time-code></label>`, unsuitable},
		{"digits", signIn + fields("Username") + `<label>Password <input name=v type=password inputmode=numeric></label>`, unsuitable},
		{"some characters", signIn + `<label>Characters 2, 4 and 7 of your password <input name=v type=password></label>`, unsuitable},
		{"a question", signIn + `<label>What was your first pet's name? <input name=v type=password></label>` + passwordV, "|cedar-Pocket-83"},
	})
	checkWholeWith(t, map[string]string{"username": "+447700900123"}, []wholeCase{
		{"a calling code", signIn + `<label>Dialling code <select><option>+1<option>+44</select></label>` + fields("Mobile number") + passwordV, unsuitable},
	})
}
