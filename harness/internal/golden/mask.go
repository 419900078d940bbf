package golden

import (
	"regexp"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// Masked stands in a golden for text that a [Mask] matched.
const Masked = "[masked]"

// A Mask has the patterns of text that varies from run to run.
type Mask []*regexp.Regexp

// Text replaces what any pattern matches. Matches that touch become one mark, so the
// order of the patterns, and the length of what they match, change nothing.
func (m Mask) Text(text string) string {
	var spans [][]int
	for _, pattern := range m {
		spans = append(spans, pattern.FindAllStringIndex(text, -1)...)
	}
	spans = slices.DeleteFunc(spans, func(span []int) bool { return span[0] == span[1] })
	if len(spans) == 0 {
		return text
	}
	// A stored golden may be masked again, and its marks must stay whole.
	spans = append(spans, marks.FindAllStringIndex(text, -1)...)
	slices.SortFunc(spans, func(a, b []int) int { return a[0] - b[0] })
	var masked strings.Builder
	done := 0
	for i, span := range spans {
		if i == 0 || span[0] > done {
			masked.WriteString(text[done:span[0]] + Masked)
		}
		done = max(done, span[1])
	}
	return masked.String() + text[done:]
}

var marks = regexp.MustCompile(regexp.QuoteMeta(Masked))

// In masks the page's text in a result, and none of the engine's own words and refs.
func (m Mask) In(result wire.Value) wire.Value {
	if len(m) == 0 {
		return result
	}
	return rewrite(result, func(text string, at place) string {
		switch {
		case at.inData:
			return m.Text(text)
		case at.isProse:
			return eachBetween(text, inlineRef, m.Text)
		case wire.IsVocabulary(at.key) || at.holdsRefs():
			return text
		}
		return m.Text(text)
	})
}

// eachBetween applies f to the parts of text that a pattern does not match.
func eachBetween(text string, pattern *regexp.Regexp, f func(string) string) string {
	var out strings.Builder
	done := 0
	for _, span := range pattern.FindAllStringIndex(text, -1) {
		out.WriteString(f(text[done:span[0]]) + text[span[0]:span[1]])
		done = span[1]
	}
	return out.String() + f(text[done:])
}

// A place says where in a result a text stands.
type place struct {
	// key is its own, or that of its list.
	key string
	// inData is set in extracted data, whose keys are the user's.
	inData bool
	// isProse is set for the text of a read, which has refs in it.
	isProse bool
}

func (at place) of(parent, item *wire.Value) place {
	if parent.Kind == wire.Map {
		at.key, at.inData = item.Key, at.inData || item.Key == "data" && parent.Get("success").Kind == wire.Bool
		at.isProse = item.Key == "text" && parent.Get("outcomeType").Text == string(engine.ReadCompleted)
	}
	return at
}

// rewrite returns v with f applied to each string, and to the numbers in extracted data.
func rewrite(v wire.Value, f func(text string, at place) string) wire.Value {
	var walk func(v wire.Value, at place) wire.Value
	walk = func(v wire.Value, at place) wire.Value {
		if v.Kind == wire.String || v.Kind == wire.Number && at.inData {
			if text := f(v.Text, at); text != v.Text {
				return wire.Text(text).As(v.Key)
			}
		}
		items := slices.Clone(v.Items)
		for i := range items {
			items[i] = walk(items[i], at.of(&v, &items[i]))
		}
		v.Items = items
		return v
	}
	return walk(v, place{})
}

// visit calls f for v and each value below it, but for extracted data.
func visit(v *wire.Value, at place, f func(*wire.Value, place)) {
	if at.inData {
		return
	}
	f(v, at)
	for i := range v.Items {
		visit(&v.Items[i], at.of(v, &v.Items[i]), f)
	}
}
