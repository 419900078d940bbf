package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/entry"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// offers are what an open dropdown shows.
type offers struct {
	options []page.Choice
	// others have no role option, but can be clicked and belong with the list.
	others []page.Choice
}

func (o offers) all() []page.Choice { return slices.Concat(o.options, o.others) }

// rows returns the options or, where no row has that role, the others.
func (o offers) rows() []page.Choice {
	if len(o.options) > 0 {
		return o.options
	}
	return o.others
}

func (o offers) find(match matcher) (page.Choice, error) {
	choice, err := match(o.options)
	if !errors.Is(err, errNoOption) || len(o.others) == 0 {
		return choice, err
	}
	choice, otherErr := match(o.others)
	if errors.Is(otherErr, errNoOption) && len(o.options) >= len(o.others) {
		return choice, err // which lists more
	}
	return choice, otherErr
}

// offers returns what is in the lists that the control names, or else what has
// come up since it was opened.
func (d *dropdown) offers() offers {
	v, t := d.latest(), d.control()
	if t == nil {
		return offers{}
	}
	lists := slices.DeleteFunc(v.ListsOf(t), func(list *driver.Node) bool { return list == nil })
	var owned, fresh, others []page.Choice
	for _, item := range v.Targets {
		isOption := item.Kind == page.Option
		if !isOption && (item == t || item.IsField() && !item.IsCheckable()) {
			continue
		}
		old := d.start.Target(item.Node.ID)
		isFresh := old == nil || old.Hidden || old.Part
		// Rows that are drawn apart from a list for screen readers stand beside it.
		inList := slices.ContainsFunc(lists, func(list *driver.Node) bool {
			return page.Contains(list, item.Node) && (isOption || list != t.Node) ||
				!isOption && t.IsExpanded() && !page.Contains(list.Parent, t.Node) && page.Contains(list.Parent, item.Node)
		})
		switch {
		case isOption && inList:
			owned = append(owned, item.Choice())
		case isOption && (isFresh || t.IsExpanded()):
			fresh = append(fresh, item.Choice())
		case !isOption && (inList || isFresh && d.unfolded) && item.Label != "" && item.LabelSource != page.FromIcon && !item.Submits():
			others = append(others, item.Choice())
		}
	}
	if owned == nil {
		owned = fresh
	}
	if owned == nil && others == nil && d.unfolded {
		others = v.RowsSince(d.start.Page, t.Frame)
	}
	return offers{owned, others}
}

// searchBox returns the input that filters the list: the control itself, one inside
// it, or one that has come up with the list. It is nil if there is none.
func (d *dropdown) searchBox() *page.Target {
	v, t := d.latest(), d.control()
	canType := func(box *page.Target) bool { return box.TakesKeys() && !box.ReadOnly && !box.Disabled }
	if t == nil || canType(t) {
		return t
	}
	for box := range v.AllTargets() {
		if box.Hidden || box.Part && box.Concealed {
			continue
		}
		old := d.start.Target(box.Node.ID)
		cameUp := d.unfolded && (old == nil || old.Hidden || old.Concealed) && box.Node.Is(driver.Focused)
		if box.Kind == page.Input && canType(box) && (cameUp || page.Contains(t.Node, box.Node)) {
			return box
		}
	}
	return nil
}

// seek opens the list and brings the wanted option into it, by typing or scrolling
// if it draws only some.
func (d *dropdown) seek(ctx context.Context, match matcher, query string) (page.Choice, error) {
	if err := d.open(ctx); err != nil {
		return page.Choice{}, err
	}
	first := d.offers()
	choice, missing := first.find(match)
	if !errors.Is(missing, errNoOption) {
		return choice, missing
	}
	if box := d.searchBox(); box != nil && query != "" && entry.Check(box, query) == nil {
		if err := d.search(ctx, query); err != nil {
			return choice, err
		}
		choice, err := d.offers().find(match)
		if !errors.Is(err, errNoOption) || len(first.all()) == 0 {
			return choice, err
		}
		if isPartial(first.all()) { // the query may be a value, which a search by labels misses
			if err := d.search(ctx, ""); err != nil {
				return choice, err
			}
		}
	}
	if !isPartial(first.all()) {
		return choice, missing
	}
	for _, turn := range []func(context.Context, int) (bool, error){d.scrollList, d.stepThroughList} {
		if choice, err := d.leafThrough(ctx, match, turn); !errors.Is(err, errNoOption) {
			return choice, err
		}
	}
	return choice, missing
}

// search types only the last character, as each key has the whole list filtered and drawn.
func (d *dropdown) search(ctx context.Context, query string) error {
	box := d.searchBox()
	if box == nil || query == "" && box.Value() == "" {
		return nil
	}
	d.typed = true
	err := d.sendAndLook(ctx, driver.Input{Kind: driver.Type, Target: box.Node.ID, Text: query, Pasted: allButLast(query)})
	if errors.Is(err, driver.ErrFocusLost) {
		return d.lookAgain(ctx)
	}
	return err
}

// isPartial reports whether a list may have more rows than it has drawn: it says so,
// it places them by script, or it is long enough to load more as it is scrolled.
func isPartial(rows []page.Choice) bool {
	const few, screenful, wrappers = 3, 10, 4
	if len(rows) < few {
		return false
	}
	last := rows[len(rows)-1].Node
	size, _ := strconv.Atoi(last.Attr("aria-setsize"))
	if size > len(rows) || size == -1 || len(rows) >= screenful {
		return true
	}
	for n, level := last, 0; n != nil && level < wrappers; n, level = n.Parent, level+1 {
		if style := n.Attr("style"); strings.Contains(style, "translate") || strings.Contains(style, "height") {
			return true
		}
	}
	return false
}

// The search through a list ends after so many viewfuls, or so many in a row with nothing new.
const (
	maxViewfuls     = 1000
	maxIdleViewfuls = 3
)

// leafThrough turns to one viewful after another, until it finds the option.
func (d *dropdown) leafThrough(ctx context.Context, match matcher, turn func(ctx context.Context, count int) (bool, error)) (page.Choice, error) {
	seen := map[string]bool{}
	for count, idle := 0, 0; count < maxViewfuls && idle < maxIdleViewfuls && len(d.offers().all()) > 0; count++ {
		turned, err := turn(ctx, count)
		if err != nil {
			return page.Choice{}, err
		}
		shown := d.offers()
		if choice, err := shown.find(match); !errors.Is(err, errNoOption) || !turned {
			return choice, err
		}
		idle++
		for _, row := range shown.all() {
			if !seen[row.Label] {
				seen[row.Label], idle = true, 0
			}
		}
	}
	return page.Choice{}, errNoOption
}

// scrollList goes to the top first, and then down.
func (d *dropdown) scrollList(ctx context.Context, count int) (bool, error) {
	shown := d.offers()
	rows := shown.options
	if len(shown.others) > len(rows) {
		rows = shown.others
	}
	in := driver.Input{Kind: driver.Scroll, Target: rows[0].Node.ID, Direction: driver.Down}
	if count == 0 {
		in.Direction = driver.Top
	}
	err := d.sendAndLook(ctx, in)
	moved := d.activity.Scrolled
	d.activity.Scrolled = false // it is no effect of the action
	return moved || count == 0, err
}

// stepThroughList is for a list that moves only by script, and follows its active option.
func (d *dropdown) stepThroughList(ctx context.Context, _ int) (bool, error) {
	t := cmp.Or(d.searchBox(), d.control())
	if t.Kind == page.Listbox || !t.Node.HasAttr("aria-activedescendant") { // there, arrows would choose
		return false, nil
	}
	shown := d.offers()
	const overscan = 3
	key, _ := driver.KeyNamed("ArrowDown")
	repeats := max(len(shown.options), len(shown.others), overscan) - overscan
	return true, d.sendAndLook(ctx, driver.Input{Kind: driver.Press, Target: t.Node.ID, Key: key, Repeats: repeats})
}
