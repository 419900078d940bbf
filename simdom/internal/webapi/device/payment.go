package device

import (
	"regexp"
	"sync"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// A paymentRequest is the Go side of a PaymentRequest. The device has no payment app, so
// a checkout goes on to its own form.
type paymentRequest struct {
	domapi.Emitter
	id string
}

var (
	amountPattern   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d+(\.\d+)?$`) })
	currencyPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[a-zA-Z]{3}$`) })
)

func newPaymentRequest(c js.Call) any {
	details := c.Options(1)
	if len(c.List(c.Arg(0))) == 0 || details.Field("total") == nil {
		panic(c.NewTypeError("A payment method and a total are required."))
	}
	total := c.Arguments(details.Field("total")).Options(0)
	if total.Field("amount") == nil {
		panic(c.NewTypeError("Required member is undefined."))
	}
	amount := c.Arguments(total.Field("amount")).Options(0)
	if !currencyPattern().MatchString(amount.Text("currency", "")) {
		panic(c.NewBuiltin("RangeError", c.ToValue("The currency code is not valid.")))
	}
	if !amountPattern().MatchString(amount.Text("value", "")) {
		panic(c.NewTypeError("The total is not a valid amount."))
	}
	return &paymentRequest{id: details.Text("id", "")}
}

func paymentRequestBinding() js.Binding {
	unset := js.Fixed(goja.Null())
	// Chrome rejects with false, where the standard resolves with it.
	noApp := js.Function(func(c js.Call) js.Value { return c.Eventually(func(p js.Promise) { p.Reject(false) }) })
	return js.Binding{Construct: newPaymentRequest, Members: js.Members{
		"id": js.Get(func(r *js.Realm, p *paymentRequest) js.Value {
			if p.id == "" {
				r.Unsupported("PaymentRequest.id that the browser makes up")
			}
			return p.id
		}),
		"shippingAddress": unset, "shippingOption": unset, "shippingType": unset,
		"canMakePayment": noApp, "hasEnrolledInstrument": noApp,
		"abort": refusing("InvalidStateError", "No show() or retry() in progress, so nothing to abort"),
		"show":  refusing("NotSupportedError", "The payment method is not supported."),
	}}
}
