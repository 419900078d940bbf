package console

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

// The console shows values without running any of the page's code, so that reading it changes no outcome.

var specifier = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%[sdifoOc]`) })

// format joins a call's arguments as [driver.Message] says.
func format(r *js.Realm, args []goja.Value) string {
	var words []string
	for _, arg := range slices.Clone(args) {
		words = append(words, show(r, arg))
	}
	if len(words) == 0 {
		return ""
	}
	rest := words[1:]
	first := specifier().ReplaceAllStringFunc(words[0], func(found string) string {
		if len(rest) == 0 {
			return found
		}
		word := rest[0]
		rest = rest[1:]
		if found == "%c" {
			return ""
		}
		return word
	})
	return strings.Join(append([]string{first}, rest...), " ")
}

// mostMembers is how many of an object's members Chrome previews.
const mostMembers = 5

func show(r *js.Realm, v goja.Value) string {
	o, ok := v.(*goja.Object)
	if !ok || r.ClassOf(v) != nil && o.ClassName() != "Error" || isProxy(o) || js.IsFunction(o) {
		return brief(r, v)
	}
	if o.ClassName() == "Error" {
		return errorText(r, o)
	}
	keys, isArray := o.Keys(), o.ClassName() == "Array"
	var members []string
	for _, key := range keys[:min(len(keys), mostMembers)] {
		member := brief(r, ownValue(r, o, key))
		if !isArray {
			member = key + ": " + member
		}
		members = append(members, member)
	}
	if len(keys) > mostMembers {
		members = append(members, "…")
	}
	if isArray {
		return "[" + strings.Join(members, ", ") + "]"
	}
	return "{" + strings.Join(members, ", ") + "}"
}

func isProxy(o *goja.Object) bool { return o.ExportType() == reflect.TypeFor[goja.Proxy]() }

func ownValue(r *js.Realm, o *goja.Object, key string) goja.Value {
	return js.OrUndefined(r.DescribeProperty(o, r.ToValue(key)).Value)
}

func errorText(r *js.Realm, o *goja.Object) string {
	if r.ClassOf(o) != nil { // a DOMException
		return r.ErrorText(o)
	}
	name := goja.Undefined()
	for holder := o; holder != nil && !isProxy(holder) && goja.IsUndefined(name); holder = holder.Prototype() {
		name = ownValue(r, holder, "name")
	}
	if message := ownValue(r, o, "message"); goja.IsString(message) {
		return brief(r, name) + ": " + message.String()
	}
	return brief(r, name)
}

// brief shows a primitive, and says of an object only what it is.
func brief(r *js.Realm, v goja.Value) string {
	o, ok := v.(*goja.Object)
	switch {
	case !ok:
		return v.String()
	case r.ClassOf(v) != nil:
		return r.ClassOf(v).Name()
	case isProxy(o):
		return "Proxy"
	}
	return o.ClassName()
}
