package compile

import (
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// esbuild and goja's compiler recurse without a bound, and nothing recovers from
// an overflow of Go's stack.
var errTooDeep = &SyntaxError{Message: "it nests too deeply", Unsupported: true}

const (
	// maxTreeDepth is for chains such as a+b+c, which goja's parser reads in a loop.
	maxTreeDepth = 50_000
	// shallowBytes of source are too few to overflow the stack.
	shallowBytes = 32 << 10
)

// tooDeepToLower asks a parser that has a bound. It reads the message, as that
// parser has no error value for depth.
func tooDeepToLower(source string) bool {
	if len(source) <= shallowBytes {
		return false
	}
	_, err := js.Parse(parse.NewInputString(source), js.Options{})
	return err != nil && strings.HasPrefix(err.Error(), "too many nested")
}
