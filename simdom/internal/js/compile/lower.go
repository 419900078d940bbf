package compile

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"
)

// lowered is esbuild's output, with the map that gives errors their true lines.
type lowered struct {
	text      string
	sourceMap []byte
}

func lackedSyntax() map[string]bool {
	return map[string]bool{
		"async-generator": false,
		"dynamic-import":  false,
		"for-await":       false,
		"using":           false,
	}
}

func lowerScript(name, source string) (lowered, error) {
	if _, err := parseBounded(source); err != nil {
		return lowered{}, err
	}
	result := api.Transform(source, api.TransformOptions{
		Supported: lackedSyntax(),
		Sourcemap: api.SourceMapExternal, SourcesContent: api.SourcesContentExclude,
		LegalComments: api.LegalCommentsNone,
	})
	if len(result.Errors) > 0 {
		return lowered{}, syntaxError(result.Errors[0])
	}
	return lowered{redirectImports(string(result.Code), name), result.Map}, nil
}

// awaitMark stands in for a top-level await, which esbuild refuses in CommonJS.
// It binds as await does, and esbuild prints it unchanged.
const awaitMark = "~void ~void ~"

func lowerModule(unit *Unit) (lowered, error) {
	tree, err := parseBounded(unit.source)
	if err != nil {
		return lowered{}, err
	}
	unit.Links = linksOf(tree)
	result := buildModule(unit, unit.source)
	if marked, ok := markAwaits(unit.source, result.Errors); ok {
		unit.Async = true
		result = buildModule(unit, marked)
	}
	if len(result.Errors) > 0 {
		return lowered{}, syntaxError(result.Errors[0])
	}
	sourceMap, code := result.OutputFiles[0].Contents, string(result.OutputFiles[1].Contents)
	code = withoutInterop(code)
	head := "(function"
	if unit.Async {
		head, code = "(async function", strings.ReplaceAll(code, awaitMark, "await ")
	}
	code = head + `(module, require, __abtest_meta) {"use strict";` + "\n" + code + "\n})"
	// The head has a line of its own, so the map moves down by one.
	sourceMap = bytes.Replace(sourceMap, []byte(`"mappings": "`), []byte(`"mappings": ";`), 1)
	return lowered{redirectImports(code, unit.Name), sourceMap}, nil
}

func buildModule(unit *Unit, source string) api.BuildResult {
	var mu sync.Mutex
	unit.Imports = nil
	// Every import is left to the page's own loader, so esbuild reads no file.
	listImports := func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: ".*"}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			mu.Lock()
			defer mu.Unlock()
			if args.Kind == api.ResolveJSImportStatement {
				unit.Imports = append(unit.Imports, args.Path)
			}
			return api.OnResolveResult{Path: args.Path, External: true}, nil
		})
	}
	return api.Build(api.BuildOptions{
		// The export makes esbuild treat the text as a module, whatever is in it.
		Stdin:  &api.StdinOptions{Contents: source + "\nexport {}"},
		Bundle: true, Format: api.FormatCommonJS, Platform: api.PlatformNeutral, Outfile: "module.js",
		TreeShaking: api.TreeShakingFalse,
		Supported:   lackedSyntax(),
		// A module must not see the function that it is wrapped in.
		Define:    map[string]string{"import.meta": "__abtest_meta", "module": "globalThis.module", "require": "globalThis.require"},
		Sourcemap: api.SourceMapExternal, SourcesContent: api.SourcesContentExclude,
		LegalComments: api.LegalCommentsNone,
		Plugins:       []api.Plugin{{Name: "imports", Setup: listImports}},
	})
}

// markAwaits replaces each top-level await that esbuild complained of.
func markAwaits(source string, errors []api.Message) (string, bool) {
	var lines []string
	for _, e := range slices.Backward(errors) {
		if !strings.HasPrefix(e.Text, "Top-level await") {
			continue
		}
		if lines == nil {
			lines = strings.Split(source, "\n")
		}
		row, column := e.Location.Line-1, e.Location.Column
		if row < len(lines) && column < len(lines[row]) && strings.HasPrefix(lines[row][column:], "await") {
			lines[row] = lines[row][:column] + awaitMark + lines[row][column+len("await"):]
		}
	}
	return strings.Join(lines, "\n"), lines != nil
}

// withoutInterop leaves out the copies that esbuild makes of a namespace, in case the other
// side is CommonJS. Each would be another object, and another getter in each read of an import.
func withoutInterop(code string) string {
	code = loweredExports().ReplaceAllString(code, "\nmodule.exports = $1;")
	return loweredRequire().ReplaceAllString(code, " = $1;\n")
}

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// These match what esbuild makes of a module's exports, of a static import, and of import(.
var (
	loweredExports = lazyPattern(`\nmodule\.exports = __toCommonJS\d*\((\w+)\);`)
	loweredRequire = lazyPattern(` = __toESM\d*\((require\(.*\))(?:, 1)?\);\n`)
	loweredImport  = lazyPattern(`Promise\.resolve\(\)\.then\(\(\) => __toESM\d*\(_*require\d*\(`)
)

func redirectImports(code, name string) string {
	return loweredImport().ReplaceAllLiteralString(code, "Promise.resolve().then(() => ("+Import+"("+strconv.Quote(name)+", ")
}

func syntaxError(message api.Message) *SyntaxError {
	err := &SyntaxError{Message: message.Text}
	if message.Location != nil {
		err.Line = message.Location.Line
	}
	return err
}
