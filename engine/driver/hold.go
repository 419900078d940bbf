package driver

import (
	"context"
	"time"
)

type holdKey struct{}

// Hold makes the answer to a request arrive later by d of the page's clock. A
// transport calls it with the request's context, before it returns the answer.
// Where that clock is virtual it returns at once, and elsewhere it sleeps.
func Hold(ctx context.Context, d time.Duration) error {
	if hold, ok := ctx.Value(holdKey{}).(func(time.Duration)); ok {
		hold(d)
		return ctx.Err()
	}
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// WithHold returns a context for a request in which [Hold] calls hold, on the
// transport's goroutine. It is for a backend with a virtual clock.
func WithHold(ctx context.Context, hold func(time.Duration)) context.Context {
	return context.WithValue(ctx, holdKey{}, hold)
}
