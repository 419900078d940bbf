package assist

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"
)

const (
	defaultTimeout   = 2 * time.Minute
	maxAttempts      = 3
	firstBackoff     = 500 * time.Millisecond
	maxResponseBytes = 10 << 20
)

// OpenAI is a [Runtime] on any server that has OpenAI's Chat Completions API with
// structured outputs.
//
// It tries up to three times when the server answers 408, 429 or 5xx, and waits as
// long as Retry-After asks, unless that is past the time limit.
type OpenAI struct {
	// BaseURL is what comes before "/chat/completions". It often ends in "/v1".
	BaseURL string
	// Key is sent as a bearer token, if it is set.
	Key   Key
	Model string
	// Timeout bounds one call, retries included. Zero is two minutes.
	Timeout time.Duration
	// Client defaults to [http.DefaultClient].
	Client *http.Client
}

// A Key is an API key that no way of printing or encoding shows.
type Key struct {
	// The closure keeps reflection, and so fmt and go-cmp, away from the key.
	held func() string
}

// NewKey returns the key, less any white space around it.
func NewKey(key string) Key {
	key = strings.TrimSpace(key)
	return Key{func() string { return key }}
}

func (k Key) reveal() string {
	if k.held == nil {
		return ""
	}
	return k.held()
}

// OpenAIFromEnv returns the runtime that the variables ABTEST_MODEL_URL,
// ABTEST_MODEL and, if the server needs one, ABTEST_MODEL_KEY describe.
func OpenAIFromEnv() (*OpenAI, error) {
	runtime := &OpenAI{BaseURL: os.Getenv("ABTEST_MODEL_URL"), Key: NewKey(os.Getenv("ABTEST_MODEL_KEY")), Model: os.Getenv("ABTEST_MODEL")}
	if runtime.BaseURL == "" || runtime.Model == "" {
		return nil, errors.New("no model is set: set ABTEST_MODEL_URL to the server's base URL, ABTEST_MODEL to the model's name and, if it needs one, ABTEST_MODEL_KEY")
	}
	return runtime, nil
}

// Complete asks the server. A refusal is [ErrRefused].
func (o *OpenAI) Complete(ctx context.Context, req Request) (Response, error) {
	base, err := url.Parse(o.BaseURL)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return Response{}, errors.New("the model server's base URL must start with http:// or https:// and name a host")
	}
	if o.Model == "" {
		return Response{}, errors.New("no model is named; set the runtime's Model")
	}
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(o.Timeout, defaultTimeout))
	defer cancel()

	endpoint := base.JoinPath("chat/completions").String()
	chat := newChatRequest(o.Model, req)
	for attempt := 1; ; attempt++ {
		body, err := o.post(ctx, endpoint, chat)
		if err == nil {
			return readCompletion(body)
		}
		failure, answered := errors.AsType[*statusError](err)
		if !answered {
			return Response{}, err
		}
		failure.hide(o.Key, req)
		if attempt == maxAttempts {
			return Response{}, err
		}
		// Reasoning models take no temperature but their own, and say so.
		if failure.status == http.StatusBadRequest && failure.Param == "temperature" && chat.Temperature != nil {
			chat.Temperature = nil
			continue
		}
		if err := failure.waitToRetry(ctx, attempt); err != nil {
			return Response{}, err
		}
	}
}

func (o *OpenAI) post(ctx context.Context, endpoint string, chat chatRequest) ([]byte, error) {
	payload, err := json.Marshal(chat)
	if err != nil {
		return nil, fmt.Errorf("encoding the request: %w", err)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, endpoint, bytes.NewReader(payload))
	if err != nil {
		return nil, fmt.Errorf("making the request: %w", err)
	}
	request.Header.Set("Content-Type", "application/json")
	if key := o.Key.reveal(); key != "" {
		request.Header.Set("Authorization", "Bearer "+key)
	}
	response, err := cmp.Or(o.Client, http.DefaultClient).Do(request)
	if err != nil {
		if wrapped, ok := errors.AsType[*url.Error](err); ok {
			err = wrapped.Err // its URL may hold a key
		}
		return nil, fmt.Errorf("reaching the model server at %s: %w", request.URL.Host, err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(http.MaxBytesReader(nil, response.Body, maxResponseBytes))
	if err != nil {
		return nil, fmt.Errorf("reading the model server's response, of at most %d MiB: %w", maxResponseBytes>>20, err)
	}
	if response.StatusCode != http.StatusOK {
		return nil, newStatusError(response, body)
	}
	return body, nil
}

// A statusError is an HTTP response other than 200.
type statusError struct {
	apiError
	status     int
	retryAfter string
}

func newStatusError(response *http.Response, body []byte) *statusError {
	var wrapper struct{ Error apiError }
	_ = json.Unmarshal(body, &wrapper) // a proxy's HTML page leaves just the status
	return &statusError{apiError: wrapper.Error, status: response.StatusCode, retryAfter: response.Header.Get("Retry-After")}
}

func (e *statusError) Error() string {
	text := fmt.Sprintf("the model server answered %d %s", e.status, http.StatusText(e.status))
	if e.Message != "" {
		text += fmt.Sprintf(": %.300q", e.Message)
	}
	return text
}

// hide keeps out of the message what servers quote back: the key, and the prompt.
func (e *statusError) hide(key Key, req Request) {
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
func (e *statusError) waitToRetry(ctx context.Context, attempt int) error {
	passing := e.status == http.StatusRequestTimeout || e.status == http.StatusTooManyRequests || e.status >= 500
	if !passing || e.Type == "insufficient_quota" {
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
