package forms_test

import (
	"context"
	"fmt"
	"log"
	"net/http"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

func ExampleRules() {
	site := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><form><label>Crew number <input></label><input name="f_17"></form>`)
	})
	rules := &forms.Rules{
		Words:     map[forms.Topic][]string{"username": {"crew number"}},
		Overrides: []forms.Override{{Host: "shop.test", Name: "f_17", Meaning: "postal-code"}},
	}

	ctx := context.Background()
	session, err := engine.Launch(ctx, simdom.Backend{}, engine.Options{URL: "https://shop.test/", Handler: site, Rules: rules})
	if err != nil {
		log.Fatal(err)
	}
	page, err := session.Observe(ctx, engine.ObserveRequest{})
	if err != nil {
		log.Fatal(err)
	}
	defer session.Close(ctx)
	for _, target := range page.Targets {
		fmt.Println(target.Ref, target.Meaning)
	}
	// Output:
	// t1 username
	// t2 postal-code
}
