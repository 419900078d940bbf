// Package answers holds the simulator's Web APIs to Chrome's answers. It has only tests.
//
// A file in testdata is a list of cases. Each is a JavaScript expression, which may
// await, and then a line that starts with "=> " and has its value as JSON. The cases
// of a file run in order in one page. To add one, write the expression and an empty
// answer, and let Chrome fill it in:
//
//	go test ./simdom/internal/answers -run 'Chrome/canvas' -update
package answers
