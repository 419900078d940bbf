package markup

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A tag is a start tag or an end tag in the source.
type tag struct {
	name  atom.Atom
	start bool
	end   int // the offset after it

	tokens   *html.Tokenizer
	hasAttrs bool
}

// attrs reads the tag's attributes into a buffer. It works once, and only until the next tag.
func (t tag) attrs(buffer []html.Attribute) []html.Attribute {
	buffer = buffer[:0]
	for more := t.hasAttrs; more; {
		var key, value []byte
		key, value, more = t.tokens.TagAttr()
		buffer = append(buffer, html.Attribute{Key: string(key), Val: string(value)})
	}
	return buffer
}

// tags yields the tags of the source, for what the tree no longer tells.
func (t *Tree) tags(yield func(tag) bool) {
	tokens := html.NewTokenizer(strings.NewReader(t.Source))
	for offset := 0; ; {
		kind := tokens.Next()
		offset += len(tokens.Raw())
		switch kind {
		case html.ErrorToken:
			return
		case html.TextToken, html.CommentToken, html.DoctypeToken:
			continue
		}
		name, hasAttrs := tokens.TagName()
		found := tag{name: atom.Lookup(name), start: kind != html.EndTagToken, end: offset, tokens: tokens, hasAttrs: hasAttrs}
		if found.name == atom.Noscript && !t.scripting || found.name == atom.Title && kind == html.SelfClosingTagToken {
			tokens.NextIsNotRawText()
		}
		if !yield(found) {
			return
		}
	}
}

// walk yields the tree's nodes in order.
func (t *Tree) walk(yield func(*html.Node) bool) {
	for _, root := range t.Nodes {
		if !yield(root) {
			return
		}
		for n := range root.Descendants() {
			if !yield(n) {
				return
			}
		}
	}
}
