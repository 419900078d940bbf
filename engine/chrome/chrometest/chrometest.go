// Package chrometest gives tests a Chrome.
//
// Where none is installed, a test that asks for one is skipped, or fails if the
// variable CI is set.
package chrometest

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome"
	"github.com/agentbrowse-go/agentbrowse/engine/chrome/internal/process"
	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// The shared pool is never closed. Its Chrome and its profile go when the test
// binary exits, however that happens.
var shared = sync.OnceValue(func() *chrome.Pool { return chrome.NewPool(chrome.Backend{}) })

// Binary returns the path of Chrome.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := chrome.Find()
	switch {
	case err != nil && os.Getenv("CI") != "":
		t.Fatalf("this test needs Chrome, and CI is set: %v", err)
	case err != nil:
		t.Skipf("this test needs Chrome: %v", err)
	}
	return path
}

// Launcher returns a launcher of isolated browsers. All tests of a binary share
// one Chrome process through it.
func Launcher(t testing.TB) driver.Launcher {
	t.Helper()
	Binary(t)
	if runtime.GOOS != "windows" {
		return shared()
	}
	// There, nothing would remove the profile after the binary has exited.
	pool := chrome.NewPool(chrome.Backend{})
	t.Cleanup(func() {
		if err := pool.Close(); err != nil {
			t.Errorf("ending Chrome: %v", err)
		}
	})
	return pool
}

// Listening starts a Chrome that listens on a loopback port until the test
// ends, and returns its CDP URL, as "http://127.0.0.1:PORT". It has no tabs yet,
// and reaches no host but this one.
func Listening(t testing.TB) string {
	t.Helper()
	p, err := process.Start(t.Context(), Binary(t), "--headless", "--disable-gpu", "--remote-debugging-port=0", "--proxy-bypass-list=")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := p.Stop(); err != nil {
			t.Errorf("ending Chrome: %v", err)
		}
	})
	// Chrome tells the port only in this file, and sends no word when it has.
	poll := time.NewTicker(10 * time.Millisecond)
	defer poll.Stop()
	for limit := time.After(time.Minute); ; {
		text, _ := os.ReadFile(filepath.Join(p.Profile, "DevToolsActivePort"))
		if port, _, whole := strings.Cut(string(text), "\n"); whole {
			return "http://127.0.0.1:" + port
		}
		select {
		case <-poll.C:
		case <-limit:
			t.Fatal("Chrome opened no debugging port")
		}
	}
}
