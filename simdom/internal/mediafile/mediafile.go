// Package mediafile reads how long a file of sound or video plays. It decodes nothing.
package mediafile

import (
	"bytes"
	"math"
	"math/bits"
)

// Duration returns the seconds that a file plays, which are infinite for a stream, and false
// if it is not WAV, MP4, Ogg, WebM, FLAC or MP3.
func Duration(data []byte) (float64, bool) {
	f := file(data)
	var seconds float64
	switch {
	case f.has(0, "RIFF") && f.has(8, "WAVE"):
		seconds = f.wave()
	case f.has(4, "ftyp"):
		seconds = f.mp4()
	case f.has(0, "OggS"):
		seconds = f.ogg()
	case f.has(0, "\x1A\x45\xDF\xA3"):
		seconds = f.webM()
	case f.has(0, "fLaC"):
		seconds = float64(f.big(18, 8)&(1<<36-1)) / float64(f.big(18, 3)>>4)
	default:
		seconds = f.mp3()
	}
	return seconds, seconds > 0
}

// A file reads as zeros past its ends.
type file []byte

func (f file) from(at int) file {
	if at < 0 || at > len(f) {
		return nil
	}
	return f[at:]
}

func (f file) has(at int, text string) bool { return bytes.HasPrefix(f.from(at), []byte(text)) }

// after returns what follows the first place where a text stands, or nil.
func (f file) after(text string) file {
	_, rest, _ := bytes.Cut(f, []byte(text))
	return rest
}

func (f file) big(at, size int) (n uint64) {
	for i := range size {
		n <<= 8
		if rest := f.from(at + i); len(rest) > 0 {
			n |= uint64(rest[0])
		}
	}
	return n
}

func (f file) little(at, size int) uint64 {
	return bits.ReverseBytes64(f.big(at, size)) >> (64 - 8*size)
}

func (f file) wave() float64 {
	content := f.after("data")
	return float64(min(content.little(0, 4), uint64(len(content.from(4))))) / float64(f.after("fmt ").little(12, 4))
}

func (f file) mp4() float64 {
	header := f.after("mvhd")
	if header.has(0, "\x01") {
		return float64(header.big(24, 8)) / float64(header.big(20, 4))
	}
	return float64(header.big(16, 4)) / float64(header.big(12, 4))
}

func (f file) ogg() float64 {
	const opusRate = 48000
	samples := float64(f.little(bytes.LastIndex(f, []byte("OggS"))+6, 8))
	if header := f.after("OpusHead"); header != nil {
		return samples / opusRate
	}
	return samples / float64(f.after("\x01vorbis").little(5, 4))
}

// webM takes the usual unit of time, a millisecond.
func (f file) webM() float64 {
	const headerBytes = 4096
	switch element := f[:min(len(f), headerBytes)].after("\x44\x89"); {
	case element.has(0, "\x84"):
		return float64(math.Float32frombits(uint32(element.big(1, 4)))) / 1000
	case element.has(0, "\x88"):
		return math.Float64frombits(element.big(1, 8)) / 1000
	}
	return math.Inf(1)
}

// mp3 goes by the count of frames if the first one has that, and else by its bit rate.
func (f file) mp3() float64 {
	if f.has(0, "ID3") {
		f = f.from(10 + int(f.big(6, 1)<<21|f.big(7, 1)<<14|f.big(8, 1)<<7|f.big(9, 1)))
	}
	f = bytes.TrimLeft(f, "\x00")
	header := f.big(0, 4)
	version, rate := header>>19&3, []float64{44100, 48000, 32000, 0}[header>>10&3]
	if header&0xFFE60000 != 0xFFE20000 { // the sync word, and layer 3
		return 0
	}
	kilobits, samples := []float64{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0}, 1152.0
	if version != 3 {
		kilobits, samples = []float64{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0}, 576
		rate /= 4 - float64(version)
	}
	for _, tag := range []string{"Xing", "Info"} {
		if counts := f[:min(len(f), 64)].after(tag); counts.big(0, 4)&1 != 0 {
			return float64(counts.big(4, 4)) * samples / rate
		}
	}
	return float64(8*len(f)) / (1000 * kilobits[header>>12&15])
}
