// Command gen writes the tables of package font from the font files of Debian's
// fonts-liberation and fonts-dejavu.
//
//	gen FONTS OUT
package main

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/gob"
	"log"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/font"
)

// The slanted faces that are left out have the advances of the upright ones.
var files = []string{
	"liberation/LiberationSans-Regular", "liberation/LiberationSans-Bold",
	"liberation/LiberationSans-Italic", "liberation/LiberationSans-BoldItalic",
	"liberation/LiberationSerif-Regular", "liberation/LiberationSerif-Bold",
	"liberation/LiberationSerif-Italic", "liberation/LiberationSerif-BoldItalic",
	"liberation/LiberationMono-Regular", "liberation/LiberationMono-Bold",
	"dejavu/DejaVuSans", "dejavu/DejaVuSans-Bold",
	"dejavu/DejaVuSans-Oblique", "dejavu/DejaVuSans-BoldOblique",
	"dejavu/DejaVuSansMono", "dejavu/DejaVuSansMono-Bold",
	"dejavu/DejaVuSerif", "dejavu/DejaVuSerif-Bold",
}

const (
	lastRune   = 0x1ffff
	lastKerned = 0x45f // the end of basic Cyrillic
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: gen FONTS OUT")
	}
	tableName := strings.NewReplacer("-Regular", "", "-", "", "Oblique", "Italic")
	for _, file := range files {
		data := must(os.ReadFile(filepath.Join(os.Args[1], file+".ttf")))
		var out bytes.Buffer
		packer := must(gzip.NewWriterLevel(&out, gzip.BestCompression))
		check(gob.NewEncoder(packer).Encode(measure(data)))
		check(packer.Close())
		path := filepath.Join(os.Args[2], tableName.Replace(filepath.Base(file))+".gz")
		check(os.WriteFile(path, out.Bytes(), 0o644))
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func measure(data []byte) *font.Face {
	file := must(sfnt.Parse(data))
	var buffer sfnt.Buffer
	em := fixed.Int26_6(file.UnitsPerEm()) // so that every answer is in font units
	glyph := func(r rune) sfnt.GlyphIndex { return must(file.GlyphIndex(&buffer, r)) }
	advance := func(g sfnt.GlyphIndex) int16 { return int16(must(file.GlyphAdvance(&buffer, g, em, 0))) }
	metrics, bounds := must(file.Metrics(&buffer, em, 0)), must(file.Bounds(&buffer, em, 0))
	x, _, err := file.GlyphBounds(&buffer, glyph('x'), em, 0)
	check(err)
	face := &font.Face{
		UnitsPerEm: int(em), Ascent: int(metrics.Ascent), Descent: int(metrics.Descent),
		LineGap: int(metrics.Height - metrics.Ascent - metrics.Descent),
		XHeight: int(-x.Min.Y), AverageWidth: averageWidth(data),
		MaxWidth: int(bounds.Max.X - bounds.Min.X), MissingWidth: int(advance(0)),
	}
	var kerned []rune
	for r := ' '; r <= lastRune; r++ {
		if glyph(r) == 0 {
			continue
		}
		if glyph(r-1) == 0 || r == ' ' {
			face.Runs = append(face.Runs, font.Run{First: r})
		}
		run := &face.Runs[len(face.Runs)-1]
		run.Advances = append(run.Advances, advance(glyph(r)))
		if r <= lastKerned || '‘' <= r && r <= '„' {
			kerned = append(kerned, r)
		}
	}
	for _, left := range kerned {
		for _, right := range kerned {
			// The only error is that the pair is not kerned.
			if kerning, _ := file.Kern(&buffer, glyph(left), glyph(right), em, 0); kerning != 0 {
				face.Pairs = append(face.Pairs, font.Pair{Left: left, Right: right, Kerning: int16(kerning)})
			}
		}
	}
	return face
}

// averageWidth reads xAvgCharWidth from the OS/2 table, which package sfnt does not give.
func averageWidth(data []byte) int {
	entry := bytes.Index(data, []byte("OS/2"))
	table := binary.BigEndian.Uint32(data[entry+8:])
	return int(binary.BigEndian.Uint16(data[table+2:]))
}
