package fetch

import (
	"bytes"
	"context"
	"errors"
	"io"

	"github.com/agentbrowse-go/agentbrowse/internal/web"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/loop"
)

// chunkBytes is the most that one piece of a streamed body holds.
const chunkBytes = 256 << 10

// A Receiver takes an answer as it comes. Its functions are called on the loop.
type Receiver struct {
	// Head gets the response. If Data is nil, it comes with its whole body.
	Head func(*Response)
	// Data gets the pieces of the body.
	Data func([]byte)
	// End comes last, with a network error or a [*driver.LimitError] if there was one.
	End func(error)
}

// Whole returns a receiver that calls done once, with a whole answer or an error.
func Whole(done func(*Response, error)) Receiver {
	var whole *Response
	return Receiver{Head: func(resp *Response) { whole = resp }, End: func(err error) { done(whole, err) }}
}

// Start makes a request beside the loop, as a job that has not started.
func (c *Client) Start(job *loop.Job, req Request, to Receiver) {
	c.prepare(&req)
	job.Name = req.String()
	job.Start(func(ctx context.Context, post loop.Post) {
		var err error
		if to.Data == nil {
			err = c.deliverWhole(ctx, req, post, to)
		} else {
			err = c.deliverPieces(ctx, req, job, post, to)
		}
		post(func() { to.End(err) })
	})
}

func (c *Client) deliverWhole(ctx context.Context, req Request, post loop.Post, to Receiver) error {
	resp, err := c.whole(ctx, req)
	if err == nil {
		post(func() { to.Head(resp) })
	}
	return err
}

func (c *Client) deliverPieces(ctx context.Context, req Request, job *loop.Job, post loop.Post, to Receiver) error {
	resp, body, err := c.open(ctx, req)
	if err != nil {
		return err
	}
	defer body.Close()
	endless := web.IsEventStream(resp.Header)
	post(func() {
		if endless {
			job.Release()
		}
		to.Head(resp)
	})
	size := int64(chunkBytes / 8)
	if resp.length >= 0 {
		size = min(resp.length+bytes.MinRead, chunkBytes)
	}
	buffer := make([]byte, size)
	for total := 0; ; {
		n, err := body.Read(buffer)
		total += n
		if err := c.checkSize(&req, total); err != nil && !endless {
			return err
		}
		if n > 0 {
			piece := bytes.Clone(buffer[:n])
			post(func() { to.Data(piece) })
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}
