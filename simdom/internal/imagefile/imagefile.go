// Package imagefile reads the size of an image in any format that Chrome shows.
package imagefile

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/xml"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"net/http"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/image/bmp"
	"golang.org/x/image/webp"
)

// An Image is a file that Chrome would show.
type Image struct {
	// Width and Height are in pixels. A vector image may lack either, which is then 0.
	Width, Height float64
	// Ratio is the width over the height, or 0 if there is none.
	Ratio float64

	data   []byte
	format *format // nil if there is no decoder here
}

type format struct {
	config func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
}

// Read returns the image in a response's body, or nil. Only SVG goes by the media type.
func Read(data []byte, mediaType string) *Image {
	m := &Image{data: data}
	switch http.DetectContentType(data) {
	case "image/png":
		m.format = &format{png.DecodeConfig, png.Decode}
	case "image/jpeg":
		m.format = &format{jpeg.DecodeConfig, jpeg.Decode}
	case "image/gif":
		m.format = &format{gif.DecodeConfig, gif.Decode}
	case "image/webp":
		m.format = &format{webp.DecodeConfig, webp.Decode}
	case "image/bmp":
		m.format = &format{bmp.DecodeConfig, bmp.Decode}
	case "image/x-icon":
		return m.sized(iconSize(data))
	default:
		if mediaType == "image/svg+xml" {
			return m.readSVG()
		}
		return m.sized(avifSize(data))
	}
	config, err := m.format.config(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	if isRotated(data) {
		return m.sized(config.Height, config.Width)
	}
	return m.sized(config.Width, config.Height)
}

func (m *Image) sized(width, height int) *Image {
	if width == 0 || height == 0 {
		return nil
	}
	m.Width, m.Height, m.Ratio = float64(width), float64(height), float64(width)/float64(height)
	return m
}

// iconSize returns that of the largest icon in the file.
func iconSize(data []byte) (width, height int) {
	const header, entry = 6, 16
	for i := 0; len(data) >= header+entry*(i+1) && i < int(data[4]); i++ {
		sides := data[header+entry*i:]
		width, height = max(width, int(sides[0]-1)+1), max(height, int(sides[1]-1)+1) // 0 stands for 256
	}
	return width, height
}

func avifSize(data []byte) (width, height int) {
	_, box, _ := bytes.Cut(data, []byte("ispe"))
	if len(box) < 12 || !bytes.HasPrefix(data[4:], []byte("ftyp")) {
		return 0, 0
	}
	return int(binary.BigEndian.Uint32(box[4:])), int(binary.BigEndian.Uint32(box[8:]))
}

// isRotated reports whether a photograph's Exif orientation swaps its sides.
func isRotated(data []byte) bool {
	head := data[:min(len(data), 1024)]
	for tag, at := range map[string]int{"\x01\x12\x00\x03\x00\x00\x00\x01": 1, "\x12\x01\x03\x00\x01\x00\x00\x00": 0} {
		_, value, _ := bytes.Cut(head, []byte(tag))
		if len(value) > 1 && bytes.Contains(head, []byte("Exif\x00\x00")) {
			return value[at] >= 5
		}
	}
	return false
}

func (m *Image) readSVG() *Image {
	decoder := xml.NewDecoder(bytes.NewReader(m.data))
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // sizes are ASCII
	var root xml.StartElement
	for root.Name.Local == "" {
		token, err := decoder.Token()
		if err != nil {
			return nil
		}
		root, _ = token.(xml.StartElement)
	}
	if root.Name.Local != "svg" {
		return nil
	}
	for _, attr := range root.Attr {
		box := strings.Fields(strings.ReplaceAll(attr.Value, ",", " "))
		switch name := attr.Name.Local; {
		case name == "width":
			m.Width = absoluteLength(attr.Value)
		case name == "height":
			m.Height = absoluteLength(attr.Value)
		case name == "viewBox" && len(box) == 4 && absoluteLength(box[3]) > 0:
			m.Ratio = absoluteLength(box[2]) / absoluteLength(box[3])
		}
	}
	if m.Width > 0 && m.Height > 0 {
		m.Ratio = m.Width / m.Height
	}
	return m
}

// absoluteLength returns a length in pixels, or 0 for a percentage.
func absoluteLength(text string) float64 {
	text = strings.TrimSpace(text)
	digits := strings.TrimRightFunc(text, unicode.IsLetter)
	n, _ := strconv.ParseFloat(digits, 64)
	units := map[string]float64{"": 1, "px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "pt": 96.0 / 72, "pc": 16, "em": 16, "rem": 16}
	return max(n*units[text[len(digits):]], 0)
}

// Size returns the size at which the image is shown when nothing else decides: CSS's
// default sizing, within 300 by 150.
func (m *Image) Size() (width, height float64) {
	const defaultWidth, defaultHeight = 300, 150
	switch {
	case m.Ratio == 0 || m.Width > 0 && m.Height > 0:
		return cmp.Or(m.Width, defaultWidth), cmp.Or(m.Height, defaultHeight)
	case m.Height > 0:
		return m.Height * m.Ratio, m.Height
	}
	width = cmp.Or(m.Width, min(defaultWidth, defaultHeight*m.Ratio))
	return width, width / m.Ratio
}

// Decode returns the pixels. Where there is no decoder, all have one colour that follows from the file.
func (m *Image) Decode() image.Image {
	if m.format != nil {
		if pixels, err := m.format.decode(bytes.NewReader(m.data)); err == nil {
			return pixels
		}
	}
	sum := sha256.Sum256(m.data)
	return image.NewUniform(color.NRGBA{sum[0], sum[1], sum[2], 255})
}
