package assist

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// An apiError is what a server says of a failure. Servers agree on little but the
// message, so every other field is optional and Code is a number or a word.
type apiError struct {
	Message, Type, Param string
	Code                 json.RawMessage
	// Metadata has the answer of the provider behind a router.
	Metadata struct{ Raw string }
}

// UnmarshalJSON also takes a bare message, and keeps what it can of an odd shape.
func (e *apiError) UnmarshalJSON(data []byte) error {
	type fields apiError
	if json.Unmarshal(data, &e.Message) != nil {
		_ = json.Unmarshal(data, (*fields)(e))
	}
	return nil
}

// errorIn finds the error in a body: under "error", at the top, or in a list of one.
// A proxy's HTML page has none.
func errorIn(body []byte) apiError {
	var list []json.RawMessage
	if json.Unmarshal(body, &list) == nil && len(list) > 0 {
		body = list[0]
	}
	var wrapper struct{ Error, Detail *apiError }
	var flat apiError
	_ = json.Unmarshal(body, &wrapper)
	_ = json.Unmarshal(body, &flat)
	return *cmp.Or(wrapper.Error, wrapper.Detail, &flat)
}

// A serverError is a failure that the server reported, by its status or in a 200.
type serverError struct {
	apiError
	status     int
	retryAfter string
}

// failureInside returns an error that came in a 200. Its code stands for the status.
func failureInside(reported apiError) *serverError {
	status, err := strconv.Atoi(strings.Trim(string(reported.Code), `"`))
	if err != nil || status < http.StatusBadRequest {
		status = http.StatusBadGateway
	}
	return &serverError{apiError: reported, status: status}
}

func (e *serverError) Error() string {
	text := fmt.Sprintf("the model server answered %d %s", e.status, http.StatusText(e.status))
	if e.Message != "" {
		text += fmt.Sprintf(": %.300q", e.Message)
	}
	return text
}

// refuses reports whether the server turned the request down for a parameter.
func (e *serverError) refuses(param string) bool {
	invalid := e.status == http.StatusBadRequest || e.status == http.StatusUnprocessableEntity
	return invalid && strings.Contains(strings.ToLower(e.Param+" "+e.Message+" "+e.Metadata.Raw), param)
}

// hide keeps out of the message what servers quote back: the key, and the prompt.
func (e *serverError) hide(key Key, req Request) {
	e.Metadata.Raw = ""
	switch {
	case e.status == http.StatusUnauthorized:
		e.Message = "check the key" // servers quote parts of it
	case req.holdsReleased():
		e.Message = ""
	case key.reveal() != "":
		e.Message = strings.ReplaceAll(e.Message, key.reveal(), "[redacted]")
	}
}

// waitToRetry returns nil when it is time for another attempt.
func (e *serverError) waitToRetry(ctx context.Context, attempt int) error {
	passing := e.status == http.StatusRequestTimeout || e.status == http.StatusTooManyRequests || e.status >= 500
	if !passing || e.Type == "insufficient_quota" || attempt == maxAttempts {
		return e
	}
	backoff := firstBackoff << (attempt - 1)
	wait := backoff - rand.N(backoff/4)
	if seconds, err := strconv.ParseUint(e.retryAfter, 10, 32); err == nil {
		wait = time.Duration(seconds) * time.Second
	} else if at, err := http.ParseTime(e.retryAfter); err == nil {
		wait = time.Until(at)
	}
	if deadline, _ := ctx.Deadline(); wait > time.Until(deadline) {
		return fmt.Errorf("%w; a retry in %s would be past the time limit", e, wait.Round(time.Second))
	}
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return fmt.Errorf("%w while waiting to retry: %w", ctx.Err(), e)
	}
}
