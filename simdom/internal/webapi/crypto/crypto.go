package crypto

import (
	"crypto/rand"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"fmt"
	"hash"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

func cryptoBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"randomUUID": js.Function(func(js.Call) js.Value { return RandomUUID() }),
		"subtle":     domapi.Singleton("SubtleCrypto"),
		"getRandomValues": js.Function(func(c js.Call) js.Value {
			const most = 65536
			bytes, ok := c.BytesOf(c.Arg(0))
			if !ok {
				panic(c.NewTypeError("parameter 1 is not of type 'ArrayBufferView'."))
			}
			if len(bytes) > most {
				panic(c.Exception("QuotaExceededError", "The view is longer than the %d bytes available.", most))
			}
			rand.Read(bytes)
			return c.Arg(0)
		}),
	}}
}

// RandomUUID is crypto.randomUUID.
func RandomUUID() string {
	var b [16]byte
	rand.Read(b[:])
	b[6], b[8] = b[6]&0x0F|0x40, b[8]&0x3F|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}

func subtleCryptoBinding() js.Binding {
	hashes := map[string]func() hash.Hash{"SHA-1": sha1.New, "SHA-256": sha256.New, "SHA-384": sha512.New384, "SHA-512": sha512.New}
	return js.Binding{Members: js.Members{
		"digest": js.Function(func(c js.Call) js.Value {
			name := c.Options(0).Text("name", c.Text(0))
			bytes, _ := c.BytesOf(c.Arg(1))
			data := string(bytes)
			return c.Later(func() js.Value {
				newHash := hashes[strings.ToUpper(name)]
				if newHash == nil {
					panic(c.Exception("NotSupportedError", "Algorithm: Unrecognized name"))
				}
				h := newHash()
				h.Write([]byte(data))
				return c.NewArrayBuffer(h.Sum(nil))
			})
		}),
	}}
}

func cryptoGlobals() js.Members {
	return js.Members{
		"crypto": domapi.Singleton("Crypto"),
	}
}
