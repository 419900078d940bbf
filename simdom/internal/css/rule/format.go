package rule

import (
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// Keyword is the name of an at-rule.
func (r *Rule) Keyword() string { return r.keyword }

// Tokens returns the prelude as it was written.
func (r *Rule) Tokens() []syntax.Token { return syntax.Trim(syntax.Tokenize(r.prelude)) }

// Import returns the parts of an @import rule.
func (r *Rule) Import() css.Import {
	im, _ := css.ParseImport(r.Tokens())
	return im
}

// Namespace returns the parts of an @namespace rule.
func (r *Rule) Namespace() (prefix, uri string) {
	prefix, uri, _ = css.ParseNamespace(r.Tokens())
	return prefix, uri
}

// Media returns the media queries of an @media or @import rule.
func (r *Rule) Media() string {
	if r.Kind == Import {
		return syntax.Source(r.Import().Media)
	}
	return r.prelude
}

// SetMedia replaces them.
func (r *Rule) SetMedia(queries string) {
	if r.Kind == Import {
		im := r.Import()
		im.Media = syntax.Tokenize(queries)
		queries = formatImport(im)
	}
	r.SetPrelude(queries)
}

// Layers returns the names of an @layer rule.
func (r *Rule) Layers() (names []string) {
	for _, tokens := range syntax.CommaList(r.Tokens()) {
		path, _ := css.LayerName(tokens)
		names = append(names, FormatLayer(path))
	}
	return names
}

// FormatLayer writes the dotted name of a layer.
func FormatLayer(path []string) string {
	escaped := make([]string, len(path))
	for i, name := range path {
		escaped[i] = syntax.Escape(name)
	}
	return strings.Join(escaped, ".")
}

// Scope returns the selectors of an @scope rule, which are "" where it has none.
func (r *Rule) Scope() (start, end string) {
	context := r.selectorContext()
	context.Parent = nil
	for i, t := range syntax.Compact(r.Tokens()) {
		if t.Kind == syntax.Parentheses && i == 0 {
			start = context.Format(t.Inner)
		} else if t.Kind == syntax.Parentheses {
			end = context.Format(t.Inner)
		}
	}
	return start, end
}

// Container returns the name, which may be "", and the query of an @container rule.
func (r *Rule) Container() (name, query string) {
	tokens := r.Tokens()
	if tokens[0].Kind == syntax.Ident && tokens[0].Word() != "not" {
		name, tokens = tokens[0].Value(), tokens[1:]
	}
	return name, css.FormatQuery(tokens)
}

// Prelude returns the rule's selector, name or condition as Chrome writes it.
func (r *Rule) Prelude() string {
	switch r.Kind {
	case Style:
		return r.selectorContext().Format(r.Tokens())
	case Keyframe:
		return formatOffsets(r.prelude)
	case Keyframes:
		name := r.Tokens()[0].Value()
		if isReserved(name) || name == "" {
			return syntax.Quote(name)
		}
		return syntax.Escape(name)
	case Import:
		return formatImport(r.Import())
	case Namespace:
		prefix, uri := r.Namespace()
		return words(syntax.Escape(prefix), formatURL(uri))
	case Media:
		return strings.Join(css.FormatMedia(r.prelude), ", ")
	case Container:
		name, query := r.Container()
		return words(syntax.Escape(name), query)
	case LayerBlock, LayerStatement:
		return strings.Join(r.Layers(), ", ")
	case Scope:
		start, end := r.Scope()
		return words(around("(", start, ")"), around("to (", end, ")"))
	case Page:
		name, pseudo, _ := strings.Cut(syntax.Source(r.Tokens()), ":")
		return name + around(":", syntax.Lower(pseudo), "")
	}
	return syntax.Source(r.Tokens())
}

// words joins those that are not empty.
func words(list ...string) string {
	text := ""
	for _, word := range list {
		if text != "" && word != "" {
			text += " "
		}
		text += word
	}
	return text
}

// around wraps a text, unless it is empty.
func around(before, text, after string) string {
	if text == "" {
		return ""
	}
	return before + text + after
}

func formatURL(url string) string { return "url(" + syntax.Quote(url) + ")" }

func formatImport(im css.Import) string {
	layer := ""
	if im.Layer != nil {
		layer = "layer" + around("(", FormatLayer(im.Layer), ")")
	}
	media := strings.Join(css.FormatMedia(syntax.Source(im.Media)), ", ")
	return words(formatURL(im.Ref), layer, around("supports(", syntax.Source(im.Supports), ")"), media)
}

func formatOffsets(text string) string {
	offsets, _ := css.KeyframeOffsets(text)
	texts := make([]string, len(offsets))
	for i, offset := range offsets {
		texts[i] = syntax.FormatNumber(100*offset) + "%"
	}
	return strings.Join(texts, ", ")
}

func formatDescriptor(name string, tokens []syntax.Token) string {
	switch name {
	case "initial-value":
		return syntax.Source(tokens)
	case "unicode-range":
		return css.FormatRanges(tokens)
	}
	if longhands := property.Declare(name, tokens, false, false); len(longhands) == 1 {
		return longhands[0].String()
	}
	return property.Read(syntax.Source(tokens)).String()
}

// source returns text that the cascade reads as the rule.
func (r *Rule) source() string {
	if r.written != "" {
		return r.written
	}
	return r.format((*Rule).source)
}

// Text is cssText.
func (r *Rule) Text() string { return r.format((*Rule).Text) }

func (r *Rule) format(formatChild func(*Rule) string) string {
	head, own := words(around("@", r.keyword, ""), r.Prelude()), r.Declarations().String()
	var lines []string
	for _, child := range r.children {
		if text := formatChild(child); text != "" {
			lines = append(lines, text)
		}
	}
	inner := strings.Join(lines, "\n  ")
	switch {
	case r.Kind == Declarations:
		return own
	case r.Kind == Import || r.Kind == Namespace || r.Kind == LayerStatement:
		return head + ";"
	case r.Kind == FontFeatureValues:
		return words(head, "{", syntax.TrimSpace(r.body), "}")
	case r.Kind == Media && r.Prelude() == "":
		return head + "  {\n" + around("  ", inner, "\n") + "}"
	case r.Kind == Keyframes:
		return head + " { \n" + around("  ", inner, "\n") + "}"
	case r.Kind.isGroup(), r.Kind == Style && inner != "":
		return head + " {\n" + around("  ", own, "\n") + around("  ", inner, "\n") + "}"
	}
	return words(head, "{", own, strings.Join(lines, " "), "}")
}
