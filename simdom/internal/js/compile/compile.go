// Package compile turns a page's JavaScript into programs for goja. It lowers
// the syntax that goja lacks with esbuild, and caches the result by content.
package compile

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/parser"
	"github.com/dop251/goja/unistring"
)

// The globals that compiled code expects of its runtime. Those that go into text are identifiers.
const (
	// Import stands in for the keyword of import(), and is as long.
	Import = "$mport"
	// Template is given the number of a tagged template, and returns its strings if it
	// has them. Given strings as well, it keeps and returns those.
	Template = "__abtest_template"
	// Identity returns its first argument.
	Identity = "%identity"
	// RegExp makes a regular expression from a pattern and flags that goja lacks.
	RegExp = "%RegExp"
	// Doubling returns its argument, which is about to be joined to itself.
	Doubling = "%doubling"
	// Temporary is a variable.
	Temporary = "%temporary"
	// CheckSource is given the code for eval or Function, and returns the code to run.
	CheckSource = "%source"
	// Enumerate is given the object of a for-in loop. It returns an array of the keys,
	// and after them an object that has each key for as long as that is to be visited.
	Enumerate = "%enumerate"
	// Remember is given a number for a function, the function, and arguments to call it
	// with. If those are primitive, it may give the result of an earlier call instead.
	Remember = "%remember"
)

// MaxRemembered is the most arguments that [Remember] gets for its function.
const MaxRemembered = 2

// A Unit is a compiled script or module. Any number of runtimes may share it.
type Unit struct {
	// Name stands for the unit in stack frames, as the same text may come from
	// many URLs.
	Name    string
	Program *goja.Program

	// Imports are the specifiers of a module's static imports.
	Imports []string
	// Links is nil for a script, and for a module whose names could not be read.
	Links *Links
	// Async is set for a module that awaits at its top level.
	Async bool

	source string
	file   *file.File
	probes map[string][]file.Idx
	names  map[unistring.String]bool
	// computesNames is set if the code may read a property that it does not name.
	computesNames bool
	mentions      sync.Map // of text to bool
}

// Names reports whether the code spells out a property's name.
func (u *Unit) Names(property string) bool { return u.names[unistring.String(property)] }

// Mentions reports whether a text is anywhere in the code, a string or a comment included.
func (u *Unit) Mentions(text string) bool {
	found, ok := u.mentions.Load(text)
	if !ok {
		found, _ = u.mentions.LoadOrStore(text, strings.Contains(u.source, text))
	}
	return found.(bool)
}

// MayRead reports whether the code names a property, or computes names.
func (u *Unit) MayRead(property string) bool { return u.computesNames || u.Names(property) }

// computed stands for the name in o[name], among a unit's probes.
const computed = "[]"

// Probes reports whether the code reads a name at a position only to see if it
// is there: for its type, for its truth, or to compare it with undefined.
func (u *Unit) Probes(name string, at file.Position) bool {
	return slices.ContainsFunc(slices.Concat(u.probes[name], u.probes[computed]), func(idx file.Idx) bool {
		return u.file.Position(int(idx)-u.file.Base()) == at
	})
}

// A SyntaxError says that the text is not JavaScript or, if Unsupported is set,
// that it is but goja can't run it.
type SyntaxError struct {
	Message     string
	Line        int
	Unsupported bool
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// Script compiles a classic script. Its error is a [*SyntaxError].
func Script(source string) (*Unit, error) { return cached(scriptKind, source) }

// Module compiles a module. Running the program yields a function of (module,
// require, meta) in the manner of CommonJS, where meta is import.meta, and where
// module.exports and what require returns are namespaces. Its error is a [*SyntaxError].
func Module(source string) (*Unit, error) { return cached(moduleKind, source) }

func compileScript(unit *Unit) error {
	tree, err := goja.Parse(unit.Name, unit.source, parser.WithDisableSourceMaps)
	if err == nil {
		p := prepare(unit, tree)
		if p.tooDeep {
			return errTooDeep
		}
		if !p.needsLowering && unit.generate(tree) == nil {
			return nil
		}
	}
	found, err := survey(unit.source)
	if err != nil {
		return err
	}
	if found.source != unit.source {
		unit.source = found.source // import() may have been all that goja could not read.
		return compileScript(unit)
	}
	code, err := lowerScript(unit.source)
	if err != nil {
		return err
	}
	_, err = compileLowered(unit, code)
	return err
}

func compileModule(unit *Unit) error {
	found, err := survey(unit.source)
	if err != nil {
		return err
	}
	code, err := lowerModule(unit, found.source)
	if err != nil {
		return err
	}
	unit.Links = found.links
	unit.Imports, err = compileLowered(unit, code)
	return err
}

// compileLowered returns what the code, if it was a module, requires.
func compileLowered(unit *Unit, code lowered) (required []string, err error) {
	loader := parser.WithSourceMapLoader(func(string) ([]byte, error) { return code.sourceMap, nil })
	tree, err := goja.Parse(unit.Name, code.text+"\n//# sourceMappingURL=map", loader)
	if err == nil {
		p := prepare(unit, tree)
		if p.tooDeep {
			return nil, errTooDeep
		}
		required, err = p.required, unit.generate(tree)
	}
	if err != nil {
		return nil, &SyntaxError{Message: strings.ReplaceAll(err.Error(), unit.Name+":", ""), Unsupported: true}
	}
	return required, nil
}

// generate makes the unit's program.
func (u *Unit) generate(tree *ast.Program) (err error) {
	u.Program, err = goja.CompileAST(tree, false)
	boundLiterals(reflect.ValueOf(u.Program))
	return err
}
