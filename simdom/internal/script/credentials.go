package script

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
)

// The browser's profile is new: it has no saved password, no passkey and no phone
// that gets codes. Login pages ask for these as they load.

// A passwordCredential is the Go side of a PasswordCredential.
type passwordCredential struct{ id, password, name string }

func credentialsBinding() binding {
	nothing := function(func(c call) value { return c.later(func() value { return nil }) })
	return binding{members: members{"get": function(getCredential), "store": nothing, "preventSilentAccess": nothing}}
}

func getCredential(c call) value {
	r, o := c.realm, c.options(0)
	switch {
	case o.get("publicKey") != nil && o.text("mediation", "") == "conditional":
		// Chrome refuses passkeys to a page that it is served from a handler.
		return r.later(func() value {
			panic(r.exception("NotAllowedError", "WebAuthn is not supported on sites with TLS certificate errors."))
		})
	case o.get("publicKey") != nil, o.get("identity") != nil, o.get("digital") != nil:
		r.unsupported("CredentialsContainer.get for a passkey or an identity")
	case o.get("otp") != nil:
		p := r.newPromise()
		if signal, ok := as[*abortSignal](r, o.get("signal")); ok {
			signal.follow(func() { p.reject(signal.reason) })
		}
		return p.object
	}
	return r.later(func() value { return goja.Null() })
}

func credentialBinding() binding {
	return binding{members: members{"id": prop(func(p passwordCredential) string { return p.id }), "type": fixed("password")}}
}

func passwordCredentialBinding() binding {
	return binding{
		construct: newPasswordCredential,
		members: members{
			"password": prop(func(p passwordCredential) string { return p.password }),
			"name":     prop(func(p passwordCredential) string { return p.name }),
		},
	}
}

// newPasswordCredential reads a dictionary, or a form by its autocomplete attributes.
func newPasswordCredential(c call) any {
	var p passwordCredential
	if form, ok := as[*dom.Node](c.realm, c.arg(0)); ok {
		fields := map[string]*string{"username": &p.id, "current-password": &p.password, "new-password": &p.password, "name": &p.name}
		for _, control := range form.Elements() {
			for token := range strings.FieldsSeq(control.Attr("autocomplete")) {
				if field := fields[token]; field != nil && control.Attr("name") != "" {
					*field = control.Value()
				}
			}
		}
	} else {
		o := c.options(0)
		p = passwordCredential{o.text("id", ""), o.text("password", ""), o.text("name", "")}
	}
	if p.id == "" || p.password == "" {
		panic(c.NewTypeError("'id' and 'password' must not be empty."))
	}
	return p
}

func publicKeyCredentialBinding() binding {
	answer := func(yes bool) member {
		return function(func(c call) value { return c.later(func() value { return yes }) })
	}
	return binding{statics: members{
		"isConditionalMediationAvailable":               answer(true),
		"isUserVerifyingPlatformAuthenticatorAvailable": answer(false),
	}}
}
