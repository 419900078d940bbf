package protected_test

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/abtest"
	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/assist"
)

// echoing fills a card's number into a page that then runs a script on its groups of four.
func echoing(t *testing.T, model assist.Runtime, script string) *site {
	s := open(t, model, `<label>Card number <input oninput="groups = value.match(/..../g); `+script+`"></label><div id=echo></div>`, "pan")
	s.fill(stored, nil)
	if _, err := s.session.CancelExposure(t.Context()); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestASplitSecretShowsNowhere(t *testing.T) {
	group := regexp.MustCompile(`1488|0343`) // the first six and the last four are no secret
	for _, markup := range []string{
		"<li>#</li>", "<h3>#</h3>", "<s>#</s> ", "<span>#</span>", "<button type=button>#</button>", "<p role=alert>#</p>", "<input readonly value=#>",
	} {
		t.Run(markup, func(t *testing.T) {
			model := script(`{}`)
			s := echoing(t, model, `if (value) echo.innerHTML = groups.map(g => '`+markup+`'.replace('#', g)).join('')`)
			read, _ := s.session.Read(t.Context(), engine.ReadRequest{})
			observed, _ := s.session.Observe(t.Context(), engine.ObserveRequest{})
			results, _ := json.Marshal(observed)
			page, _ := abtest.Page(t, s.session).Find("#echo").Html()
			_, _ = s.session.Extract(t.Context(), engine.ExtractRequest{Schema: json.RawMessage(`{"type":"object"}`)})
			for exit, text := range map[string]string{"read": read.Text, "observe": string(results), "Page": page, "the prompt": prompts(model)} {
				if group.MatchString(text) || exit != "observe" && !strings.Contains(text, "redacted") {
					t.Errorf("%s gives %s", exit, text)
				}
			}
		})
	}
}

func TestASavedStateHoldsNoCardNumber(t *testing.T) {
	s := echoing(t, nil, `if (value) { localStorage.draft = JSON.stringify({groups}); localStorage.theme = 'dark'; document.cookie = 'c=' + btoa(value) }`)
	state, err := s.session.State(t.Context())
	if err != nil || len(state.Cookies) != 0 || len(state.Origins) != 1 || len(state.Origins[0].LocalStorage) != 1 {
		t.Errorf("the state is %+v, %v", state, err)
	}
}

func TestASavedStateHoldsNoPassword(t *testing.T) {
	const login = `<h1>Sign in</h1><label>User <input oninput="document.cookie = 'user=' + value"></label>
		<label>Password <input type=password oninput="localStorage.remembered = btoa(value)"></label>`
	for password, items := range map[string]int{"cedar-Pocket-83": 0, "sam-4711": 1} {
		s := open(t, nil, login, "username", "password")
		s.fill(map[string]string{"username": "sam-4711", "password": password}, nil)
		state, err := s.session.State(t.Context())
		if err != nil || len(state.Cookies) != 1 || len(state.Origins) != items {
			t.Errorf("with the password %s, the state is %+v, %v", password, state, err)
		}
	}
}
