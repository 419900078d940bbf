package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/agentbrowse-go/agentbrowse/engine/assist"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

// An ExtractRequest says what data to extract, and from where.
type ExtractRequest struct {
	// Schema is a JSON Schema of an object, or the short form, as in
	// {"total": "number", "items": [{"name": "string"}]}.
	Schema json.RawMessage
	// Scope limits the model to one scope's text. Without it, it gets the page's.
	Scope ScopeRef
	// MaxOutputTokens limits the answer; zero leaves that to the runtime.
	MaxOutputTokens int
}

const extractTask = `Fill the schema with what the page says, and with nothing else.
In the page's text, "|" parts table cells and [...] is a form field with its value.
"[redacted]" stands for a secret: copy it as it is.`

// extractInput is what the model is told of the page.
type extractInput struct {
	URL   string `json:"url"`
	Title string `json:"title"`
	Text  string `json:"text"`
}

// Extract has the assistive runtime turn the visible text of the page, or of a
// scope, into data. The schema and the scope are checked before the model is
// called, and its answer is validated.
func (s *Session) Extract(ctx context.Context, req ExtractRequest) (ExtractResult, error) {
	return run(ctx, s, CommandExtract, CodeExtractFailed, func() (ExtractResult, error) {
		t, err := s.openTab(ctx, "")
		if errors.Is(err, errUnreachable) {
			return ExtractResult{}, err
		}
		schema, schemaErr := assist.ParseSchema(req.Schema)
		if schemaErr != nil {
			return ExtractResult{}, errorf(CodeInvalidExtractSchema, "%w", schemaErr)
		}
		if err != nil {
			return ExtractResult{}, err
		}
		input, err := s.readScope(ctx, t, req.Scope)
		if err != nil {
			return ExtractResult{}, err
		}
		data, err := s.askForData(ctx, input, schema, req.MaxOutputTokens)
		if errors.Is(err, assist.ErrTruncated) {
			err = errorf(CodeExtractOutputTruncated, "%w", err)
		}
		return ExtractResult{Outcome: succeeded(ExtractionCompleted), Data: data}, err
	})
}

// ExtractAs is [Session.Extract] with a Go struct type as the schema.
func ExtractAs[T any](ctx context.Context, s *Session, scope ScopeRef) (T, error) {
	var data T
	schema, err := assist.SchemaFor[T]()
	if err != nil {
		return data, errorf(CodeInvalidExtractSchema, "%w", err)
	}
	result, err := s.Extract(ctx, ExtractRequest{Schema: schema.JSON(), Scope: scope})
	if err != nil {
		return data, err
	}
	if err := json.Unmarshal(result.Data, &data); err != nil {
		return data, errorf(CodeExtractFailed, "the answer does not fit %T: %w", data, err)
	}
	return data, nil
}

func (s *Session) readScope(ctx context.Context, t *tab, ref ScopeRef) (extractInput, error) {
	b := &scopeBinding{tab: t, top: t.Document}
	if ref != "" {
		var err error
		if b, err = s.liveScope(ref); err != nil {
			return extractInput{}, err
		}
	}
	v, scope, err := s.lookAtScope(ctx, b, ref)
	if err != nil {
		return extractInput{}, err
	}
	text := s.rendered(func(_, value func(string) string) string {
		return v.Outline(scope.Node, func(field *page.Target) string {
			state := b.tab.stateOf(v, field)
			state.Value = value(state.Value)
			return outlineField(field, state)
		})
	})
	return extractInput{URL: s.Redact(b.tab.URL), Title: s.Redact(b.tab.Title), Text: s.Redact(text)}, nil
}

// liveScope is knownScope for a scope that is still within its lifetime.
func (s *Session) liveScope(ref ScopeRef) (*scopeBinding, error) {
	b, err := s.knownScope(ref)
	isSnapshot := wasIssued(ref, "s", len(s.refs.durableScopes)) && !s.refs.durableScopes[refNumber(ref, "s")-1]
	if isSnapshot && (b == nil || b.epoch != s.refs.epoch || b.top != b.tab.Document) {
		return nil, errorf(CodeExpiredExtractScope, "%s is a snapshot scope, and there has been an act or a navigation since it was observed", ref)
	}
	return b, err
}

func outlineField(t *page.Target, state State) string {
	value := state.Value
	switch {
	case !t.IsField():
		return "[" + t.Label + "]"
	case state.Checked != nil:
		value = map[bool]string{true: "checked", false: "not checked"}[*state.Checked]
	case state.Protected && *state.Filled:
		value = "filled"
	case t.Kind == page.Select && !state.Protected:
		value = selectedLabels(t)
	}
	return "[" + t.Label + ": " + value + "]"
}

func (s *Session) askForData(ctx context.Context, input extractInput, schema *assist.Schema, maxTokens int) (json.RawMessage, error) {
	runtime := s.Assist()
	if runtime == nil {
		return nil, assist.ErrNoRuntime
	}
	messages, err := assist.Prompt(extractTask, input)
	if err != nil {
		return nil, fmt.Errorf("%w; extract from a smaller scope", err)
	}
	answer, err := runtime.Complete(ctx, assist.Request{Messages: messages, Schema: schema.JSON(), MaxOutputTokens: maxTokens})
	if err != nil {
		return nil, fmt.Errorf("the model failed: %w", err)
	}
	if err := schema.Validate(answer.Data); err != nil {
		return nil, err
	}
	return answer.Data, nil
}
