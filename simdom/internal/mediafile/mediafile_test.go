package mediafile_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/mediafile"
)

var twoSeconds = map[string]string{
	"WAV":          "RIFF\x00\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x04\x00\x00\x00\x04\x00\x00\x00\x01\x00\x08\x00data\x08\x00\x00\x0012345678",
	"MP4":          "\x00\x00\x00\x08ftypmvhd" + strings.Repeat("\x00", 12) + "\x00\x00\x03\xE8\x00\x00\x07\xD0",
	"Ogg":          "OggS\x00\x02" + strings.Repeat("\x00", 22) + "OpusHeadOggS\x00\x04\x00\x77\x01\x00\x00\x00\x00\x00",
	"WebM":         "\x1A\x45\xDF\xA3\x44\x89\x84\x44\xFA\x00\x00",
	"FLAC":         "fLaC" + strings.Repeat("\x00", 14) + "\x0A\xC4\x42\xF0\x00\x01\x58\x88",
	"MP3, by rate": "ID3\x04\x00\x00\x00\x00\x00\x01x\xFF\xFB\x10\x00" + strings.Repeat("x", 7996),
}

func TestDuration(t *testing.T) {
	for format, file := range twoSeconds {
		if got, ok := mediafile.Duration([]byte(file)); got != 2 || !ok {
			t.Errorf("%s: got %v, %t", format, got, ok)
		}
	}
	if got, ok := mediafile.Duration([]byte("<!doctype html>")); ok {
		t.Errorf("a page plays for %v s", got)
	}
}

func TestADamagedFileHasALengthOrNone(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, file := range twoSeconds {
		for range 200 {
			data := []byte(file[:1+random.IntN(min(len(file), 80))])
			data[random.IntN(len(data))] = byte(random.Uint32())
			if got, ok := mediafile.Duration(data); ok != (got > 0) {
				t.Errorf("%q: got %v, %t", data, got, ok)
			}
		}
	}
}
