package crypto

import (
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rsa"
	"crypto/x509"
	"math/big"
	"slices"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// A format is a way to write a key down.
type format string

const (
	rawFormat   format = "raw"
	jwkFormat   format = "jwk"
	spkiFormat  format = "spki"
	pkcs8Format format = "pkcs8"
)

func toFormat(c js.Call) format {
	return format(c.Enum(c.ToValue(c.Text(0)), string(rawFormat), string(jwkFormat), string(spkiFormat), string(pkcs8Format)))
}

func importKey(f format, data goja.Value, d draft) js.Value {
	var material any
	var err error
	switch {
	case f == rawFormat && !d.key.isRSA():
		material, err = d.key.parseRaw(bytesOf(d.r, data))
	case f == rawFormat, d.key.derivesOnly(), d.key.isSymmetric() && f != jwkFormat:
		panic(d.unsupported())
	case f == jwkFormat:
		material, err = parseJWK(d, data)
	case f == spkiFormat:
		material, err = x509.ParsePKIXPublicKey(bytesOf(d.r, data))
	default:
		material, err = x509.ParsePKCS8PrivateKey(bytesOf(d.r, data))
	}
	d.key.material = material
	require(d.r, err == nil && d.key.fits(), "DataError", "The key's data is not valid for its algorithm.")
	return d.finish(material)
}

// parseRaw reads a secret or a public key.
func (k *key) parseRaw(data []byte) (any, error) {
	switch {
	case k.isSymmetric():
		return data, nil
	case k.name == "Ed25519":
		return ed25519.PublicKey(data), nil
	case k.name == "X25519":
		return ecdh.X25519().NewPublicKey(data)
	}
	curve := curves[k.curve]()
	if x, y := elliptic.UnmarshalCompressed(curve, data); x != nil {
		data = slices.Concat([]byte{uncompressed}, padded(curve, x), padded(curve, y))
	}
	return ecdsa.ParseUncompressedPublicKey(curve, data)
}

// uncompressed comes before a point's two coordinates.
const uncompressed = 4

func padded(curve elliptic.Curve, n *big.Int) []byte {
	return n.FillBytes(make([]byte, (curve.Params().BitSize+7)/8))
}

// fits reports whether the material is of the key's algorithm.
func (k *key) fits() bool {
	switch public := k.public().(type) {
	case []byte:
		return k.derivesOnly() || k.name == "HMAC" && len(public) > 0 || isAESLength(8*len(public))
	case *rsa.PublicKey:
		return k.isRSA()
	case *ecdsa.PublicKey:
		return public.Params().Name == k.curve
	case ed25519.PublicKey:
		return k.name == "Ed25519" && len(public) == ed25519.PublicKeySize
	case *ecdh.PublicKey:
		return k.name == "X25519"
	}
	return false
}

// rawOf writes any material but RSA's, as the raw format or a JSON Web Key has it.
func rawOf(material any) (data []byte) {
	switch m := material.(type) {
	case []byte:
		data = m
	case ed25519.PublicKey:
		data = m
	case ed25519.PrivateKey:
		data = m.Seed()
	case interface{ Bytes() []byte }:
		data = m.Bytes()
	case interface{ Bytes() ([]byte, error) }:
		data, _ = m.Bytes() // The curve is a known one.
	}
	return slices.Clone(data)
}

// exportKey returns bytes or, for a JSON Web Key, an object.
func exportKey(r *js.Realm, f format, k *key) js.Value {
	wrongFormat := k.isSymmetric() && (f == spkiFormat || f == pkcs8Format) || k.isRSA() && f == rawFormat
	require(r, !k.derivesOnly() && !wrongFormat, "NotSupportedError", "Unsupported export key format for algorithm")
	require(r, k.extractable, "InvalidAccessError", "key is not extractable")
	require(r, f == jwkFormat || (f == pkcs8Format) == (k.kind() == "private"), "InvalidAccessError", "The key is not of the expected type")
	var data []byte
	var err error
	switch f {
	case jwkFormat:
		return writeJWK(r, k)
	case rawFormat:
		data = rawOf(k.material)
	case spkiFormat:
		data, err = x509.MarshalPKIXPublicKey(k.material)
	case pkcs8Format:
		data, err = x509.MarshalPKCS8PrivateKey(k.material)
	}
	operated(r, err)
	return data
}
