package css

import (
	"strings"
	"sync"
	"sync/atomic"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/property"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// A block is declarations, with what the cascade asks about them again and again.
type block struct {
	id           uint64
	declarations property.Block
	custom       map[string]*property.Declaration
	traits       traits
	important    bool
	// personal is set if elements can't share a style that has the block.
	personal bool
	// isEffect is set if the values are those of animations.
	isEffect bool
	// flow has the declarations that decide the flow, unless that needs the whole style.
	flow      [flowProperties]*property.Declaration
	needsFull bool
}

// traits say which kinds of properties a run of declarations has.
type traits uint8

const (
	decidesFlow traits = 1 << iota
	hasContent
	hasAnimation
	hasTransition
	inContainerQuery
	inStartingStyle
)

func traitsOf(name string) traits {
	switch strings.TrimPrefix(name, "-webkit-") {
	case "display", "visibility", "content-visibility", "cursor", "position", "float":
		return decidesFlow
	case "all":
		return decidesFlow | hasContent
	case "content":
		return hasContent
	case "animation", "animation-name":
		return decidesFlow | hasAnimation
	case "transition", "transition-duration", "transition-delay":
		return hasTransition
	}
	return 0
}

var blockIDs atomic.Uint64

func newBlock(declarations property.Block) *block {
	b := &block{id: blockIDs.Add(1), declarations: declarations}
	for i := range declarations {
		d := &declarations[i]
		b.important = b.important || d.Important
		b.personal = b.personal || d.Name == "container-type" || d.Substitutes && strings.Contains(syntax.Lower(d.Text), "attr(")
		if d.Property == nil {
			if b.custom == nil {
				b.custom = map[string]*property.Declaration{}
			}
			b.custom[d.Name] = d
			continue
		}
		traits := traitsOf(d.Name)
		b.traits |= traits
		if traits&decidesFlow != 0 {
			b.noteFlow(d)
		}
	}
	return b
}

// A lazyBlock is declarations that are parsed when they first apply to an element.
type lazyBlock struct {
	text   string
	parsed [2]struct { // in standards mode and in quirks mode
		once  sync.Once
		block *block
	}
}

func (l *lazyBlock) get(quirks bool) *block {
	slot := &l.parsed[0]
	if quirks {
		slot = &l.parsed[1]
	}
	slot.once.Do(func() { slot.block = newBlock(property.ParseBlock(l.text, quirks)) })
	return slot.block
}

var attributeBlocks = syntax.Cache[*lazyBlock]{Budget: 256 << 10}

func blockOf(text string, quirks bool) *block {
	return attributeBlocks.Get(text, func(text string) *lazyBlock { return &lazyBlock{text: text} }).get(quirks)
}

// An inlineStyle is a style attribute as a script has set it. Its text alone would
// lose the digits past the sixth, and a shorthand with var() that is partly overridden.
type inlineStyle struct {
	text  string
	block *block
}

func (d *Document) inlineBlock(e Element, text string) *block {
	if n := e.Memo().notes; n != nil && n.inline.block != nil && n.inline.text == text {
		return n.inline.block
	}
	return blockOf(text, d.Quirks)
}

// InlineStyle returns the declarations of e's style attribute, whose value is text.
func (d *Document) InlineStyle(e Element, text string) property.Block {
	return d.inlineBlock(e, text).declarations
}

// SetInlineStyle keeps declarations for e, and returns the text to set its style attribute to.
func (d *Document) SetInlineStyle(e Element, declarations property.Block) string {
	text := declarations.String()
	e.Memo().annotate().inline = inlineStyle{text, newBlock(declarations)}
	d.mark(e, dirtyRules)
	return text
}
