package js

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/dlclark/regexp2/v2"
	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/compile"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/vm"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/unicodesets"
)

// goja lacks the flags d and v. A RegExp that has one is made without it, and gets own
// properties that hide the prototype's. So no other RegExp leaves goja's fast paths.

// A flaggedRegExp is the Go side of such a RegExp.
type flaggedRegExp struct{ source, flags string }

// completeRegExp returns RegExp with those flags, and with the limits that literals have.
func (r *Realm) completeRegExp(original *goja.Object) *goja.Object {
	r.mendSource(original.Get("prototype").(*goja.Object))
	return r.Intercept(original, func(args []goja.Value, proceed func(...goja.Value) goja.Value, newTarget *goja.Object) goja.Value {
		c := r.Arguments(args...)
		o, _ := c.Arg(0).(*goja.Object)
		if newTarget == nil && !c.Has(1) && o != nil && o.ClassName() == "RegExp" && o.Get("constructor") == r.Intrinsic("RegExp") {
			return o
		}
		wanted, flagged := r.flaggedArguments(c)
		if flagged {
			args = r.plainArguments(wanted)
		}
		isSubclass := newTarget != nil && newTarget != r.Intrinsic("RegExp")
		if program := patternOf(r.Arguments(args...)); program != nil && !isSubclass {
			o = r.Execute(program).(*goja.Object)
		} else {
			o = proceed(args...).(*goja.Object)
			compile.Bound(compile.Matcher(o))
		}
		if flagged {
			r.addFlags(o, wanted)
		}
		return o
	})
}

// patternOf returns what makes the RegExp for the constructor's arguments, or nil unless they are valid strings.
func patternOf(c Call) *goja.Program {
	if !goja.IsString(c.Arg(0)) || c.Has(1) && !goja.IsString(c.Arg(1)) {
		return nil
	}
	return compile.Pattern(c.Arg(0).String(), c.TextOr(1, ""))
}

// mendSource has source and toString write a slash as Chrome does. goja writes its code.
func (r *Realm) mendSource(prototype *goja.Object) {
	mended := func(original goja.Value) goja.Value {
		return r.Function(ToString(original.(*goja.Object).Get("name")), func(c goja.FunctionCall) goja.Value {
			text := r.Call(original, c.This)
			if !strings.Contains(text.String(), slashCode) {
				return text
			}
			return r.ToValue(withSlashes(text.String()))
		})
	}
	getter := r.DescribeProperty(prototype, r.ToValue("source")).Getter
	_ = prototype.DefineAccessorProperty("source", mended(getter), nil, goja.FLAG_TRUE, goja.FLAG_FALSE)
	vm.Hide(prototype, "toString", mended(prototype.Get("toString")))
}

const slashCode = `\u002f`

// withSlashes escapes a slash only outside a class.
func withSlashes(source string) string {
	var out strings.Builder
	slash := `\/`
	for source != "" {
		size := 1
		switch {
		case strings.HasPrefix(source, slashCode):
			out.WriteString(slash)
			source = source[len(slashCode):]
			continue
		case source[0] == '\\':
			size = min(2, len(source))
		case source[0] == '[':
			slash = "/"
		case source[0] == ']':
			slash = `\/`
		}
		out.WriteString(source[:size])
		source = source[size:]
	}
	return out.String()
}

// flaggedArguments reads the constructor's arguments, if they have to do with the two flags.
func (r *Realm) flaggedArguments(c Call) (flaggedRegExp, bool) {
	wanted, copies := r.NativeOf(c.Arg(0)).(flaggedRegExp)
	if goja.IsString(c.Arg(1)) {
		wanted.flags = c.Text(1)
	}
	if copies || !strings.ContainsAny(wanted.flags, "dv") {
		return wanted, copies
	}
	if model, ok := c.Arg(0).(*goja.Object); ok && model.ClassName() == "RegExp" {
		wanted.source = ToString(model.Get("source"))
	} else {
		wanted.source = c.TextOr(0, "")
	}
	return wanted, true
}

func (r *Realm) plainArguments(wanted flaggedRegExp) []goja.Value {
	source, valid := wanted.source, true
	if strings.Contains(wanted.flags, "v") {
		source, valid = unicodesets.Translate(source)
	}
	if !valid || strings.Count(wanted.flags, "u")+strings.Count(wanted.flags, "v") > 1 {
		panic(r.NewBuiltin("SyntaxError", r.ToValue("Invalid regular expression: /"+wanted.source+"/"+wanted.flags)))
	}
	flags := strings.Replace(strings.Replace(wanted.flags, "d", "", 1), "v", "u", 1)
	return []goja.Value{r.ToValue(source), r.ToValue(flags)}
}

func (r *Realm) addFlags(o *goja.Object, wanted flaggedRegExp) {
	r.register(o, &Instance{Native: wanted})
	fix := func(name string, v any) {
		_ = o.DefineDataProperty(name, r.ToValue(v), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	}
	fix("flags", string(slices.Sorted(slices.Values([]rune(wanted.flags)))))
	if strings.Contains(wanted.flags, "v") {
		fix("source", wanted.source)
		fix("unicodeSets", true)
		fix("unicode", false)
	}
	if !strings.Contains(wanted.flags, "d") {
		return
	}
	fix("hasIndices", true)
	exec := o.Get("exec")
	vm.Hide(o, "exec", r.Function("exec", func(c goja.FunctionCall) goja.Value {
		result := r.Call(exec, o, c.Arguments...)
		if match, ok := result.(*goja.Object); ok {
			_ = match.Set("indices", r.indicesOf(compile.Matcher(o), match, strings.ContainsAny(wanted.flags, "uv")))
		}
		return result
	}))
}

// indicesOf matches a second time, as goja does not tell where the groups were.
func (r *Realm) indicesOf(matcher *regexp2.Regexp, match *goja.Object, byCodePoint bool) *goja.Object {
	characters, offsets := charactersOf(match.Get("input").(goja.String), byCodePoint)
	start, _ := slices.BinarySearch(offsets, ToInt(match.Get("index")))
	var pairs []Value
	groups := r.CreateObject(nil)
	_ = matcher.FindRunesMatches(characters, start, func(found regexp2.MatchView) bool { // It has just matched in time.
		for i := range found.GroupCount() {
			pair, name := goja.Undefined(), matcher.GroupNameFromNumber(i)
			at, length, took := found.GroupRange(i)
			if took {
				pair = r.NewArray(offsets[at], offsets[at+length])
			}
			pairs = append(pairs, pair)
			if i > 0 && name != "" && (took || groups.Get(name) == nil) {
				_ = groups.Set(name, pair)
			}
		}
		return false
	})
	indices := ArrayOf(r, pairs)
	_ = indices.Set("groups", goja.Undefined())
	if len(groups.Keys()) > 0 {
		_ = indices.Set("groups", groups)
	}
	return indices
}

// charactersOf returns what a matcher reads of a string, and the index in it of each and of its end.
func charactersOf(s goja.String, byCodePoint bool) (characters []rune, offsets []int) {
	for i := 0; i < s.Length(); i++ {
		character := rune(s.CharAt(i))
		offsets = append(offsets, i)
		if byCodePoint && i+1 < s.Length() {
			if pair := utf16.DecodeRune(character, rune(s.CharAt(i+1))); pair > 0xFFFF {
				character = pair
				i++
			}
		}
		characters = append(characters, character)
	}
	return characters, append(offsets, s.Length())
}

// matchStatic makes one of the properties of RegExp that tell of the last match.
func matchStatic(name string) Member {
	return Member{Getter: func(r *Realm, _ *Instance) Value {
		last, watched := r.LastMatch()
		if !watched && !r.probing(name) {
			r.Unsupported("RegExp." + name)
		}
		if last.Input == nil {
			return ""
		}
		group, _ := strconv.Atoi(name[1:]) // 0 for the whole match
		switch name {
		case "input", "$_":
			return last.Input
		case "leftContext", "$`":
			return last.Input.Substring(0, last.Index)
		case "rightContext", "$'":
			return last.Input.Substring(last.Index+last.Groups[0].(goja.String).Length(), last.Input.Length())
		case "lastParen", "$+":
			group = max(len(last.Groups)-1, 1)
		}
		if group >= len(last.Groups) || goja.IsUndefined(last.Groups[group]) {
			return ""
		}
		return last.Groups[group]
	}}
}
