package vm

import (
	"reflect"

	"github.com/dop251/goja"
)

// size is the length of a string or of something like an array.
func size(v goja.Value) float64 {
	switch v := v.(type) {
	case goja.String:
		return float64(v.Length())
	case *goja.Object:
		return number(v.Get("length"))
	}
	return 0
}

func sizeOfAll(values []goja.Value) (total float64) {
	for _, v := range values {
		if goja.IsString(v) {
			total += size(v)
		}
	}
	return total
}

// arrayLength is 0 for anything but an array.
func arrayLength(v goja.Value) float64 {
	if array, ok := v.(*goja.Object); ok && array.ClassName() == "Array" {
		return size(array)
	}
	return 0
}

// packedLength is the length of a string or a typed array, whose items take far
// more room once they are listed. It is 0 for anything else.
func packedLength(v goja.Value) float64 {
	o, ok := v.(*goja.Object)
	if !ok || o.ClassName() == "String" {
		return size(v)
	}
	if t := o.ExportType(); t != nil && t.Kind() == reflect.Slice && t.Elem().Kind() != reflect.Interface {
		return size(o)
	}
	return 0
}

// textIn is the length of all the strings in an array.
func textIn(v goja.Value) (total float64) {
	if array, ok := v.(*goja.Object); ok && array.ClassName() == "Array" {
		for i := range int64(size(array)) {
			if text, ok := array.GetIdx(i).(goja.String); ok {
				total += float64(text.Length())
			}
		}
	}
	return total
}

// number is a primitive's numeric value. Anything else gives 0, as converting
// it would run a script a second time.
func number(v goja.Value) float64 {
	if v == nil || !goja.IsNumber(v) && !goja.IsString(v) {
		return 0
	}
	return v.ToFloat()
}
