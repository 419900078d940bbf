// Package credentials binds Credential Management.
package credentials

import "github.com/agentbrowse-go/agentbrowse/simdom/internal/js"

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			"Navigator":            js.Partial(navigatorCredentials),
			"CredentialsContainer": credentialsBinding,
			"Credential":           credentialBinding,
			"PasswordCredential":   passwordCredentialBinding,
			"PublicKeyCredential":  publicKeyCredentialBinding,
		},
	}
}
