package chrome

import (
	"context"
	_ "embed"
	"errors"
	"fmt"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

const (
	worldName     = "abtest"
	reportBinding = "abtestReport"
	objectGroup   = "abtest"
	// tracker is where settle.js keeps its state, out of the page's way.
	tracker = `globalThis[Symbol.for("abtest.settle")]`
)

// These run in the isolated world, which the page can neither see nor change.
var (
	//go:embed js/tree.js
	treeJS string
	//go:embed js/facts.js
	factsJS string
	//go:embed js/input.js
	inputJS string
	//go:embed js/aim.js
	aimJS string
	//go:embed js/dom.js
	domJS string
)

// These run in the page's own world.
var (
	//go:embed js/settle.js
	settleJS string
	//go:embed js/pace.js
	paceJS string
	//go:embed js/calls.js
	callsJS string
	//go:embed js/drawing.js
	drawingJS string
	//go:embed js/clock.js
	clockJS string
	//go:embed js/listeners.js
	listenersJS string
)

// isolatedScript defines the functions that [world.call] names. It may run twice
// in one world, as a frame's first document hands its window to the second.
func isolatedScript() string {
	return "globalThis.abtest ??= (() => {\n'use strict';\n" + treeJS + factsJS + inputJS + aimJS + domJS +
		"return {about, measure, survey, inspect, query, learnRoot, readDOM, changeDOM, begin, guard, holdsFocus, unguard, upload,\n" +
		"hit, hitThrough, scrollToPosition, scrollToward, nextFrame, painted, isHovered};\n})();"
}

func trackerScript() string {
	return fmt.Sprintf("'use strict'; if (!%s && globalThis.setTimeout) (%s)(%d, %s, %s, %s)",
		tracker, settleJS, driver.SettleTimer.Milliseconds(), paceJS, callsJS, drawingJS)
}

func (b *browser) clockScript() string {
	return fmt.Sprintf("(%s)(%d, %d, %t)", clockJS, b.clockLead, b.env.Seed, b.maySkip())
}

// An object is a script argument that is in the page already.
type object runtime.RemoteObjectID

// A scriptCall is a function that is running in a page.
type scriptCall struct {
	reply wire.Reply[runtime.CallFunctionOnResult]
}

// call starts a function of the isolated world, whose result is plain data.
func (w world) call(name string, args ...any) scriptCall {
	return w.start(runtime.CallFunctionOnParams{FunctionDeclaration: "abtest." + name, ReturnByValue: new(true)}, args)
}

// callForNodes starts a function of the isolated world that returns what
// withNodes in tree.js makes.
func (w world) callForNodes(name string, args ...any) scriptCall {
	return w.start(runtime.CallFunctionOnParams{
		FunctionDeclaration: "abtest." + name,
		ObjectGroup:         objectGroup,
		SerializationOptions: &runtime.SerializationOptions{
			Serialization: runtime.SerializationOptionsSerializationDeep, MaxDepth: new(int64(1)),
		},
	}, args)
}

func (w world) start(params runtime.CallFunctionOnParams, args []any) scriptCall {
	params.UniqueContextID = w.unique
	for _, arg := range args {
		if id, ok := arg.(object); ok {
			params.Arguments = append(params.Arguments, &runtime.CallArgument{ObjectID: runtime.RemoteObjectID(id)})
			continue
		}
		value, _ := jsonv2.Marshal(arg, chromedp.DefaultMarshalOptions) // our arguments are plain data
		params.Arguments = append(params.Arguments, &runtime.CallArgument{Value: value})
	}
	if params.ObjectGroup != "" {
		w.session.holding.Store(true)
	}
	return scriptCall{wire.Send(w.session.Session, runtime.CallFunctionOn, params)}
}

func (c scriptCall) wait(ctx context.Context) (*runtime.RemoteObject, error) {
	answer, err := c.reply.Wait(ctx)
	if err != nil {
		return nil, err
	}
	if answer.ExceptionDetails != nil {
		return nil, errors.New(describeException(answer.ExceptionDetails).Message)
	}
	return answer.Result, nil
}

// value stores the function's result in out.
func (c scriptCall) value(ctx context.Context, out any) error {
	result, err := c.wait(ctx)
	if err != nil {
		return err
	}
	return decode(result.Value, out)
}

// nodes stores the function's data in out, and returns the ids of the nodes
// that the data points to.
func (c scriptCall) nodes(ctx context.Context, out any) (nodeList, error) {
	result, err := c.wait(ctx)
	if err != nil {
		return nil, err
	}
	var items []struct {
		Value jsonv2.Value `json:"value"`
	}
	if result.DeepSerializedValue == nil || decode(result.DeepSerializedValue.Value, &items) != nil || len(items) == 0 {
		return nil, errors.New("this Chrome can't serialise nodes; update it")
	}
	ids := make(nodeList, len(items))
	for i, item := range items[1:] {
		var node struct {
			ID cdp.BackendNodeID `json:"backendNodeId"`
		}
		if err := decode(item.Value, &node); err != nil {
			return nil, err
		}
		ids[i+1] = node.ID
	}
	var data string
	if err := decode(items[0].Value, &data); err != nil {
		return nil, err
	}
	return ids, decode([]byte(data), out)
}

// A nodeList is indexed by the numbers that stand for nodes in a script's data.
// Index 0 is no node.
type nodeList []cdp.BackendNodeID

func decode(data []byte, out any) error {
	return jsonv2.Unmarshal(data, out, chromedp.DefaultUnmarshalOptions)
}

// releaseObjects lets the pages collect what the call referred to.
func (b *browser) releaseObjects() {
	for _, s := range b.sessions {
		if s.holding.Swap(false) {
			wire.Send(s.Session, runtime.ReleaseObjectGroup, runtime.ReleaseObjectGroupParams{ObjectGroup: objectGroup})
		}
	}
}
