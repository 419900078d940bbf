package detect

import (
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

const (
	fullLogin      = "login/full username=0 password=1"
	identifierStep = "login/identifier username=0"
	passwordStep   = "login/password password=0"
)

var credentials = in("Email") + secret("Password")

func TestLogins(t *testing.T) {
	signUp := "<h2>New here?</h2>" + in("Email") + secret("Password") + "<button>Create account</button>"
	signIn := "<h2>Members</h2>" + credentials + "<button>Log in</button>"
	check(t, Options{}, []example{
		{"bare", "<input><input type=password>", "username current-password", fullLogin},
		{"unknown language", form("Ingia", in("Jina la mtumiaji"), secret("Nenosiri")), "username current-password", fullLogin},
		{"telephone as identifier", form("Sign in", in("Mobile number"), secret("Password")), "username current-password", fullLogin},
		{"customer number and PIN", form("Log in", in("Customer number"), secret("PIN")), "username current-password", fullLogin},
		{"card number at a bank", form("Log in", in("Card number"), secret("Password")), "username current-password", fullLogin},
		{"loyalty number and PIN", form("Sign in", in("Frequent flyer number"), secret("PIN")), "username current-password", fullLogin},
		{"styles that say new", form("Continue", in("Email"), `<input type=password class=new-style data-rule=confirm>`), "email current-password", fullLogin},
		{"link to the sign-up", form("Continue", credentials) + `Don't have an account? <a href=/s>Sign up</a>`, "email current-password", fullLogin},
		{"tenant first", form("Log in", in("Company ID"), in("User ID"), secret("Password")), "organization username current-password", "login/full username=1 password=2"},
		{"new-password against autofill", form("Sign in", in("User", "autocomplete=new-password"), secret("Password", "autocomplete=new-password")), "username current-password", fullLogin},
		{"password shown", form("Sign in", in("Email"), in("Password"), "<button type=button>Hide</button>"), "email current-password", fullLogin},
		{"button before password", "<form>" + in("User") + "<button>Log in</button>" + secret("Password") + "</form>", "username current-password", fullLogin},
		{"sign-up as second button", "<form>" + credentials + "<button>Sign in</button><button>Create account</button></form>", "email current-password", fullLogin},
		{"sign-up as first button", "<h1>Sign in</h1><form>" + credentials + "<button>Create account</button><button>Sign in</button></form>", "email current-password", fullLogin},
		{"recovery button first", "<form>" + credentials + "<button>Forgot password</button><button>Sign in</button></form>", "email current-password", fullLogin},
		{"consent text", form("Continue", "<h1>Sign in</h1><p>Sign up for our newsletter and register for offers!</p>", credentials,
			"<label><input type=checkbox> Sign me up for the newsletter</label><p>By creating an account you agree to the terms.</p>"), "email current-password", fullLogin},
		{"marketing heading", "<h1>Sign in</h1>" + form("Sign in", "<h2>Join 2 million members</h2>", credentials), "email current-password", fullLogin},
		{"captcha", form("Log in", credentials, `<img src="/captcha.png">`, in("Security code")), "email current-password -", fullLogin},
		{"read-only until focused", form("Log in", in("Email", "readonly"), secret("Password", "readonly")), "email current-password", fullLogin},
		{"disabled password", form("Log in", in("Email"), secret("Password", "disabled")), "email current-password", fullLogin},
		{"shadow roots", `<form><x-a><template shadowrootmode=open>` + in("Email") + `</template></x-a><x-b><template shadowrootmode=closed>` + secret("Password") + `</template></x-b></form>`, "email current-password", fullLogin},
		{"form attribute", `<form id=a></form>` + in("Email", "form=a") + secret("Password", "form=a"), "email current-password", fullLogin},

		{"two forms", "<form>" + signUp + "</form><form>" + signIn + "</form>", "email new-password email current-password", "login/full username=2 password=3"},
		{"two in one form", "<form>" + signIn + signUp + "</form>", "email current-password email new-password", fullLogin},
		{"two with no form", "<div>" + signUp + "</div><div>" + signIn + "</div>", "email new-password email current-password", "login/full username=2 password=3"},
		{"two, and only one says what it is", form("Continue", credentials) + form("Sign in", credentials), "email new-password email current-password", "login/full username=2 password=3"},
		{"two fieldsets, one button", form("Continue", "<fieldset><legend>Create an account</legend>", credentials, "</fieldset><fieldset><legend>Sign in</legend>", credentials, "</fieldset>"),
			"email new-password email current-password", "login/full username=2 password=3"},
		{"search and newsletter around it", `<input type=search><div>` + credentials + `<button>Go</button></div><footer>` + in("Email") + `<button>Subscribe</button></footer>`,
			"- email current-password email", "login/full username=1 password=2"},
	})
}

func TestFormsThatAreNoLogin(t *testing.T) {
	check(t, Options{}, []example{
		{"sign-up by its button", form("Create account", credentials, `<a href=/login>Already a member? Sign in</a>`), "email new-password", ""},
		{"sign-up by its heading", "<h1>Create your account</h1>" + form("Continue", credentials), "email new-password", ""},
		{"sign-up by its title", "<title>Sign up</title>" + form("Continue", credentials), "email new-password", ""},
		{"sign-up by its token", form("Continue", in("Email"), secret("Password", "autocomplete=new-password")), "email new-password", ""},
		{"sign-up by its fields", form("OK", in("Name"), credentials), "name email new-password", ""},
		{"sign-up by its link to the login", form("Continue", credentials) + `Have an account? <a href=/l>Log in</a>`, "email new-password", ""},
		{"sign-up by its button to the login", form("Continue", credentials) + `Have an account? <button type=button>Log in</button>`, "email new-password", ""},
		{"recovery by a new password", "<h1>Neues Passwort</h1>" + form("Weiter", in("Benutzername")), "username", ""},
		{"sign-up by its advice", form("Next", credentials, "<p>Password strength: weak</p>"), "email new-password", ""},
		{"sign-up that says Anmelden", "<h1>Konto erstellen</h1>" + form("Anmelden", in("Vorname"), in("Nachname"), credentials), "given-name family-name email new-password", ""},
		{"first step of a sign-up", "<h1>Create your account</h1>" + form("Next", in("Email", "autocomplete=username")), "username", ""},
		{"repeated password", form("Log in", credentials, secret("Repeat")), "email new-password new-password", ""},
		{"change", form("Save", secret("Password"), secret("New password"), secret("Confirm")), "current-password new-password new-password", ""},
		{"reset", "<h1>Reset your password</h1>" + form("Continue", secret("Password")), "new-password", ""},
		{"set a password", "<h1>Choose a new password</h1>" + form("Continue", secret("Password")), "new-password", ""},
		{"change of email", "<h1>Change your email</h1>" + form("Save", in("New email"), secret("Current password")), "email current-password", ""},
		{"recovery", "<title>Sign in</title><h1>Forgot your password?</h1>" + form("Continue", in("Username"), `<a href=/>Back to sign in</a>`), "username", ""},
		{"recovery by its prose", "<h1>Account login</h1>" + form("Send link", "<p>Tell us your address, and we will send you a link to reset your password.</p>", in("Email")), "email", ""},
		{"newsletter that says Anmelden", "<h2>Newsletter</h2>" + form("Anmelden", in("E-Mail")), "email", ""},
		{"lone email", form("Continue", in("Email")), "email", ""},
		{"guest checkout", "<h1>Checkout</h1>" + form("Continue", in("Email"), `<a href=/login>Log in</a>`), "email", ""},
		{"footer of a login page", "<title>Sign in</title><h1>Sign in</h1><a href=/sso>With your employer</a><footer>" + form("OK", in("Email")) + "</footer>", "email", ""},
		{"contact", form("Send", in("Your name", "name=user_name"), in("Email"), "<textarea></textarea>"), "name email -", ""},
		{"a card's password", form("결제", in("카드번호"), in("유효기간"), secret("비밀번호 앞 2자리")), "cc-number cc-exp current-password", "payment_card pan=0 exp_month=1 exp_year=1"},
		{"masked tax number", form("Continue", secret("Social security number")), "-", ""},
		{"masked answer", form("Continue", secret("Security answer")), "-", ""},
	})
}

func TestLoginSteps(t *testing.T) {
	boxes := func(n int, attrs string) string { return strings.Repeat("<input "+attrs+">", n) }
	codes := func(n int) string { return strings.Repeat(" one-time-code", n-1) }
	check(t, Options{}, []example{
		{"identifier by heading", "<h1>Sign in</h1>" + form("Next", in("Email")), "email", identifierStep},
		{"identifier by title", "<title>Log in</title>" + form("Continue", in("Email")), "email", identifierStep},
		{"identifier by token", form("Next", in("Email", "autocomplete=username")), "username", identifierStep},
		{"identifier by label", form("Next", in("Email or username")), "username", identifierStep},
		{"identifier or sign-up", "<h1>Log in or sign up</h1>" + form("Continue", in("Email")), "email", identifierStep},
		{"identifier in German", "<h1>Anmelden</h1>" + form("Weiter", in("E-Mail-Adresse"), `<a href=/n>Konto erstellen</a>`), "email", identifierStep},
		{"identifier with marketing", "<h1>Sign in</h1>" + form("Next", "<p>Subscribe to our newsletter</p>", in("Email")), "email", identifierStep},
		{"identifier with hidden password", "<h1>Sign in</h1>" + form("Next", in("Email"), "<input type=password hidden>"), "email", identifierStep},
		{"identifier with decoy password", "<h1>Sign in</h1>" + form("Next", in("Email"), `<input type=password style="position:absolute;left:-9999px">`), "email !", identifierStep},
		{"identifier before a code", "<h1>Sign in</h1>" + form("Send code", in("Phone number")), "username", identifierStep},
		{"identifier and code", form("Sign in", in("Email"), in("Confirmation code")), "email one-time-code", fullLogin},
		{"identifier is a bank card", "<h1>Sign in</h1>" + form("Next", pan), "username", identifierStep},
		{"password", form("Next", secret("Password")), "current-password", passwordStep},
		{"password after a fixed identifier", form("Sign in", in("Email", "readonly"), secret("Password")), "email current-password", "login/password password=1"},

		{"code by token", form("Verify", in("Code", "autocomplete=one-time-code")), "one-time-code", passwordStep},
		{"code by label", form("Verify", in("Verification code")), "one-time-code", passwordStep},
		{"code by prose", "<p>We sent a text message to your phone.</p>" + form("OK", in("Code")), "one-time-code", passwordStep},
		{"code in Chinese", form("登录", in("手机号"), in("验证码"), "<button type=button>获取验证码</button>"), "username one-time-code", fullLogin},
		{"masked code", form("Verify", secret("One-time password")), "one-time-code", passwordStep},
		{"masked code beside the password", form("Sign in", credentials, secret("Authenticator code")), "email current-password one-time-code", fullLogin},
		{"masked security code beside the password", form("Sign in", credentials, secret("Security code")), "email current-password one-time-code", fullLogin},
		{"four boxes", form("OK", boxes(4, "maxlength=1")), "one-time-code*4" + codes(4), passwordStep},
		{"eight masked boxes", "<h1>Two-step verification</h1>" + boxes(8, "type=password maxlength=1"), "one-time-code*8" + codes(8), passwordStep},
		{"boxes with no length", form("OK", boxes(6, `aria-label="Digit"`)), "one-time-code*6" + codes(6), passwordStep},
		{"first box takes a paste", form("OK", `<input maxlength=6 autocomplete=one-time-code>`, boxes(5, "maxlength=1")), "one-time-code*6" + codes(6), passwordStep},
		{"two boxes of three", form("OK", "SMS code", boxes(2, "maxlength=3")), "one-time-code*2" + codes(2), passwordStep},
		{"transparent over drawn boxes", form("OK", `<input autocomplete=one-time-code style="opacity:0">`), "one-time-code", passwordStep},

		{"postcode", form("Go", in("Postal code", "maxlength=6 autocomplete=one-time-code")), "postal-code", ""},
		{"postcode in boxes", form("Go", "<fieldset><legend>ZIP code</legend>", boxes(5, "maxlength=1"), "</fieldset>"), "postal-code*5" + strings.Repeat(" postal-code", 4), ""},
		{"coupon", form("Apply", in("Coupon code", "name=code maxlength=6")), "-", ""},
		{"coupon that was sent", "<h1>Redeem a voucher</h1><p>Type what we sent you.</p>" + form("Apply", in("Code")), "-", ""},
		{"product code", form("Verify", in("Product code", "name=code")), "-", ""},
		{"product key in boxes", form("Activate", "<h1>Product key</h1>", boxes(5, "maxlength=1")), "- - - - -", ""},
		{"code of a sign-up", "<h1>Finish creating your account</h1>" + form("Sign up", in("Verification code")), "one-time-code", ""},
	})
}

func TestLoginsInFrames(t *testing.T) {
	login := form("Sign in", credentials)
	check(t, Options{}, []example{
		{"whole in another origin", frame("id.test", "", login), "email current-password", fullLogin},
		{"opaque origin", frame("shop.test", "sandbox=allow-forms", login), "email current-password", ""},
		{"password in the same origin", form("Sign in", in("Email"), frame("shop.test", "", secret("Password"))), "email current-password", fullLogin},
		{"password in another origin", form("Sign in", in("Email"), frame("ads.test", "", secret("Password"))), "email current-password", identifierStep},
		{"identifier in another origin", form("Sign in", frame("ads.test", "", in("Email")), secret("Password")), "email current-password", "login/password password=1"},
		{"a foreign field in between", form("Sign in", in("Email"), frame("ads.test", "", in("Username")), secret("Password")), "email username current-password", "login/full username=0 password=2"},
	})
}

func TestHoneypots(t *testing.T) {
	var examples []example
	for name, trap := range map[string]string{
		"off screen":        in("Email", `style="position:absolute;left:-9999px"`),
		"transparent":       `<div style="opacity:0">` + in("Username") + `</div>`,
		"of no size":        in("Email", `style="width:0;height:0;padding:0;border:0"`),
		"labelled":          in("If you are human, leave this field blank", "name=email"),
		"in German":         in("Dieses Feld bitte leer lassen", "name=username"),
		"told in a hint":    in("Website", "aria-describedby=h") + "<p id=h>Leave this field empty.</p>",
		"named":             `<input name=honeypot>`,
		"out of every path": `<div aria-hidden=true><input type=password tabindex=-1></div>`,
		"transparent frame": frame("shop.test", `style="opacity:0"`, secret("Password")),
	} {
		examples = append(examples, example{name, form("Sign in", in("Email"), trap, secret("Password")), "email ! current-password", "login/full username=0 password=2"})
	}
	check(t, Options{}, append(examples,
		example{"an optional field is none", in("Phone (leave blank if you have none)"), "tel", ""},
		example{"a transparent select is none", dropdown(`name=country style="opacity:0"`, "A", "B"), "country", ""},
	))
}

func TestAPasswordThatWasMaskedStaysOne(t *testing.T) {
	p := load(t, form("Ingia", in("Jina"), in("Nenosiri")))
	r := Read(p, Options{Masked: map[driver.NodeID]bool{p.Targets[1].Node.ID: true}})
	if _, bound := summarize(p, r); bound != fullLogin {
		t.Errorf("got %q", bound)
	}
}
