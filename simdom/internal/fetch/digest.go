package fetch

import (
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"slices"
	"strings"
)

// HasDigest reports whether data has one of some digests, each as "sha256-BASE64".
func HasDigest(data []byte, digests []string) bool {
	listed := func(name string, sum []byte) bool {
		return slices.Contains(digests, name+"-"+base64.StdEncoding.EncodeToString(sum))
	}
	short, middle, long := sha256.Sum256(data), sha512.Sum384(data), sha512.Sum512(data)
	return listed("sha256", short[:]) || listed("sha384", middle[:]) || listed("sha512", long[:])
}

// StrongestDigests returns those in an integrity attribute that count, or nil if it has none.
func StrongestDigests(integrity string) (digests []string) {
	for _, prefix := range []string{"sha512-", "sha384-", "sha256-"} {
		for item := range strings.FieldsSeq(integrity) {
			if digest, _, _ := strings.Cut(item, "?"); strings.HasPrefix(digest, prefix) {
				digests = append(digests, digest)
			}
		}
		if digests != nil {
			break
		}
	}
	return digests
}
