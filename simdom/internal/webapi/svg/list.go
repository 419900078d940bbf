package svg

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/geometry"
)

// A list is the Go side of a list of lengths, points or transforms. Each item is a piece of its attribute's text.
type list struct {
	owner attribute
	kind  *listKind
	text  string // that the items were cut from
	items []*item
}

// An item is one value of a list, or a value on its own.
type item struct {
	text   string
	list   *list    // or nil
	object js.Value // once it is asked for
}

// A listKind says what the items of a list are.
type listKind struct {
	split func(text string) []string
	wrap  func(r *js.Realm, value attribute) js.Value
}

func wrapAs(className string) func(*js.Realm, attribute) js.Value {
	return func(r *js.Realm, value attribute) js.Value { return r.Create(className, value) }
}

var (
	lengths    = listKind{func(text string) []string { return dom.Tokens(strings.ReplaceAll(text, ",", " ")) }, wrapAs("SVGLength")}
	transforms = listKind{splitTransforms, wrapAs("SVGTransform")}
	points     = listKind{splitPoints, wrapPoint}
)

func formatNumbers(numbers ...float64) string {
	texts := make([]string, len(numbers))
	for i, n := range numbers {
		texts[i] = strconv.FormatFloat(n, 'g', 6, 32)
	}
	return strings.Join(texts, " ")
}

func splitPoints(text string) []string {
	var pairs []string
	for numbers := layout.SVGNumbers(text); len(numbers) > 1; numbers = numbers[2:] {
		pairs = append(pairs, formatNumbers(numbers[:2]...))
	}
	return pairs
}

func wrapPoint(r *js.Realm, value attribute) js.Value {
	numbers := layout.SVGNumbers(value.text())
	point := geometry.NewSVGPoint(r, numbers[0], numbers[1])
	return writeThrough(r, point, "x y", func(numbers []float64) { value.setText(formatNumbers(numbers...)) })
}

// writeThrough has an assignment to one of an object's numbers call changed with all of them.
func writeThrough(r *js.Realm, o *goja.Object, fields string, changed func(numbers []float64)) *goja.Object {
	for name := range strings.FieldsSeq(fields) {
		inherited := r.DescribeProperty(o.Prototype(), r.ToValue(name))
		setter := r.Function("set "+name, func(c goja.FunctionCall) goja.Value {
			r.Call(inherited.Setter, o, c.Argument(0))
			changed(readNumbers(js.OptionsOf(o), fields))
			return goja.Undefined()
		})
		_ = o.DefineAccessorProperty(name, inherited.Getter, setter, goja.FLAG_TRUE, goja.FLAG_FALSE)
	}
	return o
}

func readNumbers(from js.Options, fields string) []float64 {
	var numbers []float64
	for name := range strings.FieldsSeq(fields) {
		numbers = append(numbers, js.OrUndefined(from.Field(name)).ToFloat())
	}
	return numbers
}

// current returns the items, cut anew if the attribute has changed.
func (l *list) current() []*item {
	if text := l.owner.text(); text != l.text {
		l.text, l.items = text, nil
		for _, piece := range l.kind.split(text) {
			l.items = append(l.items, &item{text: piece, list: l})
		}
	}
	return l.items
}

func (l *list) store() {
	pieces := make([]string, len(l.items))
	for i, it := range l.items {
		pieces[i] = it.text
	}
	l.text = strings.Join(pieces, " ")
	l.owner.setText(l.text)
}

func (l *list) objectOf(r *js.Realm, it *item) js.Value {
	if it.object == nil {
		it.object = l.kind.wrap(r, attribute{l.owner.element, l.owner.name, it})
	}
	return it.object
}

// splice puts items in the place of those between two indices.
func (l *list) splice(from, to int, added ...*item) {
	for _, it := range l.current()[from:to] {
		it.list = nil
	}
	l.items = slices.Replace(l.items, from, to, added...)
	l.store()
}

// put is splice with a call's first argument, which is copied if it belongs elsewhere.
func (l *list) put(c js.Call, from, to int) js.Value {
	it := &item{}
	if l.kind == &points {
		it.text = formatNumbers(readNumbers(c.Options(0), "x y")...)
	} else if given := js.Arg[attribute](c, 0, "SVG list item"); given.element == nil && given.item.list == nil {
		it = given.item
		it.object = c.Arg(0)
	} else {
		it.text = given.text()
	}
	it.list = l
	l.splice(from, to, it)
	return l.objectOf(c.Realm, it)
}

func (l *list) indexArg(c js.Call, i int) int {
	index := js.ToOffset(c.Arg(i))
	if index >= len(l.current()) {
		panic(c.Exception("IndexSizeError", "The index provided (%d) is past the end of the list.", index))
	}
	return index
}

func listBinding() js.Binding {
	length := func(this any) int { return len(this.(*list).current()) }
	at := func(r *js.Realm, this any, i int) js.Value {
		return this.(*list).objectOf(r, this.(*list).current()[i])
	}
	return js.Binding{Properties: &js.Properties{Length: length, Item: at}, Members: js.Members{
		"length":        js.Prop(length),
		"numberOfItems": js.Prop(length),
		"getItem":       js.Method(func(c js.Call, l *list) js.Value { return at(c.Realm, l, l.indexArg(c, 0)) }),
		"clear":         js.Action(func(_ js.Call, l *list) { l.splice(0, length(l)) }),
		"initialize":    js.Method(func(c js.Call, l *list) js.Value { return l.put(c, 0, length(l)) }),
		"appendItem":    js.Method(func(c js.Call, l *list) js.Value { return l.put(c, length(l), length(l)) }),
		"replaceItem":   js.Method(func(c js.Call, l *list) js.Value { return l.put(c, l.indexArg(c, 1), l.indexArg(c, 1)+1) }),
		"insertItemBefore": js.Method(func(c js.Call, l *list) js.Value {
			i := min(js.ToOffset(c.Arg(1)), length(l))
			return l.put(c, i, i)
		}),
		"removeItem": js.Method(func(c js.Call, l *list) js.Value {
			i := l.indexArg(c, 0)
			removed := at(c.Realm, l, i)
			l.splice(i, i+1)
			return removed
		}),
	}}
}

func animatedList(className string, kind *listKind) func() js.Binding {
	return js.Partial(func() js.Members {
		value := js.Cached(func(r *js.Realm, a attribute) js.Value { return r.Create(className, &list{owner: a, kind: kind}) })
		return js.Members{"baseVal": value, "animVal": value}
	})
}
