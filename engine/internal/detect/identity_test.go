package detect

import "testing"

func TestIdentities(t *testing.T) {
	parts := in("Day") + in("Month") + in("Year")
	legend := func(text, content string) string {
		return "<fieldset><legend>" + text + "</legend>" + content + "</fieldset>"
	}
	passport := in("Passport number")
	check(t, Options{}, []example{
		{"a document number", passport, "document_number", "identity document_number=0"},
		{"a nationality", "<label>Country of citizenship" + dropdown("autocomplete=country", "France", "Spain") + "</label>", "nationality", "identity nationality=0"},
		{"a name with a date of birth", in("Name") + in("Date of birth", `placeholder="DD/MM/YYYY"`), "name bday", "identity full_name=0 date_of_birth=1"},
		{"a name alone", in("First name") + in("Last name") + in("Country"), "given-name family-name country", ""},
		{"a date of birth alone", in("Birthday"), "bday", ""},
		{"name as in the passport", in("Full name (as in your passport)") + in("Passport no.") + in("Place of birth") + in("Issuing authority") + in("Document type"),
			"name document_number - - -", "identity full_name=0 document_number=1"},
		{"an issuer by its name", passport + dropdown("name=docIssuer", "France", "Spain"), "document_number issuing_country", "identity document_number=0 issuing_country=1"},
		{"country of residence", passport + in("Issuing country") + in("Country of residence") + in("Country of birth"),
			"document_number issuing_country country -", "identity document_number=0 issuing_country=1"},
		{"a shared prefix", `<input name=passport_number><input name=passport_first_name><input name=passport_expiry><input name=passport_nationality><input name=passport_dob>`,
			"document_number given-name expiry_date nationality bday", "identity full_name.given=1 document_number=0 date_of_birth=4 nationality=3 expiry_date=2"},
		{"split issue and expiry", passport + legend("Date of issue", parts) + legend("Expiry date", parts),
			"document_number issue_date issue_date issue_date expiry_date expiry_date expiry_date",
			"identity document_number=0 issue_date.day=1 issue_date.month=2 issue_date.year=3 expiry_date.day=4 expiry_date.month=5 expiry_date.year=6"},
		{"split by options", passport + "<p>Valid until" + numbers("", 1, 12) + numbers("", 1, 31) + numbers("", 2026, 2040) + "</p>",
			"document_number expiry_date expiry_date expiry_date", "identity document_number=0 expiry_date.month=1 expiry_date.day=2 expiry_date.year=3"},
		{"split by placeholders", in("Nom") + `<p>Date de naissance <input placeholder=JJ><input placeholder=MM><input placeholder=AAAA></p>`,
			"name bday-day bday-month bday-year", "identity full_name=0 date_of_birth.day=1 date_of_birth.month=2 date_of_birth.year=3"},
		{"split by a format", `<p>Date of birth (MM/DD/YYYY) <input maxlength=2><input maxlength=2><input maxlength=4></p>`, "bday-month bday-day bday-year", ""},
		{"split in an unknown order", `<p>Date of birth <input maxlength=2><input maxlength=2><input maxlength=4></p>`, "bday*3 bday bday-year", ""},
		{"each part names its date", in("Day of birth") + in("Month of birth") + in("Year of birth"), "bday-day bday-month bday-year", ""},
		{"units after the parts", `<p>生年月日 <input>年<input>月<input>日</p>`, "bday-year bday-month bday-day", ""},
		{"units before the parts", legend("出生日期", `年<input>月<input>日<input>`), "bday-year bday-month bday-day", ""},
		{"a lifetime of years", numbers("", 1, 31) + numbers("", 1, 12) + numbers("", 1920, 2010), "bday-day bday-month bday-year", ""},
		{"a travel date", passport + legend("Date of arrival", parts), "document_number - - -", "identity document_number=0"},
		{"an identity card", legend("Identity card", in("Card number")+in("Expiry date")), "document_number expiry_date", "identity document_number=0 expiry_date=1"},
		{"a passport and a card", form("Book", passport, in("Expiry date", "placeholder=MM/YYYY"), pan, in("Expiry date"), cvc),
			"document_number expiry_date " + wholeCard, "identity document_number=0 expiry_date=1; payment_card pan=2 exp_month=3 exp_year=3 cvv=4"},
		{"expiry before the number", form("Book", legend("Payment", pan+cvc), legend("Passport", in("Expires")+in("Number"))),
			"cc-number cc-csc expiry_date document_number", "payment_card pan=0 cvv=1; identity document_number=3 expiry_date=2"},
		{"two passengers", form("Book", in("Name"), passport, in("Name"), passport), "name document_number name document_number",
			"identity full_name=0 document_number=1; identity full_name=2 document_number=3"},
		{"the contact is not the passenger", form("Book", legend("Contact", in("Name")+in("Email")), legend("Passenger", in("First name")+in("Surname")+passport)),
			"name email given-name family-name document_number", "identity full_name.given=2 full_name.family=3 document_number=4"},
		{"a second surname", in("Nombre") + in("Primer apellido") + in("Segundo apellido") + passport, "given-name family-name family-name document_number",
			"identity full_name.given=0 full_name.family=1 document_number=3"},
		{"a name and its reading", in("お名前（姓）") + in("お名前（名）") + in("セイ") + in("メイ") + in("生年月日"), "family-name given-name family-name given-name bday",
			"identity full_name.family=0 full_name.given=1 date_of_birth=4"},
		{"issuer and visa", in("Document number") + in("Issued by") + in("Issued on") + in("Visa expiry date"), "document_number - issue_date -", "identity document_number=0 issue_date=2"},
		{"an invoice", in("Invoice document number"), "-", ""},
		{"an emergency contact", form("Book", passport, in("Emergency contact name")), "document_number name", "identity document_number=0"},
		{"another origin never joins", form("Book", in("Name"), passport, frame("ads.test", "", in("Date of birth"))), "name document_number bday", "identity full_name=0 document_number=1"},
	})
}

func TestMeanings(t *testing.T) {
	check(t, Options{}, []example{
		{"a shared prefix", `<input name=billing_address_city><input name=billing_address_zip><input name=billing_address_first_name><input name=billing_address_line2><input name=billing_address_phone><input name=billing_address_company><input name=billing_address_name>`,
			"address-level2 postal-code given-name address-line2 tel organization name", ""},
		{"a prefix with a meaning", `<input name=email_form_first_name><input name=email_form_city><input name=email_form_email>`, "given-name address-level2 email", ""},
		{"paths and run-together words", `<input name="user[address][state]"><input name="ctl00$txtFName"><input name=shippinglastname><input id=ZIPCode>`, "address-level1 given-name family-name postal-code", ""},
		{"tokens", `<input autocomplete="section-a shipping Address-Level3"><input autocomplete="work tel-extension"><input autocomplete=nope>`, "address-level3 tel-extension -", ""},
		{"a label outweighs a name", in("Email", "name=username") + in("City", "name=address3"), "email address-level2", ""},
		{"plain names", in("Nombre") + in("Apellidos"), "given-name family-name", ""},
		{"two lines of address", in("Address") + "<input>" + in("Town"), "address-line1 address-line2 address-level2", ""},
		{"options", dropdown("", "Albania", "Canada") + dropdown("", "Alabama", "Alaska") + dropdown("", "Peru +51", "Chile +56"), "country address-level1 tel-country-code", ""},
		{"a telephone in parts", `<p>Phone <input maxlength=3><input maxlength=3><input maxlength=4></p>`, "tel*3 tel tel", ""},
		{"a value is no evidence", `<input name=a value="Your e-mail">`, "-", ""},
		{"nothing to say", in("Subject") + in("Product name") + in("Fax") + in("Quantity", "type=tel") + "<label>Sort by" + dropdown("", "Name", "City") + "</label>", "- - - - -", ""},
		{"test ids are no evidence", `<input data-testid=email data-f=password>`, "-", ""},
	})
}
