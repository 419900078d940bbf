package compile

import (
	"strings"

	"github.com/tdewolff/parse/v2/js"
)

// Links are the names by which a module is tied to others.
type Links struct {
	// Wanted has the names that it imports, or exports from another module.
	Wanted []Want
	// Exports has the names that it exports, and Stars the specifiers of the modules
	// whose names it passes on.
	Exports map[string]bool
	Stars   []string
}

// A Want is a name that another module has to export.
type Want struct{ Specifier, Name string }

func linksOf(tree *js.AST) *Links {
	l := &Links{Exports: map[string]bool{}}
	for _, statement := range tree.List {
		switch n := statement.(type) {
		case *js.ImportStmt:
			if n.Default != nil {
				l.Wanted = append(l.Wanted, Want{unquote(n.Module), "default"})
			}
			l.want(n.Module, n.List)
		case *js.ExportStmt:
			l.export(n)
		}
	}
	return l
}

func unquote(name []byte) string { return strings.Trim(string(name), `"'`) }

func (l *Links) want(module []byte, aliases []js.Alias) {
	for _, alias := range aliases {
		name := alias.Name
		if name == nil {
			name = alias.Binding
		}
		if name != nil && string(name) != "*" {
			l.Wanted = append(l.Wanted, Want{unquote(module), unquote(name)})
		}
	}
}

func (l *Links) export(n *js.ExportStmt) {
	if n.Default {
		l.Exports["default"] = true
		return
	}
	if n.Module != nil {
		l.want(n.Module, n.List)
	}
	for _, alias := range n.List {
		if string(alias.Binding) == "*" {
			l.Stars = append(l.Stars, unquote(n.Module))
		} else {
			l.Exports[unquote(alias.Binding)] = true
		}
	}
	switch declared := n.Decl.(type) {
	case *js.FuncDecl:
		l.exportBinding(declared.Name)
	case *js.ClassDecl:
		l.exportBinding(declared.Name)
	case *js.VarDecl:
		for _, element := range declared.List {
			l.exportBinding(element.Binding)
		}
	}
}

func (l *Links) exportBinding(binding js.IBinding) {
	switch n := binding.(type) {
	case *js.Var:
		if n != nil {
			l.Exports[string(n.Name())] = true
		}
	case *js.BindingArray:
		for _, element := range n.List {
			l.exportBinding(element.Binding)
		}
		l.exportBinding(n.Rest)
	case *js.BindingObject:
		for _, item := range n.List {
			l.exportBinding(item.Value.Binding)
		}
		l.exportBinding(n.Rest)
	}
}
