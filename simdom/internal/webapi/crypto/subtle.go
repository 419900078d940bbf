package crypto

import (
	"crypto"
	_ "crypto/sha1" // These register their hash functions.
	_ "crypto/sha256"
	_ "crypto/sha512"
	"encoding/json"
	"math"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// An algorithm is what a script says of one: its name, and the rest as it was given.
type algorithm struct {
	js.Options
	r    *js.Realm
	name string
}

// usagesByAlgorithm has each algorithm's name, with what its keys can be used for.
var usagesByAlgorithm = map[string]string{
	"SHA-1": "", "SHA-256": "", "SHA-384": "", "SHA-512": "",
	"HMAC": signing, "ECDSA": signing, "Ed25519": signing, "RSASSA-PKCS1-v1_5": signing, "RSA-PSS": signing,
	"AES-GCM": encrypting, "AES-CBC": encrypting, "AES-CTR": encrypting, "RSA-OAEP": encrypting, "AES-KW": "wrapKey unwrapKey",
	"PBKDF2": deriving, "HKDF": deriving, "ECDH": deriving, "X25519": deriving,
}

const (
	signing    = "sign verify"
	encrypting = "encrypt decrypt wrapKey unwrapKey"
	deriving   = "deriveKey deriveBits"
)

var hashes = map[string]crypto.Hash{"SHA-1": crypto.SHA1, "SHA-256": crypto.SHA256, "SHA-384": crypto.SHA384, "SHA-512": crypto.SHA512}

func toAlgorithm(r *js.Realm, v goja.Value) algorithm {
	a := algorithm{Options: js.OptionsOf(v), r: r}
	if a.Object != nil {
		v = a.required("name")
	}
	given := js.ToString(v)
	for name := range usagesByAlgorithm {
		if strings.EqualFold(name, given) {
			a.name = name
			return a
		}
	}
	if upper := strings.ToUpper(given); strings.HasPrefix(upper, "ML-") || strings.HasPrefix(upper, "CHACHA20") {
		r.Unsupported("SubtleCrypto with " + given)
	}
	panic(a.unsupported())
}

func (a algorithm) unsupported() *goja.Object {
	return a.r.Exception("NotSupportedError", "Algorithm: Unrecognized name, or an operation that it does not have")
}

func (a algorithm) required(field string) goja.Value {
	v := a.Field(field)
	if v == nil {
		panic(a.r.NewTypeError("Algorithm: %s: Missing required property", field))
	}
	return v
}

func (a algorithm) bytes(field string) []byte { return bytesOf(a.r, a.required(field)) }

func (a algorithm) optionalBytes(field string) []byte {
	if a.Field(field) == nil {
		return nil
	}
	return a.bytes(field)
}

func (a algorithm) integer(field string) int {
	return int(a.r.InRange(a.required(field), math.MaxInt32))
}

// digest returns the hash function that the algorithm is.
func (a algorithm) digest() crypto.Hash {
	if hashes[a.name] == 0 {
		panic(a.unsupported())
	}
	return hashes[a.name]
}

func (a algorithm) hash() crypto.Hash { return toAlgorithm(a.r, a.required("hash")).digest() }

func sum(h crypto.Hash, data []byte) []byte {
	state := h.New()
	state.Write(data)
	return state.Sum(nil)
}

// bytesOf returns a copy of a buffer's content.
func bytesOf(r *js.Realm, v goja.Value) []byte {
	data, ok := r.BytesOf(v)
	if !ok {
		panic(r.NewTypeError("The provided value is not of type '(ArrayBuffer or ArrayBufferView)'."))
	}
	return slices.Clone(data)
}

// require throws a DOMException unless a condition holds.
func require(r *js.Realm, holds bool, exception, message string) {
	if !holds {
		panic(r.Exception(exception, "%s", message))
	}
}

// operated throws for the error of an operation, which tells no more than that it failed.
func operated(r *js.Realm, err error) { require(r, err == nil, "OperationError", "") }

// keyFor returns an argument that must be a key for an algorithm and a usage.
func keyFor(c js.Call, i int, a algorithm, usage string) *key {
	if !slices.Contains(strings.Fields(usagesByAlgorithm[a.name]), usage) {
		panic(a.unsupported())
	}
	k := js.Arg[*key](c, i, "CryptoKey")
	require(c.Realm, k.name == a.name, "InvalidAccessError", "key.algorithm does not match that of operation")
	require(c.Realm, slices.Contains(k.usages, usage), "InvalidAccessError", "key.usages does not permit this operation")
	return k
}

// promised makes a method whose result or exception settles a promise. Bytes become an ArrayBuffer.
func promised(f func(c js.Call) js.Value) js.Member {
	return js.Function(func(c js.Call) js.Value {
		return c.Promised(func() js.Value {
			result := f(c)
			if data, ok := result.([]byte); ok {
				return c.NewArrayBuffer(data)
			}
			return result
		})
	})
}

// keyed makes a method of an algorithm, a key and data.
func keyed(usage string, f func(a algorithm, k *key, data []byte) []byte) js.Member {
	return promised(func(c js.Call) js.Value {
		a := toAlgorithm(c.Realm, c.Arg(0))
		return f(a, keyFor(c, 1, a, usage), bytesOf(c.Realm, c.Arg(2)))
	})
}

func subtleCryptoBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"encrypt": keyed("encrypt", encrypt),
		"decrypt": keyed("decrypt", decrypt),
		"sign":    keyed("sign", sign),
		"digest": promised(func(c js.Call) js.Value {
			return sum(toAlgorithm(c.Realm, c.Arg(0)).digest(), bytesOf(c.Realm, c.Arg(1)))
		}),
		"verify": promised(func(c js.Call) js.Value {
			a := toAlgorithm(c.Realm, c.Arg(0))
			return verify(a, keyFor(c, 1, a, "verify"), bytesOf(c.Realm, c.Arg(2)), bytesOf(c.Realm, c.Arg(3)))
		}),
		"generateKey": promised(func(c js.Call) js.Value { return generate(newKey(c, 0)) }),
		"importKey":   promised(func(c js.Call) js.Value { return importKey(toFormat(c), c.Arg(1), newKey(c, 2)) }),
		"exportKey":   promised(func(c js.Call) js.Value { return exportKey(c.Realm, toFormat(c), js.Arg[*key](c, 1, "CryptoKey")) }),
		"deriveBits": promised(func(c js.Call) js.Value {
			a, bits := toAlgorithm(c.Realm, c.Arg(0)), wholeSecret
			if !js.IsNothing(c.Arg(2)) {
				bits = js.ToOffset(c.Arg(2))
			}
			return derive(a, keyFor(c, 1, a, "deriveBits"), bits)
		}),
		"deriveKey": promised(func(c js.Call) js.Value {
			a := toAlgorithm(c.Realm, c.Arg(0))
			wanted := newKey(c, 2)
			return importKey(rawFormat, c.ToValue(c.NewArrayBuffer(derive(a, keyFor(c, 1, a, "deriveKey"), wanted.secretBits()))), wanted)
		}),
		"wrapKey":   promised(wrapKey),
		"unwrapKey": promised(unwrapKey),
	}}
}

func wrapKey(c js.Call) js.Value {
	a := toAlgorithm(c.Realm, c.Arg(3))
	wrapper := keyFor(c, 2, a, "wrapKey")
	exported := exportKey(c.Realm, toFormat(c), js.Arg[*key](c, 1, "CryptoKey"))
	if jwk, ok := exported.(*goja.Object); ok {
		exported = []byte(js.ToString(c.Invoke(c.Intrinsic("JSON"), "stringify", jwk)))
	}
	return encrypt(a, wrapper, exported.([]byte))
}

func unwrapKey(c js.Call) js.Value {
	a := toAlgorithm(c.Realm, c.Arg(3))
	data := decrypt(a, keyFor(c, 2, a, "unwrapKey"), bytesOf(c.Realm, c.Arg(1)))
	exported := c.BufferFrom(string(data))
	if toFormat(c) == jwkFormat {
		require(c.Realm, json.Valid(data), "DataError", "The key is not JSON.")
		exported = c.ParseJSON(string(data))
	}
	return importKey(toFormat(c), c.ToJS(exported), newKey(c, 4))
}
