package detect

import (
	"fmt"
	"strings"
	"testing"
)

func BenchmarkRead(b *testing.B) {
	links := strings.Repeat(`<li><a href="/x"><span>A department</span></a><p>Some words about it.</p></li>`, 100)
	address := in("First name") + in("Last name") + in("Address") + in("City") + in("ZIP") + numbers("name=state", 1, 60)
	for _, page := range []struct{ name, markup string }{
		{"login", "<title>Sign in</title><h1>Sign in</h1>" + form("Sign in", credentials) + `<a href=/r>Forgot your password?</a>`},
		{"checkout", links + form("Save", address) + form("Pay", in("Name on card"), pan, expiry, cvc)},
	} {
		b.Run(page.name, func(b *testing.B) { benchmarkRead(b, page.markup) })
	}
}

// BenchmarkGrowth shows that ten times the fields cost about ten times the time.
func BenchmarkGrowth(b *testing.B) {
	for _, unit := range []struct{ name, markup string }{
		{"fields", credentials + pan + expiry + in("Name") + in("Passport number")},
		{"forms", form("Sign in", credentials)},
		{"boxes", "<input maxlength=1>"},
		{"codes", "<input name=code>"},
	} {
		for _, n := range []int{200, 2000} {
			b.Run(fmt.Sprint(unit.name, "/", n), func(b *testing.B) { benchmarkRead(b, strings.Repeat(unit.markup, n)) })
		}
	}
}

func benchmarkRead(b *testing.B, markup string) {
	p := load(b, markup)
	builtin()
	b.ReportAllocs()
	for b.Loop() {
		Read(p, Options{})
	}
}
