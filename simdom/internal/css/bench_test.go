package css_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/simdom"
)

// utilities is a sheet of the size of a framework's, of which a page uses little.
func utilities(rules int) string {
	var sheet strings.Builder
	for i := range rules / 4 {
		fmt.Fprintf(&sheet, ".u%d{margin:%[1]dpx;color:var(--c,red)}.u%[1]d:hover>b{display:none}.g%[1]d .u%[1]d::before{content:''}", i)
		fmt.Fprintf(&sheet, "@media (min-width:600px){.w%d{display:flex;transition:color .1s}}", i)
	}
	return sheet.String()
}

// BenchmarkPages loads a page of 2,000 elements in a new session, and runs a script on it.
func BenchmarkPages(b *testing.B) {
	var page strings.Builder
	page.WriteString("<!doctype html><link rel=stylesheet href=s.css><style id=own></style><main id=main>")
	for i := range 500 {
		fmt.Fprintf(&page, "<div class='u%d w%d'><label class=u1><b>Name</b><input></label></div>", i%50, i%7)
	}
	const ask = "getComputedStyle(main.lastChild).color;"
	sheet := utilities(20000)
	for _, c := range [][2]string{
		{"load", ""},
		{"listen", "addEventListener('transitionend', () => {})"},
		{"every style", "for (const e of main.querySelectorAll('*')) getComputedStyle(e).color"},
		{"insert", "for (let i = 0; i < 3000; i++) own.sheet.insertRule(`.c${i}{color:blue;padding:1px}`, i)"},
		{"insert and ask", "for (let i = 0; i < 1000; i++) { own.sheet.insertRule(`.c${i}{color:blue}`, i);" + ask + "}"},
		{"append and ask", "for (let i = 0; i < 1000; i++) { own.append(`.c${i}{color:blue}`);" + ask + "}"},
		{"add sheets and ask", "for (let i = 0; i < 1000; i++) { own.insertAdjacentHTML('beforebegin', `<style>.c${i}{color:blue}</style>`);" + ask + "}"},
		{"change and ask", "for (let i = 0; i < 1000; i++) { main.lastChild.style.width = i + 'px'; main.firstChild.id = i;" + ask + "}"},
	} {
		b.Run(c[0], func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				tab := open(b, simdom.Backend{})
				tab.files.Store("/s.css", sheet)
				tab.show(b, page.String())
				tab.query(b, "input")
				tab.run(b, c[1])
				tab.query(b, "input")
				tab.Close(b.Context())
			}
		})
	}
}
