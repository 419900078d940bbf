package page

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// maxIconNodes bounds the search of a control that has no text.
const maxIconNodes = 24

// nameByIcon names a button or a link that has no words by its tooltip, or else by
// what its icon is called.
func (t *Target) nameByIcon() {
	if t.IsField() || t.Hidden || withoutGlyphs(t.Label) != "" {
		return
	}
	var tooltip, icon string
	count := 0
	for n := range Descendants(t.Node) {
		count++
		if count > maxIconNodes {
			break
		}
		tooltip, icon = cmp.Or(tooltip, tooltipOf(n)), cmp.Or(icon, iconName(n))
	}
	if name := cmp.Or(tooltip, icon); name != "" {
		t.Label, t.LabelSource = name, FromIcon
	}
}

// tooltipOf knows the attributes that scripts draw tooltips from by their endings.
func tooltipOf(n *driver.Node) string {
	for _, a := range n.Attrs {
		name := strings.TrimSuffix(strings.TrimSuffix(a.Name, "-content"), "-text")
		isTip := strings.HasSuffix(name, "title") || strings.HasSuffix(name, "tip")
		if text := shortLabel(collapse(a.Value)); isTip && text != "" && text != "true" {
			return text
		}
	}
	return ""
}

func iconName(n *driver.Node) string {
	switch {
	case n.Tag == "" && n.Is(driver.Rendered): // a font draws it, and it is hidden from screen readers
		return shortLabel(strings.ReplaceAll(collapse(withoutGlyphs(n.Text)), "_", " "))
	case !n.Is(driver.Rendered) && n.Tag != "use":
		return ""
	case n.Tag == "use":
		_, id, _ := strings.Cut(cmp.Or(n.Attr("href"), n.Attr("xlink:href")), "#")
		return iconWords(id)
	case n.Tag == "img" && !strings.HasPrefix(n.Attr("src"), "data:") && path.Ext(n.Attr("src")) == ".svg":
		return iconWords(strings.TrimSuffix(path.Base(n.Attr("src")), ".svg"))
	case strings.HasSuffix(n.Tag, "-icon") && n.HasAttr("name"):
		return iconWords(n.Attr("name"))
	}
	for _, a := range n.Attrs {
		if strings.HasSuffix(a.Name, "icon") || a.Name != "class" && strings.HasSuffix(a.Value, "Icon") {
			return iconWords(a.Value[strings.LastIndex(a.Value, ":")+1:])
		}
	}
	if n.Tag != "svg" && slices.ContainsFunc(n.Children, func(child *driver.Node) bool { return child.Tag != "" || hasWord(child.Text) }) {
		return "" // its classes are a wrapper's
	}
	return iconClass(n)
}

// iconClass reads the class of an icon set, which is the set's prefix and a name. The
// prefix ends in "icon", or starts another class too, or is a short one on an <i>.
func iconClass(n *driver.Node) string {
	classes := strings.Fields(n.Attr("class"))
	for i, class := range classes {
		prefix, name, _ := strings.Cut(class, "-")
		if _, after, ok := strings.Cut(class, "icon-"); ok {
			prefix, name = "icon", after
		}
		isSet := func(other string) bool {
			return other == prefix || len(other) == len(prefix)+1 && strings.HasPrefix(other, prefix)
		}
		alone := n.Tag == "i" && len(prefix) > 1 && len(prefix) <= len("mdi")
		shared := slices.ContainsFunc(classes[:i], isSet) && (n.Tag == "i" || n.Tag == "svg" || n.Tag == "span")
		if words := iconWords(name); words != "" && name[0] != '-' && (prefix == "icon" || alone || shared) {
			return words
		}
	}
	return ""
}

// iconStyles say how an icon is drawn, not what it shows.
var iconStyles = strings.Fields(`icon icons ic svg btn button only solid regular light thin brands duotone outline outlined
	fill filled line round rounded sharp alt o fw xs sm md lg xl small medium large spin white black dark primary secondary auto`)

// iconWords turns "trash-alt" and "DeleteOutlinedIcon" into words.
func iconWords(name string) string {
	var spaced strings.Builder
	last := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		last = r
	}
	words := strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	words = slices.DeleteFunc(words, func(word string) bool {
		return slices.Contains(iconStyles, word) || strings.ContainsFunc(word, unicode.IsDigit)
	})
	return shortLabel(strings.Join(words, " "))
}
