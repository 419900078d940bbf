package protected_test

import (
	"context"
	"fmt"
	"log"
	"net/http"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/protected"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

func Example() {
	shop := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><form>
			<label>Card number <input autocomplete="cc-number"></label>
			<label>Expiry <input autocomplete="cc-exp" placeholder="MM/YY"></label>
			<label>Security code <input autocomplete="cc-csc"></label></form>`)
	})
	ctx := context.Background()
	session, err := engine.Launch(ctx, simdom.Backend{}, engine.Options{URL: "https://shop.test/pay", Handler: shop})
	if err != nil {
		log.Fatal(err)
	}
	defer session.Close(ctx)
	page, err := session.Observe(ctx, engine.ObserveRequest{})
	if err != nil {
		log.Panic(err)
	}

	card := protected.NewValues(map[forms.Key]string{
		forms.KeyPAN: "4111111111111111", forms.KeyExpMonth: "12", forms.KeyExpYear: "2030", forms.KeyCVV: "737",
	})
	result, err := protected.Fill(ctx, session, page.FillableForms[0], card, nil)
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(result.Execution.Kind, result.Execution.FilledFields)
	fmt.Println(session.Redact("Paid with 4111 1111 1111 1111, valid to 12/30"))
	// Output:
	// success [{pan t1} {exp_month t2} {exp_year t2} {cvv t3}]
	// Paid with [redacted], valid to [redacted]
}
