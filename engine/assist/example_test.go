package assist_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	"github.com/agentbrowse-go/agentbrowse/engine/assist"
)

// Record a model once, then test without it.
func Example() {
	type order struct {
		Total float64 `json:"total"`
	}
	ctx := context.Background()
	messages, err := assist.Prompt("Find the order's total.", "Total: $42.50")
	if err != nil {
		log.Fatal(err)
	}

	// A script stands in here for an *assist.OpenAI.
	recorder := assist.NewRecorder(assist.NewScript(assist.Answer{Data: json.RawMessage(`{"total": 42.5}`)}))
	if _, err := assist.Ask[order](ctx, recorder, messages); err != nil {
		log.Fatal(err)
	}
	recording, err := recorder.Recording()
	if err != nil {
		log.Fatal(err)
	}

	replay, err := assist.NewReplay(recording)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(assist.Ask[order](ctx, replay, messages))
	// Output: {42.5} <nil>
}

func ExampleParseSchema() {
	_, err := assist.ParseSchema(json.RawMessage(`{"items": [{"price": "money"}]}`))
	fmt.Println(err)
	// Output: at items[].price: "money" is not a type; use string, number, integer, boolean, a list of one type, or an object
}
