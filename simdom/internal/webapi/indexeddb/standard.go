// Package indexeddb binds Indexed Database. The databases live as long as the browser.
package indexeddb

import (
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// Standard is what the package binds.
func Standard() js.Standard {
	return js.Standard{
		Interfaces: js.Interfaces{
			js.AnyGlobal:         js.Partial(func() js.Members { return js.Members{"indexedDB": domapi.Singleton("IDBFactory")} }),
			"IDBFactory":         js.Partial(factoryMembers),
			"IDBDatabase":        js.Partial(connectionMembers),
			"IDBTransaction":     js.Partial(transactionMembers),
			"IDBRequest":         js.Partial(requestMembers),
			"IDBObjectStore":     js.Partial(storeMembers),
			"IDBIndex":           js.Partial(indexMembers),
			"IDBCursor":          js.Partial(cursorMembers),
			"IDBCursorWithValue": js.Partial(cursorValueMembers),
			"IDBRecord":          js.Partial(recordMembers),
			"IDBKeyRange":        rangeBinding,
		},
	}
}

// require throws a DOMException unless a condition holds.
func require(r *js.Realm, holds bool, exception, message string) {
	if !holds {
		panic(r.Exception(exception, "%s", message))
	}
}

// sortedNames returns a DOMStringList.
func sortedNames(r *js.Realm, names []string) js.Value {
	names = slices.SortedFunc(slices.Values(names), func(a, b string) int { return slices.Compare(js.Units(a), js.Units(b)) })
	var items []js.Value
	for _, name := range names {
		items = append(items, name)
	}
	return r.Create("DOMStringList", &items)
}
