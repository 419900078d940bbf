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
		"async-generator":      false,
		"dynamic-import":       false,
		"for-await":            false,
		"regexp-match-indices": false,
		"regexp-set-notation":  false,
		"using":                false,
	}
}

func lowerScript(name, source string) (lowered, error) {
	if tooDeepToLower(source) {
		return lowered{}, errTooDeep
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
	if tooDeepToLower(unit.source) {
		return lowered{}, errTooDeep
	}
	result := buildModule(unit, unit.source)
	if marked, ok := markAwaits(unit.source, result.Errors); ok {
		unit.Async = true
		result = buildModule(unit, marked)
	}
	if len(result.Errors) > 0 {
		return lowered{}, syntaxError(result.Errors[0])
	}
	sourceMap, code := result.OutputFiles[0].Contents, string(result.OutputFiles[1].Contents)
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
		Define:      map[string]string{"import.meta": "__abtest_meta"},
		Sourcemap:   api.SourceMapExternal, SourcesContent: api.SourcesContentExclude,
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

// loweredImport matches what esbuild makes of import(.
var loweredImport = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`Promise\.resolve\(\)\.then\(\(\) => __toESM\d*\(_*require\d*\(`)
})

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
