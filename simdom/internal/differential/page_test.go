package differential

import (
	"fmt"
	"html"
	"slices"
	"strings"
)

// An element is a piece of a generated page. One without a tag is text, and
// the children of an iframe are its document.
type element struct {
	tag      string
	text     string
	attrs    []attr
	children []*element
}

type attr struct{ name, value string }

// A sample is a generated case in a form that can be shrunk.
type sample struct {
	name     string
	body     *element
	commands []string
}

func (e *element) with(name, value string) *element {
	e.attrs = append(e.attrs, attr{name, value})
	return e
}

func (e *element) attr(name string) string {
	if i := slices.IndexFunc(e.attrs, func(a attr) bool { return a.name == name }); i >= 0 {
		return e.attrs[i].value
	}
	return ""
}

func (e *element) add(children ...*element) *element {
	e.children = append(e.children, children...)
	return e
}

// pageStyle has the classes that hide things, and gives each control a row of its own.
const pageStyle = `<style>.row{height:44px}.gone{display:none}.ghost{visibility:hidden}.shown{visibility:visible}` +
	`input:checked~.next,.bad:invalid{display:none}iframe{width:600px;height:300px}</style>`

func (s sample) testCase() testCase {
	c := testCase{name: s.name, resources: []resource{{head: home}}}
	page := pageStyle + s.body.content(&c) + "\n"
	c.resources[0].body = page
	for _, command := range append([]string{"open", "observe"}, s.commands...) {
		c.steps = append(c.steps, step{command: command})
	}
	return c
}

func (e *element) content(c *testCase) string {
	var out strings.Builder
	for _, child := range e.children {
		out.WriteString(child.markup(c))
	}
	return out.String()
}

func (e *element) markup(c *testCase) string {
	if e.tag == "" {
		return escape(e.text)
	}
	start := "<" + e.tag
	for _, a := range e.attrs {
		start += fmt.Sprintf(` %s="%s"`, a.name, escape(a.value))
	}
	content := e.content(c)
	switch src := e.attr("src"); {
	case e.tag == "input":
		return start + ">"
	case e.tag == "iframe" && src != "":
		c.resources = append(c.resources, resource{head: src, body: pageStyle + content + "\n"})
		content = ""
	case e.tag == "iframe":
		start += ` srcdoc="` + escape(`<script src=/record.js></script>`+pageStyle+content) + `"`
		content = ""
	case e.tag == "template":
		content = pageStyle + content
	}
	return start + ">" + content + "</" + e.tag + ">"
}

func escape(s string) string { return strings.ReplaceAll(html.EscapeString(s), "\n", "&#10;") }

// shrink removes steps, elements and attributes for as long as the sample still fails.
func (s sample) shrink(fails func(sample) bool) sample {
	for smaller := true; smaller; {
		stillFails := func() bool { return fails(s) }
		smaller = dropEach(&s.commands, stillFails)
		smaller = s.body.shrink(stillFails) || smaller
	}
	return s
}

func (e *element) shrink(fails func() bool) bool {
	smaller := dropEach(&e.children, fails)
	for i := 0; i < len(e.children); i++ {
		before, child := e.children, e.children[i]
		if len(child.children) == 0 {
			continue
		}
		if e.children = slices.Concat(before[:i], child.children, before[i+1:]); fails() {
			smaller, i = true, i-1
		} else {
			e.children = before
		}
	}
	for _, child := range e.children {
		smaller = child.shrink(fails) || smaller
	}
	return dropEach(&e.attrs, fails) || smaller
}

func dropEach[T any](list *[]T, fails func() bool) (dropped bool) {
	for i := range slices.Backward(*list) {
		before := *list
		if *list = slices.Concat(before[:i], before[i+1:]); fails() {
			dropped = true
		} else {
			*list = before
		}
	}
	return dropped
}
