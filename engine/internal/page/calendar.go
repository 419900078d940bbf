package page

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A Calendar is the first month of a date picker that has opened.
type Calendar struct {
	// Root is the outermost element that came up with it.
	Root *driver.Node
	// Days has the element of each day's number, from the first.
	Days []*driver.Node
	// Month is its first day, or zero if it does not say which it is in English or in numbers.
	Month time.Time
	// follows is the last day of the month above it, if it is not the first one.
	follows *driver.Node
}

// MayOpenCalendar reports whether a field that takes no typing may be a date picker. A
// read-only input need show no sign of it, as its calendar may open on focus.
func (t *Target) MayOpenCalendar() bool {
	if t.InputType == "text" && t.ReadOnly {
		return true
	}
	hasNoKeyboard := t.InputType == "text" && firstToken(t.Node.Attr("inputmode")) == "none"
	return firstToken(t.Node.Attr("aria-haspopup")) == "dialog" && (t.IsChooser() || hasNoKeyboard)
}

// OpensDialog reports whether a control, or the combobox around it, says that its popup is a dialog.
func (t *Target) OpensDialog() bool {
	return firstToken(cmp.Or(t.wrapper(), t.Node).Attr("aria-haspopup")) == "dialog"
}

// CalendarButton returns the icon after a text input that may open a calendar for it, or nil.
// It says so, or that it opens something, or its input is a combobox.
func (p *Page) CalendarButton(t *Target) *Target {
	at := slices.Index(p.Targets, t)
	const mostButtons = 2 // one may clear it
	for i := at + 1; at >= 0 && i < len(p.Targets) && i <= at+mostButtons; i++ {
		button := p.Targets[i]
		if button.Kind != Button || button.Submits() || !p.isInBoxOf(t, button) {
			break
		}
		words := wordsOf(button.Label)
		if slices.Contains(words, "clear") || button.removesTag() || hasWord(Text(button.Node)) {
			continue
		}
		saysSo := slices.Contains(words, "calendar") || slices.Contains(words, "date")
		if saysSo || button.Node.HasAttr("aria-haspopup") || Role(t.Node) == string(Combobox) {
			return button
		}
	}
	return nil
}

// CalendarSince returns the calendar that an earlier page did not show, or nil.
func (p *Page) CalendarSince(earlier *Page, frame *Frame) *Calendar {
	shown := earlier.renderedIn(frame)
	c := &Calendar{}
	if !c.readDays(frame.Root, shown) {
		return nil
	}
	c.Root = c.Days[0]
	for c.Root.Parent != nil && !shown[c.Root.Parent.ID] {
		c.Root = c.Root.Parent
	}
	c.Month = c.findMonth()
	return c
}

// Next returns the month that is drawn after this one, or nil.
func (c *Calendar) Next() *Calendar {
	next := &Calendar{Root: c.Root, follows: c.Days[len(c.Days)-1]}
	if !next.readDays(c.Root, nil) {
		return nil
	}
	next.Month = next.findMonth()
	return next
}

// readDays collects the numbers that count up from 1, and reports whether they make a month.
func (c *Calendar) readDays(root *driver.Node, skipped map[driver.NodeID]bool) bool {
	const shortestMonth = 28
	for n := range c.nodesIn(root) {
		if n.Tag != "" || !n.Is(driver.Rendered) || skipped[n.Parent.ID] || n.Parent.Tag == "option" {
			continue
		}
		day, _ := strconv.Atoi(strings.TrimSpace(n.Text))
		if day == 1 && len(c.Days) >= shortestMonth {
			break
		}
		if day == 1 && len(c.Days) == 1 { // that was the number of January
			c.Days = nil
		}
		if day == len(c.Days)+1 {
			c.Days = append(c.Days, n.Parent)
		}
	}
	return len(c.Days) >= shortestMonth
}

// nodesIn returns those of an element that come after the month above.
func (c *Calendar) nodesIn(root *driver.Node) iter.Seq[*driver.Node] {
	return func(yield func(*driver.Node) bool) {
		started := c.follows == nil
		for n := range Descendants(root) {
			if started && !yield(n) {
				return
			}
			started = started || n.Parent == c.follows
		}
	}
}

// findMonth goes by what a day in its middle is called, or else by the heading.
func (c *Calendar) findMonth() time.Time {
	for n, level := c.Days[14], 0; level < maxWrappers && n != c.Root; n, level = n.Parent, level+1 {
		for _, attr := range n.Attrs {
			if month := monthIn(attr.Value); attr.Name != "class" && !month.IsZero() {
				return month
			}
		}
	}
	var heading []string
	for n := range c.nodesIn(c.Root) {
		switch {
		case n == c.Days[0]:
			return monthIn(strings.Join(heading, " "))
		case !n.Is(driver.Rendered):
		case n.Tag == "input":
			heading = append(heading, n.Control.Value)
		case n.Tag == "" && (n.Parent.Tag != "option" || n.Parent.Is(driver.Checked)):
			heading = append(heading, n.Text)
		}
	}
	return time.Time{}
}

var numericMonth = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(\d{4}) ?[-/年년] ?(\d\d?)\b`) })

// monthIn reads the first month and year in a text.
func monthIn(text string) time.Time {
	var year, month int
	if match := numericMonth().FindStringSubmatch(text); match != nil {
		year, _ = strconv.Atoi(match[1])
		month, _ = strconv.Atoi(match[2])
	}
	for _, word := range wordsOf(text) {
		if n, err := strconv.Atoi(word); err == nil && year == 0 && len(word) == len("1990") {
			year = n
		} else if month == 0 {
			month = int(MonthNamed(word))
		}
	}
	if year == 0 || month < 1 || month > 12 {
		return time.Time{}
	}
	return time.Date(year, time.Month(month), 1, 0, 0, 0, 0, time.UTC)
}

// MonthNamed returns the month with an English name, whole or shortened, or 0.
func MonthNamed(word string) time.Month {
	for month := time.January; month <= time.December && len(word) >= len("Jan"); month++ {
		if strings.HasPrefix(strings.ToLower(month.String()), strings.ToLower(word)) {
			return month
		}
	}
	return 0
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Arrow returns what turns the calendar on or back, by a year or by a month, or nil. An
// arrow may have no name, so the words of its classes and its data count too.
func (c *Calendar) Arrow(on, byYear bool) *driver.Node {
	return arrowBefore(c.Root, c.Days[0], on, byYear)
}

func arrowBefore(root, firstCell *driver.Node, on, byYear bool) *driver.Node {
	ways := []string{"prev", "previous", "left", "‹", "<", "«"}
	if on {
		ways = []string{"next", "right", "›", ">", "»"}
	}
	leaps := []string{"year", "super", "double", "«", "»"}
	for n := range Descendants(root) {
		if n == firstCell {
			break
		}
		if !n.Is(driver.Rendered) || n.Tag != "button" && !startsPointer(n) || n.Is(driver.Disabled) || hasDigit(Text(n)) {
			continue
		}
		var words []string
		for inner := range Descendants(n) {
			words = append(words, strings.TrimSpace(inner.Text))
			words = append(words, wordsOf(inner.Text)...)
			for _, attr := range inner.Attrs {
				if attr.Name == "aria-label" || attr.Name == "title" || attr.Name == "class" || strings.HasPrefix(attr.Name, "data-") {
					words = append(words, wordsOf(attr.Value)...)
				}
			}
		}
		says := func(word string) bool { return slices.Contains(words, word) }
		if slices.ContainsFunc(ways, says) && slices.ContainsFunc(leaps, says) == byYear {
			return n
		}
	}
	return nil
}

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

// YearField returns the select or the input that holds the calendar's year, or nil.
func (p *Page) YearField(c *Calendar) *Target {
	for n := range Descendants(c.Root) {
		if t := p.Listed(n); t != nil && n.Control != nil && !t.ReadOnly && !t.Disabled && t.IsField() && t.Value() == strconv.Itoa(c.Month.Year()) {
			return t
		}
	}
	return nil
}
