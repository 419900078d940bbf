package crypto

import (
	"crypto"
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"math/big"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// A key is the Go side of a CryptoKey. It never changes once a script has it.
type key struct {
	name        string
	hash        crypto.Hash // of HMAC and RSA
	curve       string      // of ECDSA and ECDH
	extractable bool
	usages      []string
	// material is a secret's bytes, or a key of package rsa, ecdsa, ed25519 or, for X25519, ecdh.
	material any
}

var curves = map[string]func() elliptic.Curve{"P-256": elliptic.P256, "P-384": elliptic.P384, "P-521": elliptic.P521}

// A draft is a key without its material.
type draft struct {
	algorithm
	key key
}

const allUsages = "encrypt decrypt sign verify deriveKey wrapKey unwrapKey deriveBits"

// newKey reads an algorithm, whether the key is extractable, and its usages, from the argument i on.
func newKey(c js.Call, i int) draft {
	a := toAlgorithm(c.Realm, c.Arg(i))
	k := key{name: a.name, extractable: c.Bool(i + 1)}
	switch {
	case usagesByAlgorithm[a.name] == "":
		panic(a.unsupported())
	case a.name == "HMAC" || k.isRSA():
		k.hash = a.hash()
	case a.name == "ECDSA" || a.name == "ECDH":
		k.curve = js.ToString(a.required("namedCurve"))
		require(c.Realm, curves[k.curve] != nil, "NotSupportedError", "Unrecognized namedCurve")
	}
	var asked []string
	for _, usage := range c.List(c.Arg(i + 2)) {
		asked = append(asked, c.Enum(usage, strings.Fields(allUsages)...))
	}
	k.usages = common(strings.Fields(allUsages), asked)
	require(c.Realm, len(common(k.usages, strings.Fields(usagesByAlgorithm[a.name]))) == len(k.usages), "SyntaxError", badUsages)
	return draft{a, k}
}

const badUsages = "Cannot create a key using the specified key usages."

// common returns those of a list that are also in another.
func common(list, other []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(item string) bool { return !slices.Contains(other, item) })
}

func (k *key) isRSA() bool { return strings.HasPrefix(k.name, "RSA") }
func (k *key) isAES() bool { return strings.HasPrefix(k.name, "AES") }

// derivesOnly is set for a password or another base of keys.
func (k *key) derivesOnly() bool { return k.name == "PBKDF2" || k.name == "HKDF" }

func (k *key) isSymmetric() bool { return k.isAES() || k.derivesOnly() || k.name == "HMAC" }

func (k *key) secret() []byte { return k.material.([]byte) }

type privateKey interface{ Public() crypto.PublicKey }

func (k *key) kind() string {
	if k.isSymmetric() {
		return "secret"
	}
	if _, ok := k.material.(privateKey); ok {
		return "private"
	}
	return "public"
}

// public returns the public half of the material.
func (k *key) public() any {
	if private, ok := k.material.(privateKey); ok {
		return private.Public()
	}
	return k.material
}

// possibleUsages returns those of the key's usages that its kind can have.
func (k *key) possibleUsages() []string {
	return common(k.usages, strings.Fields(map[string]string{
		"secret": allUsages, "public": "encrypt verify wrapKey", "private": "decrypt sign unwrapKey " + deriving,
	}[k.kind()]))
}

// finish returns the CryptoKey with some material.
func (d draft) finish(material any) *goja.Object {
	k := d.key
	k.material = material
	require(d.r, len(k.possibleUsages()) == len(k.usages) && (len(k.usages) > 0 || k.kind() == "public"), "SyntaxError", badUsages)
	require(d.r, !k.derivesOnly() || !k.extractable, "SyntaxError", "KDF keys must set extractable=false")
	return d.r.Create("CryptoKey", &k)
}

// Restore implements [messaging.Cloneable].
func (k *key) Restore(r *js.Realm) goja.Value { return r.Create("CryptoKey", k) }

func isAESLength(bits int) bool { return bits == 128 || bits == 256 } // Chrome has no 192.

// secretBits is the length of a key that is generated or derived.
func (d draft) secretBits() int {
	switch {
	case d.key.isAES():
		require(d.r, isAESLength(d.integer("length")), "OperationError", "AES key length must be 128 or 256 bits")
	case d.key.derivesOnly():
		return wholeSecret
	case d.name != "HMAC":
		panic(d.unsupported())
	case d.Field("length") == nil:
		return 8 * d.key.hash.New().BlockSize()
	}
	require(d.r, d.integer("length") > 0, "OperationError", "HMAC key length must not be zero")
	return d.integer("length")
}

// generate makes a key that is truly random, as Chrome's are whatever the seed.
func generate(d draft) js.Value {
	var private any
	var err error
	switch {
	case d.key.derivesOnly():
		panic(d.unsupported())
	case d.key.isSymmetric():
		secret := make([]byte, (d.secretBits()+7)/8)
		_, _ = rand.Read(secret) // It never fails.
		return d.finish(secret)
	case d.key.isRSA():
		private, err = generateRSA(d)
	case d.name == "Ed25519":
		_, private, err = ed25519.GenerateKey(nil)
	case d.name == "X25519":
		private, err = ecdh.X25519().GenerateKey(rand.Reader)
	default:
		private, err = ecdsa.GenerateKey(curves[d.key.curve](), rand.Reader)
	}
	operated(d.r, err)
	half := func(material any, extractable bool) *goja.Object {
		part := d
		part.key.material, part.key.extractable = material, extractable
		part.key.usages = part.key.possibleUsages()
		return part.finish(material)
	}
	return d.r.Record(js.Field("privateKey", half(private, d.key.extractable)), js.Field("publicKey", half(private.(privateKey).Public(), true)))
}

func generateRSA(d draft) (*rsa.PrivateKey, error) {
	const usualExponent, leastBits, mostBits = 65537, 1024, 16384
	bits, exponent := d.integer("modulusLength"), new(big.Int).SetBytes(d.bytes("publicExponent")).Int64()
	require(d.r, 256 <= bits && bits <= mostBits && (exponent == 3 || exponent == usualExponent), "OperationError", "The modulus or the exponent is not supported.")
	if exponent != usualExponent || bits < leastBits {
		d.r.Unsupported("SubtleCrypto.generateKey with the exponent 3 or under 1024 bits")
	}
	return rsa.GenerateKey(rand.Reader, bits)
}

func describe(r *js.Realm, k *key) js.Value {
	fields := []js.Pair{js.Field("name", k.name)}
	if k.hash != 0 {
		fields = append(fields, js.Field("hash", r.Record(js.Field("name", k.hash.String()))))
	}
	switch {
	case k.isRSA():
		public := k.public().(*rsa.PublicKey)
		fields = append(fields, js.Field("modulusLength", public.N.BitLen()),
			js.Field("publicExponent", r.BytesFrom(string(big.NewInt(int64(public.E)).Bytes()))))
	case k.curve != "":
		fields = append(fields, js.Field("namedCurve", k.curve))
	case k.isSymmetric() && !k.derivesOnly():
		fields = append(fields, js.Field("length", 8*len(k.secret())))
	}
	return r.Record(fields...)
}

func keyMembers() js.Members {
	return js.Members{
		"type":        js.Prop((*key).kind),
		"extractable": js.Prop(func(k *key) bool { return k.extractable }),
		"usages":      js.Cached(func(_ *js.Realm, k *key) js.Value { return k.usages }),
		"algorithm":   js.Cached(describe),
	}
}
