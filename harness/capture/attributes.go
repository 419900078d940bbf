package capture

import (
	"strings"
	"sync"

	"golang.org/x/net/html"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// A treatment is what happens to an attribute's value. An attribute without one
// is left out, as a page may keep a secret in any attribute of its own.
type treatment int

const (
	dropped  treatment = iota
	verbatim           // a keyword or a size
	constraint
	named // an identifier
	prose
	link
)

var treatments = sync.OnceValue(func() map[string]treatment {
	table := map[string]treatment{}
	for how, names := range map[treatment]string{
		verbatim: `type role autocomplete inputmode lang dir method enctype formmethod formenctype required disabled readonly checked
			selected multiple open hidden popover popovertargetaction command contenteditable tabindex novalidate formnovalidate
			step minlength maxlength size rows cols colspan rowspan accept sandbox`,
		constraint: `pattern min max`,
		named: `id class name for form list slot popovertarget commandfor data-testid data-test-id data-test data-qa data-cy
			aria-labelledby aria-describedby aria-controls aria-owns aria-errormessage aria-activedescendant aria-details`,
		prose: `alt title placeholder label value data-value`,
		link:  `href action formaction`,
	} {
		for name := range strings.FieldsSeq(names) {
			table[name] = how
		}
	}
	return table
})

func (f *freezer) treatment(n *driver.Node, name string) treatment {
	switch how := treatments()[name]; {
	case name == "value" && (holdsTypedValue(n) || inputType(n) == "hidden"),
		name == "data-value" && n.Attr("role") != "option",
		name == "aria-valuenow", name == "aria-valuetext":
		return dropped
	case how != dropped:
		return how
	case name == f.testID:
		return named
	case strings.HasPrefix(name, "aria-") && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz-") == "":
		if keyword := n.Attr(name); keyword == "true" || keyword == "false" {
			return verbatim
		}
		return prose
	}
	return dropped
}

// idle is a handler that does nothing. It keeps the fact that there was one.
const idle = "void 0"

func (f *freezer) attributes(n *driver.Node, in *driver.Frame) (kept []html.Attribute) {
	for _, attr := range n.Attrs {
		value := attr.Value
		switch f.treatment(n, attr.Name) {
		case dropped:
			continue
		case constraint:
			if f.secrets.constraint(value) != value {
				continue
			}
		case named:
			value = f.secrets.name(value)
		case prose:
			value = f.secrets.text(value)
		case link:
			value = f.link(value, in, attr.Name != "href")
		}
		kept = append(kept, html.Attribute{Key: attr.Name, Val: value})
	}
	if n.Is(driver.Clickable) && !takesClicks(n) {
		kept = append(kept, html.Attribute{Key: "onclick", Val: idle})
	}
	if n.HasAttr("onfocus") {
		kept = append(kept, html.Attribute{Key: "onfocus", Val: idle})
	}
	return kept
}
