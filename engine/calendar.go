package engine

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/entry"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

var errNoSuchDay = errors.New("its calendar could not be turned to that day")

// dayToPick returns the date of a fill that may go by the calendar of a field that takes no typing.
func dayToPick(t *page.Target, req ActRequest) (time.Time, bool) {
	day, err := time.Parse(time.DateOnly, req.Value)
	return day, err == nil && req.Action == Fill && t.MayOpenCalendar()
}

// pickDay opens the calendar of a field by a click on t, turns it to the month and clicks the day.
func (a *attempt) pickDay(ctx context.Context, b *binding, t *page.Target, day time.Time) error {
	a.dated = true
	if open := a.tab.popup; open != nil && open.hasCalendar(a.before) {
		if err := a.dismiss(ctx, open, open.hasCalendar); err != nil {
			return err
		}
	}
	closed := a.latest()
	if err := a.click(ctx, t); err != nil {
		return err
	}
	calendar := func() *page.Calendar {
		now := a.now(b)
		if now == nil {
			return nil
		}
		return a.after.CalendarSince(closed.Page, now.Frame)
	}
	if calendar() == nil {
		return errorf(CodeTargetReadonly, "%s is read-only, and a click on it opened no calendar", b)
	}
	month, err := a.turnTo(ctx, calendar, day)
	if err == nil {
		open := a.after
		err = a.clickNode(ctx, t.Frame, month.Days[day.Day()-1])
		if err == nil && calendar() != nil {
			err = a.confirmPick(ctx, closed, open)
		}
	}
	if err := cmp.Or(err, a.closeCalendar(ctx, b, closed)); err != nil {
		return err
	}
	if now := a.now(b); now != nil && !entry.ShowsDay(now.Held(), day) {
		return errNotKept
	}
	return nil
}

// offersNoDay reports whether pickDay failed as no calendar came up, or as it lacks the day.
func offersNoDay(err error) bool {
	return errors.Is(err, CodeTargetReadonly) || errors.Is(err, errNoSuchDay)
}

// refuseText is the fill of a button that opens a calendar, given anything but a date.
func (*attempt) refuseText(context.Context, *binding, *page.Target, string, bool) error {
	return errors.New("it takes no text, but a date for its calendar, written as 2001-01-31")
}

// turnTo brings a day's month up. Each turn must get nearer, so it ends.
func (a *attempt) turnTo(ctx context.Context, calendar func() *page.Calendar, day time.Time) (*page.Calendar, error) {
	const year, farAway, mostMonths = 12, 60, 1500
	for last, yearSet := mostMonths, false; ; {
		c := calendar()
		if c == nil || c.Month.IsZero() {
			return nil, errNoSuchDay
		}
		ahead := (day.Year()-c.Month.Year())*year + int(day.Month()-c.Month.Month())
		away := max(ahead, -ahead)
		if away == 0 && day.Day() <= len(c.Days) {
			return c, nil
		}
		if field := a.after.YearField(c); field != nil && !yearSet && away >= year {
			yearSet = true
			if err := a.setYear(ctx, field, day.Year()); err != nil {
				return nil, err
			}
			continue
		}
		if !yearSet && away > farAway && c.Arrow(ahead > 0, true) == nil {
			yearSet = true
			if err := a.zoomTo(ctx, calendar, day); err != nil {
				return nil, err
			}
			last = mostMonths
			continue
		}
		arrow := c.Arrow(ahead > 0, false)
		if away >= year {
			arrow = cmp.Or(c.Arrow(ahead > 0, true), arrow)
		}
		if arrow == nil && c.Next() != nil {
			return a.scrollTo(ctx, calendar, day)
		}
		if away >= last || arrow == nil {
			return nil, errNoSuchDay
		}
		last = away
		if err := a.clickNode(ctx, a.after.Top(), arrow); err != nil {
			return nil, err
		}
	}
}

// scrollTo finds a day's month in a calendar that has them one below the other, and may
// draw only those that are near its view.
func (a *attempt) scrollTo(ctx context.Context, calendar func() *page.Calendar, day time.Time) (*page.Calendar, error) {
	const mostScrolls = 300
	for range mostScrolls {
		first := calendar()
		if first == nil {
			break
		}
		for c := first; c != nil; c = c.Next() {
			if c.Month.Year() == day.Year() && c.Month.Month() == day.Month() && day.Day() <= len(c.Days) {
				return c, nil
			}
		}
		in := driver.Input{Kind: driver.Scroll, Target: first.Days[0].ID, Direction: driver.Down}
		if day.Before(first.Month) {
			in.Direction = driver.Up
		}
		if err := a.sendAndLook(ctx, in); err != nil {
			return nil, err
		}
		moved := a.activity.Scrolled
		a.activity.Scrolled = false // it is no effect of the action
		if !moved {
			break
		}
	}
	return nil, errNoSuchDay
}

func (a *attempt) setYear(ctx context.Context, field *page.Target, year int) error {
	in := driver.Input{Kind: driver.Type, Target: field.Node.ID, Text: strconv.Itoa(year)}
	if field.Kind == page.Select {
		choice, err := a.s.pickChoice(page.Choices(field.Node), in.Text)
		if err != nil {
			return errNoSuchDay
		}
		in = driver.Input{Kind: driver.Choose, Target: field.Node.ID, Option: choice.Node.ID}
	}
	return a.sendAndLook(ctx, in)
}

// clickNode clicks an element, whether or not that is a target.
func (a *attempt) clickNode(ctx context.Context, frame *page.Frame, n *driver.Node) error {
	return a.click(ctx, &page.Target{Node: n, Frame: frame, Kind: page.Button, Label: page.Text(n)})
}
