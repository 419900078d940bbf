package driver_test

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net/http"
	"testing"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

func ask(ctx context.Context, handler http.HandlerFunc) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "https://shop.test/", nil)
	if err != nil {
		return nil, err
	}
	return driver.HandlerTransport(handler).RoundTrip(req)
}

func TestAFlushedAnswerArrivesWhileItsHandlerRuns(t *testing.T) {
	gone := make(chan struct{})
	resp, err := ask(t.Context(), func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, "first\n")
		w.(http.Flusher).Flush()
		<-r.Context().Done()
		close(gone)
	})
	if err != nil {
		t.Fatal(err)
	}
	if line, err := bufio.NewReader(resp.Body).ReadString('\n'); line != "first\n" {
		t.Errorf("read %q, %v", line, err)
	}
	resp.Body.Close()
	<-gone
}

func TestALargeAnswerArrivesWhole(t *testing.T) {
	resp, err := ask(t.Context(), func(w http.ResponseWriter, _ *http.Request) {
		for range 5 {
			_, _ = w.Write(make([]byte, 700_000))
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	if body, err := io.ReadAll(resp.Body); len(body) != 3_500_000 || err != nil {
		t.Errorf("read %d bytes, %v", len(body), err)
	}
}

func TestAHandlerThatHangsEndsWithItsRequest(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := ask(ctx, func(http.ResponseWriter, *http.Request) { //nolint:bodyclose // there is none
		cancel()
		<-t.Context().Done()
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestHoldLeavesTheWaitToAVirtualClock(t *testing.T) {
	var held time.Duration
	ctx := driver.WithHold(t.Context(), func(d time.Duration) { held = d })
	if err := driver.Hold(ctx, time.Hour); err != nil || held != time.Hour {
		t.Errorf("held for %v, with %v", held, err)
	}
}
