package vm

import (
	"math"
	"strings"
	"unicode/utf16"

	"github.com/dop251/goja"
)

// splitBySearch is RegExp.prototype[Symbol.split]. Once exec is replaced, goja's own
// searches the rest of the text from every position, which takes minutes for a long one.
func (m *Machine) splitBySearch(c goja.FunctionCall) goja.Value {
	text, limit := m.stringOf(c.Argument(0)), int64(math.MaxUint32)
	if !goja.IsUndefined(c.Argument(1)) {
		limit = int64(uint32(c.Argument(1).ToInteger()))
	}
	search := m.searcher(c.This.ToObject(m.Runtime), text)
	if text.Length() == 0 && search(0) != nil {
		return m.NewArray()
	}
	var parts []any
	start := 0
	for from := 0; from < text.Length() && int64(len(parts)) < limit; {
		match := search(from)
		if match == nil || int(match.Get("index").ToInteger()) >= text.Length() {
			break
		}
		index := int(match.Get("index").ToInteger())
		end := index + match.GetIdx(0).(goja.String).Length()
		if end == start {
			from++
			continue
		}
		parts = append(parts, text.Substring(start, index))
		for i := int64(1); i < match.Get("length").ToInteger(); i++ {
			parts = append(parts, match.GetIdx(i))
		}
		start, from = end, end
	}
	parts = append(parts, text.Substring(start, text.Length()))
	return m.NewArray(parts[:min(int64(len(parts)), limit)]...)
}

func (m *Machine) stringOf(v goja.Value) goja.String {
	if text, ok := v.ToString().(goja.String); ok {
		return text
	}
	return m.ToValue(v.String()).(goja.String)
}

// searcher returns a function that finds a pattern's first match from an index on, or nil.
func (m *Machine) searcher(pattern *goja.Object, text goja.String) func(from int) *goja.Object {
	flags := strings.NewReplacer("g", "", "y", "").Replace(pattern.Get("flags").String())
	global, err := m.New(pattern.Get("constructor"), pattern, m.ToValue(flags+"g"))
	if err != nil {
		panic(err)
	}
	exec, byCodePoint := global.Get("exec"), strings.ContainsAny(flags, "uv")
	return func(from int) *goja.Object {
		m.Poll()
		if byCodePoint && from > 0 && utf16.DecodeRune(rune(text.CharAt(from-1)), rune(text.CharAt(from))) > 0xFFFF {
			from++ // past the rest of a character
		}
		_ = global.Set("lastIndex", from)
		match, _ := m.Call(exec, global, text).(*goja.Object)
		return match
	}
}
