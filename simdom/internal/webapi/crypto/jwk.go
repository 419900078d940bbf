package crypto

import (
	"crypto"
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rsa"
	"encoding/base64"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// jwkLabels returns the kty, the crv and the alg of a key, of which the last two may be "".
func (k *key) jwkLabels() (kty, crv, alg string) {
	hashBits := strings.TrimPrefix(k.hash.String(), "SHA-")
	switch k.name {
	case "HMAC":
		return "oct", "", "HS" + hashBits
	case "RSASSA-PKCS1-v1_5":
		return "RSA", "", "RS" + hashBits
	case "RSA-PSS":
		return "RSA", "", "PS" + hashBits
	case "RSA-OAEP":
		if k.hash == crypto.SHA1 {
			return "RSA", "", k.name
		}
		return "RSA", "", k.name + "-" + hashBits
	case "ECDSA", "ECDH":
		return "EC", k.curve, ""
	case "Ed25519":
		return "OKP", k.name, k.name
	case "X25519":
		return "OKP", k.name, ""
	}
	secret, _ := k.material.([]byte)
	return "oct", "", "A" + strconv.Itoa(8*len(secret)) + strings.TrimPrefix(k.name, "AES-")
}

func (k *key) jwkNumbers() map[string][]byte {
	numbers := map[string][]byte{}
	switch public := k.public().(type) {
	case []byte:
		numbers["k"] = public
	case *rsa.PublicKey:
		numbers["n"], numbers["e"] = public.N.Bytes(), big.NewInt(int64(public.E)).Bytes()
	case *ecdsa.PublicKey:
		point := rawOf(public)[1:]
		numbers["x"], numbers["y"] = point[:len(point)/2], point[len(point)/2:]
	default:
		numbers["x"] = rawOf(public)
	}
	switch private := k.material.(type) {
	case *rsa.PrivateKey:
		numbers["d"], numbers["p"], numbers["q"] = private.D.Bytes(), private.Primes[0].Bytes(), private.Primes[1].Bytes()
		numbers["dp"], numbers["dq"], numbers["qi"] = private.Precomputed.Dp.Bytes(), private.Precomputed.Dq.Bytes(), private.Precomputed.Qinv.Bytes()
	case privateKey:
		numbers["d"] = rawOf(private)
	}
	return numbers
}

func writeJWK(r *js.Realm, k *key) *goja.Object {
	kty, crv, alg := k.jwkLabels()
	fields := []js.Pair{js.Field("kty", kty), js.Field("crv", crv), js.Field("alg", alg), js.Field("ext", true), js.Field("key_ops", r.ToJS(k.usages))}
	fields = slices.DeleteFunc(fields, func(p js.Pair) bool { return p.Value == "" })
	for name, number := range k.jwkNumbers() {
		fields = append(fields, js.Field(name, base64.RawURLEncoding.EncodeToString(number)))
	}
	slices.SortFunc(fields, func(a, b js.Pair) int { return strings.Compare(a.Name, b.Name) })
	return r.Record(fields...)
}

// A jwk is a JSON Web Key that a script has given.
type jwk struct {
	js.Options
	r *js.Realm
}

func (j jwk) require(holds bool, member string) {
	require(j.r, holds, "DataError", "The JWK member '"+member+"' is missing, not valid, or at odds with the call.")
}

func (j jwk) bytes(member string) []byte {
	data, err := base64.RawURLEncoding.DecodeString(j.Text(member, "?"))
	j.require(err == nil, member)
	return data
}

func (j jwk) number(member string) *big.Int { return new(big.Int).SetBytes(j.bytes(member)) }

func parseJWK(d draft, v goja.Value) (any, error) {
	j, k := jwk{js.OptionsOf(v), d.r}, &d.key
	if _, isBytes := d.r.BytesOf(v); isBytes || j.Object == nil {
		panic(d.r.NewTypeError("Key data must be an object for JWK import"))
	}
	if k.isSymmetric() {
		k.material = j.bytes("k")
	}
	kty, crv, alg := k.jwkLabels()
	j.require(j.Text("kty", "") == kty, "kty")
	j.require(crv == "" || j.Text("crv", "") == crv, "crv")
	j.require(crv != "" || j.Text("alg", alg) == alg, "alg")
	j.require(j.Field("ext") == nil || j.Bool("ext") || !k.extractable, "ext")
	j.require(j.Field("key_ops") == nil || len(common(k.usages, d.r.Strings(j.Field("key_ops")))) == len(k.usages), "key_ops")
	switch {
	case k.isSymmetric():
		return k.material, nil
	case k.isRSA():
		return j.rsaKey()
	case j.Field("d") == nil && kty == "EC":
		return k.parseRaw(slices.Concat([]byte{uncompressed}, j.bytes("x"), j.bytes("y")))
	case j.Field("d") == nil:
		return k.parseRaw(j.bytes("x"))
	case kty == "EC":
		return ecdsa.ParseRawPrivateKey(curves[crv](), j.bytes("d"))
	case crv == "X25519":
		return ecdh.X25519().NewPrivateKey(j.bytes("d"))
	}
	j.require(len(j.bytes("d")) == ed25519.SeedSize, "d")
	return ed25519.NewKeyFromSeed(j.bytes("d")), nil
}

func (j jwk) rsaKey() (any, error) {
	public := rsa.PublicKey{N: j.number("n"), E: int(j.number("e").Int64())}
	if j.Field("d") == nil {
		return &public, nil
	}
	private := &rsa.PrivateKey{PublicKey: public, D: j.number("d"), Primes: []*big.Int{j.number("p"), j.number("q")}}
	private.Precompute()
	return private, private.Validate()
}
