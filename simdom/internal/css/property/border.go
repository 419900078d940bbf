package property

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// sideCount counts the longhands of border that are a side's colour, style or width. Those of the image follow.
func sideCount(longhands []*Property) int {
	if len(longhands) > 12 {
		return 12
	}
	return len(longhands)
}

func parseBorder(longhands []*Property, tokens []syntax.Token) ([]Value, bool) {
	side, ok := parseAnyOrder(longhands[:3], tokens)
	values := make([]Value, len(longhands))
	for i := range sideCount(longhands) {
		values[i] = side[i%3]
	}
	return values, ok
}

func formatBorder(s parts) string {
	const color, style, width = 0, 1, 2
	sides := sideCount(s.longhands)
	for i := range sides {
		if !s.values[i].Equal(s.values[i%3]) {
			return ""
		}
	}
	switch {
	case s.computed:
		return join(s.text(width), s.text(style), s.text(color))
	case !s.allInitial(sides, len(s.values)):
		return ""
	}
	return join(s.unusual(width), s.unusual(style), s.unusual(color))
}

func formatBorderSide(s parts) string {
	if s.computed {
		return formatAll(s)
	}
	return join(s.unusual(0), s.unusual(1), s.unusual(2))
}

var radii = compile("<lp+>{1,4}")

func parseRadius(_ []*Property, tokens []syntax.Token) ([]Value, bool) {
	values, axes := make([]Value, 4), splitAtSlashes(tokens)
	for _, axis := range axes {
		given, ok := radii.whole(axis)
		if !ok {
			return nil, false
		}
		for i := range values {
			if i == len(given) {
				given = append(given, given[max(i-2, 0)])
			}
			values[i] = withoutRepeat(append(values[i], given[i]))
		}
	}
	return values, len(axes) <= 2
}

func formatRadius(s parts) string {
	across, down := make([]Value, 4), make([]Value, 4)
	for i, v := range s.values {
		across[i], down[i] = v[:1], v[len(v)-1:]
	}
	x, y := slices.Concat(fewestSides(across)...).String(), slices.Concat(fewestSides(down)...).String()
	if x == y {
		return x
	}
	return x + " / " + y
}

// The longhands of border-image.
const imageSource, imageSlice, imageWidth, imageOutset, imageRepeat = 0, 1, 2, 3, 4

func parseBorderImage(longhands []*Property, tokens []syntax.Token) ([]Value, bool) {
	values, pieces := make([]Value, len(longhands)), splitAtSlashes(tokens)
	if len(pieces) > 3 {
		return nil, false
	}
	for i, piece := range pieces {
		if i > 0 {
			values[imageSlice+i], piece, _ = longhands[imageSlice+i].take(piece)
		}
		loose, rest := takeAnyOrder([]*Property{longhands[imageSource], longhands[imageSlice], longhands[imageRepeat]}, piece)
		if len(rest) > 0 {
			return nil, false
		}
		for j, at := range [...]int{imageSource, imageSlice, imageRepeat} {
			if loose[j] != nil {
				values[at] = loose[j]
			}
		}
	}
	return values, true
}

func formatBorderImage(s parts) string {
	if s.allInitial(0, len(s.values)) {
		return "none"
	}
	sizes := strings.Join([]string{s.text(imageSlice), s.text(imageWidth), s.text(imageOutset)}, " / ")
	return join(s.text(imageSource), strings.TrimRight(sizes, " /"), s.text(imageRepeat))
}
