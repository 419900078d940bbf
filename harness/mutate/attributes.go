package mutate

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

func removeAutocomplete(p *Page) { p.Find("[autocomplete]").RemoveAttr("autocomplete") }

// idReferences are the attributes that hold an id, or a list of them.
var idReferences = []string{
	"id", "for", "form", "list", "headers", "popovertarget", "commandfor",
	"aria-labelledby", "aria-describedby", "aria-controls", "aria-owns", "aria-errormessage", "aria-activedescendant", "aria-details",
}

// scramble gives ids, classes and field names the look of a build tool's output.
func scramble(p *Page) {
	kept := map[string]bool{} // ids that a URL may point to
	for _, link := range p.Find("[href*='#']").EachIter() {
		_, fragment, _ := strings.Cut(link.AttrOr("href", ""), "#")
		kept[fragment] = true
	}
	rename := func(names string) string {
		list := strings.Fields(names)
		for i, name := range list {
			if !kept[name] && !p.site.isScripted(name) && !p.site.isStyled(name) {
				list[i] = p.site.scrambled(name)
			}
		}
		return strings.Join(list, " ")
	}
	for _, element := range p.Find("*").Nodes {
		if element.Namespace != "" { // pictures refer to their ids in other ways
			continue
		}
		for i, attr := range element.Attr {
			switch {
			case attr.Key == "class", slices.Contains(idReferences, attr.Key):
				element.Attr[i].Val = rename(attr.Val)
			case attr.Key == "name" && p.mayRename(element, attr.Val):
				element.Attr[i].Val = p.site.scrambleFieldName(attr.Val)
			}
		}
	}
}

func (p *Page) mayRename(element *html.Node, name string) bool {
	isField := element.Data == "input" || element.Data == "select" || element.Data == "textarea"
	styledByName := p.site.isStyled("name") && p.site.isStyled(name)
	return isField && name != "_charset_" && !p.site.isScripted(name) && !styledByName
}
