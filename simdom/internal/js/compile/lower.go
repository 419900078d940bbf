package compile

import (
	"bytes"
	"regexp"
	"slices"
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
		"for-await":       false,
		"using":           false,
	}
}

func lower(source string, options api.TransformOptions) api.TransformResult {
	options.Supported = lackedSyntax()
	options.Sourcemap, options.SourcesContent = api.SourceMapExternal, api.SourcesContentExclude
	options.LegalComments, options.Charset = api.LegalCommentsNone, api.CharsetUTF8
	return api.Transform(source, options)
}

func lowerScript(source string) (lowered, error) {
	result := lower(source, api.TransformOptions{})
	if len(result.Errors) > 0 {
		return lowered{}, syntaxError(result.Errors[0])
	}
	return lowered{string(result.Code), result.Map}, nil
}

// awaitMark stands in for a top-level await, which esbuild refuses in CommonJS.
// It binds as await does, and esbuild prints it unchanged.
const awaitMark = "~void ~void ~"

func lowerModule(unit *Unit, source string) (lowered, error) {
	result := toCommonJS(source)
	if marked, ok := markAwaits(source, result.Errors); ok {
		unit.Async = true
		result = toCommonJS(marked)
		if len(result.Errors) > 0 {
			return lowered{}, &SyntaxError{Message: "for await or await using at the top level", Unsupported: true}
		}
	}
	if len(result.Errors) > 0 {
		return lowered{}, syntaxError(result.Errors[0])
	}
	code, head := withoutInterop(string(result.Code)), "(function"
	if unit.Async {
		head, code = "(async function", strings.ReplaceAll(code, awaitMark, "await ")
	}
	code = head + `(module, require, __abtest_meta) {"use strict";` + "\n" + code + "\n})"
	// The head has a line of its own, so the map moves down by one.
	return lowered{code, bytes.Replace(result.Map, []byte(`"mappings": "`), []byte(`"mappings": ";`), 1)}, nil
}

func toCommonJS(source string) api.TransformResult {
	// The export makes esbuild treat the text as a module, whatever is in it.
	return lower(source+"\nexport {}", api.TransformOptions{
		Format: api.FormatCommonJS, Platform: api.PlatformNeutral,
		// A module must not see the function that it is wrapped in.
		Define: map[string]string{"import.meta": "__abtest_meta", "module": "globalThis.module", "require": "globalThis.require"},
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

// These match what esbuild makes of a module's exports and of its imports.
var (
	loweredExports = lazyPattern(`\nmodule\.exports = __toCommonJS\d*\((\w+)\);`)
	loweredRequire = lazyPattern(` = __toESM\d*\((require\(.*\))(?:, 1)?\);\n`)
)

func syntaxError(message api.Message) *SyntaxError {
	err := &SyntaxError{Message: message.Text}
	if message.Location != nil {
		err.Line = message.Location.Line
	}
	return err
}
