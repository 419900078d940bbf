package html

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
	urlapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/url"
)

func textMembers() js.Members {
	return js.Members{"text": js.TextProp((*dom.Node).ChildText, (*dom.Node).SetTextContent)}
}

func anchorMembers() js.Members {
	return js.Members{"text": js.TextProp((*dom.Node).TextContent, (*dom.Node).SetTextContent)}
}

func scriptBinding() js.Binding {
	supports := js.Function(func(c js.Call) js.Value {
		return slices.Contains([]string{"classic", "module", "importmap", "speculationrules"}, c.Text(0))
	})
	return js.Binding{Statics: js.Members{"supports": supports}, Members: textMembers().With(js.Members{
		"async": js.BoolProp(func(n *dom.Node) bool { return n.HasAttr("async") || n.ForcesAsync() }, func(n *dom.Node, on bool) {
			n.KeepScriptOrder()
			n.ToggleAttr("async", on)
		}),
	})}
}

func styleMembers() js.Members {
	return js.Members{"disabled": js.BoolProp((*dom.Node).SheetDisabled, (*dom.Node).SetSheetDisabled)}
}

func templateMembers() js.Members { return js.Members{"content": js.Prop((*dom.Node).Content)} }

func mapMembers() js.Members {
	return js.Members{"areas": domapi.LiveMember("HTMLCollection", domapi.Where(domapi.Tagged("area")))}
}

// objectMembers are those of an element that a form lists but that has no value.
func objectMembers() js.Members { return controlMembers().Without("value", "labels") }

// FetchingMembers are those of the elements that request a resource.
func FetchingMembers() js.Members { return js.Members{} }

// LoadingMember makes the loading property of images and frames.
func LoadingMember() js.Member { return Enumerated("loading", "auto", "auto", "lazy eager") }

func linkMembers() js.Members {
	load := func(n *dom.Node) *fetch.URL {
		url, err := n.Document().ResolveURL(n.Attr("href"))
		if err != nil || !n.HasAttr("href") {
			return nil
		}
		return url
	}
	return js.Members{
		"toString": js.Method(func(_ js.Call, n *dom.Node) js.Value { return domapi.URLAttr(n, "href") }),
	}.With(urlapi.Members(load, func(_ *js.Realm, n *dom.Node, u *fetch.URL, _ string) { n.SetAttr("href", u.String()) }))
}

func dialogElementMembers() js.Members {
	closer := func(end func(*dom.Node, *string)) js.Member {
		return js.Action(func(c js.Call, n *dom.Node) {
			if c.Has(0) {
				end(n, new(c.Text(0)))
			} else {
				end(n, nil)
			}
		})
	}
	return js.Members{
		"returnValue":  js.TextProp((*dom.Node).ReturnValue, (*dom.Node).SetReturnValue),
		"closedBy":     reflected("closedby", (*dom.Node).ClosedBy),
		"show":         js.Action(func(c js.Call, n *dom.Node) { c.Check(n.Show()) }),
		"showModal":    js.Action(func(c js.Call, n *dom.Node) { c.Check(n.ShowModal()) }),
		"close":        closer((*dom.Node).CloseDialog),
		"requestClose": closer((*dom.Node).RequestClose),
	}
}
