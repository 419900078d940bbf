package css

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
)

// shapeOf converts a computed clip-path.
func shapeOf(v property.Value) *Shape {
	if v.Has("none") {
		return nil
	}
	args := v[0].Args
	if i := slices.IndexFunc(args, func(p property.Part) bool { return p.Is("round") }); i >= 0 {
		args = args[:i]
	}
	switch name := v[0].Text; {
	case v[0].Kind == property.Keyword: // a box
		return &Shape{Kind: ShapeInset, Values: make([]Length, 4)}
	case v[0].Kind != property.Function:
	case name == "inset" || name == "rect" || name == "xywh":
		return &Shape{Kind: ShapeInset, Values: lengthsOf(insetsOf(name, slices.Clone(args)))}
	case name == "circle":
		return &Shape{Kind: ShapeCircle, Values: ellipseOf(args)}
	case name == "ellipse":
		return &Shape{Kind: ShapeEllipse, Values: ellipseOf(args)}
	case name == "polygon":
		isPunctuation := func(p property.Part) bool { return p.Kind == property.Keyword || p.Is(",") }
		return &Shape{Kind: ShapePolygon, Values: lengthsOf(slices.DeleteFunc(slices.Clone(args), isPunctuation)), EvenOdd: args.Has("evenodd")}
	case name == "path" && len(args) > 0:
		return &Shape{Kind: ShapePath, Data: args[len(args)-1].Text, EvenOdd: args.Has("evenodd")}
	}
	return &Shape{Kind: ShapeOther}
}

func lengthsOf(v property.Value) []Length {
	lengths := make([]Length, len(v))
	for i, p := range v {
		lengths[i] = lengthOf(p)
	}
	return lengths
}

// insetsOf turns the arguments of a rectangle's function into those of inset().
func insetsOf(function string, args property.Value) property.Value {
	if function == "xywh" {
		return property.Value{args[1], property.FromEnd(args[0], args[2]), property.FromEnd(args[1], args[3]), args[0]}
	}
	for side := range 4 {
		switch {
		case side == len(args):
			args = append(args, args[max(side-2, 0)])
		case args[side].Is("auto"):
			args[side] = pixelValue(0)[0]
		case function == "rect" && (side == Right || side == Bottom):
			args[side] = property.FromEnd(args[side])
		}
	}
	return args
}

func ellipseOf(args property.Value) []Length {
	values := []Length{autoLength, autoLength, Percent(50), Percent(50)}
	if at := slices.IndexFunc(args, func(p property.Part) bool { return p.Is("at") }); at >= 0 {
		x, y, _ := property.SplitPosition(args[at+1:])
		values[2], values[3], args = lengthOf(property.Offset(x)[0]), lengthOf(property.Offset(y)[0]), args[:at]
	}
	if len(args) > 0 {
		values[0], values[1] = sizeOf(args[0]), sizeOf(args[len(args)-1])
	}
	return values
}
