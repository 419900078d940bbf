package assist

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// ErrRefused is the error when a model declines to answer, or a content filter
// holds its answer back.
var ErrRefused = errors.New("the model refused to answer")

// The Chat Completions API, as far as it is used.
type (
	chatRequest struct {
		Model               string          `json:"model"`
		Messages            []chatMessage   `json:"messages"`
		Temperature         *float64        `json:"temperature,omitempty"`
		MaxTokens           int             `json:"max_tokens,omitempty"`
		MaxCompletionTokens int             `json:"max_completion_tokens,omitempty"`
		ResponseFormat      *responseFormat `json:"response_format,omitempty"`
	}
	chatMessage struct {
		Role    Role        `json:"role"`
		Content chatContent `json:"content"`
	}
	chatContent struct {
		text  string
		image []byte
	}
	responseFormat struct {
		Type       string      `json:"type"`
		JSONSchema namedSchema `json:"json_schema"`
	}
	namedSchema struct {
		Name   string          `json:"name"`
		Strict bool            `json:"strict"`
		Schema json.RawMessage `json:"schema"`
	}
	chatCompletion struct {
		Choices []struct {
			Message      struct{ Content, Refusal string }
			FinishReason string `json:"finish_reason"`
			Error        *apiError
		}
		Usage struct {
			PromptTokens     int `json:"prompt_tokens"`
			CompletionTokens int `json:"completion_tokens"`
		}
	}
)

// MarshalJSON writes a plain string, which every server takes, unless there is an
// image.
func (c chatContent) MarshalJSON() ([]byte, error) {
	if len(c.image) == 0 {
		return json.Marshal(c.text)
	}
	type imageURL struct {
		URL string `json:"url"`
	}
	type part struct {
		Type  string   `json:"type"`
		Text  *string  `json:"text,omitempty"`
		Image imageURL `json:"image_url,omitzero"`
	}
	return json.Marshal([]part{
		{Type: "text", Text: &c.text},
		{Type: "image_url", Image: imageURL{"data:image/png;base64," + base64.StdEncoding.EncodeToString(c.image)}},
	})
}

func newChatRequest(model string, req Request) chatRequest {
	// A server that does not know max_completion_tokens ignores it, while one that
	// wants it says so. Several refuse the two together.
	chat := chatRequest{Model: model, Temperature: &req.Temperature, MaxTokens: req.MaxOutputTokens}
	for i, message := range req.Messages {
		content := chatContent{text: message.Content}
		if i == len(req.Messages)-1 {
			content.image = req.Image
		}
		chat.Messages = append(chat.Messages, chatMessage{message.Role, content})
	}
	if len(req.Schema) > 0 {
		chat.ResponseFormat = &responseFormat{"json_schema", namedSchema{"answer", suitsStrictMode(req.Schema), req.Schema}}
		chat.instruct("The answer is JSON alone, and fits this JSON Schema:\n" + string(req.Schema)) // some servers ignore the format
	}
	return chat
}

// instruct adds to the system message. Some models take only one, at the start.
func (c *chatRequest) instruct(text string) {
	if len(c.Messages) > 0 && c.Messages[0].Role == System {
		c.Messages[0].Content.text += "\n\n" + text
		return
	}
	c.Messages = slices.Insert(c.Messages, 0, chatMessage{System, chatContent{text: text}})
}

// dropRefused changes a parameter that the server refused, and reports whether there
// was one. Each changes once.
func (c *chatRequest) dropRefused(failure *serverError) bool {
	switch {
	case c.MaxTokens > 0 && failure.refuses("max_tokens"):
		c.MaxCompletionTokens = c.MaxTokens
		c.MaxTokens = 0
	case c.Temperature != nil && failure.refuses("temperature"):
		c.Temperature = nil
	case c.ResponseFormat != nil && slices.ContainsFunc([]string{"response_format", "response_schema", "json_schema"}, failure.refuses):
		c.ResponseFormat = nil
	default:
		return false
	}
	return true
}

// strictKeywords are those that strict mode is sure to take.
var strictKeywords = []string{
	"type", "title", "description", "enum", "const", "anyOf", "$ref", "$defs",
	"properties", "required", "additionalProperties", "items", "minItems", "maxItems", "minimum", "maximum",
}

// suitsStrictMode reports whether the server can enforce the schema. It rejects a
// strict request whose schema has an optional field, an open object or a keyword
// outside its subset; such a schema goes as guidance, and the caller validates.
func suitsStrictMode(text json.RawMessage) bool {
	var root jsonschema.Schema
	if json.Unmarshal(text, &root) != nil || root.Type != "object" || root.AnyOf != nil {
		return false
	}
	for path, schema := range descendants(&root) {
		if !strings.Contains(path, "/additionalProperties") && !isStrict(schema) {
			return false
		}
	}
	return true
}

func isStrict(schema *jsonschema.Schema) bool {
	var keywords map[string]json.RawMessage
	if text, err := json.Marshal(schema); err != nil || json.Unmarshal(text, &keywords) != nil || schema == nil {
		return false
	}
	for keyword := range keywords {
		if !slices.Contains(strictKeywords, keyword) {
			return false
		}
	}
	switch types := typesOf(schema); {
	case slices.Contains(types, "object"):
		return string(keywords["additionalProperties"]) == "false" && len(schema.Required) == len(schema.Properties)
	case slices.Contains(types, "array"):
		return schema.Items != nil
	case schema.Ref != "":
		return len(keywords) == 1
	default:
		return len(types) > 0 || schema.AnyOf != nil
	}
}

// readCompletion never quotes the model's words, which may repeat a released value.
func readCompletion(body []byte) (Response, error) {
	var completion chatCompletion
	if json.Unmarshal(body, &completion) != nil || len(completion.Choices) == 0 {
		if reported := errorIn(body); reported.Message != "" {
			return Response{}, failureInside(reported)
		}
		return Response{}, errors.New("the model server's response is not a chat completion; check its base URL")
	}
	choice := completion.Choices[0]
	response := Response{Usage: Usage{completion.Usage.PromptTokens, completion.Usage.CompletionTokens}}
	answer := unwrapAnswer(choice.Message.Content)
	switch reason := choice.FinishReason; {
	case choice.Error != nil:
		return response, failureInside(*choice.Error)
	case reason == "error", reason == "abort":
		return response, failureInside(apiError{Message: "the model stopped with an error"})
	case reason == "length":
		return response, ErrTruncated
	case strings.HasPrefix(reason, "content_filter"): // some add the filter's name
		return response, fmt.Errorf("%w: a content filter stopped it", ErrRefused)
	case choice.Message.Refusal != "", reason == "refusal":
		return response, ErrRefused
	case !json.Valid(answer):
		return response, errors.New("the model's answer is not JSON; use a model and server that have structured outputs")
	}
	response.Data = answer
	return response, nil
}

// unwrapAnswer takes off what a model adds when no format binds it: its reasoning,
// and a Markdown fence with any words around that.
func unwrapAnswer(content string) json.RawMessage {
	if json.Valid([]byte(content)) {
		return json.RawMessage(content)
	}
	if _, after, found := strings.Cut(content, "</think>"); found {
		content = after
	}
	const fence = "```"
	start, end := strings.Index(content, fence), strings.LastIndex(content, fence)
	if start+len(fence) <= end && !json.Valid([]byte(content)) {
		content = strings.TrimPrefix(content[start+len(fence):end], "json")
	}
	return json.RawMessage(strings.TrimSpace(content))
}
