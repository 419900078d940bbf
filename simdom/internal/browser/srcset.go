package browser

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/font"
)

// An imageSource is one candidate of a srcset.
type imageSource struct {
	url     string
	density float64
}

const imageTypes = "image/png image/apng image/jpeg image/jpg image/gif image/webp image/avif image/bmp image/svg+xml " +
	"image/x-icon image/vnd.microsoft.icon"

// chooseSource returns what an element shows on a screen with one pixel for each of CSS.
func chooseSource(n *dom.Node) imageSource {
	plain := imageSource{n.Attr("src"), 1}
	if !n.Is("img") {
		return plain
	}
	if parent := n.Parent(); parent != nil && parent.Is("picture") {
		for source := parent.FirstChild(); source != n; source = source.NextSibling() {
			if candidates := pictureCandidates(source); candidates != nil {
				return sharpEnough(candidates)
			}
		}
	}
	candidates, byWidth := parseSrcset(n)
	if plain.url != "" && !byWidth || candidates == nil {
		candidates = append(candidates, plain)
	}
	return sharpEnough(candidates)
}

func pictureCandidates(source *dom.Node) []imageSource {
	if !source.Is("source") || source.HasAttr("media") && !source.Document().Style().MatchMedia(source.Attr("media")) {
		return nil
	}
	if mediaType := dom.TrimSpace(source.Keyword("type")); mediaType != "" && !dom.HasToken(imageTypes, mediaType) {
		return nil
	}
	candidates, _ := parseSrcset(source)
	return candidates
}

// sharpEnough returns the coarsest candidate that fills the screen's pixels, or else the finest.
func sharpEnough(candidates []imageSource) imageSource {
	slices.SortStableFunc(candidates, func(a, b imageSource) int { return cmp.Compare(a.density, b.density) })
	for _, c := range candidates {
		if c.density >= 1 {
			return c
		}
	}
	return candidates[len(candidates)-1]
}

// parseSrcset also reports whether a candidate is described by its width.
func parseSrcset(n *dom.Node) (candidates []imageSource, byWidth bool) {
	const space = " \t\n\f\r"
	for rest := strings.TrimLeft(n.Attr("srcset"), space+","); rest != ""; rest = strings.TrimLeft(rest, space+",") {
		end := strings.IndexAny(rest+" ", space)
		url, descriptors := rest[:end], ""
		rest = rest[end:]
		if !strings.HasSuffix(url, ",") {
			descriptors, rest, _ = strings.Cut(rest, ",")
		}
		descriptor := cmp.Or(append(strings.Fields(descriptors), "1x")...)
		unit := descriptor[len(descriptor)-1]
		density, err := strconv.ParseFloat(descriptor[:len(descriptor)-1], 64)
		if err != nil || density <= 0 || unit != 'x' && unit != 'w' {
			continue
		}
		if unit == 'w' {
			density, byWidth = density/sourceSize(n), true
		}
		candidates = append(candidates, imageSource{strings.TrimRight(url, ","), density})
	}
	return candidates, byWidth
}

// sourceSize returns the width that the sizes attribute announces.
func sourceSize(n *dom.Node) float64 {
	styles := n.Document().Style()
	for entry := range strings.SplitSeq(n.Keyword("sizes"), ",") {
		entry = dom.TrimSpace(entry)
		start := strings.LastIndexAny(entry, " )") + 1
		if strings.HasSuffix(entry, ")") {
			start = max(strings.LastIndex(entry, "calc("), 0)
		}
		size := sumOfLengths(entry[start:], styles.Viewport)
		if size > 0 && (start == 0 || styles.MatchMedia(entry[:start])) {
			return size
		}
	}
	return styles.Viewport.Width
}

// sumOfLengths reads a length, or a calc that adds and subtracts some.
func sumOfLengths(text string, viewport css.Viewport) float64 {
	sum, sign := 0.0, 1.0
	for term := range strings.FieldsSeq(strings.TrimSuffix(strings.TrimPrefix(text, "calc("), ")")) {
		switch term {
		case "+":
			sign = 1
		case "-":
			sign = -1
		default:
			sum += sign * pixels(term, viewport)
		}
	}
	return sum
}

func pixels(length string, viewport css.Viewport) float64 {
	for unit, whole := range map[string]float64{"vw": viewport.Width, "vh": viewport.Height} {
		if number, ok := strings.CutSuffix(length, unit); ok {
			return font.Pixels(number+"%", whole)
		}
	}
	return font.Pixels(length, 16)
}
