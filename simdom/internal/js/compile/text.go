package compile

import (
	"strconv"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"
	"github.com/dop251/goja/unistring"
	"github.com/evanw/esbuild/pkg/api"
)

// Text prepares code for eval or Function, which goja compiles itself, in the caller's
// scope. A rewritten tree can't be handed over there, so esbuild mends the text. The
// unit has no program.
func Text(source string) (string, *Unit) {
	if mayNeedMending(source) {
		unit, _ := cached(textKind, source)
		return unit.source, unit
	}
	return source, &Unit{computesNames: true, names: namesInText(source)}
}

func namesInText(source string) map[unistring.String]bool {
	return map[unistring.String]bool{"$1": strings.Contains(source, "RegExp.$")}
}

// mayNeedMending spares most texts a second parse.
func mayNeedMending(source string) bool {
	has := func(s string) bool { return strings.Contains(source, s) }
	return has("`") || has("function") || has("import(") || has("?.") && has("...") || has("/") && newFlags().MatchString(source)
}

var newFlags = lazyPattern(`/[gimsuy]*[dv][dgimsuvy]*\s*[.,;)]`)

// loweredTemplate matches what esbuild makes of a template's strings. It keeps them in
// a variable, which other texts in the same scope would share.
var loweredTemplate = lazyPattern(`\b\w+ \|\| \(\w+ = (__template\d*\()`)

func compileText(unit *Unit) {
	mendText(unit)
	unit.computesNames, unit.names, unit.probes, unit.file = true, namesInText(unit.source), nil, nil
}

// mendText leaves a text as it is if goja runs it rightly, or if it is not JavaScript.
func mendText(unit *Unit) {
	// Inside a function, both a script and a function's body parse.
	tree, err := goja.Parse(unit.Name, "(function(){"+unit.source+"\n})", parser.WithDisableSourceMaps)
	if err == nil {
		p := prepare(unit, tree)
		if !p.mended && !p.needsLowering {
			return
		}
	}
	found, err := survey(unit.source)
	if err != nil {
		return
	}
	lacked := lackedSyntax()
	for _, feature := range []string{"optional-chain", "template-literal", "regexp-match-indices", "regexp-set-notation"} {
		lacked[feature] = false
	}
	result := api.Transform(found.source, api.TransformOptions{Supported: lacked, LegalComments: api.LegalCommentsNone})
	if len(result.Errors) > 0 {
		return
	}
	unit.source = loweredTemplate().ReplaceAllStringFunc(string(result.Code), func(match string) string {
		call := Template + "(" + strconv.FormatInt(templateSites.Add(1), 10)
		return call + ") || " + call + ", " + loweredTemplate().FindStringSubmatch(match)[1]
	})
}
