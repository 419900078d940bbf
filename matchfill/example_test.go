package matchfill_test

import (
	"context"
	"fmt"
	"log"
	"net/http"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/matchfill"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

func Example() {
	shop := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><form>
			<label>Surname <input></label>
			<label>Postcode <input></label>
			<label>Password <input type="password"></label></form>`)
	})
	ctx := context.Background()
	session, err := engine.Launch(ctx, simdom.Backend{}, engine.Options{URL: "https://shop.test/join", Handler: shop})
	if err != nil {
		log.Fatal(err)
	}
	defer session.Close(ctx)
	page, err := session.Observe(ctx, engine.ObserveRequest{})
	if err != nil {
		log.Panic(err)
	}

	profile := matchfill.Map(map[string]string{"last_name": "Doe", "zip": "02134"})
	for _, target := range page.Targets {
		match := matchfill.Match(target, profile, matchfill.Options{})
		if match.Kind != matchfill.Ready {
			fmt.Println(target.Label, "is", match.Reason)
			continue
		}
		if _, err := matchfill.Fill(ctx, session, target, match, nil); err != nil {
			log.Panic(err)
		}
		fmt.Println(target.Label, "got", match.CandidateRef)
	}
	// Output:
	// Surname got last_name
	// Postcode got zip
	// Password is protected_target
}
