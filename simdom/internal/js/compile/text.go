package compile

import (
	"strings"

	"github.com/dop251/goja/unistring"
)

// Text prepares code for eval or Function, which goja compiles itself, in the
// caller's scope. The unit has no program.
func Text(source string) (string, *Unit) {
	namesGroup := strings.Contains(source, "RegExp.$")
	return source, &Unit{computesNames: true, names: map[unistring.String]bool{"$1": namesGroup}}
}
