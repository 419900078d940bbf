package assist

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// sent is what a mock reads of a request.
type sent struct {
	Temperature         *float64
	MaxTokens           int `json:"max_tokens"`
	MaxCompletionTokens int `json:"max_completion_tokens"`
	Messages            []struct{ Role, Content string }
	Format              *struct {
		Schema struct{ Strict bool } `json:"json_schema"`
	} `json:"response_format"`
}

func completed(content, reason string) reply {
	text, _ := json.Marshal(content)
	return reply{200, "", fmt.Sprintf(`{"choices":[{"index":0,"finish_reason":%q,"message":{"role":"assistant","content":%s}}]}`, reason, text)}
}

func askMock(t *testing.T, mock func(call int, r sent) reply) (response Response, err error) {
	synctest.Test(t, func(t *testing.T) {
		calls := 0
		handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			calls++
			answer := mock(calls, decode[sent](t, string(body)))
			w.WriteHeader(answer.status)
			fmt.Fprint(w, answer.body)
		})
		runtime := &OpenAI{BaseURL: "https://model.test/v1", Model: "small", Client: &http.Client{Transport: driver.HandlerTransport(handler)}}
		response, err = runtime.Complete(t.Context(), Request{
			Messages: []Message{{Role: System, Content: "task"}, {Role: User, Content: "data"}}, MaxOutputTokens: 50,
			Schema: json.RawMessage(`{"type":"object","properties":{"n":{"type":"number"}}}`),
		})
	})
	return response, err
}

func TestEachProviderAnswers(t *testing.T) {
	fits := completed(`{"n":1}`, "stop")
	// Without the schema in its prompt, a model that no format binds has to guess.
	unbound := func(r sent, before, after string) reply {
		if !strings.Contains(r.Messages[0].Content, `"properties":{"n"`) {
			return completed(`{"count":1}`, "stop")
		}
		return completed(before+`{"n":1}`+after, "stop")
	}
	for name, mock := range map[string]func(int, sent) reply{
		"OpenAI, a reasoning model": func(_ int, r sent) reply {
			switch {
			case r.MaxTokens > 0:
				return reply{400, "", `{"error":{"message":"Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.","type":"invalid_request_error","param":"max_tokens","code":"unsupported_parameter"}}`}
			case r.Temperature != nil:
				return reply{400, "", `{"error":{"message":"Only the default is supported.","type":"invalid_request_error","param":"temperature","code":"unsupported_value"}}`}
			case r.MaxCompletionTokens != 50:
				return completed("unbounded", "stop")
			}
			return fits
		},
		"OpenRouter": func(call int, r sent) reply {
			switch {
			case r.Temperature != nil:
				return reply{400, "", `{"error":{"code":400,"message":"Provider returned error","metadata":{"raw":"{\"message\":\"temperature is not taken\"}"}}}`}
			case call == 2:
				return reply{200, "", "\n  \n" + `{"error":{"code":429,"message":"rate-limited upstream"}}`}
			case call == 3:
				return reply{200, "", `{"choices":[{"finish_reason":"error","error":{"code":502,"message":"disconnected"},"message":{"content":"{}"}}]}`}
			}
			return fits
		},
		"Anthropic": func(_ int, r sent) reply {
			switch {
			case r.Temperature != nil:
				return reply{400, "", `{"error":{"code":"invalid_request_error","message":"` + "`temperature`" + ` is deprecated for this model.","type":"invalid_request_error","param":null}}`}
			case r.Format != nil && !r.Format.Schema.Strict:
				return reply{400, "", `{"error":{"code":"invalid_request_error","message":"response_format.json_schema.strict: should be true"}}`}
			}
			return unbound(r, "Here it is:\n```json\n", "\n```")
		},
		"Gemini": func(call int, r sent) reply {
			switch {
			case r.MaxTokens > 0 && r.MaxCompletionTokens > 0:
				return reply{400, "", `[{"error":{"code":400,"message":"both limits are set","status":"INVALID_ARGUMENT"}}]`}
			case call == 1:
				return reply{503, "", `[{"error":{"code":503,"message":"overloaded","status":"UNAVAILABLE"}}]`}
			}
			return fits
		},
		"Ollama": func(_ int, r sent) reply {
			if r.MaxTokens != 50 {
				return completed("unbounded", "stop")
			}
			return unbound(r, "<think>not ```{}```</think>\n", "")
		},
		"vLLM": func(call int, _ sent) reply {
			if call == 1 {
				return completed(`{}`, "abort")
			}
			return fits
		},
	} {
		if response, err := askMock(t, mock); err != nil || string(response.Data) != `{"n":1}` {
			t.Errorf("%s: got %s, %v", name, response.Data, err)
		}
	}
}

func TestEachShapeOfErrorIsRead(t *testing.T) {
	for _, answer := range []reply{
		{404, "", `{"error":{"message":"no such model","type":"api_error","param":null,"code":null}}`},
		{404, "", `{"error":"no such model"}`},
		{404, "", `[{"error":{"code":404,"message":"no such model","status":"NOT_FOUND"}}]`},
		{404, "", `{"object":"error","message":"no such model","type":"NotFoundError","param":null,"code":404}`},
		{404, "", `{"detail":"no such model"}`},
		{200, "", `{"error":{"code":404,"message":"no such model","metadata":{"raw":{"odd":true}}}}`},
	} {
		_, err := askMock(t, func(int, sent) reply { return answer })
		if err == nil || !strings.Contains(err.Error(), `404 Not Found: "no such model"`) {
			t.Errorf("%s: got %v", answer.body, err)
		}
	}
	if _, err := askMock(t, func(int, sent) reply { return completed(`{}`, "error") }); err == nil {
		t.Error("an answer that ended in an error was taken")
	}
	if _, err := askMock(t, func(int, sent) reply { return completed("", "content_filter: PROHIBITED_CONTENT") }); !errors.Is(err, ErrRefused) {
		t.Errorf("a named filter: %v", err)
	}
}
