package crypto

import (
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/hkdf"
	"crypto/pbkdf2"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// wholeSecret, as a length, asks for all that two keys agree on.
const wholeSecret = -1

func derive(a algorithm, k *key, bits int) []byte {
	if !k.derivesOnly() {
		return truncate(a.r, agree(a, k), bits)
	}
	require(a.r, bits%8 == 0, "OperationError", "The length must be given, and be a multiple of 8")
	a.r.Reserve(float64(bits / 8))
	var derived []byte
	var err error
	switch {
	case bits == 0:
	case a.name == "HKDF":
		derived, err = hkdf.Key(a.hash().New, k.secret(), a.bytes("salt"), string(a.bytes("info")), bits/8)
	default:
		require(a.r, a.integer("iterations") > 0, "OperationError", "PBKDF2 requires iterations > 0")
		derived, err = pbkdf2.Key(a.hash().New, string(k.secret()), a.bytes("salt"), a.integer("iterations"), bits/8)
	}
	operated(a.r, err)
	return derived
}

func agree(a algorithm, own *key) []byte {
	other := js.Arg[*key](a.r.Arguments(a.required("public")), 0, "CryptoKey")
	require(a.r, other.kind() == "public" && other.name == own.name && other.curve == own.curve, "InvalidAccessError",
		"The public parameter is not a public key of the same algorithm and curve")
	private, _ := own.material.(*ecdh.PrivateKey)
	public, _ := other.material.(*ecdh.PublicKey)
	if own.curve != "" {
		// These fail only for a curve that no key here has.
		private, _ = own.material.(*ecdsa.PrivateKey).ECDH()
		public, _ = other.material.(*ecdsa.PublicKey).ECDH()
	}
	secret, err := private.ECDH(public)
	operated(a.r, err)
	return secret
}

func truncate(r *js.Realm, secret []byte, bits int) []byte {
	if bits == wholeSecret {
		return secret
	}
	require(r, bits <= 8*len(secret), "OperationError", "The length is more than the keys agree on")
	secret = secret[:(bits+7)/8]
	if spare := 8*len(secret) - bits; spare > 0 {
		secret[len(secret)-1] &= 0xFF << spare
	}
	return secret
}
