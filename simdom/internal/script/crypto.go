package script

import (
	"crypto/rand"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"fmt"
	"hash"
	"strings"
)

func cryptoBinding() binding {
	return binding{members: members{
		"randomUUID": function(func(call) value { return randomUUID() }),
		"subtle":     singleton("SubtleCrypto"),
		"getRandomValues": function(func(c call) value {
			const most = 65536
			bytes, ok := c.bytesOf(c.arg(0))
			if !ok {
				panic(c.NewTypeError("parameter 1 is not of type 'ArrayBufferView'."))
			}
			if len(bytes) > most {
				panic(c.exception("QuotaExceededError", "The view is longer than the %d bytes available.", most))
			}
			rand.Read(bytes)
			return c.arg(0)
		}),
	}}
}

func randomUUID() string {
	var b [16]byte
	rand.Read(b[:])
	b[6], b[8] = b[6]&0x0F|0x40, b[8]&0x3F|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}

func subtleCryptoBinding() binding {
	hashes := map[string]func() hash.Hash{"SHA-1": sha1.New, "SHA-256": sha256.New, "SHA-384": sha512.New384, "SHA-512": sha512.New}
	return binding{members: members{
		"digest": function(func(c call) value {
			name := c.options(0).text("name", c.text(0))
			bytes, _ := c.bytesOf(c.arg(1))
			data := string(bytes)
			return c.later(func() value {
				newHash := hashes[strings.ToUpper(name)]
				if newHash == nil {
					panic(c.exception("NotSupportedError", "Algorithm: Unrecognized name"))
				}
				h := newHash()
				h.Write([]byte(data))
				return c.NewArrayBuffer(h.Sum(nil))
			})
		}),
	}}
}
