// Package scenario reads scenario files. The types in this package are the format:
// their tags drive both the parser and the JSON Schema, so the two can't drift.
//
//	key:"name"            the field's key in a map
//	key:"name,required"   which must be there
//	shape:"scalar"        the field takes the whole value if it is a scalar ("list", "null")
//	doc:"..."             what an editor shows
package scenario

import (
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// A Scenario is one file.
type Scenario struct {
	Position
	Description string `key:"description" doc:"What the scenario shows."`
	Page        string `key:"page" doc:"The first page: a file under fixtures/pages with an optional query, a path of your app, or a URL."`
	Steps       []Step `key:"steps,required" doc:"What to do, in order."`
	Settings

	// HasVariables is set if the file has ${run} or ${env:NAME}, or may have.
	HasVariables bool
}

// Settings are the keys of a scenario for which a suite's own file may give defaults.
type Settings struct {
	Backends        []Backend         `key:"backends" doc:"The backends that can run it; on others it is skipped."`
	AllowPageErrors bool              `key:"allow_page_errors" doc:"Go on after an uncaught error in the page's scripts."`
	Secrets         map[string]Secret `key:"secrets" doc:"Named sets of protected values. A value may be ${env:NAME}."`
	Assistive       *Assistive        `key:"assistive" doc:"The model: replay, or a list of its scripted answers."`
	Clock           Time              `key:"clock" doc:"The time that pages see at the start, as 2030-05-17T09:30:00Z."`
	Seed            uint32            `key:"seed" doc:"Where Math.random starts."`
	Limits          Limits            `key:"limits" doc:"What a page may cost."`
	Timeout         Duration          `key:"timeout" doc:"How long the scenario may take, its waits aside."`

	Routes     []Route  `key:"routes" doc:"Answers in the server's place. The first that matches a request answers it."`
	State      *Name    `key:"state" doc:"A file in fixtures with the cookies and local storage to start with, as Playwright's storageState."`
	InitScript string   `key:"init_script" doc:"JavaScript that runs before the page's own, in every frame."`
	Viewport   Viewport `key:"viewport" doc:"The size of the page, as 390x844; 1280x720 by default."`
	HTTPAuth   *Name    `key:"http_auth" doc:"The secret whose username and password answer the basic authentication of the first page's origin."`
	Golden     *bool    `key:"golden" doc:"false if the scenario has no golden."`
	Mask       Masks    `key:"mask" doc:"Regular expressions for text that the golden holds as [masked]."`
}

// A Position is the line on which a value starts.
type Position struct{ Line int }

func (p *Position) setLine(line int) { p.Line = line }

// A Secret has protected values by field key.
type Secret map[forms.Key]string

// Assistive says what stands in for the model.
type Assistive struct {
	Mode    AssistiveMode `shape:"scalar"`
	Answers []Answer      `shape:"list"`
}

// An Answer is one scripted answer of the model.
type Answer struct {
	Data  wire.Value  `key:"data" doc:"The answer, in JSON's types."`
	Error AnswerError `key:"error" doc:"How the call fails."`
}

// Limits are the scenario's own limits; a zero one keeps its default.
type Limits struct {
	ResourceBytes Size     `key:"resource_size" doc:"Of one page, stylesheet or script, as 10MiB."`
	Elements      int      `key:"elements" doc:"In one document."`
	Frames        int      `key:"frames" doc:"In one page."`
	FrameDepth    int      `key:"frame_depth" doc:"Of frames inside frames."`
	Redirects     int      `key:"redirects" doc:"Redirects and refreshes in a row."`
	ScriptTime    Duration `key:"script_time" doc:"Of CPU, for scripts that run without a break, as 8s."`
	ScriptMemory  Size     `key:"script_memory" doc:"Of a page's scripts, as 512MiB."`
}

// A Step has exactly one of its pointers set, and Name is that one's key.
type Step struct {
	Position
	Name string

	Observe        *Observe       `key:"observe" doc:"List the page's targets, scopes, signals and fillable forms."`
	Read           *Reading       `key:"read" doc:"Get the visible page as Markdown, with each control as its ref."`
	Navigate       *string        `key:"navigate" doc:"Load a page or a URL."`
	Launch         *Launch        `key:"launch" doc:"Start Chrome by hand, as the first step."`
	Attach         *Attach        `key:"attach" doc:"Join a running Chrome, as the first step."`
	Act            *Act           `key:"act" doc:"Click, fill, type, select, press, hover, scroll or upload."`
	Match          *Match         `key:"match" doc:"Pick the candidate for a target or a form."`
	Resolve        *Resolve       `key:"resolve" doc:"Fetch the values of named match results."`
	Fill           *Fill          `key:"fill" doc:"Apply a match result to a target or a form."`
	ProtectedFill  *ProtectedFill `key:"protected_fill" doc:"Fill a form from a secret."`
	CancelExposure *struct{}      `key:"cancel_exposure" doc:"Clear the protected values from the page."`
	Extract        *Extract       `key:"extract" doc:"Get structured data through the model."`
	Screenshot     *struct{}      `key:"screenshot" doc:"Take a PNG; the simulator has no pixels."`
	Status         *struct{}      `key:"status" doc:"Ask whether the browser is alive."`
	Close          *struct{}      `key:"close" doc:"End the session."`
	Eval           *string        `key:"eval" doc:"Run JavaScript in the top page, behind the engine's back."`
	Wait           *Wait          `key:"wait" doc:"Let time pass, as 2s, or wait until something holds; virtual in the simulator."`
	SaveState      *string        `key:"save_state" doc:"Write the cookies and local storage to a file in fixtures."`
	Fault          *Fault         `key:"fault" doc:"Break the browser."`
	Check          *Check         `key:"check" doc:"Read the page itself, never the engine's report."`

	Expect Expectation `key:"expect" doc:"What the step's result must match."`
	Golden *bool       `key:"golden" doc:"false if the golden is not to hold the step's result."`
}

// An Expectation is a map that a result must match.
type Expectation struct{ wire.Value }

// Observe has the arguments of an observe step.
type Observe struct {
	Goal string `key:"goal" doc:"Rank the targets for this goal."`
}

// Launch has the arguments of a launch step.
type Launch struct {
	Binary string `key:"binary" doc:"Chrome's path; may be ${env:NAME}."`
}

// Attach has the arguments of an attach step.
type Attach struct {
	CDPURL string `key:"cdpUrl,required" doc:"A ws or http URL; may be ${env:NAME}."`
}

// A Subject is what a match or a fill is about, and where its candidates come from.
type Subject struct {
	Target    *Target  `key:"target" doc:"A label, or a map of target fields."`
	Form      *Form    `key:"form" doc:"A purpose, or a map of form fields."`
	From      *Source  `key:"from" doc:"A map of keys to values, or a list of candidates."`
	Host      string   `key:"host" doc:"The host that candidates must apply to, if not the page's."`
	Protected []string `key:"protectedTargetRefs" doc:"Refs of more targets to treat as protected."`
}

// Match has the arguments of a match step.
type Match struct {
	Subject
	As        string `key:"as" doc:"A name for the result."`
	Roundtrip bool   `key:"roundtrip" doc:"Pass the result through JSON."`
}

// A Source has values by key, or candidates.
type Source struct {
	Values     map[string]string `shape:"map"`
	Candidates []Candidate       `shape:"list"`
}

// A Candidate is one for a target or, with FieldKeys, for a form.
type Candidate struct {
	Ref           string        `key:"candidateRef" doc:"The candidate's name."`
	Label         string        `key:"label" doc:"What a person calls it."`
	Applicability Applicability `key:"applicability" doc:"The hosts that it is for."`
	Resolve       *Lookup       `key:"resolve" doc:"How a resolver finds its value."`

	FieldKey     string        `key:"fieldKey" doc:"The key of its value."`
	Value        *string       `key:"value" doc:"Its value."`
	Type         CandidateType `key:"type" doc:"The type of its value."`
	SemanticTags []string      `key:"semanticTags" doc:"Meanings that it can fill."`

	FieldKeys  []forms.Key `key:"fieldKeys" doc:"The keys of a group candidate."`
	ItemRef    string      `key:"itemRef" doc:"The stored item of a group candidate."`
	Confidence Confidence  `key:"confidence" doc:"How sure a group candidate is."`
	Secret     string      `key:"secret" doc:"The secret that is a group candidate's artifact."`
	Artifact   wire.Value  `key:"artifact" doc:"A group candidate's values by field key, where they are no secret."`
}

// Applicability says which hosts a candidate is for.
type Applicability struct {
	Target Reach  `key:"target,required" doc:"Every host, or one with its subdomains."`
	Value  string `key:"value" doc:"The host."`
}

// A Lookup is handed to the resolver.
type Lookup struct {
	Kind   string     `key:"kind" doc:"Opaque to the engine."`
	Key    string     `key:"key" doc:"The key under \"with\" that has the value."`
	Params wire.Value `key:"params" doc:"Opaque to the engine."`
}

// Resolve has the arguments of a resolve step.
type Resolve struct {
	Plans []string `key:"plans,required" doc:"Names of match results."`
	With  With     `key:"with" doc:"From resolve.key to a value, or to {secret: NAME}."`
}

// With has what a resolver answers, by the key of a candidate's lookup.
type With map[string]Resolved

// Resolved is a value, or the name of a secret that is an artifact.
type Resolved struct {
	Value  string `shape:"scalar"`
	Secret string `key:"secret,required" doc:"The secret's name."`
}

// Fill has the arguments of a fill step.
type Fill struct {
	Subject
	Plan     string   `key:"plan" doc:"The name of a match result."`
	With     With     `key:"with" doc:"From resolve.key to a value, or to {secret: NAME}. Without it there is no resolver."`
	Policies Policies `key:"policies" doc:"For a form, from fieldKey to policy."`
}

// Policies say, by field key, whether a model may help.
type Policies map[forms.Key]Policy

// ProtectedFill has the arguments of a protected_fill step.
type ProtectedFill struct {
	Form     Form      `key:"form,required" doc:"A purpose, or a map of form fields."`
	Secret   string    `key:"secret,required" doc:"The secret's name."`
	Policies Policies  `key:"policies" doc:"From fieldKey to policy."`
	Fields   []Binding `key:"fields" doc:"Bindings that replace the form's."`
}

// A Binding ties a field key to a target by hand.
type Binding struct {
	FieldKey  forms.Key  `key:"fieldKey,required" doc:"Which value."`
	Target    Target     `key:"target,required" doc:"A label, or a map of target fields."`
	ValueHint forms.Hint `key:"valueHint" doc:"Which part of it, as full_name.given."`
}

// Extract has the arguments of an extract step.
type Extract struct {
	Schema wire.Value `key:"schema,required" doc:"A JSON Schema, or the short form, as {total: number}."`
	Scope  *Scope     `key:"scope" doc:"A label, or a map of scope fields."`
}

// Check has the arguments of a check step.
type Check struct {
	Values  map[string]Live `key:"values" doc:"From CSS selector to the control's live value, or true or false for a checkbox or radio."`
	Text    []string        `key:"text" doc:"Text that is visible on the page."`
	Request *Request        `key:"request" doc:"A request that the page made."`
}

// Live is a control's value, or all that a multiple select has selected.
type Live struct {
	Value    string   `shape:"scalar"`
	Selected []string `shape:"list"`
}

// Request picks the latest request with a method and a path.
type Request struct {
	Method string          `key:"method" doc:"As POST; any if left out."`
	Host   string          `key:"host" doc:"As pay.test; any if left out."`
	Path   string          `key:"path,required" doc:"The path of its URL, as /done.html."`
	Form   map[string]Sent `key:"form" doc:"Fields in its query or body: null for an absent one, a list for a repeated one."`
	Count  *int            `key:"count" doc:"How many there were; may be 0."`
}

// Sent has the values of one field of a request.
type Sent struct {
	Absent bool     `shape:"null"`
	Value  *string  `shape:"scalar"`
	Values []string `shape:"list"`
}
