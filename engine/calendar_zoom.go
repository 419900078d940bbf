package engine

import (
	"context"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// zoomTo takes a short cut to a far day, as a birthday is: out to the calendar's years by
// its heading, and in again. It stops where the calendar offers no way on, and leaves it
// to the caller to read where that has got.
func (a *attempt) zoomTo(ctx context.Context, calendar func() *page.Calendar, day time.Time) error {
	// Enough to zoom out twice, turn through a dozen decades and zoom in twice.
	const mostClicks = 18
	start := calendar()
	zooms, hasYear := 0, false
	for range mostClicks {
		if a.after == nil {
			return nil
		}
		root, _ := a.after.Find(start.Root.ID)
		if root == nil {
			return nil
		}
		var next *driver.Node
		switch years := page.YearsIn(root); {
		case hasYear && calendar() == nil:
			return a.clickFound(ctx, page.MonthCell(root, day.Month()))
		case hasYear:
		case years != nil && years.Cell(day.Year()) != nil:
			next, hasYear = years.Cell(day.Year()), true
		case years != nil:
			next = years.Arrow(day.Year())
		case zooms == 0, zooms == 1 && page.MonthCell(root, time.June) != nil:
			next = page.YearHeading(root, start.Month.Year())
			zooms++
		}
		if next == nil {
			return nil
		}
		if err := a.clickFound(ctx, next); err != nil {
			return err
		}
	}
	return nil
}

// clickFound clicks a part of a calendar, if there is one.
func (a *attempt) clickFound(ctx context.Context, n *driver.Node) error {
	if n == nil {
		return nil
	}
	return a.clickNode(ctx, a.after.Top(), n)
}
