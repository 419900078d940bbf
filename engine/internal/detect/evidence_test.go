package detect

import "testing"

func TestACardNeedsASignOfPayment(t *testing.T) {
	const afterIt = "payment_card cardholder=1 pan=2 exp_month=3 exp_year=3"
	check(t, Options{}, []example{
		{"a club's card", form("Pay", in("Clubkarte Kartennummer")), "-", ""},
		{"a gift card by its name", "<h1>Payment</h1>" + form("Pay", in("PAN", "name=order_giftCardInputs_pan")), "-", ""},
		{"a shop's name", "<h1>Checkout</h1>" + form("Pay", in("Numéro de carte Fourmilière")), "-", ""},
		{"a member's card that expires", form("Save", in("Member card number"), expiry), "- -", ""},
		{"too short a number", form("Pay", in("Kortnummer", "maxlength=10"), in("CVC")), "- -", ""},
		{"a plain number", form("Save", pan), "cc-number", ""},
		{"a plain number to pay with", form("Pay", pan), "cc-number", "payment_card pan=0"},
		{"a credit card's number", form("Save", in("Número de tarjeta de crédito")), "cc-number", "payment_card pan=0"},
		{"a plain number before a whole card", form("Pay", pan, in("Name on card"), pan, expiry), "cc-number cc-name cc-number cc-exp", afterIt},
		{"a captcha", form("Send", "<textarea></textarea><img src=/c.png>", in("Code", "name=ccv maxlength=4")), "- -", ""},
		{"a greeting card", "<h1>Flowers</h1>" + form("Next", in("Name on card")), "cc-name", ""},
		{"generated ids", each(`<input id=%>`, "x9Cvv-from", "a-4cc9-b", "kCcVq"), "- - -", ""},
		{"an icon's word", form("Pay", `<label><i class=material-icons>phone</i> Card number <input></label>`, expiry, cvc), wholeCard, oneExpiry},
		{"an icon's word as text", form("Pay", in("tel Card number"), expiry, cvc), wholeCard, oneExpiry},
		{"a holder's parts by their tokens", form("Pay", pan, expiry, in("Prénom", "autocomplete=cc-given-name"), in("Nom", "autocomplete=cc-family-name")),
			"cc-number cc-exp cc-given-name cc-family-name", "payment_card cardholder.given=2 cardholder.family=3 pan=0 exp_month=1 exp_year=1"},
		{"names that open an address", form("Pay", pan, expiry, in("First name", "autocomplete=cc-given-name"), in("Last name"), in("Street")),
			"cc-number cc-exp given-name family-name address-line1", "payment_card pan=0 exp_month=1 exp_year=1"},
	})
}

func TestALoginNeedsEvidence(t *testing.T) {
	const login = "email current-password"
	register := in("First name") + credentials + secret("Repeat password")
	check(t, Options{}, []example{
		{"a search", in("Passwörter durchsuchen"), "-", ""},
		{"a mention", in("Wachtwoord van de kluis hernoemen"), "current-password", ""},
		{"a password to create", "<title>Accedi</title>" + form("Avanti", secret("Scegli una password")), "new-password", ""},
		{"a newsletter's box", form("Log in", in("Email", "name=newsletter_email"), secret("Password")), login, "login/password password=1"},
		{"a description", form("Save", in("Description"), secret("PIN")), "- -", ""},
		{"a branch and a sub-account", form("Entrar", in("Agência"), in("Conta"), in("Conta dígito", "maxlength=2"), secret("Senha")),
			"- username - current-password", "login/full username=1 password=3"},
		{"a first step with a spare box", form("Next", in("Email"), `<input type=password hidden>`), "email", identifierStep},
		{"a first step with a way to sign up", "<form>" + in("Email") + "<button>Create account</button><button>Next</button></form>", "email", identifierStep},
		{"a first step or a sign-up", "<title>Anmelden oder Konto erstellen</title>" + form("Weiter", in("E-Mail")), "email", identifierStep},
		{"a guest's email with a spare box", "<h1>Checkout</h1>" + form("Next", in("Email"), `<input type=password hidden>`), "email", ""},
		{"a login before a registration", `<form action=/register>` + credentials + register + "<button>Log in</button><button>Register</button></form>",
			login + " given-name email new-password new-password", fullLogin},
		{"a login after a registration", form("Continue", register, credentials), "given-name email new-password new-password " + login, "login/full username=4 password=5"},
		{"transparent under its label", form("Log in", in("Email", `style="opacity:0"`), secret("Password", `style="opacity:0"`)), login, fullLogin},
	})
}

func TestWordsMeanWhatTheySay(t *testing.T) {
	check(t, Options{}, []example{
		{"across a space", "<h2>Adresse de livraison</h2>" + in("Pays") + in("No me llames"), "country -", ""},
		{"a compound apart", in("Sur name") + in("Pass word"), "family-name new-password", ""},
		{"against a token", in("Phone", "name=phone placeholder=Phone autocomplete=postal-code"), "postal-code", ""},
		{"a label against name and id", "Email <input name=phone id=telephone>", "email", ""},
		{"the names of things", in("Gizmo name") + in("Nom du dépôt"), "- -", ""},
		{"the names of people", in("Passenger name"), "name", ""},
		{"a label over its hint", "<div><b>Postcode</b><p>(as on your bill)</p><input></div>", "postal-code", ""},
		{"a place in an address", in("Street") + in("More information") + in("Location") + in("País / Región"), "address-line1 address-line2 address-level2 country", ""},
		{"a newsletter's only box", form("OK", "<input placeholder=Newsletter>"), "email", ""},
		{"a word of two languages", in("Film") + in("Genre"), "- -", ""},
		{"a name to sign in with", in("Имя (логин) (только латинские буквы и цифры)"), "username", ""},
		{"a former passport", in("Previous passport number") + in("Passport number"), "document_number document_number", "identity document_number=1"},
	})
}

func TestMessagesInAnyLanguage(t *testing.T) {
	type reading struct{ asks, verdict bool }
	for want, messages := range map[reading][]string{
		{asks: true}: {
			"Name is required", "Bitte geben Sie Ihren Namen ein", "Ce champ est obligatoire", "Correo no válido", "Podaj nazwisko",
			"Заполните это поле", "名前を入力してください", "请输入姓名", "Nimi on pakollinen", "The passwords do not match",
		},
		{verdict: true}: {
			"Wrong password", "Falsches Passwort", "Carte refusée", "Usuario o contraseña inválidos", "Invalid username or password",
			"Неверный пароль", "パスワードが間違っています", "密码错误", "Väärä salasana",
		},
		{}: {"Saved", "Gespeichert", "Merci !", "保存しました", "Thanks, we have sent you a link"},
	} {
		for _, message := range messages {
			if got := (reading{AsksForInput(message), IsVerdict(message)}); got != want {
				t.Errorf("%q reads as %+v, want %+v", message, got, want)
			}
		}
	}
}

func TestLookalikesAreLeftAlone(t *testing.T) {
	check(t, Options{}, []example{
		{"subscribing in the word for signing in", form("Jetzt anmelden", in("E-Mail")), "email", ""},
		{"signing in under that word", "<h1>Anmelden</h1>" + form("Anmelden", in("E-Mail")), "email", identifierStep},
		{"a taxpayer's number", "<h1>Acesse sua conta</h1>" + form("Continuar", in("CPF")), "username", identifierStep},
		{"an optional password", form("Weiter", in("E-Mail"), secret("Passwort (optional)")), "email new-password", ""},
		{"a token before the password", form("Log in", in("Username"), secret("Token"), secret("Password")),
			"username one-time-code current-password", "login/full username=0 password=2"},
		{"a card's first digits", form("Pagar", in("Primeros 6 dígitos de la tarjeta")), "-", ""},
		{"another card that expires", form("Next", in("Fishing card number"), expiry), "- -", ""},
		{"a holder's own number", form("Pay", in("תעודת זהות בעל הכרטיס"), pan, expiry), "- cc-number cc-exp", "payment_card pan=1 exp_month=2 exp_year=2"},
		{"a card's nickname", form("Save", in("Funny card name"), pan, in("Name on card"), expiry),
			"- cc-number cc-name cc-exp", "payment_card cardholder=2 pan=1 exp_month=3 exp_year=3"},
	})
}

func TestFieldsAreFoundWithLittleMarkup(t *testing.T) {
	const holderFirst = "payment_card cardholder=0 pan=1"
	check(t, Options{}, []example{
		{"labels after a caption", each("<div>%</div>", "Pay by card", "<input>", "Name on card", "<input>", "Credit card number"), "cc-name cc-number", holderFirst},
		{"labels in the row below", "<table><tr><td><input><td><input><tr><td>Name on card<td>Credit card number</table>", "cc-name cc-number", holderFirst},
		{"a repeated id", "<p><label for=a>Comment</label><input id=a></p><p><label for=a>Postcode</label><input id=a></p>", "- postal-code", ""},
		{"a focus guard", "<p>Postcode <input aria-hidden=true><input></p>", "- postal-code", ""},
		{"an abbreviation with dots", in("C.A.P."), "postal-code", ""},
		{"a number after its prefix", "<p>Mobile <input maxlength=4><input maxlength=12></p>", "tel-country-code tel", ""},
		{"countries by their codes", "<select>" + each("<option value=%>x</option>", "AT", "BE", "DK", "GB") + "</select>", "country", ""},
		{"the parts that an address lacks", in("First name") + in("Xyzzy") + in("Street") + in("Postcode") + in("Plugh"),
			"given-name family-name address-line1 postal-code address-level2", ""},
		{"a remark in an address", in("Street", "required") + in("Postcode", "required") + in("Plugh"), "address-line1 postal-code -", ""},
		{"a postal code in two boxes", "郵便番号 <input maxlength=3>-<input maxlength=4>", "postal-code*2 postal-code", ""},
		{"a box under an offer", "<p>Our newsletter comes each week.</p>" + form("OK", "<input>"), "email", ""},
	})
}
