// Package differential holds the simulator to Chrome. It has tests only.
//
// A case is a few pages and steps. Running it gives a transcript: each step's
// outcome, its events in order, the requests that it made and the facts that it
// changed. The two backends must write the same transcript.
//
// The cases in testdata hold Chrome's transcripts, so they test the simulator
// where Chrome is missing too. After adding one, record it:
//
//	go test ./simdom/internal/differential -run Recorded -record
//
// Other cases are generated from seeds. One that differs is shrunk, and printed
// in the format of testdata:
//
//	go test ./simdom/internal/differential -run Generated -seeds 2000 -first 1 -timeout 0
package differential
