package assist

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"
)

const (
	defaultTimeout   = 2 * time.Minute
	maxAttempts      = 3
	firstBackoff     = 500 * time.Millisecond
	maxResponseBytes = 10 << 20
)

// OpenAI is a [Runtime] on any server that has OpenAI's Chat Completions API.
//
// It tries up to three times when the server answers 408, 429 or 5xx, and waits as
// long as Retry-After asks, unless that is past the time limit. A parameter that
// the model refuses is left out or renamed, and the request is sent again.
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
		return nil, errors.New("no model is set: " +
			"set ABTEST_MODEL_URL to the server's base URL, ABTEST_MODEL to the model's name and, if it needs one, ABTEST_MODEL_KEY")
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
	for attempt := 1; ; {
		response, err := o.ask(ctx, endpoint, chat)
		failure, reported := errors.AsType[*serverError](err)
		if !reported {
			return response, err
		}
		if chat.dropRefused(failure) {
			continue
		}
		failure.hide(o.Key, req)
		if err := failure.waitToRetry(ctx, attempt); err != nil {
			return Response{}, err
		}
		attempt++
	}
}

func (o *OpenAI) ask(ctx context.Context, endpoint string, chat chatRequest) (Response, error) {
	body, err := o.post(ctx, endpoint, chat)
	if err != nil {
		return Response{}, err
	}
	return readCompletion(body)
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
		return nil, &serverError{apiError: errorIn(body), status: response.StatusCode, retryAfter: response.Header.Get("Retry-After")}
	}
	return body, nil
}
