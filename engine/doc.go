// Package engine observes and acts on web pages, the same way on real Chrome
// (package chrome) and on an in-memory DOM (package simdom).
//
// [Launch] or [Attach] gives a [Session]. [Session.Observe] lists the page's
// controls and forms and gives each a ref; [Session.Act] takes such a ref. Every
// failure is an [*Error] with a stable [Code], and [Contract] lists them all.
// The JSON of a result or an error is its wire form.
//
// Packages matchfill and protected fill fields and whole forms on top of a session.
package engine
