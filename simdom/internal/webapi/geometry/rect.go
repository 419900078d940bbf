package geometry

import (
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/layout"
)

// A rect is the Go side of a DOMRect.
type rect [4]float64

var rectFields = []string{"x", "y", "width", "height"}

// Chrome keeps a box's rectangle in single precision.
func rectOf(r layout.Rect) *rect {
	return &rect{float64(float32(r.X)), float64(float32(r.Y)), float64(float32(r.Width)), float64(float32(r.Height))}
}

// NewRect returns a DOMRect.
func NewRect(r *js.Realm, of layout.Rect) js.Value { return r.Create("DOMRect", rectOf(of)) }

// NewReadOnlyRect returns a DOMRectReadOnly.
func NewReadOnlyRect(r *js.Realm, of layout.Rect) js.Value {
	return r.Create("DOMRectReadOnly", rectOf(of))
}

// NewRectList returns a DOMRectList.
func NewRectList(r *js.Realm, of []layout.Rect) js.Value {
	items := make([]js.Value, len(of))
	for i := range of {
		items[i] = NewRect(r, of[i])
	}
	return r.Create("DOMRectList", &items)
}

func readRect(from js.Options) *rect {
	b := new(rect)
	readFields(from, rectFields, b[:])
	return b
}

func rectBinding(className string) js.Binding {
	ms := numberMembers(className, rectFields, func(b *rect, i int) *float64 { return &b[i] })
	if isReadOnly(className) {
		ms.With(js.Members{
			"left":   js.Prop(func(b *rect) float64 { return min(b[0], b[0]+b[2]) }),
			"right":  js.Prop(func(b *rect) float64 { return max(b[0], b[0]+b[2]) }),
			"top":    js.Prop(func(b *rect) float64 { return min(b[1], b[1]+b[3]) }),
			"bottom": js.Prop(func(b *rect) float64 { return max(b[1], b[1]+b[3]) }),
			"toJSON": toJSON("x", "y", "width", "height", "top", "right", "bottom", "left"),
		})
	}
	return js.Binding{
		Members: ms,
		Statics: js.Members{"fromRect": js.Function(func(c js.Call) js.Value { return c.Create(className, readRect(c.Options(0))) })},
		Construct: func(c js.Call) any {
			b := new(rect)
			readArguments(c, b[:])
			return b
		},
	}
}
