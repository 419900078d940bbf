package property

import (
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// The shorthands here are lists, which give each longhand a list.

// parseLayers reads each item of a list. omitted gives the value of what an item doesn't mention.
func parseLayers(longhands []*Property, tokens []syntax.Token, item func([]syntax.Token) ([]Value, bool), omitted func(*Property) Value) ([]Value, bool) {
	layers, ok := syntax.ParseEach(tokens, item)
	if !ok {
		return nil, false
	}
	values := make([]Value, len(longhands))
	for i, p := range longhands {
		items := make([]Value, len(layers))
		for j, layer := range layers {
			items[j] = layer[i]
			if layer[i] == nil {
				items[j] = omitted(p)
			}
		}
		values[i] = List(items)
	}
	return values, true
}

// formatLayers writes each item of the lists, which must be equally long unless they are computed.
func formatLayers(item func(parts) string) func(parts) string {
	return func(s parts) string {
		lists := make([][]Value, len(s.values))
		for i, v := range s.values {
			lists[i] = v.Items()
			if len(lists[i]) != len(lists[0]) && !s.computed {
				return ""
			}
		}
		texts := make([]string, len(lists[0]))
		for j := range texts {
			layer := parts{s.longhands, make([]Value, len(lists)), s.computed}
			for i, list := range lists {
				layer.values[i] = list[j%len(list)]
			}
			texts[j] = item(layer)
		}
		return strings.Join(texts, ", ")
	}
}

func parseTransition(longhands []*Property, tokens []syntax.Token) ([]Value, bool) {
	// The property comes last, as it would take any keyword for its name.
	order := append(slices.Clone(longhands[1:]), longhands[0])
	return parseLayers(longhands, tokens, func(item []syntax.Token) ([]Value, bool) {
		values, ok := parseAnyOrder(order, item)
		last := len(values) - 1
		return append([]Value{values[last]}, values[:last]...), ok
	}, (*Property).Initial)
}

func formatTransition(s parts) string {
	const property, duration, easing, delay, behavior = 0, 1, 2, 3, 4
	if s.computed && s.isInitial(duration) && !s.isInitial(delay) { // or the delay would be read as the duration
		return join(s.unusual(property), s.text(duration), s.unusual(easing), s.text(delay), s.unusual(behavior))
	}
	return formatUnusual(s)
}

// animationParts counts the longhands that animation can set. It resets the rest.
const animationParts = 8

func parseAnimation(longhands []*Property, tokens []syntax.Token) ([]Value, bool) {
	settable := longhands[:animationParts]
	item := func(item []syntax.Token) ([]Value, bool) { return parseAnyOrder(settable, item) }
	values, ok := parseLayers(settable, tokens, item, (*Property).Initial)
	return append(values, make([]Value, len(longhands)-animationParts)...), ok
}

func formatAnimation(s parts) string {
	if !s.allInitial(animationParts, len(s.values)) {
		return ""
	}
	s.longhands, s.values = s.longhands[:animationParts], s.values[:animationParts]
	return formatLayers(func(s parts) string {
		switch {
		case !s.computed:
			return formatAll(s)
		case s.allInitial(0, animationParts):
			return "none"
		}
		return formatUnusual(s)
	})(s)
}

var position = compile("<position>")

func takePosition(tokens []syntax.Token) (x, y Value, rest []syntax.Token, ok bool) {
	v, rest, ok := position.match(nil, tokens)
	if ok {
		x, y, ok = SplitPosition(v)
	}
	return x, y, rest, ok
}

func parsePositions(longhands []*Property, tokens []syntax.Token) ([]Value, bool) {
	return parseLayers(longhands, tokens, func(item []syntax.Token) ([]Value, bool) {
		x, y, rest, ok := takePosition(item)
		return []Value{x, y}, ok && len(rest) == 0
	}, (*Property).Initial)
}

// The longhands that background and mask start with, and the later ones of background.
const (
	layerImage, layerX, layerY, layerSize, layerRepeat  = 0, 1, 2, 3, 4
	layerAttachment, layerOrigin, layerClip, layerColor = 5, 6, 7, 8
)

func isBackground(longhands []*Property) bool { return longhands[0].Name == "background-image" }

func parseBackground(longhands []*Property, tokens []syntax.Token) ([]Value, bool) {
	item := func(item []syntax.Token) ([]Value, bool) { return parseBackgroundLayer(longhands, item) }
	if !isBackground(longhands) {
		return parseLayers(longhands, tokens, item, (*Property).Initial)
	}
	values, ok := parseLayers(longhands, tokens, item, func(*Property) Value { return Word("initial") })
	if !ok {
		return nil, false
	}
	colors := values[layerColor].Items()
	values[layerColor] = colors[len(colors)-1]
	return values, !slices.ContainsFunc(colors[:len(colors)-1], func(v Value) bool { return v.Keyword() != "initial" })
}

func parseBackgroundLayer(longhands []*Property, tokens []syntax.Token) ([]Value, bool) {
	values := make([]Value, len(longhands))
	ok := len(tokens) > 0
	for ok && len(tokens) > 0 {
		x, y, rest, isPosition := takePosition(tokens)
		if !isPosition || values[layerX] != nil {
			tokens, ok = takeLayerPart(longhands, values, tokens)
			continue
		}
		values[layerX], values[layerY], tokens = x, y, rest
		if len(tokens) > 0 && tokens[0].IsDelim("/") {
			values[layerSize], tokens, ok = longhands[layerSize].take(tokens[1:])
		}
	}
	origin := slices.IndexFunc(longhands, func(p *Property) bool { return strings.HasSuffix(p.Name, "-origin") })
	if values[origin+1] == nil {
		values[origin+1] = values[origin] // the clip
	}
	return values, ok
}

func takeLayerPart(longhands []*Property, values []Value, tokens []syntax.Token) ([]syntax.Token, bool) {
	for i, p := range longhands {
		if values[i] != nil || i >= layerX && i <= layerSize {
			continue
		}
		if v, rest, ok := p.take(tokens); ok {
			values[i] = v
			return rest, true
		}
	}
	return nil, false
}

func formatBackground(s parts) string {
	if !isBackground(s.longhands) {
		return formatLayers(formatMaskLayer)(s)
	}
	color := s.text(layerColor)
	s.longhands, s.values = s.longhands[:layerColor], s.values[:layerColor]
	layers := formatLayers(formatBackgroundLayer)(s)
	switch {
	case layers == "" && len(s.values[layerImage].Items()) > 1:
		return ""
	case !s.computed:
		return join(layers, color)
	}
	// The colour starts the last layer.
	items := syntax.CommaList(syntax.Tokenize(layers))
	last := syntax.Source(items[len(items)-1])
	return strings.TrimSuffix(layers, last) + color + " " + last
}

func formatBackgroundLayer(s parts) string {
	place := join(s.text(layerX), s.text(layerY), behind(s.text(layerSize)))
	if s.text(layerX) == "" && place != "" {
		place = "0% 0% " + place
	}
	boxes := join(s.text(layerOrigin), s.text(layerClip))
	if s.computed {
		return join(s.text(layerImage), s.text(layerRepeat), s.text(layerAttachment), place, boxes)
	}
	return join(s.text(layerImage), place, s.text(layerRepeat), s.text(layerAttachment), boxes)
}

func formatMaskLayer(s parts) string {
	words := []string{s.unusual(layerImage)}
	if !s.allInitial(layerX, layerRepeat) {
		words = append(words, s.text(layerX), s.text(layerY), behind(s.unusual(layerSize)))
	}
	for i := layerRepeat; i < len(s.values); i++ {
		words = append(words, s.unusual(i))
	}
	if text := join(words...); text != "" {
		return text
	}
	return "none"
}
