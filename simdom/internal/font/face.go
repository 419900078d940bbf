package font

import (
	"cmp"
	"compress/gzip"
	"embed"
	"encoding/gob"
	"io/fs"
	"slices"
	"strings"
	"sync"
)

//go:generate go run ./gen /usr/share/fonts/truetype tables

//go:embed tables/*.gz
var tables embed.FS

// ascii is the number of characters that are looked up without a search.
const ascii = 128

// A Face holds the measures of one font file, in the file's own units.
type Face struct {
	UnitsPerEm               int
	Ascent, Descent, LineGap int
	XHeight                  int
	AverageWidth, MaxWidth   int
	// MissingWidth is that of the box drawn for a character that no font has.
	MissingWidth int
	// Runs and Pairs are in order of their characters.
	Runs  []Run
	Pairs []Pair

	// shaper is set for a web font, in place of those.
	shaper *shaper

	asciiAdvances [ascii]int16
	asciiKerning  [ascii][ascii]int16
}

// A Run holds the advances of consecutive characters.
type Run struct {
	First    rune
	Advances []int16
}

// A Pair is two characters that are kerned.
type Pair struct {
	Left, Right rune
	Kerning     int16
}

// faces has a function for each table, which reads it when first called.
var faces = sync.OnceValue(func() map[string]func() *Face {
	paths, _ := fs.Glob(tables, "tables/*.gz")
	all := map[string]func() *Face{}
	for _, path := range paths {
		name := strings.TrimSuffix(strings.TrimPrefix(path, "tables/"), ".gz")
		all[name] = sync.OnceValue(func() *Face { return readTable(path) })
	}
	return all
})

// readTable panics on an error, as the tables are built in.
func readTable(path string) *Face {
	file, err := tables.Open(path)
	if err != nil {
		panic(err)
	}
	data, err := gzip.NewReader(file)
	if err != nil {
		panic(err)
	}
	face := new(Face)
	if err := gob.NewDecoder(data).Decode(face); err != nil {
		panic(err)
	}
	face.index()
	return face
}

func (f *Face) index() {
	for r := range rune(ascii) {
		f.asciiAdvances[r], _ = f.advance(r)
	}
	for _, pair := range f.Pairs {
		if pair.Left < ascii && pair.Right < ascii {
			f.asciiKerning[pair.Left][pair.Right] = pair.Kerning
		}
	}
}

func (f *Face) has(r rune) bool {
	if f.shaper != nil {
		return f.shaper.has(r)
	}
	_, ok := f.advance(r)
	return ok
}

func (f *Face) advance(r rune) (units int16, ok bool) {
	i, found := slices.BinarySearchFunc(f.Runs, r, func(run Run, r rune) int { return cmp.Compare(run.First, r) })
	if !found {
		i--
	}
	if i < 0 || int(r-f.Runs[i].First) >= len(f.Runs[i].Advances) {
		return 0, false
	}
	return f.Runs[i].Advances[r-f.Runs[i].First], true
}

func (f *Face) kerning(left, right rune) int16 {
	if left < ascii && right < ascii {
		return f.asciiKerning[left][right]
	}
	i, found := slices.BinarySearchFunc(f.Pairs, Pair{Left: left, Right: right}, func(a, b Pair) int {
		return cmp.Or(cmp.Compare(a.Left, b.Left), cmp.Compare(a.Right, b.Right))
	})
	if !found {
		return 0
	}
	return f.Pairs[i].Kerning
}
