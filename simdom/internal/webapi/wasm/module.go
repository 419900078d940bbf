package wasm

import (
	"context"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/tetratelabs/wazero"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// A module is the Go side of a WebAssembly.Module, whose code is valid.
type module struct {
	code             []byte
	imports, exports []external
}

// An external is an import or, with no module, an export.
type external struct{ module, name, kind string }

var kinds = []string{"function", "table", "memory", "global", "tag"}

// newRuntime returns one that needs no closing, as an interpreter holds only Go's memory.
func newRuntime() wazero.Runtime {
	return wazero.NewRuntimeWithConfig(context.Background(), wazero.NewRuntimeConfigInterpreter().WithCloseOnContextDone(true))
}

func validate(code []byte) error {
	_, err := newRuntime().CompileModule(context.Background(), code)
	return err
}

func bytesOf(r *js.Realm, v goja.Value) []byte {
	code, ok := r.BytesOf(v)
	if !ok {
		panic(r.NewTypeError("Argument 0 must be a buffer source"))
	}
	return slices.Clone(code)
}

func compile(r *js.Realm, source goja.Value) *module {
	m := &module{code: bytesOf(r, source)}
	var err error
	r.Agent.Budget.Excuse(func() { err = validate(m.code) })
	if err != nil && strings.Contains(err.Error(), "is disabled") { // wazero has no error value for a feature.
		r.Unsupported("WebAssembly (" + err.Error() + ")")
	}
	if err != nil {
		panic(failure(r, compileError, err))
	}
	m.readExternals()
	return m
}

// A reader goes through code that is known to be valid.
type reader []byte

func (d *reader) number() int {
	n, size := binary.Uvarint(*d)
	*d = (*d)[size:]
	return int(n)
}

// sized reads a length, and then so many bytes.
func (d *reader) sized() reader {
	size := d.number()
	content := (*d)[:size]
	*d = (*d)[size:]
	return content
}

// limits skips the least size of a table or a memory, and the greatest if it has one.
func (d *reader) limits() {
	for range 1 + d.number()&1 {
		d.number()
	}
}

// readExternals lists them in order, which wazero does not.
func (m *module) readExternals() {
	const headerBytes, importSection, exportSection = 8, 2, 7
	for rest := reader(m.code[headerBytes:]); len(rest) > 0; {
		id, section := rest.number(), rest.sized()
		if id != importSection && id != exportSection {
			continue
		}
		for range section.number() {
			if id == exportSection {
				m.exports = append(m.exports, external{name: string(section.sized()), kind: kinds[section.number()]})
				section.number()
			} else {
				m.imports = append(m.imports, section.imported())
			}
		}
	}
}

func (d *reader) imported() external {
	e := external{string(d.sized()), string(d.sized()), kinds[d.number()]}
	switch e.kind {
	case "function":
		d.number()
	case "memory":
		d.limits()
	case "table":
		d.number()
		d.limits()
	default:
		d.number()
		d.number()
	}
	return e
}

func moduleBinding() js.Binding {
	describe := func(list func(*module) []external) js.Member {
		return js.Function(func(c js.Call) js.Value {
			described := []js.Value{}
			for _, e := range list(js.Arg[*module](c, 0, "WebAssembly.Module")) {
				fields := []js.Pair{js.Field("module", e.module), js.Field("name", e.name), js.Field("kind", e.kind)}
				if e.module == "" {
					fields = fields[1:]
				}
				described = append(described, c.Record(fields...))
			}
			return described
		})
	}
	return js.Binding{
		Construct: func(c js.Call) any { return compile(c.Realm, c.Arg(0)) },
		Statics: js.Members{
			"imports": describe(func(m *module) []external { return m.imports }),
			"exports": describe(func(m *module) []external { return m.exports }),
		},
	}
}
