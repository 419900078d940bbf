package compile

import (
	"reflect"
	"time"
	"unsafe"

	"github.com/dlclark/regexp2/v2"
	"github.com/dop251/goja"
)

// goja matches with regexp2, whose only settings outside its own objects are
// process-wide. So this file reaches those objects through goja's private fields.

// MatchTime is how long one match may take, in real time. Nothing else ends a
// match, so it is longer than the default limit on script time.
const MatchTime = 9 * time.Second

// backtrackingSlots lets a group repeat over megabytes of text, as it can in Chrome.
const backtrackingSlots = 16 << 20

// Matcher returns what does the matching for a RegExp, or nil for another object.
func Matcher(o *goja.Object) *regexp2.Regexp {
	if o.ClassName() != "RegExp" {
		return nil
	}
	return matcherOf(reflect.ValueOf(o).Elem().FieldByName("self").Elem().Elem())
}

// matcherOf takes a RegExp's insides, or the instruction that makes one.
func matcherOf(holder reflect.Value) *regexp2.Regexp {
	pattern := holder.FieldByName("pattern")
	if !pattern.IsValid() || pattern.IsNil() {
		return nil
	}
	wrapper := pattern.Elem().FieldByName("regexp2Wrapper").Elem()
	return (*regexp2.Regexp)(wrapper.FieldByName("rx").UnsafePointer())
}

// Bound gives a matcher its limits, unless it has them.
func Bound(matcher *regexp2.Regexp) {
	if matcher == nil || matcher.MatchTimeout == MatchTime {
		return
	}
	matcher.MatchTimeout = MatchTime
	options := reflect.ValueOf(matcher).Elem().FieldByName("optimizations")
	(*regexp2.OptimizationOptions)(unsafe.Pointer(options.UnsafeAddr())).MaxBacktrackingStackSize = backtrackingSlots
}

// boundLiterals bounds the regular expressions in a program and its functions.
func boundLiterals(program reflect.Value) {
	if program.IsNil() {
		return
	}
	code := program.Elem().FieldByName("code")
	for i := range code.Len() {
		if instruction := code.Index(i).Elem(); instruction.Kind() == reflect.Pointer {
			boundWithin(instruction.Elem())
		}
	}
}

func boundWithin(instruction reflect.Value) {
	if instruction.Kind() != reflect.Struct {
		return
	}
	if instruction.Type().Name() == "newRegexp" {
		Bound(matcherOf(instruction))
	}
	for i := range instruction.NumField() { //nolint:modernize // Fields is several times slower.
		field := instruction.Field(i)
		if field.Type() == reflect.TypeFor[*goja.Program]() {
			boundLiterals(field)
		} else {
			boundWithin(field)
		}
	}
}
