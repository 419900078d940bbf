package compile

import (
	"reflect"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
)

// Libraries make the same regular expressions from strings on every page, and often in every
// call. These have a cache of their own, so that they push no bundle out of the other.
const (
	patternCacheBytes = 1 << 20
	patternEntryBytes = 512
)

type patternKey struct{ source, flags string }

var patterns struct {
	sync.Mutex
	programs map[patternKey]*goja.Program
	bytes    int
}

// Pattern returns a program that makes a regular expression, as its literal would. It is
// nil if the expression is invalid, or has half of a surrogate pair, which Go's strings lose.
func Pattern(source, flags string) *goja.Program {
	if strings.ContainsRune(source, utf8.RuneError) {
		return nil
	}
	patterns.Lock()
	program, known := patterns.programs[patternKey{source, flags}]
	patterns.Unlock()
	if !known {
		key := patternKey{strings.Clone(source), strings.Clone(flags)}
		program = key.compile()
		key.keep(program)
	}
	return program
}

func (k patternKey) compile() *goja.Program {
	literal := &ast.RegExpLiteral{Idx: 1, Pattern: k.source, Flags: k.flags}
	tree := &ast.Program{File: file.NewFile("", "", 1), Body: []ast.Statement{&ast.ExpressionStatement{Expression: literal}}}
	program, err := goja.CompileAST(tree, false)
	if err != nil {
		return nil
	}
	boundLiterals(reflect.ValueOf(program))
	return program
}

func (k patternKey) keep(program *goja.Program) {
	patterns.Lock()
	defer patterns.Unlock()
	if patterns.programs == nil || patterns.bytes > patternCacheBytes {
		patterns.programs, patterns.bytes = map[patternKey]*goja.Program{}, 0
	}
	patterns.programs[k] = program
	patterns.bytes += len(k.source) + len(k.flags) + patternEntryBytes
}
