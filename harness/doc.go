// Package harness runs a suite of scenarios and compares their outcomes with goldens.
//
// A suite is a folder with fixtures/pages, fixtures/scenarios and golden. The
// scenario a/b is the file fixtures/scenarios/a/b.yaml, and its golden, one for both
// backends, is golden/a/b.json. The abtest command and package abtest are thin
// layers over this one.
package harness
