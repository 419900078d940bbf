package compile

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// esbuild and goja's compiler recurse without a bound, and nothing recovers from
// an overflow of Go's stack.
var errTooDeep = &SyntaxError{Message: "it nests too deeply", Unsupported: true}

// maxTreeDepth is for chains such as a+b+c, which goja's parser reads in a loop.
const maxTreeDepth = 50_000

// findings are what a parser that has a bound on depth reads in a text, before esbuild gets it.
type findings struct {
	// source has [Import] in the place of each keyword of import(). esbuild's own lowering
	// would put off reading the specifier.
	source string
	links  *Links
}

// maybeImport matches the keyword of import(), and the same in a string, a comment or a method's name.
var maybeImport = lazyPattern(`import(\s|/\*.*?\*/)*\(`)

// survey leaves any error but depth to esbuild, and then finds nothing.
func survey(source string) (findings, error) {
	// The parser keeps no positions. So each match gets a name with its offset, and
	// those that come out as variables were keywords.
	var marked bytes.Buffer
	done := 0
	for _, match := range maybeImport().FindAllStringIndex(source, -1) {
		if match[0] > 0 && js.IsIdentifierContinue([]byte{source[match[0]-1]}) {
			continue
		}
		marked.WriteString(source[done:match[0]] + Import + strconv.Itoa(match[0]))
		done = match[0] + len(Import)
	}
	marked.WriteString(source[done:])
	tree, err := js.Parse(parse.NewInputBytes(marked.Bytes()), js.Options{})
	if err != nil && strings.HasPrefix(err.Error(), "too many nested") { // That parser has no error value for depth.
		return findings{}, errTooDeep
	}
	if err != nil {
		return findings{source: source}, nil
	}
	renamed := []byte(source)
	for _, variable := range tree.Undeclared {
		digits, ok := strings.CutPrefix(string(variable.Data), Import)
		if offset, err := strconv.Atoi(digits); ok && err == nil && offset < len(source) {
			copy(renamed[offset:], Import)
		}
	}
	return findings{string(renamed), linksOf(tree)}, nil
}
