package crypto

import (
	"crypto/rand"
	"fmt"
	"hash/fnv"
	"io"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/vm"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/env"
)

func cryptoGlobals() js.Members { return js.Members{"crypto": domapi.Singleton("Crypto")} }

// A seeded source gives the bytes that the Chrome backend gives for the same seed.
type seeded struct{ next func() float64 }

func (s *seeded) Read(bytes []byte) (int, error) {
	for i := range bytes {
		bytes[i] = byte(s.next() * 256)
	}
	return len(bytes), nil
}

var sources = js.PerRealm[seeded]()

// randomness follows the seed and the path of the page, so that pages make different ids.
func randomness(r *js.Realm) io.Reader {
	environment := env.Browser(r).Environment()
	if environment.Clock.IsZero() {
		return rand.Reader
	}
	source := sources.Of(r)
	if source.next == nil {
		path := fnv.New32a()
		if url, err := fetch.ParseURL(r.Host.URL(), nil); err == nil && fetch.IsHTTP(url) {
			path.Write([]byte(url.Pathname()))
		}
		source.next = vm.Mulberry32(environment.Seed ^ path.Sum32())
	}
	return source
}

func cryptoBinding() js.Binding {
	return js.Binding{Members: js.Members{
		"randomUUID": js.Function(func(c js.Call) js.Value { return UUID(randomness(c.Realm)) }),
		"subtle":     domapi.Singleton("SubtleCrypto"),
		"getRandomValues": js.Function(func(c js.Call) js.Value {
			const most = 65536
			bytes, ok := c.BytesOf(c.Arg(0))
			if !ok {
				panic(c.NewTypeError("parameter 1 is not of type 'ArrayBufferView'."))
			}
			if kind := c.Options(0).GetSymbol(goja.SymToStringTag).String(); !strings.Contains(strings.ToLower(kind), "int") {
				panic(c.Exception("TypeMismatchError", "The provided ArrayBufferView is of type '%s', which is not an integer array type.", kind))
			}
			if len(bytes) > most {
				panic(c.Exception("QuotaExceededError", "The view is longer than the %d bytes available.", most))
			}
			_, _ = randomness(c.Realm).Read(bytes) // neither source fails
			return c.Arg(0)
		}),
	}}
}

// UUID returns one of version 4.
func UUID(source io.Reader) string {
	var b [16]byte
	_, _ = source.Read(b[:])
	b[6], b[8] = b[6]&0x0F|0x40, b[8]&0x3F|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}
