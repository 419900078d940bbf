// Package ballast spaces out the garbage collections of a long run.
//
// A page leaves only garbage, and in a heap that small, collecting it took a third of
// a run. The ballast is never touched, so it takes no memory, but the collector counts
// it as live. Unlike a higher GOGC, it does not multiply what a large page holds.
package ballast

const (
	size = 24 << 20
	// minPages spares a short run the one collection that making it costs.
	minPages = 10
)

// For returns what to keep alive during a run that loads so many pages.
func For(pages int) []byte {
	if pages < minPages {
		return nil
	}
	return make([]byte, size)
}
