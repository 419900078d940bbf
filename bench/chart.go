package main

import (
	"fmt"
	"html"
	"math"
	"strings"
)

// The chart's geometry, in pixels.
const (
	chartWidth = 720
	labelWidth = 190
	longestBar = 440
	rowHeight  = 24
)

// chart draws a panel of bars for each job. Each panel has its own linear
// scale, so that the bars' lengths compare as the times do.
func (r report) chart() string {
	var body strings.Builder
	y := rowHeight
	for _, job := range r.jobs {
		fmt.Fprintf(&body, `<text x="16" y="%d" font-weight="bold">%s: one scenario, median</text>`+"\n", y+4, html.EscapeString(job))
		var bars []contender
		slowest := 0.0
		for _, c := range contenders {
			if millis := r.median(c, job); c != floor && !math.IsNaN(millis) {
				bars, slowest = append(bars, c), max(slowest, millis)
			}
		}
		for _, c := range bars {
			y += rowHeight
			drawBar(&body, c, y, r.median(c, job), slowest)
		}
		y += rowHeight * 3 / 2
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img" font-family="sans-serif" font-size="13" fill="#1f2328">
<title>Median time of one scenario. Shorter is faster.</title>
<rect width="100%%" height="100%%" rx="6" fill="#fff"/>
%s</svg>
`, chartWidth, y-rowHeight/2, body.String())
}

func drawBar(out *strings.Builder, c contender, y int, millis, slowest float64) {
	length, color := max(longestBar*millis/slowest, 1), "#9aa4af"
	if c == simulator || c == chromeBackend {
		color = "#0b6bcb"
	}
	fmt.Fprintf(out, `<text x="%d" y="%d" text-anchor="end">%s</text>`, labelWidth-8, y+4, html.EscapeString(c.title()))
	fmt.Fprintf(out, `<rect x="%d" y="%d" width="%.1f" height="16" fill="%s"/>`, labelWidth, y-8, length, color)
	fmt.Fprintf(out, `<text x="%.1f" y="%d">%s</text>`+"\n", labelWidth+length+6, y+4, figure(millis, " ms"))
}
