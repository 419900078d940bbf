package font

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/go-text/typesetting/font/opentype"
)

// knownTags are the tables that WOFF2 names by a number, in its order. An underscore is a space.
const knownTags = "cmap head hhea hmtx maxp name OS/2 post cvt_ fpgm glyf loca prep CFF_ VORG EBDT EBLC gasp hdmx kern " +
	"LTSH PCLT VDMX vhea vmtx BASE GDEF GPOS GSUB EBSC JSTF MATH CBDT CBLC COLR CPAL SVG_ sbix acnt avar " +
	"bdat bloc bsln cvar fdsc feat fmtx fvar gvar hsty just lcar mort morx opbd prop trak Zapf Silf Glat Gloc Feat Sill"

// A packedTable is an entry in the directory of a WOFF2 file.
type packedTable struct {
	tag         string
	size        int
	transformed bool
}

// unpackWOFF2 returns a TrueType file that measures the same. It lacks the outlines
// if those are transformed, as they nearly always are.
func unpackWOFF2(data []byte) ([]byte, error) {
	const header = 48
	if len(data) < header {
		return nil, errBadFile
	}
	rest := bytes.NewBuffer(data[header:])
	directory, total := make([]packedTable, binary.BigEndian.Uint16(data[12:])), 0
	for i := range directory {
		directory[i] = readPackedTable(rest)
		total += directory[i].size
		if rest.Len() == 0 || total > maxFileSize {
			return nil, errBadFile
		}
	}
	unpacked, err := io.ReadAll(io.LimitReader(brotli.NewReader(rest), int64(total)))
	if len(unpacked) < total {
		return nil, errors.Join(errBadFile, err)
	}
	var tables []opentype.Table
	for _, t := range directory {
		content := slices.Clip(unpacked[:t.size]) // the writer appends to it
		unpacked = unpacked[t.size:]
		switch {
		case t.transformed && t.tag == "hmtx":
			content = restoreAdvances(content)
		case t.transformed:
			continue
		}
		tables = append(tables, opentype.Table{Tag: opentype.MustNewTag(t.tag), Content: content})
	}
	slices.SortFunc(tables, func(a, b opentype.Table) int { return strings.Compare(a.Tag.String(), b.Tag.String()) })
	return opentype.WriteTTF(tables), nil
}

func readPackedTable(from *bytes.Buffer) (t packedTable) {
	const ownTag = 63
	flags, _ := from.ReadByte()
	if index := int(flags & ownTag); index == ownTag {
		t.tag = string(from.Next(4))
	} else {
		t.tag = strings.ReplaceAll(knownTags[5*index:][:4], "_", " ")
	}
	// For outlines, version 0 is the transform and 3 is none.
	version := flags >> 6
	t.transformed = version != 0
	if t.tag == "glyf" || t.tag == "loca" {
		t.transformed = version != 3
	}
	t.size = readBase128(from)
	if t.transformed {
		t.size = readBase128(from)
	}
	return t
}

func readBase128(from *bytes.Buffer) (n int) {
	for range 5 {
		b, _ := from.ReadByte()
		n = min(n, maxFileSize>>6)<<7 | int(b&0x7f)
		if b < 0x80 {
			break
		}
	}
	return n
}

// restoreAdvances turns a transformed hmtx, which is a byte of flags and then the advances,
// into a plain one. The side bearings are not needed, and hhea says where the advances end.
func restoreAdvances(packed []byte) []byte {
	const maxGlyphs = 1 << 16
	var plain []byte
	for at := 1; at+2 <= len(packed); at += 2 {
		plain = append(plain, packed[at], packed[at+1], 0, 0)
	}
	return append(plain, make([]byte, 2*maxGlyphs)...)
}
