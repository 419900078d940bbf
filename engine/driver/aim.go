package driver

import (
	"cmp"
	"time"
)

// A Spot is a place in a box, as fractions of its width and height.
type Spot struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// An Alignment is the block option of scrollIntoView.
type Alignment string

// The alignments.
const (
	AlignStart  Alignment = "start"
	AlignCenter Alignment = "center"
	AlignEnd    Alignment = "end"
)

// A ScrollPosition is a place in the view that an element is scrolled to.
type ScrollPosition struct {
	// Block is given to an instant scrollIntoView, with inline: "center".
	Block Alignment `json:"block"`
	// Lower then moves the element down the view, or up if it is negative: each
	// box around it in its frame that a user can scroll, the viewport too, is
	// scrolled back by this fraction of its client height, rounded toward zero.
	Lower float64 `json:"lower"`
}

// A Hit is what the mouse would meet on an element.
type Hit struct {
	// Lands is set if the point X, Y is on the element or on something inside it.
	Lands bool
	X, Y  float64 // in the viewport of the element's frame
	// By is what is at the first point tried, if none lands. It is zero if no
	// part of the element is in the viewport.
	By NodeID
	// Moving is how long the animations of the element, of By and of their ancestors still
	// run, if none lands. See [LongestAwaited].
	Moving time.Duration
}

// LongestAwaited returns [Hit.Moving], given the milliseconds that each animation has left.
// One with more than [SettleLimit] to go is not waited for.
func LongestAwaited(milliseconds []float64) time.Duration {
	longest := 0.0
	for _, left := range milliseconds {
		if left <= float64(SettleLimit.Milliseconds()) {
			longest = max(longest, left)
		}
	}
	return time.Duration(longest * float64(time.Millisecond))
}

// A Geometry is one element as a backend has laid it out.
type Geometry interface {
	// Hit tries each spot in turn, in each of the element's client rects as cut
	// to the viewport, and stops at the first point that lands. An element with no
	// rect that has an area takes those of its contents.
	Hit(spots []Spot) (Hit, error)
	// ScrollTo scrolls the element, or its nearest ancestor that has a box. If
	// anything moved, the page then gets one frame, with its scroll events.
	ScrollTo(ScrollPosition) error
	// Wait lets time pass in every page.
	Wait(time.Duration) error
}

var (
	middle   = []Spot{{0.5, 0.5}}
	allSpots = []Spot{
		{0.5, 0.5}, {0.5, 0.8}, {0.5, 0.2}, {0.1, 0.5}, {0.9, 0.5},
		{0.1, 0.2}, {0.9, 0.2}, {0.1, 0.8}, {0.9, 0.8},
	}
	// Sticky bars may leave any strip of the view free.
	scrollPositions = []ScrollPosition{
		{AlignCenter, 0}, {AlignEnd, 0}, {AlignStart, 0},
		{AlignCenter, 0.25}, {AlignCenter, -0.25},
		{AlignCenter, 0.125}, {AlignCenter, -0.125},
		{AlignCenter, 0.375}, {AlignCenter, -0.375},
	}
)

// Aim chooses where a [Click] or a [Hover] goes, for every backend. It scrolls
// only if it must, and waits for animations and tries other scroll positions and other
// points of the element before it fails with a [*CoveredError] or [ErrOutOfReach].
//
// For an element in a frame, a backend then aims at each iframe above it in turn,
// with a Geometry whose only point is the one found below.
func Aim(g Geometry) (Hit, error) {
	g = &patient{Geometry: g}
	hit, err := g.Hit(middle)
	if err != nil || hit.Lands {
		return hit, err
	}
	return aimByScrolling(g)
}

// afterAnimation leaves time for what a page does at an animation's end.
const afterAnimation = 100 * time.Millisecond

// A patient geometry waits, once, for a target that is sliding in or a cover that is fading.
type patient struct {
	Geometry
	waited bool
}

func (p *patient) Hit(spots []Spot) (Hit, error) {
	hit, err := p.Geometry.Hit(spots)
	if err != nil || hit.Moving == 0 || p.waited {
		return hit, err
	}
	p.waited = true
	if err := p.Wait(hit.Moving + afterAnimation); err != nil {
		return Hit{}, err
	}
	return p.Geometry.Hit(spots)
}

// AimAgain chooses where the button is released, as the press may have moved the
// element. What covers it now is the press's doing, so it scrolls only if the
// element has left the view. If it fails, the release stays where the press was.
func AimAgain(g Geometry) (Hit, error) {
	hit, err := g.Hit(allSpots)
	switch {
	case err != nil || hit.Lands:
		return hit, err
	case hit.By != 0:
		return hit, &CoveredError{By: hit.By}
	}
	return aimByScrolling(g)
}

func aimByScrolling(g Geometry) (Hit, error) {
	var cover NodeID
	for _, position := range scrollPositions {
		if err := g.ScrollTo(position); err != nil {
			return Hit{}, err
		}
		hit, err := g.Hit(allSpots)
		if err != nil || hit.Lands {
			return hit, err
		}
		cover = cmp.Or(cover, hit.By)
	}
	if cover == 0 {
		return Hit{}, ErrOutOfReach
	}
	return Hit{}, &CoveredError{By: cover}
}
