package engine_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

func Example() {
	app := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, `<form><label>Email <input type="email" required></label> <button>Join</button></form>`)
	})
	ctx := context.Background()
	s, err := engine.Launch(ctx, simdom.Backend{}, engine.Options{Handler: app, URL: "https://shop.test/"})
	if err != nil {
		log.Fatal(err)
	}
	defer s.Close(ctx)

	seen, err := s.Observe(ctx, engine.ObserveRequest{})
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, t := range seen.Targets {
		fmt.Println(t.Ref, t.Kind, t.Label)
	}

	_, err = s.Act(ctx, engine.ActRequest{Target: "t2", Action: engine.Click})
	fmt.Println(errors.Is(err, engine.CodeValidationBlocked))
	// Output:
	// t1 input Email
	// t2 button Join
	// true
}

func ExampleCommand_Codes() {
	fmt.Println(engine.CommandNavigate.Codes())
	fmt.Println(engine.CommandNavigate.OutcomeTypes())
	// Output:
	// [browser_connection_failed navigation_failed]
	// [navigation_completed blocked]
}
