package font

import (
	"hash/maphash"
	"sync"

	otfont "github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"
)

// A shaper measures text in a web font, with its ligatures and kerning. It is safe for concurrent use.
type shaper struct {
	cmap     otfont.Cmap
	features []harfbuzz.Feature

	mu     sync.Mutex
	source *otfont.Face
	font   *harfbuzz.Font // once there is text
	buffer *harfbuzz.Buffer
	// widths go by a hash, as the text may be a secret and this outlives its page.
	widths map[uint64]float64
}

const (
	// maxWidths bounds the words that a shaper remembers.
	maxWidths = 1 << 13
	// precision is how many parts of a font unit are kept, as a variable font's advances have fractions.
	precision = 16
)

func newShaper(source *otfont.Face, features []Setting) *shaper {
	s := &shaper{cmap: source.Cmap, source: source}
	for _, feature := range features {
		s.features = append(s.features, harfbuzz.Feature{
			Tag: feature.tag(), Value: uint32(feature.Value), Start: harfbuzz.FeatureGlobalStart, End: harfbuzz.FeatureGlobalEnd,
		})
	}
	return s
}

func (s *shaper) has(r rune) bool {
	defer func() { _ = recover() }() // A malformed table has nothing.
	glyph, ok := s.cmap.Lookup(r)
	return ok && glyph != 0
}

// width is in font units.
func (s *shaper) width(text string) float64 {
	key := maphash.String(seed, text)
	s.mu.Lock()
	defer s.mu.Unlock()
	width, ok := s.widths[key]
	if ok {
		return width
	}
	if s.widths == nil || len(s.widths) == maxWidths {
		s.widths = map[uint64]float64{}
	}
	s.widths[key] = s.shape([]rune(text))
	return s.widths[key]
}

func (s *shaper) shape(text []rune) (width float64) {
	defer func() {
		if recover() != nil { // The font's tables are malformed, and Chromium would have refused it.
			s.font, width = nil, float64(len(text)*int(s.source.Upem()))/2
		}
	}()
	if s.font == nil {
		s.font, s.buffer = harfbuzz.NewFont(s.source), harfbuzz.NewBuffer()
		s.font.XScale *= precision
	}
	s.buffer.AddRunes(text, 0, -1)
	s.buffer.GuessSegmentProperties()
	s.buffer.Shape(s.font, s.features)
	for _, glyph := range s.buffer.Pos {
		width += float64(glyph.XAdvance) / precision
	}
	clear(s.buffer.Info)
	s.buffer.Clear()
	return width
}
