package crypto

import (
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/rand"
	"crypto/rsa"
	"math/big"
)

func sign(a algorithm, k *key, data []byte) []byte {
	var signature []byte
	var err error
	switch a.name {
	case "HMAC":
		mac := hmac.New(k.hash.New, k.secret())
		mac.Write(data)
		signature = mac.Sum(nil)
	case "Ed25519":
		signature = ed25519.Sign(k.material.(ed25519.PrivateKey), data)
	case "RSASSA-PKCS1-v1_5":
		signature, err = rsa.SignPKCS1v15(nil, k.material.(*rsa.PrivateKey), k.hash, sum(k.hash, data))
	case "RSA-PSS":
		if a.integer("saltLength") == 0 { // Go would take that for as much salt as fits.
			a.r.Unsupported("SubtleCrypto.sign with RSA-PSS and no salt")
		}
		signature, err = rsa.SignPSS(rand.Reader, k.material.(*rsa.PrivateKey), k.hash, sum(k.hash, data), saltOf(a))
	case "ECDSA":
		private := k.material.(*ecdsa.PrivateKey)
		r, s, err := ecdsa.Sign(rand.Reader, private, sum(a.hash(), data))
		operated(a.r, err)
		signature = append(padded(private.Curve, r), padded(private.Curve, s)...)
	}
	operated(a.r, err)
	return signature
}

func saltOf(a algorithm) *rsa.PSSOptions { return &rsa.PSSOptions{SaltLength: a.integer("saltLength")} }

func verify(a algorithm, k *key, signature, data []byte) bool {
	switch a.name {
	case "HMAC":
		return hmac.Equal(signature, sign(a, k, data))
	case "Ed25519":
		return ed25519.Verify(k.material.(ed25519.PublicKey), data, signature)
	case "RSASSA-PKCS1-v1_5":
		return rsa.VerifyPKCS1v15(k.material.(*rsa.PublicKey), k.hash, sum(k.hash, data), signature) == nil
	case "RSA-PSS":
		return rsa.VerifyPSS(k.material.(*rsa.PublicKey), k.hash, sum(k.hash, data), signature, saltOf(a)) == nil
	}
	public, middle := k.material.(*ecdsa.PublicKey), len(signature)/2
	r, s := new(big.Int).SetBytes(signature[:middle]), new(big.Int).SetBytes(signature[middle:])
	return len(signature) == 2*len(padded(public.Curve, new(big.Int))) && ecdsa.Verify(public, sum(a.hash(), data), r, s)
}
