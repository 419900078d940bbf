package wasm

import (
	"math"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

const pageBytes = 64 << 10

// A memory is the Go side of a WebAssembly.Memory. Its bytes are also those of its buffer.
type memory struct {
	r      *js.Realm
	bytes  []byte
	buffer *goja.ArrayBuffer // nil until a script asks
	// grow returns how many pages it had.
	grow func(pages uint32) (uint32, bool)
	// guard is that of its instance, if it has one.
	guard func(cause any)
}

// Reallocate implements wazero's LinearMemory.
func (m *memory) Reallocate(size uint64) []byte {
	defer func() { m.guard(recover()) }()
	m.resize(int(size))
	return m.bytes
}

// Free implements wazero's LinearMemory.
func (m *memory) Free() {}

func (m *memory) resize(size int) {
	if size > cap(m.bytes) {
		m.r.Reserve(float64(size))
	}
	m.bytes = append(m.bytes, make([]byte, size-len(m.bytes))...)
	if m.buffer != nil {
		m.buffer.Detach()
		m.buffer = nil
	}
}

func newMemory(c js.Call) any {
	const mostPages = 1 << 16
	m, most := &memory{r: c.Realm}, mostPages
	if given := c.Options(0).Field("maximum"); given != nil {
		most = int(c.InRange(given, mostPages))
	}
	if c.Options(0).Bool("shared") {
		c.Unsupported("WebAssembly.Memory that is shared")
	}
	m.grow = func(pages uint32) (uint32, bool) {
		had := len(m.bytes) / pageBytes
		if had+int(pages) <= most {
			m.resize((had + int(pages)) * pageBytes)
		}
		return uint32(had), had+int(pages) <= most
	}
	m.growBy(js.OrUndefined(c.Options(0).Field("initial")))
	return m
}

func (m *memory) growBy(pages goja.Value) int {
	had, ok := m.grow(uint32(m.r.InRange(pages, math.MaxInt32)))
	if !ok {
		panic(m.r.RangeError("Maximum memory size exceeded"))
	}
	return int(had)
}

func memoryBinding() js.Binding {
	return js.Binding{Construct: newMemory, Members: js.Members{
		"grow": js.Method(func(c js.Call, m *memory) js.Value { return m.growBy(c.Arg(0)) }),
		"buffer": js.Get(func(r *js.Realm, m *memory) js.Value {
			if m.buffer == nil {
				m.buffer = new(r.NewArrayBuffer(m.bytes))
			}
			return *m.buffer
		}),
	}}
}
