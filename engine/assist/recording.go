package assist

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
)

// ErrNotRecorded is the error of a [Replay] for a request that its recording lacks.
var ErrNotRecorded = errors.New("the recording has no answer to this prompt")

const recordingVersion = 1

// A recording holds answers, and of each request only its task and a digest: no
// page text, no released value and nothing of the runtime that answered.
type recording struct {
	Version   int        `json:"version"`
	Exchanges []exchange `json:"exchanges"`
}

type exchange struct {
	// Task is for the reader of the file.
	Task      string          `json:"task"`
	Request   string          `json:"request"`
	Answer    json.RawMessage `json:"answer,omitempty"`
	Truncated bool            `json:"truncated,omitempty"`
}

// digest identifies a request. The text of a released message is no part of it, so
// the digest gives no way to test guesses, and holds for other secret values.
func digest(req Request) string {
	hash := sha256.New()
	for _, message := range req.Messages {
		if message.Released {
			message.Content = ""
		}
		fmt.Fprintf(hash, "%q %q\n", message.Role, message.Content)
	}
	fmt.Fprintf(hash, "%q %x %g %d", req.Schema, req.Image, req.Temperature, req.MaxOutputTokens)
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// taskOf returns the first sentence of the request's instructions.
func taskOf(req Request) string {
	if len(req.Messages) == 0 || req.Messages[0].Role != System || req.Messages[0].Released {
		return ""
	}
	line, _, _ := strings.Cut(req.Messages[0].Content, "\n")
	sentence, _, _ := strings.Cut(line, ". ")
	return strings.TrimSuffix(sentence, ".")
}

// A Recorder is a [Runtime] that passes requests to another, and keeps its answers
// for a [Replay].
type Recorder struct {
	live Runtime

	mu        sync.Mutex
	exchanges []exchange
	failure   error
}

// NewRecorder returns a recorder of the live runtime.
func NewRecorder(live Runtime) *Recorder { return &Recorder{live: live, exchanges: []exchange{}} }

// Complete asks the live runtime.
func (r *Recorder) Complete(ctx context.Context, req Request) (Response, error) {
	response, err := r.live.Complete(ctx, req)
	entry := exchange{Task: taskOf(req), Request: digest(req)}
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case errors.Is(err, ErrTruncated):
		entry.Truncated = true
	case err != nil:
		r.failure = err
		return Response{}, err
	case req.holdsReleased() && holdsText(response.Data, req.Schema):
		r.failure = errors.New("an answer about a released value holds text, which may repeat it")
		return response, nil
	default:
		entry.Answer = bytes.Clone(response.Data)
	}
	r.exchanges = append(r.exchanges, entry)
	return response, err
}

// holdsText reports whether an answer has any text but the schema's field names.
// This module's prompts ask for numbers and booleans alone about a released value,
// so text is the model going its own way, and may be that value in any spelling.
func holdsText(answer, schema json.RawMessage) bool {
	var fields map[string]json.RawMessage
	if json.Unmarshal(answer, &fields) != nil {
		return true
	}
	for name, value := range fields {
		if bytes.ContainsRune(value, '"') || !bytes.Contains(schema, []byte(`"`+name+`"`)) {
			return true
		}
	}
	return false
}

// Recording returns the file for [NewReplay]. It fails if a request went
// unrecorded, so that a bad run does not replace a good recording.
func (r *Recorder) Recording() ([]byte, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.failure != nil {
		return nil, fmt.Errorf("the recording is incomplete: %w", r.failure)
	}
	text, err := json.MarshalIndent(recording{Version: recordingVersion, Exchanges: r.exchanges}, "", "  ")
	if err != nil {
		return nil, fmt.Errorf("encoding the recording: %w", err)
	}
	return append(text, '\n'), nil
}

// A Replay is a [Runtime] that answers from a recording, and never from a model.
// Equal requests get their recorded answers in order, and then the last again.
type Replay struct {
	mu      sync.Mutex
	pending map[string][]exchange
	miss    error
}

// NewReplay reads what [Recorder.Recording] returned.
func NewReplay(text []byte) (*Replay, error) {
	var file recording
	if err := json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &file); err != nil {
		return nil, fmt.Errorf("the recording is damaged, so record it again: %w", err)
	}
	if file.Version != recordingVersion {
		return nil, fmt.Errorf("the recording has format version %d, and this build reads version %d; record it again",
			file.Version, recordingVersion)
	}
	replay := &Replay{pending: map[string][]exchange{}}
	for _, entry := range file.Exchanges {
		replay.pending[entry.Request] = append(replay.pending[entry.Request], entry)
	}
	return replay, nil
}

// Complete returns the recorded answer, or [ErrNotRecorded].
func (r *Replay) Complete(ctx context.Context, req Request) (Response, error) {
	if err := ctx.Err(); err != nil {
		return Response{}, err
	}
	key := digest(req)
	r.mu.Lock()
	defer r.mu.Unlock()
	entries := r.pending[key]
	if len(entries) == 0 {
		r.miss = fmt.Errorf("%w (%q, request %s): the page, goal or schema has changed, so record it again",
			ErrNotRecorded, taskOf(req), key)
		return Response{}, r.miss
	}
	if len(entries) > 1 {
		r.pending[key] = entries[1:]
	}
	if entries[0].Truncated {
		return Response{}, ErrTruncated
	}
	return Response{Data: bytes.Clone(entries[0].Answer)}, nil
}

// Err returns the latest miss, or nil. A test checks it at its end, since the code
// under test may have taken the miss for a failure that it expected.
func (r *Replay) Err() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.miss
}
