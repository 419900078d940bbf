package compile

import (
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// esbuild and goja's compiler recurse without a bound, and nothing recovers from
// an overflow of Go's stack.
var errTooDeep = &SyntaxError{Message: "it nests too deeply", Unsupported: true}

// maxTreeDepth is for chains such as a+b+c, which goja's parser reads in a loop.
const maxTreeDepth = 50_000

// parseBounded asks a parser that has a bound, before esbuild gets the text. It leaves
// any other error to esbuild, and then returns no tree.
func parseBounded(source string) (*js.AST, error) {
	tree, err := js.Parse(parse.NewInputString(source), js.Options{})
	switch {
	case err == nil:
		return tree, nil
	case strings.HasPrefix(err.Error(), "too many nested"): // That parser has no error value for depth.
		return nil, errTooDeep
	}
	return nil, nil
}
