package chrome

import (
	"context"
	"os"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/systeminfo"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/process"
	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/wire"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

const (
	// What a renderer may hold beside its scripts' heap. An input, the dearest
	// element, takes 16 KiB by the time it is observed.
	pageBytes    = 512 << 20
	elementBytes = 20 << 10
	// crashNews is how long Chrome may take to report a renderer that we killed.
	crashNews = 5 * time.Second
)

// guardMemory kills a renderer that outgrows every limit, until the connection
// ends. The watchdog can't see it: Chrome reports neither array buffers, nor
// workers, nor the document's own memory, and nothing at all during layout.
func (h *hub) guardMemory(chrome *process.Process) {
	ticker := time.NewTicker(watchStep)
	defer ticker.Stop()
	for {
		select {
		case <-h.conn.Done():
			return
		case <-ticker.C:
		}
		running, _ := wire.Call(context.Background(), h.root, systeminfo.GetProcessInfo, cdp.Empty{}) // none, if it failed
		allowance := h.allowance()
		for _, info := range running.ProcessInfo {
			if id := int(info.ID); info.Type == "renderer" && chrome.Memory(id) > allowance {
				h.hogKilled.Store(new(time.Now()))
				if hog, err := os.FindProcess(id); err == nil {
					_ = hog.Kill() // it may have just ended
					_ = hog.Release()
				}
			}
		}
	}
}

// allowance is the most generous one, as Chrome doesn't say whose a renderer is.
func (h *hub) allowance() int {
	var most int
	for _, b := range h.members() {
		most = max(most, read(b, func() int { return elementBytes*b.mostElements + b.env.Limits.ScriptMemory }))
	}
	return pageBytes + most
}

// makeRoom raises the allowance to what a page of that many elements needs.
func (b *browser) makeRoom(elements int) {
	b.update(func() { b.mostElements = max(b.mostElements, min(elements, b.env.Limits.Elements)) })
}

// crashCause returns the breach for which we ended a session's renderer, if we did.
func (b *browser) crashCause(s *session) *driver.LimitError {
	killed := b.hub.hogKilled.Load()
	if s.fatalBreach != nil || s.tab == nil || killed == nil || time.Since(*killed) > crashNews {
		return s.fatalBreach
	}
	return memoryBreach(b.env.Limits, b.frame(s.tab, cdp.FrameID(s.target)).url)
}

func memoryBreach(limits driver.Limits, url string) *driver.LimitError {
	return &driver.LimitError{Limit: driver.LimitScriptMemory, Max: byteSize(limits.ScriptMemory), URL: url}
}
