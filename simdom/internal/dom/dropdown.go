package dom

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// An openList is the list that a dropdown has dropped. It takes the keys, and
// the page hears nothing of them until it closes.
type openList struct {
	owner       *Node // nil if none is open
	highlighted *Node // nil until a key moves it
}

// OpenList drops a dropdown's list.
func (n *Node) OpenList() { n.doc.list = openList{owner: n} }

// CloseList chooses the highlighted option, whatever closed the list.
func (d *Document) CloseList() {
	list := d.list
	d.list = openList{}
	if list.highlighted != nil && list.highlighted.OwnerSelect() == list.owner {
		list.owner.chooseByKey(list.highlighted)
	}
}

// PressInList gives a key to a dropdown's open list, and reports whether that closed it.
func (n *Node) PressInList(key driver.Key) (closed bool) {
	list := &n.doc.list
	at := n.SelectedIndex()
	if list.highlighted != nil {
		at = slices.Index(n.Options(), list.highlighted)
	}
	switch key.Name {
	case "Enter", "Tab", "Escape":
		n.doc.CloseList()
		if key.Name != "Escape" {
			n.SimulateClick(true)
		}
		return true
	case "ArrowLeft", "ArrowRight":
	default:
		list.highlighted = cmp.Or(n.optionByKey(at, key.Name), n.optionByLetter(at, key.Text), list.highlighted)
	}
	return false
}

// showsOneRow reports whether a select looks like a dropdown, as one for several options can.
func (n *Node) showsOneRow() bool { return n.IsDropdown() || n.count("size") == 1 }

// optionByKey returns the option to which a key moves from an index, or nil.
func (n *Node) optionByKey(at int, key string) *Node {
	const page = 3
	options := n.Options()
	step, count := 1, 1
	switch sideways := n.showsOneRow(); {
	case key == "ArrowDown" || key == "ArrowRight" && sideways:
	case key == "ArrowUp" || key == "ArrowLeft" && sideways:
		step = -1
		if at < 0 && !sideways {
			at = len(options)
		}
	case key == "PageDown":
		count = page
	case key == "PageUp":
		step, count = -1, page
	case key == "Home":
		at = -1
	case key == "End":
		at, step = len(options), -1
	default:
		return nil
	}
	var found *Node
	for at += step; 0 <= at && at < len(options) && (count > 0 || found == nil); at += step {
		count--
		if !options[at].optionDisabled() && options[at].Rendered() {
			found = options[at]
		}
	}
	return found
}

// optionByLetter returns the next option after an index that starts with a letter, or nil.
func (n *Node) optionByLetter(at int, letter string) *Node {
	options := n.Options()
	for i := 0; i < len(options) && letter != ""; i++ {
		option := options[(at+1+i)%len(options)]
		label := cmp.Or(option.Attr("label"), option.OptionText())
		if !option.optionDisabled() && strings.HasPrefix(strings.ToLower(label), strings.ToLower(letter)) {
			return option
		}
	}
	return nil
}

// typeAhead is a letter typed into a closed dropdown or a list box.
func (n *Node) typeAhead(letter string) {
	option := n.optionByLetter(n.SelectedIndex(), letter)
	if option == nil || n.showsOneRow() {
		n.chooseByKey(option)
		return
	}
	n.Choose(option)
	n.Fire(&Event{Type: "change", Bubbles: true}) // a list box fires no input for it
}

// chooseByKey selects an option, which may be nil, and tells the page if that is news.
func (n *Node) chooseByKey(option *Node) {
	if option == nil {
		return
	}
	changes := slices.ContainsFunc(n.Options(), func(other *Node) bool { return other.has(selected) != (other == option) })
	n.Choose(option)
	if changes {
		n.FireInputAndChange(true)
	}
}

// ListOpen reports whether the element is a dropdown whose list is open.
func (n *Node) ListOpen() bool { return n.doc.list.owner == n }
