package dom

import "golang.org/x/text/unicode/bidi"

// textIsRTL reports whether the first letter in an element is written from right to left, as dir=auto asks.
func (n *Node) textIsRTL() bool {
	if n.IsTextControl() {
		rtl, _ := startsRTL(n.Value())
		return rtl
	}
	rtl, _ := n.childrenStartRTL()
	return rtl
}

func (n *Node) childrenStartRTL() (rtl, found bool) {
	for child := n.first; child != nil && !found; child = child.next {
		switch tag, dir := child.HTMLTag(), child.Keyword("dir"); {
		case child.kind == TextNode:
			rtl, found = startsRTL(child.data)
		case tag == "bdi" || tag == "script" || tag == "style" || tag == "textarea":
		case dir != "ltr" && dir != "rtl" && dir != "auto":
			rtl, found = child.childrenStartRTL()
		}
	}
	return rtl, found
}

func startsRTL(text string) (rtl, found bool) {
	for _, char := range text {
		properties, _ := bidi.LookupRune(char)
		if class := properties.Class(); class == bidi.L || class == bidi.R || class == bidi.AL {
			return class != bidi.L, true
		}
	}
	return false, false
}
