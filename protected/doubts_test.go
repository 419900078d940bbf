package protected_test

import "testing"

const unassisted = "assisted_value_resolution_failed"

func TestADateIsNotWrittenWithoutAPartThatIsAskedFor(t *testing.T) {
	const (
		month = `<p><label>Card number <input name=v></label><p><label>Expiry month <input name=v></label>`
		code  = `<p><label>CVC <input name=v></label>`
	)
	years := func(first, second string) string {
		return `<p><label><input type=radio name=y>` + first + `</label><label><input type=radio name=y checked>` + second + `</label>`
	}
	birthday := passport + fields("Day of birth", "Birth month")
	checkWhole(t, []wholeCase{
		{"radios", month + years("2031", "2032") + code, unsuitable},
		{"a dropdown without a role", month + `<div tabindex=0>Year</div>` + code, unsuitable},
		{"a month without a role", `<p><label>Card number <input></label><div><div tabindex=0>01</div><input name=v aria-label="Expiry year"></div>` + code, unsuitable},
		{"a birth's radios", birthday + years("1985", "1986"), unsuitable},
		{"a birth's dropdown", birthday + `<div tabindex=0>Year</div>`, unsuitable},
		{"no year is asked for", birthday, "04|07"},
	})
}

func TestALabelThatIsSeenOutweighsMarkup(t *testing.T) {
	const (
		a, b       = `<input id=a name=v>`, `<input id=b name=v>`
		forA, forB = `<label for=a>Name on card</label>`, `<label for=b>Card number</label>`
		expiry     = `<p><label>Expiry <input></label>`
		filled     = "Jane Doe|4539148803436467"
	)
	born := func(label string) string {
		return passport + `<label>` + label + ` <input name=v type=date autocomplete=bday></label>`
	}
	checkWhole(t, []wholeCase{
		{"crossed rows", `<p>` + forB + a + `<p>` + forA + b + expiry, unsuitable},
		{"crossed, with no rows", forB + a + forA + b + expiry, unsuitable},
		{"crossed, after their fields", `<p>` + a + forB + `<p>` + b + forA + expiry, unsuitable},
		{"a crossed grid", forB + forA + a + b + expiry, unsuitable},
		{"a crossed day and month", passport + `<p><label for=b>Day of birth</label>` + a + `<p><label for=a>Birth month</label>` + b + fields("Birth year"), unsuitable},
		{"a grid", forA + forB + a + b + expiry, filled},
		{"labels after their fields", a + forA + b + forB + expiry, filled},

		{"another date", born("Travel date"), unsuitable},
		{"a document's date", born("Date of issue"), unsuitable},
		{"in one word", born("Buchungsdatum"), unsuitable},
		{"an event", born("Arrival"), unsuitable},
		{"another date's legend", passport + `<fieldset><legend>Start date</legend><input name=v type=date autocomplete=bday></fieldset>`, unsuitable},
		{"only a date", born("Date"), "1985-07-04"},
		{"a mask", born("Enter date DD/MM/YYYY"), "1985-07-04"},
		{"unknown words", born("Siku ya kuzaliwa"), "1985-07-04"},
	})
}

func TestProseOutweighsTheLanguageOfAnExample(t *testing.T) {
	born := func(language, hint string) string {
		return passport + `<div lang=` + language + `><label>Date of birth <input name=v></label><small>` + hint + `</small></div>`
	}
	checkWhole(t, []wholeCase{
		{"the day first", born("en-US", "e.g. 01/02/1990 for 1 February 1990"), "04/07/1985"},
		{"the month first", born("en-GB", "01/02/1990 is the second of January"), "07/04/1985"},
		{"in words", born("en-US", "Day first, e.g. 01/02/1990"), unassisted},
		{"by a convention", born("en-US", "European style: 01/02/1990"), unassisted},
		{"no explanation", born("en-US", "You may write 01/05/1990"), "07/04/1985"},
	})
}

func TestANameWithNoCommaHasNoKnownOrder(t *testing.T) {
	lastFirst := passport + fields("Last name, first name")
	checkWholeWith(t, map[string]string{"full_name": "Jane Doe"}, []wholeCase{{"two words", lastFirst, unassisted}})
	checkWholeWith(t, map[string]string{"full_name": "Sukarni"}, []wholeCase{{"one word", lastFirst, "Sukarni"}})
}

func TestAnIdentifierGoesInTheFieldOfItsKind(t *testing.T) {
	emailLast, emailFirst := signIn+fields("Username", "Email")+passwordV, signIn+fields("Email", "Username")+passwordV
	checkWholeWith(t, map[string]string{"username": "sam42"}, []wholeCase{
		{"a name for the email", emailLast, unsuitable},
		{"a name", emailFirst, "|sam42|cedar-Pocket-83"},
	})
	checkWholeWith(t, map[string]string{"username": "sam@mail.test"}, []wholeCase{
		{"an address", emailLast, "|sam@mail.test|cedar-Pocket-83"},
		{"an address for the name", emailFirst, unsuitable},
	})
}

func TestAnOptionsLabelOutweighsItsCode(t *testing.T) {
	nationality := func(options string) string {
		return passport + `<label>Nationality <select name=v><option value="">-` + options + `</select></label>`
	}
	checkWholeWith(t, map[string]string{"nationality": "CH"}, []wholeCase{
		{"another country's", nationality(`<option value=CH>Chinese<option value=SZ>Swiss<option value=IT>Italian`), unassisted},
		{"no country's", nationality(`<option value=CH>Choose later<option value=IT>Italian`), unassisted},
		{"its own", nationality(`<option value=CN>Chinese<option value=CH>Swiss<option value=NL>Dutch`), "CH"},
	})
	checkWholeWith(t, map[string]string{"nationality": "AU"}, []wholeCase{
		{"a like name", nationality(`<option value=AU>Austrian<option value=IT>Italian`), unassisted},
	})
}
