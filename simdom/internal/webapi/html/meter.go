package html

import (
	"math"

	"github.com/dop251/goja"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/dom"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/field"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
	domapi "github.com/agentbrowse-go/agentbrowse/simdom/internal/webapi/dom"
)

// number returns an attribute that is a number, or a fallback.
func number(n *dom.Node, attr string, fallback float64) float64 {
	if parsed, ok := field.Number.Parse(dom.TrimSpace(n.Attr(attr))); ok {
		return parsed
	}
	return fallback
}

// numberAttr makes a property that sets an attribute to a finite number, and reads it in its own way.
func numberAttr(attr string, read func(*dom.Node) float64) js.Member {
	return js.Settable(js.Prop(read), func(r *js.Realm, n *dom.Node, v goja.Value) {
		given := v.ToFloat()
		if math.IsNaN(given) || math.IsInf(given, 0) {
			panic(r.NewTypeError("The provided double value is non-finite."))
		}
		if given > 0 || attr != "max" || !n.Is("progress") {
			n.SetAttr(attr, js.ToString(r.ToValue(given)))
		}
	})
}

func meterMembers() js.Members {
	least := func(n *dom.Node) float64 { return number(n, "min", 0) }
	most := func(n *dom.Node) float64 { return max(number(n, "max", 1), least(n)) }
	within := func(n *dom.Node, attr string, fallback float64) float64 {
		return min(max(number(n, attr, fallback), least(n)), most(n))
	}
	low := func(n *dom.Node) float64 { return within(n, "low", least(n)) }
	return js.Members{
		"min":     numberAttr("min", least),
		"max":     numberAttr("max", most),
		"low":     numberAttr("low", low),
		"high":    numberAttr("high", func(n *dom.Node) float64 { return max(within(n, "high", most(n)), low(n)) }),
		"value":   numberAttr("value", func(n *dom.Node) float64 { return within(n, "value", 0) }),
		"optimum": numberAttr("optimum", func(n *dom.Node) float64 { return within(n, "optimum", (least(n)+most(n))/2) }),
		"labels":  domapi.LiveMember("NodeList", (*dom.Node).Labels),
	}
}

func progressMembers() js.Members {
	most := func(n *dom.Node) float64 {
		if given := number(n, "max", 1); given > 0 {
			return given
		}
		return 1
	}
	value := func(n *dom.Node) float64 { return min(max(number(n, "value", 0), 0), most(n)) }
	return js.Members{
		"max":    numberAttr("max", most),
		"value":  numberAttr("value", value),
		"labels": domapi.LiveMember("NodeList", (*dom.Node).Labels),
		"position": js.Prop(func(n *dom.Node) float64 {
			if !n.HasAttr("value") {
				return -1
			}
			return value(n) / most(n)
		}),
	}
}
