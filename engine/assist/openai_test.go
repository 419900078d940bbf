package assist

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

const testKey = "key-7f3a9c"

type reply struct {
	status           int
	retryAfter, body string
}

var answered = reply{200, "", `{"choices":[{"finish_reason":"stop","message":{"content":"{\"n\":1}","refusal":null}}],"usage":{"prompt_tokens":11,"completion_tokens":3}}`}

// A server gives its replies in order, and then the last again.
type server struct {
	replies []reply

	mu     sync.Mutex
	bodies []string
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost || r.URL.Path != "/v1/chat/completions" || r.Header.Get("Authorization") != "Bearer "+testKey {
		http.NotFound(w, r)
		return
	}
	body, _ := io.ReadAll(r.Body)
	s.mu.Lock()
	defer s.mu.Unlock()
	next := s.replies[min(len(s.bodies), len(s.replies)-1)]
	s.bodies = append(s.bodies, string(body))
	w.Header().Set("Retry-After", next.retryAfter)
	w.WriteHeader(next.status)
	fmt.Fprint(w, next.body)
}

func serve(t *testing.T, handler http.Handler) *OpenAI {
	listener := httptest.NewServer(handler)
	t.Cleanup(listener.Close)
	return &OpenAI{BaseURL: listener.URL + "/v1/", Key: NewKey(testKey + "\n"), Model: "small"}
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestOpenAIRequest(t *testing.T) {
	s := &server{replies: []reply{answered}}
	schema, _ := ParseSchema(json.RawMessage(`{"n":"number"}`))
	response, err := serve(t, s).Complete(t.Context(), Request{
		Messages: []Message{{Role: System, Content: "task"}, {Role: User, Content: "data", Released: true}},
		Schema:   schema.JSON(), Image: []byte("png"), MaxOutputTokens: 50,
	})
	if err != nil || string(response.Data) != `{"n":1}` || response.Usage != (Usage{11, 3}) {
		t.Fatalf("got %+v, %v", response, err)
	}
	got := decode[any](t, s.bodies[0])
	instructions, _ := json.Marshal("task\n\nThe answer is JSON alone, and fits this JSON Schema:\n" + string(schema.JSON()))
	want := decode[any](t, `{"model":"small","temperature":0,"max_tokens":50,
		"messages":[{"role":"system","content":`+string(instructions)+`},{"role":"user","content":[
			{"type":"text","text":"data"},{"type":"image_url","image_url":{"url":"data:image/png;base64,cG5n"}}]}],
		"response_format":{"type":"json_schema","json_schema":{"name":"answer","strict":true,"schema":
			{"type":"object","properties":{"n":{"type":"number"}},"required":["n"],"additionalProperties":false}}}}`)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestOpenAIFailures(t *testing.T) {
	choice := func(text string) reply { return reply{200, "", `{"choices":[` + text + `]}`} }
	for name, c := range map[string]struct {
		reply reply
		is    error
		text  string
		calls int
	}{
		"cut off":      {choice(`{"finish_reason":"length","message":{"content":"{\"n\":"}}`), ErrTruncated, "", 1},
		"refusal":      {choice(`{"finish_reason":"stop","message":{"content":null,"refusal":"no"}}`), ErrRefused, "", 1},
		"filter":       {choice(`{"finish_reason":"content_filter","message":{}}`), ErrRefused, "filter", 1},
		"prose":        {choice(`{"finish_reason":"stop","message":{"content":"Sure!"}}`), nil, "not JSON", 1},
		"no choice":    {choice(``), nil, "not a chat completion", 1},
		"huge":         {reply{200, "", strings.Repeat(" ", maxResponseBytes+1)}, nil, "10 MiB", 1},
		"bad key":      {reply{401, "", `{"error":{"message":"Bad key: key-7f**9c"}}`}, nil, `401 Unauthorized: "check the key"`, 1},
		"quoted key":   {reply{403, "", `{"error":{"message":"` + testKey + ` may not","param":null}}`}, nil, "[redacted] may not", 1},
		"no quota":     {reply{429, "0", `{"error":{"type":"insufficient_quota"}}`}, nil, "429", 1},
		"keeps down":   {reply{503, "0", `<html>`}, nil, "503", 3},
		"far too long": {reply{429, "86400", ``}, nil, "past the time limit", 1},
	} {
		s := &server{replies: []reply{c.reply}}
		_, err := serve(t, s).Complete(t.Context(), Request{})
		if err == nil || c.is != nil && !errors.Is(err, c.is) || !strings.Contains(err.Error(), c.text) || len(s.bodies) != c.calls {
			t.Errorf("%s: got %v after %d calls", name, err, len(s.bodies))
		}
	}
}

func TestOpenAIErrorDoesNotQuoteAReleasedValue(t *testing.T) {
	s := &server{replies: []reply{{400, "", `{"error":{"message":"bad input: Jane Doe"}}`}}}
	_, err := serve(t, s).Complete(t.Context(), Request{Messages: []Message{{Role: User, Content: "Jane Doe", Released: true}}})
	if err == nil || strings.Contains(err.Error(), "Jane") {
		t.Errorf("got %v", err)
	}
}

func TestOpenAIWaitsAsLongAsItIsTold(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		s := &server{replies: []reply{{429, "7", ""}, {500, start.Add(20 * time.Second).UTC().Format(http.TimeFormat), ""}, answered}}
		runtime := &OpenAI{BaseURL: "https://model.test/v1", Key: NewKey(testKey), Model: "small", Client: &http.Client{Transport: driver.HandlerTransport(s)}}
		if _, err := runtime.Complete(t.Context(), Request{}); err != nil || time.Since(start) != 20*time.Second {
			t.Errorf("got %v after %s", err, time.Since(start))
		}

		s.replies = []reply{{429, "60", ""}}
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Second, cancel)
		if _, err := runtime.Complete(ctx, Request{}); !errors.Is(err, context.Canceled) || time.Since(start) != 21*time.Second {
			t.Errorf("got %v after %s", err, time.Since(start))
		}
	})
}

func TestOpenAICancelsARequest(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	runtime := serve(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		cancel()
		<-r.Context().Done()
	}))
	if _, err := runtime.Complete(ctx, Request{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestOpenAIChecksItsSettings(t *testing.T) {
	if _, err := (&OpenAI{BaseURL: "model.test/v1", Model: "small"}).Complete(t.Context(), Request{}); err == nil || !strings.Contains(err.Error(), "base URL") {
		t.Errorf("got %v", err)
	}
	t.Setenv("ABTEST_MODEL_URL", "https://model.test/v1")
	t.Setenv("ABTEST_MODEL_KEY", testKey)
	t.Setenv("ABTEST_MODEL", "")
	if _, err := OpenAIFromEnv(); err == nil {
		t.Error("no model was needed")
	}
	t.Setenv("ABTEST_MODEL", "small")
	runtime, err := OpenAIFromEnv()
	if err != nil || runtime.Key.reveal() != testKey || strings.Contains(fmt.Sprintf("%#v %+v", runtime, *runtime), testKey) {
		t.Errorf("got %#v, %v", runtime, err)
	}
}

func TestStrictModeOnlyWhereTheServerTakesIt(t *testing.T) {
	const closed = `{"type":"object","additionalProperties":false,"required":["a"],"properties":{"a":%s}}`
	for field, want := range map[string]bool{
		`{"type":["string","null"]}`:                 true,
		`{"type":"array","items":{"type":"number"}}`: true,
		`{"type":"array"}`:                           false,
		`{"type":"object"}`:                          false,
		`{"type":"string","format":"uri"}`:           false,
		`true`:                                       false,
		`{"type":"object","additionalProperties":false,"properties":{"optional":{"type":"string"}}}`: false,
	} {
		if got := suitsStrictMode(fmt.Appendf(nil, closed, field)); got != want {
			t.Errorf("%s: got %t", field, got)
		}
	}
}
