package abtest_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"

	"github.com/agentbrowse-go/agentbrowse/abtest"
	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/assist"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/matchfill"
	"github.com/agentbrowse-go/agentbrowse/protected"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

// observedLogin stands in for abtest.Open, which needs a test.
func observedLogin(ctx context.Context, model assist.Runtime) (*engine.Session, engine.Observation) {
	app := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><h1>Sign in</h1><form>
			<label>Email <input type="email"></label>
			<label>Password <input type="password"></label><button>Sign in</button></form>`)
	})
	session, err := engine.Launch(ctx, simdom.Backend{}, engine.Options{URL: "https://shop.test/login", Handler: app, Assist: model})
	if err != nil {
		log.Fatal(err)
	}
	page, err := session.Observe(ctx, engine.ObserveRequest{})
	if err != nil {
		log.Fatal(err)
	}
	return session, page
}

func ExampleMatchStore() {
	ctx := context.Background()
	session, page := observedLogin(ctx, nil)
	defer session.Close(ctx)

	store := abtest.MatchStore(matchfill.Map(map[string]string{"email": "robin@mail.test", "phone": "+15555550100"})...)
	match := matchfill.Match(page.Targets[0], store, matchfill.Options{})
	fmt.Println(match.Kind, store.Reads())

	result, err := matchfill.Fill(ctx, session, page.Targets[0], match, nil)
	fmt.Println(result.OutcomeType, err, store.Reads())
	// Output:
	// ready []
	// action_completed <nil> [email]
}

func ExampleGroupStore() {
	ctx := context.Background()
	session, page := observedLogin(ctx, nil)
	defer session.Close(ctx)

	store := abtest.GroupStore(
		abtest.Group("card", map[forms.Key]string{"pan": "4111111111111111"}),
		abtest.Group("account", map[forms.Key]string{"username": "robin@mail.test", "password": "tulip-Anchor-58"}),
	)
	form := page.FillableForms[0]
	match := matchfill.MatchForm(form, store, matchfill.Options{})
	result, err := matchfill.FillForm(ctx, form, match, protected.Filler{Session: session}, nil)
	fmt.Println(result.Execution.Kind, err, store.Reads())
	// Output: success <nil> [account]
}

func ExampleResolver() {
	ctx := context.Background()
	session, page := observedLogin(ctx, nil)
	defer session.Close(ctx)

	email := matchfill.Match(page.Targets[0], matchfill.Candidates{
		{Ref: "email", Resolve: &matchfill.Lookup{Kind: "profile", Key: "work.email"}},
	}, matchfill.Options{})
	login := matchfill.MatchForm(page.FillableForms[0], matchfill.Groups{
		{Ref: "account", FieldKeys: forms.Login.Keys()},
	}, matchfill.Options{})

	resolver := abtest.Resolver(map[string]matchfill.Resolved{
		"work.email": abtest.ResolvedValue("robin@mail.test"),
		"account":    abtest.ResolvedArtifact(map[forms.Key]string{"username": "robin@mail.test", "password": "tulip-Anchor-58"}),
	})
	results, err := matchfill.Resolve(ctx, resolver, email, login)
	fmt.Println(results[0].Kind, results[1].Kind, err, len(resolver.Plans()))

	_, err = matchfill.Resolve(ctx, abtest.Resolver(nil), email)
	fmt.Println(err)
	// Output:
	// ready ready_group <nil> 2
	// resolving candidate "email": the resolver has no answer for "work.email", only for []
}

func ExampleScriptedRuntime() {
	type summary struct {
		Heading string `json:"heading"`
	}
	ctx := context.Background()
	session, _ := observedLogin(ctx, abtest.ScriptedRuntime(summary{"Sign in"}, `{"heading": 7}`, assist.ErrTruncated))
	defer session.Close(ctx)

	fmt.Println(engine.ExtractAs[summary](ctx, session, ""))
	_, err := engine.ExtractAs[summary](ctx, session, "")
	fmt.Println(engine.CodeOf(err))
	_, err = engine.ExtractAs[summary](ctx, session, "")
	fmt.Println(errors.Is(err, engine.CodeExtractOutputTruncated))
	// Output:
	// {Sign in} <nil>
	// extract_failed
	// true
}
