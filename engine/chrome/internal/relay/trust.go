package relay

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"sync"
	"time"
)

// key is made anew in each process, and never leaves it. Nothing here can fail
// but for the system's randomness, without which Go itself gives up.
var key = sync.OnceValue(func() *ecdsa.PrivateKey {
	made, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	return made
})

var certificate = sync.OnceValue(func() tls.Certificate {
	template := &x509.Certificate{Subject: pkix.Name{CommonName: "abtest"}, NotBefore: time.Now(), NotAfter: time.Now().AddDate(1, 0, 0)}
	der, _ := x509.CreateCertificate(rand.Reader, template, template, key().Public(), key())
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key()}
})

// TrustFlag makes a Chrome take this process's relays for any host. Every other
// certificate is checked as ever.
func TrustFlag() string {
	public, _ := x509.MarshalPKIXPublicKey(key().Public())
	digest := sha256.Sum256(public)
	return "--ignore-certificate-errors-spki-list=" + base64.StdEncoding.EncodeToString(digest[:])
}
