package credentials

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// The browser's profile is new: it has no saved password, no passkey and no phone
// that gets codes. Login pages ask for these as they load.

// A passwordCredential is the Go side of a PasswordCredential.
type passwordCredential struct{ id, password, name string }

func credentialsBinding() js.Binding {
	nothing := js.Function(func(c js.Call) js.Value { return c.Later(func() js.Value { return nil }) })
	return js.Binding{Members: js.Members{"get": js.Function(getCredential), "store": nothing, "preventSilentAccess": nothing}}
}

func getCredential(c js.Call) js.Value {
	r, o := c.Realm, c.Options(0)
	switch {
	case o.Field("publicKey") != nil && o.Text("mediation", "") == "conditional":
		// Chrome refuses passkeys to a page that it is served from a handler.
		return r.Later(func() js.Value {
			panic(r.Exception("NotAllowedError", "WebAuthn is not supported on sites with TLS certificate errors."))
		})
	case o.Field("publicKey") != nil, o.Field("identity") != nil, o.Field("digital") != nil:
		r.Unsupported("CredentialsContainer.get for a passkey or an identity")
	case o.Field("otp") != nil:
		p := r.NewPromise()
		if signal, ok := js.As[*domapi.AbortSignal](r, o.Field("signal")); ok {
			signal.Follow(func() { p.Reject(signal.Reason) })
		}
		return p.Object
	}
	return r.Later(func() js.Value { return goja.Null() })
}

func credentialBinding() js.Binding {
	return js.Binding{Members: js.Members{"id": js.Prop(func(p passwordCredential) string { return p.id }), "type": js.Fixed("password")}}
}

func passwordCredentialBinding() js.Binding {
	return js.Binding{
		Construct: newPasswordCredential,
		Members: js.Members{
			"password": js.Prop(func(p passwordCredential) string { return p.password }),
			"name":     js.Prop(func(p passwordCredential) string { return p.name }),
		},
	}
}

// newPasswordCredential reads a dictionary, or a form by its autocomplete attributes.
func newPasswordCredential(c js.Call) any {
	var p passwordCredential
	if form, ok := js.As[*dom.Node](c.Realm, c.Arg(0)); ok {
		fields := map[string]*string{"username": &p.id, "current-password": &p.password, "new-password": &p.password, "name": &p.name}
		for _, control := range form.Elements() {
			for token := range strings.FieldsSeq(control.Attr("autocomplete")) {
				if field := fields[token]; field != nil && control.Attr("name") != "" {
					*field = control.Value()
				}
			}
		}
	} else {
		o := c.Options(0)
		p = passwordCredential{o.Text("id", ""), o.Text("password", ""), o.Text("name", "")}
	}
	if p.id == "" || p.password == "" {
		panic(c.NewTypeError("'id' and 'password' must not be empty."))
	}
	return p
}

// clientCapabilities are those of a browser without an authenticator.
func clientCapabilities(c js.Call, _ any) js.Value {
	const capable = `conditionalCreate conditionalGet immediateGet relatedOrigins signalAllAcceptedCredentials signalCurrentUserDetails
		signalUnknownCredential extension:appid extension:appidExclude extension:credBlob extension:credProps extension:getCredBlob
		extension:credentialProtectionPolicy extension:enforceCredentialProtectionPolicy extension:hmacCreateSecret
		extension:largeBlob extension:minPinLength extension:prf `
	const incapable = `hybridTransport passkeyPlatformAuthenticator userVerifyingPlatformAuthenticator
		extension:cmtgKey extension:crossDeviceFallbackUrl extension:payment`
	var fields []js.Pair
	for _, name := range slices.Sorted(strings.FieldsSeq(capable + incapable)) {
		fields = append(fields, js.Field(name, slices.Contains(strings.Fields(capable), name)))
	}
	return c.Record(fields...)
}

func publicKeyCredentialBinding() js.Binding {
	answer := func(yes bool) js.Member {
		return js.Function(func(c js.Call) js.Value { return c.Later(func() js.Value { return yes }) })
	}
	return js.Binding{Statics: js.Members{
		"getClientCapabilities":                         js.Async(clientCapabilities),
		"isConditionalMediationAvailable":               answer(true),
		"isUserVerifyingPlatformAuthenticatorAvailable": answer(false),
	}}
}

// navigatorCredentials is what Navigator has of credentials.
func navigatorCredentials() js.Members {
	return js.Members{
		"credentials": domapi.Singleton("CredentialsContainer"),
	}
}
