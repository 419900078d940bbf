package chrome

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/systeminfo"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// Processes returns the process ids of a browser's Chrome, by type.
func Processes(ctx context.Context, of driver.Browser) (map[string][]int, error) {
	info, err := wire.Call(ctx, of.(*browser).hub.root, systeminfo.GetProcessInfo, cdp.Empty{})
	ids := map[string][]int{}
	for _, p := range info.ProcessInfo {
		ids[p.Type] = append(ids[p.Type], int(p.ID))
	}
	return ids, err
}

// PageHeap returns the bytes that the first tab keeps alive.
func PageHeap(ctx context.Context, of driver.Browser) (int, error) {
	s := of.(*browser).tabs[0].session.Session
	for range 2 {
		wire.Send(s, cdp.Command[cdp.Empty, cdp.Empty]{Method: "HeapProfiler.collectGarbage"}, cdp.Empty{}).Wait(ctx) //nolint:errcheck // the next call fails too
	}
	usage, err := wire.Call(ctx, s, runtime.GetHeapUsage, cdp.Empty{})
	return int(usage.UsedSize + usage.EmbedderHeapUsedSize), err
}
