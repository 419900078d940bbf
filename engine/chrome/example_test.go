package chrome_test

import (
	"context"
	"fmt"
	"log"
	"net/http"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/chrome"
)

// It has no Output comment, as go test must pass on a machine without Chrome.
func ExamplePool() {
	ctx := context.Background()
	app := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<title>Shop</title>") })

	pool := chrome.NewPool(chrome.Backend{})
	defer pool.Close()
	session, err := engine.Launch(ctx, pool, engine.Options{URL: "https://shop.test/", Handler: app})
	if err != nil {
		log.Print(err)
		return
	}
	defer session.Close(ctx)
	fmt.Println(session.Started().Title)
}

func ExampleRemote() {
	_, err := engine.Attach(context.Background(), chrome.Remote{URL: "9222"}, engine.Options{})
	fmt.Println(engine.CodeOf(err))
	// Output: browser_attach_failed
}
