package font

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/maphash"
	"slices"
	"sync"

	otfont "github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
)

// A File is a web font: TrueType or OpenType, bare or in WOFF or WOFF2. It is safe for concurrent use.
type File struct {
	font *otfont.Font
	// axes are those of a variable font.
	axes                   []opentype.Tag
	averageWidth, maxWidth int
	// xHeight is the one that it states, unless that varies.
	xHeight int

	mu    sync.Mutex
	faces map[string]*Face // by their settings
}

// A fileKey stands for a file's bytes.
type fileKey struct {
	size int
	hash uint64
}

// maxCachedFiles bounds the bytes of the files that are kept for other documents.
const maxCachedFiles = 32 << 20

var (
	seed  = maphash.MakeSeed()
	files struct {
		sync.Mutex
		parsed map[fileKey]func() *File
		size   int
	}
)

// Parse returns the font in some bytes, or nil. A process parses the same bytes once.
func Parse(data []byte) *File {
	key := fileKey{len(data), maphash.Bytes(seed, data)}
	files.Lock()
	parsed := files.parsed[key]
	if parsed == nil {
		if files.parsed == nil || files.size > maxCachedFiles {
			files.parsed, files.size = map[fileKey]func() *File{}, 0
		}
		parsed = sync.OnceValue(func() *File {
			file, _ := parse(data) // Chromium tells only its console why
			return file
		})
		files.parsed[key] = parsed
		files.size += max(len(data), 1<<10)
	}
	files.Unlock()
	return parsed()
}

// maxFileSize is the most that Chromium lets a web font unpack to.
const maxFileSize = 128 << 20

var errBadFile = errors.New("the file is no font, is cut short or is too large")

// checkSizes refuses tables that claim more than a font may be, before room is made for them.
// The directory starts with their number, and has entries of some size from an offset on.
func checkSizes(directory []byte, first, entrySize int) error {
	total := uint64(0)
	for i := range int(binary.BigEndian.Uint16(directory)) {
		entry := directory[first+i*entrySize:]
		// The first is a WOFF table's packed size, or else an offset, which is as bounded.
		packed, size := binary.BigEndian.Uint32(entry[8:]), binary.BigEndian.Uint32(entry[12:])
		total += uint64(size)
		if packed > maxFileSize || total > maxFileSize {
			return errBadFile
		}
	}
	return nil
}

// parse turns a panic, as of reading past the end, into an error.
func parse(data []byte) (file *File, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			file, err = nil, fmt.Errorf("the font is malformed: %v", fault)
		}
	}()
	switch string(data[:4]) {
	case "wOF2":
		data, err = unpackWOFF2(data)
	case "wOFF":
		err = checkSizes(data[12:], 32, 20)
	case "ttcf":
		err = checkSizes(data[binary.BigEndian.Uint32(data[12:]):][4:], 8, 16)
	case "\x00\x01\x00\x00", "OTTO", "true":
		err = checkSizes(data[4:], 8, 16)
	default:
		err = errBadFile
	}
	if err != nil {
		return nil, err
	}
	loaders, err := opentype.NewLoaders(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	// number reads a 16-bit field that the library does not give.
	number := func(tag string, at int) int {
		table, _ := loaders[0].RawTable(opentype.MustNewTag(tag))
		if len(table) < at+2 {
			return 0
		}
		return int(int16(binary.BigEndian.Uint16(table[at:])))
	}
	file = &File{averageWidth: number("OS/2", 2), maxWidth: number("head", 40) - number("head", 36)}
	for i := range number("fvar", 8) {
		at := number("fvar", 4) + i*number("fvar", 10)
		file.axes = append(file.axes, opentype.Tag(uint32(number("fvar", at))<<16|uint32(number("fvar", at+2))))
	}
	if number("OS/2", 0) >= 2 && file.axes == nil {
		file.xHeight = number("OS/2", 86)
	}
	if file.font, err = otfont.NewFont(loaders[0]); err != nil {
		return nil, err
	}
	return file, nil
}

// A Setting gives a value to an OpenType feature or to an axis of a variable font.
type Setting struct {
	Tag   string
	Value float64
}

func (s Setting) tag() opentype.Tag { return opentype.MustNewTag(fmt.Sprintf("%-4s", s.Tag)[:4]) }

// maxFaces bounds the faces that are kept of one file, as an axis can be animated.
const maxFaces = 64

// Face returns the font with some axes and features set. Of two settings for a tag, the later counts.
func (f *File) Face(axes, features []Setting) *Face {
	axes = slices.DeleteFunc(slices.Clone(axes), func(s Setting) bool { return !slices.Contains(f.axes, s.tag()) })
	key := fmt.Sprint(axes, features)
	f.mu.Lock()
	defer f.mu.Unlock()
	if face := f.faces[key]; face != nil {
		return face
	}
	if f.faces == nil || len(f.faces) == maxFaces {
		f.faces = map[string]*Face{}
	}
	f.faces[key] = f.newFace(axes, features)
	return f.faces[key]
}

func (f *File) newFace(axes, features []Setting) (face *Face) {
	defer func() {
		if recover() != nil { // The font's tables are malformed.
			face = Match(nil, 400, false)
		}
	}()
	source := otfont.NewFace(f.font)
	var variations []otfont.Variation
	for _, axis := range axes {
		variations = append(variations, otfont.Variation{Tag: axis.tag(), Value: float32(axis.Value)})
	}
	source.SetVariations(variations)
	extents, _ := source.FontHExtents()
	face = &Face{
		UnitsPerEm: int(source.Upem()),
		Ascent:     int(extents.Ascender), Descent: int(-extents.Descender), LineGap: int(extents.LineGap),
		AverageWidth: f.averageWidth, MaxWidth: f.maxWidth,
		MissingWidth: int(source.HorizontalAdvance(0)),
		shaper:       newShaper(source, features),
	}
	const guessedXHeight = 0.56 // of the ascent, by Chromium
	face.XHeight = cmp.Or(f.xHeight, int(source.LineMetric(otfont.XHeight)), int(guessedXHeight*extents.Ascender))
	return face
}
