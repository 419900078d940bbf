package engine

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// fillSegments fills one segment of a date or a time or, given a whole one, all of them.
func (a *attempt) fillSegments(ctx context.Context, b *binding, t *page.Target, text string, _ bool) error {
	segments := []*page.Target{t}
	parts := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	switch all := a.before.Segments(t); {
	case len(all) == 1 || len(parts) < 2:
		parts = []string{strings.TrimSpace(text)}
	case len(parts) != len(all):
		return errors.New("the value does not have a part for each segment; write it as the field shows it, or a date as 2001-01-31")
	default:
		segments = inWrittenOrder(all, text)
	}
	pieces := make([]piece, len(segments))
	for i, segment := range segments {
		// The last day depends on the month, which may be about to change.
		if n, err := strconv.ParseFloat(parts[i], 64); err == nil && checkRange(segment, n) != nil && (!isDay(segment) || n > 31) {
			return errOutOfRange
		}
		pieces[i] = piece{b: a.s.bindPart(b, segment), target: segment, text: parts[i]}
	}
	if day := slices.IndexFunc(segments, isDay); day >= 0 { // last, or the old month could cut it
		pieces = append(slices.Concat(pieces[:day], pieces[day+1:]), pieces[day])
	}
	for _, p := range pieces {
		if err := a.writeSegment(ctx, p.b.node, p.text); err != nil {
			return err
		}
	}
	if err := a.lookAgain(ctx); err != nil {
		return err
	}
	return a.checkKept(pieces)
}

func isDay(segment *page.Target) bool {
	most := number(segment, "aria-valuemax")
	return 28 <= most && most <= 31
}

// inWrittenOrder puts the year, the month and the day first for an ISO date. It
// knows them by their ranges.
func inWrittenOrder(segments []*page.Target, text string) []*page.Target {
	date, _, _ := strings.Cut(text, " ")
	if _, err := time.Parse(time.DateOnly, date); err != nil {
		return segments
	}
	rest := slices.Clone(segments)
	var ordered []*page.Target
	for _, is := range []func(*page.Target) bool{
		func(t *page.Target) bool { return number(t, "aria-valuemax") > 99 },
		func(t *page.Target) bool { return number(t, "aria-valuemax") == 12 },
		isDay,
	} {
		if i := slices.IndexFunc(rest, is); i >= 0 {
			ordered, rest = append(ordered, rest[i]), slices.Delete(rest, i, i+1)
		}
	}
	return append(ordered, rest...)
}

// writeSegment types into a segment. It selects and deletes nothing: the first key
// after focus replaces what it has, and deleting an empty one moves focus on.
func (a *attempt) writeSegment(ctx context.Context, id driver.NodeID, text string) error {
	if err := a.send(ctx, driver.Input{Kind: driver.Blur, Target: id}); err != nil {
		return err
	}
	if text == "" {
		return a.emptySegment(ctx, id)
	}
	if n, err := strconv.Atoi(text); err == nil {
		text = strconv.Itoa(n)
	} else if !strings.ContainsFunc(text, unicode.IsDigit) {
		text = string([]rune(text)[:1]) // as for AM and PM
	}
	for _, r := range text {
		key, ok := driver.KeyFor(r)
		if !ok {
			return errNotKept
		}
		if err := a.send(ctx, driver.Input{Kind: driver.Press, Target: id, Key: key}); err != nil {
			return err
		}
	}
	return nil
}

func (a *attempt) emptySegment(ctx context.Context, id driver.NodeID) error {
	key, _ := driver.KeyNamed("Backspace")
	for range len("1990") {
		element, err := a.inspect(ctx, id)
		if err != nil || !element.Node.HasAttr("aria-valuenow") {
			return err
		}
		if err := a.send(ctx, driver.Input{Kind: driver.Press, Target: id, Key: key}); err != nil {
			return err
		}
	}
	return nil
}

// segmentHolds reports whether a segment that shows got has taken want.
func segmentHolds(got, want string) bool {
	a, errA := strconv.Atoi(got)
	b, errB := strconv.Atoi(want)
	if want == "" {
		return errA != nil
	}
	return errA == nil && errB == nil && a == b || strings.EqualFold(got, want)
}
