package detect

import "testing"

func TestSecretsOfOtherThings(t *testing.T) {
	user := in("Username") + secret("Password")
	const inUse, chosen = "username current-password", "email new-password"
	check(t, Options{}, []example{
		{"a network", "<title>Router login</title>" + form("OK", in("SSID"), secret("Password")), "- current-password", ""},
		{"a mail server", form("Next", in("Host"), in("Port"), user), "- - " + inUse, ""},
		{"a mail server in Russian", form("Далее", in("Сервер"), in("Логин"), secret("Пароль")), "- " + inUse, ""},
		{"a button that applies", form("Apply", user), inUse, ""},
		{"another user's role", form("OK", user, dropdown("aria-label=Role", "Admin", "Editor")), inUse + " -", ""},
		{"a token", form("Connect", in("Client ID"), secret("Auth token")), inUse, ""},
		{"a token by its name", form("Next", `<input type=password name=token>`), "current-password", ""},
		{"a bank account", form("Next", in("Routing number"), secret("Account number")), "- current-password", ""},
		{"a post", `<form action="/login?action=post"><p>This content is password protected.</p>` + secret("Password") + "<button>Enter</button></form>", "current-password", ""},
		{"a file", "<h1>Open this file</h1>" + form("Unlock", secret("Password")), "current-password", ""},
		{"a new PIN", form("Next", secret("New PIN"), secret("Confirm PIN")), "new-password new-password", ""},
		{"a password's length", form("Weiter", credentials, "<p>Mindestens 8 Zeichen</p>"), chosen, ""},
		{"a referral", form("Next", credentials, in("Referral code")), chosen + " -", ""},
		{"a nickname", form("Next", in("Nickname")), "username", ""},
		{"a new username", form("Next", in("Choose a username")), "username", ""},
		{"a security code", form("Next", in("Security code")), "one-time-code", ""},
	})
}

func TestDoubtsYieldToALogin(t *testing.T) {
	const user = "email current-password"
	check(t, Options{}, []example{
		{"a server to sign in to", form("Log in", credentials, in("Server")), user + " -", fullLogin},
		{"a token as second factor", form("OK", credentials, in("Token")), user + " -", fullLogin},
		{"a password named secret", "<title>Login</title>" + form("OK", in("Email"), `<input type=password name=secret>`), user, fullLogin},
		{"a secret code", "<title>Connexion</title>" + form("Valider", in("Email"), secret("Code secret")), user, fullLogin},
		{"a length", form("Log in", credentials, "<p>6+ characters</p>"), user, fullLogin},
		{"a sign-in for a file", "<h1>Sign in to view this document</h1>" + form("Next", secret("Password")), "current-password", passwordStep},
		{"a locked session", form("Unlock", secret("Password")), "current-password", passwordStep},
		{"a nickname", "<h1>Sign in</h1>" + form("Next", in("Nickname")), "username", identifierStep},
		{"a security code to verify", form("Verify", in("Security code")), "one-time-code", passwordStep},
		{"a security code of six digits", form("Next", in("Security code", "maxlength=6")), "one-time-code", passwordStep},
		{"a security code that was sent", form("Next", in("Security code"), "<a href=/r>Resend</a>"), "one-time-code", passwordStep},
	})
}
