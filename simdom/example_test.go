package simdom_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

// The engine drives a backend. This shows the same calls made by hand.
func Example() {
	app := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			fmt.Println("posted", r.FormValue("email"))
		}
		_, _ = io.WriteString(w, `<!doctype html><form method=post><input type=email name=email></form>`)
	})
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}

	ctx := context.Background()
	browser, err := simdom.Backend{}.Launch(ctx, driver.Environment{Transport: driver.HandlerTransport(app)})
	check(err)
	defer browser.Close(ctx)
	pages, err := browser.Pages(ctx)
	check(err)
	page := pages[0].ID

	_, err = browser.Navigate(ctx, page, "https://shop.test/")
	check(err)
	fields, err := browser.Query(ctx, page, "input")
	check(err)
	email := fields[0].Node.ID
	_, err = browser.Send(ctx, page, driver.Input{Kind: driver.Type, Target: email, Text: "jane@example.com"})
	check(err)
	enter, _ := driver.KeyNamed("Enter")
	_, err = browser.Send(ctx, page, driver.Input{Kind: driver.Press, Target: email, Key: enter})
	check(err)
	// Output: posted jane@example.com
}
