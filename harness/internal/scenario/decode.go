package scenario

import (
	"encoding"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"go.yaml.in/yaml/v4"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/spell"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// A layout is what the tags of a struct say.
type layout struct {
	keys   []string
	fields map[string]field // by key
	shapes map[shape]field
}

type field struct {
	reflect.StructField
	required bool
}

// A shape is what a YAML value is, before it has a meaning.
type shape string

const (
	shapeNull   shape = "null"
	shapeScalar shape = "scalar"
	shapeList   shape = "list"
	shapeMap    shape = "map"
)

func shapeOf(n *yaml.Node) shape {
	switch n.Kind {
	case yaml.SequenceNode:
		return shapeList
	case yaml.MappingNode:
		return shapeMap
	}
	return shapeScalar
}

// alternatives names the shapes that a struct takes, as "a list or a map".
func (l *layout) alternatives() string {
	var names []string
	for _, s := range []shape{shapeScalar, shapeList, shapeMap} {
		if _, ok := l.shapes[s]; ok {
			names = append(names, "a "+string(s))
		}
	}
	return strings.Join(names, " or ")
}

var layouts sync.Map // from reflect.Type to *layout

func layoutOf(t reflect.Type) *layout {
	if known, ok := layouts.Load(t); ok {
		return known.(*layout)
	}
	l := &layout{fields: map[string]field{}, shapes: map[shape]field{}}
	for _, f := range reflect.VisibleFields(t) {
		if key, required := strings.CutSuffix(f.Tag.Get("key"), ",required"); key != "" {
			l.keys = append(l.keys, key)
			l.fields[key] = field{f, required}
		}
		if s := f.Tag.Get("shape"); s != "" {
			l.shapes[shape(s)] = field{StructField: f}
		}
	}
	layouts.Store(t, l)
	return l
}

// decode stores n in v. The name is the key that n stands under, for messages.
func decode(n *yaml.Node, v reflect.Value, name string) (err error) {
	switch into := v.Addr().Interface().(type) {
	case *wire.Value:
		*into, err = toWire(n)
		return err
	case *Expectation:
		if n.Kind != yaml.MappingNode && !isNull(n) {
			return errorAt(n, "%s must be a map of the result's fields, as {error: stale_target}", name)
		}
		into.Value, err = toWire(n)
		return err
	case *Step:
		return decodeStep(n, into)
	case selecting:
		return decodeSelector(n, into, name)
	case encoding.TextUnmarshaler:
		if err := into.UnmarshalText([]byte(n.Value)); err != nil {
			return errorAt(n, "%s %v", name, err)
		}
		return nil
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return decode(n, v.Elem(), name)
	case reflect.Struct:
		return decodeStruct(n, v, name)
	case reflect.Map:
		return decodeMap(n, v, name)
	case reflect.Slice:
		return decodeList(n, v, name)
	}
	return decodeScalar(n, v, name)
}

func decodeScalar(n *yaml.Node, v reflect.Value, name string) error {
	switch v.Kind() {
	case reflect.Bool:
		word := slices.Index([]string{"false", "true", "no", "yes", "off", "on"}, strings.ToLower(n.Value))
		if word < 0 {
			return errorAt(n, "%s must be true or false", name)
		}
		v.SetBool(word%2 == 1)
	case reflect.String:
		if n.Kind != yaml.ScalarNode {
			return errorAt(n, "%s must be text, not a %s; put it in quotes if it has any of : { [", name, shapeOf(n))
		}
		if c, ok := reflect.TypeAssert[choice](v); ok && !slices.Contains(c.choices(), n.Value) {
			return errorAt(n, "unknown %s %q; %s", name, n.Value, suggest(n.Value, c.choices()))
		}
		v.SetString(n.Value)
	default:
		number, err := strconv.ParseUint(strings.ReplaceAll(n.Value, "_", ""), 10, 32)
		if err != nil {
			return errorAt(n, "%s must be a whole number from 0 to %d", name, uint32(math.MaxUint32))
		}
		v.Set(reflect.ValueOf(number).Convert(v.Type()))
	}
	return nil
}

func decodeList(n *yaml.Node, v reflect.Value, name string) error {
	items := n.Content
	switch {
	case n.Kind == yaml.ScalarNode && !isEmpty(n) && v.Type().Elem().Kind() == reflect.String:
		items = []*yaml.Node{n}
	case n.Kind != yaml.SequenceNode:
		return errorAt(n, `%s must be a list; start each item with "- "`, name)
	}
	v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	for i, item := range items {
		if err := decode(item, v.Index(i), name); err != nil {
			return err
		}
	}
	return nil
}

// mapMembers reads nothing at all as an empty map.
func mapMembers(n *yaml.Node, name string) ([]member, error) {
	if n.Kind != yaml.MappingNode && !isNull(n) {
		return nil, errorAt(n, "%s must be a map, as {key: value}, with a space after each colon", name)
	}
	return membersOf(n)
}

func decodeMap(n *yaml.Node, v reflect.Value, name string) error {
	members, err := mapMembers(n, name)
	if err != nil {
		return err
	}
	v.Set(reflect.MakeMapWithSize(v.Type(), len(members)))
	for _, m := range members {
		value := reflect.New(v.Type().Elem()).Elem()
		if err := decode(m.value, value, name+"."+m.key.Value); err != nil {
			return err
		}
		v.SetMapIndex(reflect.ValueOf(m.key.Value).Convert(v.Type().Key()), value)
	}
	return nil
}

func decodeStruct(n *yaml.Node, v reflect.Value, name string) error {
	l := layoutOf(v.Type())
	setLine(v, n)
	if f, ok := l.shapes[shapeNull]; ok && isNull(n) {
		v.FieldByIndex(f.Index).SetBool(true)
		return nil
	}
	if f, ok := l.shapes[shapeOf(n)]; ok {
		return decode(n, v.FieldByIndex(f.Index), name)
	}
	switch {
	case len(l.keys) == 0 && len(l.shapes) > 0:
		return errorAt(n, "%s must be %s", name, l.alternatives())
	case len(l.keys) == 0 && !isNull(n) && (n.Kind != yaml.MappingNode || len(n.Content) > 0):
		return errorAt(n, `%s takes no arguments; write "- %s:", with any "expect" lined up under its name`, name, name)
	case n.Kind != yaml.MappingNode && !isNull(n):
		return errorAt(n, "%s must be a map; its keys are %s", name, strings.Join(l.keys, ", "))
	}
	members, err := membersOf(n)
	if err != nil {
		return err
	}
	return decodeMembers(n, members, v, name)
}

// A validator has rules that tie several of its keys together.
type validator interface{ validate() error }

func decodeMembers(n *yaml.Node, members []member, v reflect.Value, name string) error {
	l := layoutOf(v.Type())
	for _, m := range members {
		f, ok := l.fields[m.key.Value]
		if !ok {
			return unknownKey(m.key, name, l.keys)
		}
		if err := decode(m.value, v.FieldByIndex(f.Index), m.key.Value); err != nil {
			return err
		}
	}
	for _, key := range l.keys {
		if f := l.fields[key]; f.required && !slices.ContainsFunc(members, func(m member) bool { return m.key.Value == key }) {
			return errorAt(n, "%s needs %q. %s", name, key, f.Tag.Get("doc"))
		}
	}
	if rules, ok := reflect.TypeAssert[validator](v.Addr()); ok {
		if err := rules.validate(); err != nil {
			return errorAt(n, "%s %v", name, err)
		}
	}
	return nil
}

func setLine(v reflect.Value, n *yaml.Node) {
	if positioned, ok := reflect.TypeAssert[interface{ setLine(int) }](v.Addr()); ok {
		positioned.setLine(n.Line)
	}
}

// The keys that stand beside a step's name.
const (
	keyExpect = "expect"
	keyGolden = "golden"
)

// decodeStep takes a map with one step's name and an optional expect, or the bare
// name of a step.
func decodeStep(n *yaml.Node, step *Step) error {
	members := []member{{n, &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null", Line: n.Line}}}
	if n.Kind != yaml.ScalarNode {
		var err error
		if members, err = mapMembers(n, "a step"); err != nil {
			return err
		}
	}
	v := reflect.ValueOf(step).Elem()
	keys := layoutOf(v.Type()).keys
	for _, m := range members {
		switch key := m.key.Value; {
		case key == keyExpect || key == keyGolden:
		case !slices.Contains(keys, key) && step.Name == "":
			return errorAt(m.key, "unknown step %q; %s", key, suggest(key, keys))
		case !slices.Contains(keys, key):
			return errorAt(m.key, "unknown key %q beside %s; did you mean %q? A step's arguments are indented under its name",
				key, step.Name, spell.Nearest(key, []string{keyExpect, keyGolden}))
		case step.Name != "":
			return errorAt(m.key, `%s and %s are in one step; start each with its own "- "`, step.Name, key)
		default:
			step.Name = key
		}
	}
	if step.Name == "" {
		return errorAt(n, `this step has no command; "expect" and "golden" go beside a step, without a "- " of their own`)
	}
	setLine(v, n)
	return decodeMembers(n, members, v, step.Name)
}

func unknownKey(key *yaml.Node, in string, keys []string) error {
	if key.Value == keyExpect || key.Value == keyGolden {
		return errorAt(key, "unknown key %q in %s; it goes beside a step, lined up with the step's name", key.Value, in)
	}
	return errorAt(key, "unknown key %q in %s; %s", key.Value, in, suggest(key.Value, keys))
}

func suggest(typed string, valid []string) string {
	nearest := spell.Nearest(typed, valid)
	if len(valid) == 1 || spell.Distance(typed, nearest) <= 2 {
		return "did you mean " + strconv.Quote(nearest) + "?"
	}
	return "did you mean " + strconv.Quote(nearest) + "? The choices are " + strings.Join(valid, ", ")
}
