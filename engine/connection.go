package engine

import (
	"context"
	"errors"
	"fmt"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// errUnreachable becomes [CodeBrowserConnectionFailed] in any command.
var errUnreachable = errors.New("the browser is unreachable")

// A connection is a browser, and the rule for losing it: each drop gets one
// attempt to reconnect, and after a failed attempt the browser counts as gone.
type connection struct {
	browser driver.Browser
	gone    error // why it is unreachable for good, or nil
	closed  bool
}

// once makes a call that must not be repeated. After a drop it reconnects, so
// that later calls work, but the call has failed.
func once[T any](ctx context.Context, c *connection, call func(driver.Browser) (T, error)) (T, error) {
	var zero T
	if c.gone != nil {
		return zero, c.gone
	}
	result, err := call(c.browser)
	if !errors.Is(err, driver.ErrDisconnected) {
		return result, err
	}
	if failed := c.browser.Reconnect(ctx); failed != nil {
		if ctx.Err() != nil {
			return zero, ctx.Err() // the attempt proved nothing
		}
		c.gone = fmt.Errorf("%w: %w", errUnreachable, failed)
		return zero, c.gone
	}
	return zero, err
}

// read makes a call that changes nothing, again if it had to reconnect.
func read[T any](ctx context.Context, c *connection, call func(driver.Browser) (T, error)) (T, error) {
	result, err := once(ctx, c, call)
	if c.gone != nil || !errors.Is(err, driver.ErrDisconnected) {
		return result, err
	}
	result, err = call(c.browser)
	if errors.Is(err, driver.ErrDisconnected) {
		c.gone = fmt.Errorf("%w: %w", errUnreachable, err)
		err = c.gone
	}
	return result, err
}

func (c *connection) close(ctx context.Context) error {
	if c.closed {
		return nil
	}
	if err := c.browser.Close(ctx); err != nil && !errors.Is(err, driver.ErrDisconnected) {
		return err
	}
	c.closed, c.gone = true, fmt.Errorf("%w: the session is closed", errUnreachable)
	return nil
}
