package serve

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// A tool is the step of the same name. It takes no argument that is not listed here.
type tool struct {
	name, description string
	arguments         []argument
	readOnly          bool
}

type argument struct {
	name     string
	schema   *jsonschema.Schema
	required bool
}

func text(description string) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "string", Description: description}
}

func texts(description string) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "array", Items: text(""), Description: description}
}

var scope = argument{name: "scope", schema: text("A scope's ref, as s1; else the whole page.")}

var actions = []any{"click", "fill", "type", "select", "press", "hover", "scroll", "upload"}

var tools = []tool{
	{name: "navigate", description: "Load a page.", arguments: []argument{
		{"url", text("A URL, a path of the app, or one of the suite's pages, as login.html."), true},
	}},
	{name: "observe", description: "List the page's controls, scopes, messages and fillable forms, with their refs.",
		readOnly: true, arguments: []argument{
			{name: "goal", schema: text("Rank the controls for this goal.")},
		}},
	{name: "read", description: "Get the visible page as Markdown, with each control in its place as [label](ref).",
		readOnly: true, arguments: []argument{scope}},
	{name: "act", description: "Do one thing to a control, and wait for the page to settle.", arguments: []argument{
		{name: "target", schema: text("A control's ref, as t3. Only scroll needs none.")},
		{"action", &jsonschema.Schema{Type: "string", Enum: actions}, true},
		{name: "value", schema: &jsonschema.Schema{
			AnyOf:       []*jsonschema.Schema{text(""), texts("")},
			Description: "The text, the option or options, the key, or up, down, top or bottom.",
		}},
		{name: "files", schema: texts("For upload: names of the suite's files.")},
		{name: "accept_dialogs", schema: &jsonschema.Schema{Type: "boolean"}},
		{name: "prompt_text", schema: text("What an accepted prompt returns.")},
	}},
	{name: "wait", description: "Wait until something holds, or for a duration.", readOnly: true, arguments: []argument{
		{name: "target", schema: text("The label or ref of a control that is to be shown.")},
		{name: "gone", schema: text("A label, ref or text that is to be gone.")},
		{name: "text", schema: text("Text that is to be visible.")},
		{name: "url", schema: text("A regular expression for the URL.")},
		{name: "timeout", schema: text("As 30s; 10s by default.")},
		{name: "duration", schema: text("As 2s, with no other argument.")},
	}},
	{name: "protected_fill", description: "Fill a login, identity or card form from a secret, which you name and never see.",
		arguments: []argument{
			{"form", text("A form's fillRef, as f1, or its purpose: login, identity or payment_card."), true},
			{"secret", text("The secret's name."), true},
		}},
	{name: "extract", description: "Get structured data from the page, through the suite's model.", readOnly: true, arguments: []argument{
		{"schema", &jsonschema.Schema{Type: "object", Description: `A JSON Schema, or the short form, as {"total": "number"}.`}, true},
		scope,
	}},
	{name: "screenshot", description: "Take a PNG. It needs Chrome, and a page that shows no secret.", readOnly: true},
	{name: "status", description: "Say whether the browser is alive, and what it shows.", readOnly: true},
	{name: "cancel_exposure", description: "Clear the secrets' values from the page."},
}

func (t tool) describe(secrets string) *mcp.Tool {
	schema := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}
	for _, a := range t.arguments {
		schema.Properties[a.name] = a.schema
		if a.required {
			schema.Required = append(schema.Required, a.name)
		}
	}
	described := &mcp.Tool{Name: t.name, Description: t.description, InputSchema: schema}
	if t.name == "protected_fill" {
		described.Description += " " + secrets
	}
	if t.readOnly {
		described.Annotations = &mcp.ToolAnnotations{ReadOnlyHint: true}
	}
	return described
}

func (t tool) call(ctx context.Context, attempt *harness.Attempt, arguments json.RawMessage) *mcp.CallToolResult {
	args, err := t.stepArguments(arguments)
	var reply harness.Reply
	if err == nil {
		reply, err = attempt.Call(ctx, t.name, args.Append(nil))
	}
	result := reply.Result()
	if err != nil {
		failed := wire.Value{Kind: wire.Bool, Key: "success", Text: "false"}
		result = wire.Object(failed, wire.Text(err.Error()).As("message")).Append(nil)
	}
	answer := &mcp.CallToolResult{
		Content:           []mcp.Content{&mcp.TextContent{Text: summary(result)}},
		StructuredContent: result,
		IsError:           err != nil || reply.Failed,
	}
	if reply.PNG != nil {
		answer.Content = append(answer.Content, &mcp.ImageContent{Data: reply.PNG, MIMEType: "image/png"})
	}
	return answer
}

// refs has, by argument, what a ref there looks like and the field that a step finds it by.
var refs = map[string]struct {
	pattern *regexp.Regexp
	field   string
}{
	"target": {regexp.MustCompile(`^t\d+$`), "ref"},
	"gone":   {regexp.MustCompile(`^t\d+$`), "ref"},
	"scope":  {regexp.MustCompile(`^[st]\d+$`), "ref"},
	"form":   {regexp.MustCompile(`^f\d+$`), "fillRef"},
}

// stepArguments turns a call's arguments into the step's.
func (t tool) stepArguments(arguments json.RawMessage) (wire.Value, error) {
	given, err := wire.Parse(arguments)
	if len(arguments) > 0 && (err != nil || given.Kind != wire.Map && given.Kind != wire.Null) {
		return given, errors.New("the arguments must be an object")
	}
	var names []string
	for _, a := range t.arguments {
		names = append(names, a.name)
		if a.required && given.Get(a.name).IsNil() {
			return given, fmt.Errorf("%s needs %q. %s", t.name, a.name, a.schema.Description)
		}
	}
	args := wire.Object()
	for _, member := range given.Items {
		ref, takesRef := refs[member.Key]
		switch {
		case !slices.Contains(names, member.Key):
			return given, fmt.Errorf("%s has no argument %q; it takes [%s]", t.name, member.Key, strings.Join(names, ", "))
		case member.IsNil(), takesRef && member.Kind == wire.String && member.Text == "":
			continue // as models write an argument that they leave out
		case takesRef && ref.pattern.MatchString(member.Text):
			member = wire.Object(member.As(ref.field)).As(member.Key)
		}
		args.Items = append(args.Items, member)
	}
	switch duration := args.Get("duration"); {
	case t.name == "navigate":
		return args.Get("url"), nil
	case duration.IsNil():
		return args, nil
	case len(args.Items) > 1:
		return given, errors.New(`wait takes either a "duration" or what to wait for; to bound that, give a "timeout"`)
	default:
		return duration, nil
	}
}
