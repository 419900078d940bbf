package crypto

import (
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"hash"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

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
