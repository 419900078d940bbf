package login_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/agentbrowse-go/agentbrowse/abtest"
	"github.com/agentbrowse-go/agentbrowse/abtest/examples/login"
	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/harness/fixture"
	"github.com/agentbrowse-go/agentbrowse/protected"
)

const password = "plum-Lantern-47"

const loginForm = `<form method="post" action="/session">
	<label>Email <input name="email" type="email" autocomplete="username"></label>
	<label>Password <input name="password" type="password"></label>
	<button>Sign in</button>
</form>`

var app = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
	fmt.Fprint(w, "<!doctype html><title>Library</title>")
	switch {
	case r.Method != http.MethodPost:
		fmt.Fprint(w, loginForm)
	case r.FormValue("password") == password:
		fmt.Fprint(w, "<h1>Your books</h1>")
	default:
		fmt.Fprint(w, `<p role="alert">Wrong email or password</p>`, loginForm)
	}
})

func signIn(t *testing.T, s *engine.Session, password string) login.Outcome {
	t.Helper()
	account := protected.NewValues(map[forms.Key]string{forms.KeyUsername: "reader@mail.test", forms.KeyPassword: password})
	outcome, err := login.SignIn(t.Context(), s, account)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func TestSignsIn(t *testing.T) {
	abtest.Each(t, func(t *testing.T) {
		s := abtest.Open(t, app, "/login")
		abtest.Golden(t, signIn(t, s, password))

		if heading := abtest.Page(t, s).Find("h1").Text(); heading != "Your books" {
			t.Errorf("the page says %q", heading)
		}
		if sent := abtest.Requests(t, s)[1]; sent.URL.Path != "/session" || sent.Form.Get("email") != "reader@mail.test" {
			t.Errorf("the agent sent %v to %s", sent.Form, sent.URL)
		}
	})
}

func TestReportsAWrongPassword(t *testing.T) {
	abtest.Each(t, func(t *testing.T) {
		abtest.Golden(t, signIn(t, abtest.Open(t, app, "/login"), "not-the-Password-1"))
	})
}

func TestDoesNotTakeAServerErrorForSuccess(t *testing.T) {
	abtest.Each(t, func(t *testing.T) {
		broken := fixture.World{Routes: []fixture.Route{{Path: "/session", Status: http.StatusInternalServerError, Body: "<h1>Sorry</h1>"}}}
		abtest.Golden(t, signIn(t, abtest.Options{World: broken}.Open(t, app, "/login"), password))
	})
}

func TestClosesAnOfferThatCoversTheButton(t *testing.T) {
	abtest.Each(t, func(t *testing.T) {
		s := abtest.Open(t, app, "/login")
		abtest.Mutate(t, s, func(page *goquery.Document) {
			page.Find("body").AppendHtml(`<dialog open style="position: fixed; inset: 0; width: 100%; height: 100%">
				<form method="dialog">Ten percent off <button>Close</button></form></dialog>`)
		})
		abtest.Golden(t, signIn(t, s, password))
	})
}

func TestTriesAgainWhenTheButtonGoesStale(t *testing.T) {
	abtest.Each(t, func(t *testing.T) {
		s := abtest.Open(t, app, "/login")
		abtest.FailNext(t, s, engine.CodeStaleTarget)
		abtest.Golden(t, signIn(t, s, password))
	})
}
