package engine

import (
	"context"
	"errors"
	"os"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// Screenshot writes the current tab's viewport to path as a PNG, or to a new
// temporary file, which the caller removes, if path is empty.
func (s *Session) Screenshot(ctx context.Context, path string) (ScreenshotResult, error) {
	return run(ctx, s, CommandScreenshot, CodeScreenshotFailed, func() (ScreenshotResult, error) {
		t, err := s.openTab(ctx, "")
		if err != nil {
			return ScreenshotResult{}, err
		}
		if s.isExposed(ctx, t) {
			return ScreenshotResult{}, t.blockedByExposure(errorf(CodeProtectedScreenshotBlocked, "a screenshot of %s would show a protected value", t.URL))
		}
		png, err := read(ctx, &s.conn, func(b driver.Browser) ([]byte, error) { return b.Screenshot(ctx, t.ID) })
		if err != nil {
			return ScreenshotResult{}, err
		}
		written, err := save(path, png)
		return ScreenshotResult{Outcome: succeeded(ScreenshotCaptured), Location: t.location(), Path: written}, err
	})
}

func save(path string, png []byte) (string, error) {
	if path != "" {
		return path, os.WriteFile(path, png, 0o600)
	}
	file, err := os.CreateTemp("", "screenshot-*.png")
	if err != nil {
		return "", err
	}
	_, err = file.Write(png)
	return file.Name(), errors.Join(err, file.Close())
}
