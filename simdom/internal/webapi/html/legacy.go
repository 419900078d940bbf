package html

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/browser"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

func messageEventMembers() js.Members {
	return js.Members{"initMessageEvent": domapi.Initialiser("data", "origin", "lastEventId", "source", "ports")}
}

func storageEventMembers() js.Members {
	return js.Members{"initStorageEvent": domapi.Initialiser("key", "oldValue", "newValue", "url", "storageArea")}
}

// marqueeMembers start and stop what only a person would see.
func marqueeMembers() js.Members {
	return js.Members{"start": js.Returning(nil), "stop": js.Returning(nil)}
}

func styleMedia(r *js.Realm, w *browser.Window) js.Value {
	matches := r.Function("matchMedium", func(c goja.FunctionCall) goja.Value {
		return r.ToValue(w.Document().Style().MatchMedia(js.ToString(c.Argument(0))))
	})
	return r.Record(js.Field("type", "screen"), js.Field("matchMedium", matches))
}

// setDomain only checks its value: Chrome keeps each origin to itself whatever document.domain says.
func setDomain(r *js.Realm, n *dom.Node, v goja.Value) {
	url, wanted := n.Document().FallbackURL(), js.ToString(v)
	if wanted != url.Hostname() && (!strings.HasSuffix(url.Hostname(), "."+wanted) || !strings.Contains(wanted, ".")) {
		panic(r.Exception("SecurityError", "'%s' is not a suffix of '%s'.", wanted, url.Hostname()))
	}
}
