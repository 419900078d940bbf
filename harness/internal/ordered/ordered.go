// Package ordered does work in parallel, and hands back the results in order.
package ordered

import (
	"context"
	"iter"
	"sync"
)

// Map calls work for each name on so many workers, and yields the results in the order
// of the names. Each worker gets at most lookahead results ahead of the caller, which
// bounds the memory. When ctx ends, or the caller stops, it waits for the workers and
// returns; work that was cut short is not yielded.
func Map[T any](ctx context.Context, names []string, workers, lookahead int, work func(context.Context, string) T) iter.Seq[T] {
	type job struct {
		name   string
		result chan T
	}
	workers = min(workers, len(names))
	window := workers * lookahead
	return func(yield func(T) bool) {
		ctx, cancel := context.WithCancel(ctx)
		var running sync.WaitGroup
		jobs := make(chan job, window)
		defer func() {
			cancel()
			close(jobs)
			running.Wait()
		}()
		for range workers {
			running.Go(func() {
				for j := range jobs {
					j.result <- work(ctx, j.name)
				}
			})
		}
		var pending []job
		for names := names; len(names) > 0 || len(pending) > 0; {
			for ; len(names) > 0 && len(pending) < window; names = names[1:] {
				pending = append(pending, job{names[0], make(chan T, 1)})
				jobs <- pending[len(pending)-1]
			}
			result := <-pending[0].result
			pending = pending[1:]
			if ctx.Err() != nil || !yield(result) {
				return
			}
		}
	}
}
