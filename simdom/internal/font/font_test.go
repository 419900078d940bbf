package font

import (
	"math"
	"os"
	"slices"
	"testing"
)

// The widths and heights are Chromium's.
func TestMeasures(t *testing.T) {
	for _, c := range []struct {
		family      string
		weight      int
		size        float64
		text        string
		width, line float64
	}{
		{"Arial", 400, 16, "Hello World", 82.40625, 18},
		{"Arial", 400, 40.0 / 3, "iiiiiiiiii", 29.625, 15},
		{"Arial", 400, 14.4, "iiiiiiiiii", 31.984375, 16},
		{"Arial", 400, 100, "A V", 155.671875, 115},
		{"Arial", 400, 100, "11", 111.234375, 115},
		{"Arial", 400, 100, "Привет", 333.453125, 115},
		{"Arial", 400, 100, "日本", 73.046875, 115},
		{"Arial", 400, 100, "★\u200b", 89.65625, 115},
		{"helvetica", 600, 16, "AV", 21.046875, 18},
		{"Verdana", 400, 16, "Hello World", 78.859375, 18},
		{"system-ui", 400, 16, "Hello World", 91.5, 19},
		{"monospace", 400, 16, "Hello World", 105.96875, 19},
		{"Courier", 400, 16, "Hello World", 105.625, 18},
	} {
		font := Match([]string{c.family}, c.weight, false).At(c.size)
		if width := font.Width(c.text); math.Abs(width-c.width) > 1.0/64 {
			t.Errorf("%q in %gpx %s is %g wide, want %g", c.text, c.size, c.family, width, c.width)
		}
		if line := font.Ascent + font.Descent + font.LineGap; line != c.line {
			t.Errorf("a line of %gpx %s is %g high, want %g", c.size, c.family, line, c.line)
		}
	}
}

// A font comes from the page, so no bytes may take the process down.
func TestDamagedFontsAreRefusedOrMeasured(t *testing.T) {
	for _, name := range []string{"boxes.ttf", "boxes.woff", "boxes.woff2", "variable.woff2"} {
		whole, err := os.ReadFile("../answers/testdata/fonts/" + name)
		if err != nil || Parse(whole) == nil || Parse(whole) != Parse(slices.Clone(whole)) {
			t.Fatalf("%s is not parsed, or not just once: %v", name, err)
		}
		for at := 0; at < len(whole); at += 3 {
			damaged := slices.Clone(whole)
			damaged[at] ^= 0xff
			file := Parse(damaged)
			if file == nil {
				continue
			}
			width := file.Face([]Setting{{"wght", 700}}, nil).At(16).Width("AV cart")
			if math.IsNaN(width) || math.IsInf(width, 0) {
				t.Errorf("%s with byte %d damaged measures %v", name, at, width)
			}
		}
	}
}
