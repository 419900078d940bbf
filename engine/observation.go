package engine

import "github.com/agentbrowse-go/agentbrowse/engine/forms"

// An Observation is the result of [Session.Observe]. Its lists are in document
// order, across frames and shadow roots; with a goal, Targets are ranked.
type Observation struct {
	Outcome
	Location
	// Status is the document's HTTP status, if that is 400 or more.
	Status        int             `json:"status,omitempty"`
	Mode          ObservationMode `json:"observationMode"`
	Targets       []Target        `json:"targets"`
	Scopes        []Scope         `json:"scopes"`
	Signals       []Signal        `json:"signals"`
	FillableForms []Form          `json:"fillableForms"`
	// Explanation is set if the request asked for it.
	Explanation *Explanation `json:"explanation,omitempty"`
}

// An ObservationMode says how the targets were ordered.
type ObservationMode string

// The observation modes.
const (
	ModeDeterministic ObservationMode = "deterministic_dom"
	ModeHeuristic     ObservationMode = "goal_heuristic_shortlist"
	ModeAssistive     ObservationMode = "goal_assistive_rerank"
)

// A Target is a rendered control.
type Target struct {
	Ref  TargetRef `json:"ref"`
	Kind Kind      `json:"kind"`
	// Label is the accessible name, else nearby text, less a trailing ":" or "*".
	Label string `json:"label"`
	// Caption is the label that a person sees by a field, if Label is something else.
	Caption            string             `json:"caption,omitempty"`
	Capability         Capability         `json:"capability"`
	Availability       Availability       `json:"availability"`
	AvailabilityReason AvailabilityReason `json:"availabilityReason,omitempty"`
	// SurfaceRef is its innermost scope, if it is in one.
	SurfaceRef ScopeRef      `json:"surfaceRef,omitempty"`
	Meaning    forms.Meaning `json:"meaning,omitempty"`

	TestID       string     `json:"testId,omitempty"`
	Placeholder  string     `json:"placeholder,omitempty"`
	InputName    string     `json:"inputName,omitempty"`
	InputType    InputType  `json:"inputType,omitempty"`
	Autocomplete string     `json:"autocomplete,omitempty"`
	Validation   Validation `json:"validation,omitzero"`
	State        State      `json:"state,omitzero"`
	Options      []Option   `json:"options,omitempty"`
	// Context is the label of the innermost scope that has one.
	Context string `json:"context,omitempty"`
	// FramePath names each iframe from the top down, by title, name, id or position.
	FramePath []string `json:"framePath,omitempty"`
	// Origin is set where its frame's differs from the page's.
	Origin Origin `json:"origin,omitempty"`

	// PageOrigin, the Purpose of the form that binds it and its Qualifier let a target
	// be matched without its observation, also after JSON. Goldens leave them out.
	PageOrigin Origin          `json:"pageOrigin,omitempty" wire:"-"`
	Purpose    forms.Purpose   `json:"purpose,omitempty" wire:"-"`
	Qualifier  forms.Qualifier `json:"qualifier,omitempty" wire:"-"`
}

// A Kind is one of the constants, or else an ARIA role such as "combobox".
type Kind string

// The kinds of HTML's own controls.
const (
	KindInput    Kind = "input"
	KindTextarea Kind = "textarea"
	KindSelect   Kind = "select"
	KindCheckbox Kind = "checkbox"
	KindRadio    Kind = "radio"
	KindButton   Kind = "button"
	KindLink     Kind = "link"
)

// An InputType is an input element's type as the browser takes it: in lower
// case, and "text" if missing or unknown.
type InputType string

// A Capability says whether a target is there to be used or only to be read.
type Capability string

// The capabilities.
const (
	Actionable    Capability = "actionable"
	Informational Capability = "informational" // read-only, or disabled with no sign of changing
)

// An Availability says whether a target can be used now.
type Availability string

// The availabilities.
const (
	Available       Availability = "available"
	Gated           Availability = "gated"
	SurfaceInactive Availability = "surface-inactive"
)

// An AvailabilityReason says why a target is not available.
type AvailabilityReason string

// The reasons.
const (
	ReasonRequiredEmpty AvailabilityReason = "required_field_empty" // an earlier one of its form
	ReasonDisabled      AvailabilityReason = "disabled"
	ReasonInert         AvailabilityReason = "inert" // behind a modal dialog too
)

// Validation holds a control's constraints, as its attributes give them, and the
// page's complaint.
type Validation struct {
	Required  bool   `json:"required,omitempty"`
	Pattern   string `json:"pattern,omitempty"`
	MinLength int    `json:"minLength,omitempty"`
	MaxLength int    `json:"maxLength,omitempty"`
	Min       string `json:"min,omitempty"`
	Max       string `json:"max,omitempty"`
	Step      string `json:"step,omitempty"`
	// Message is what the page shows as the field's error. The browser's own bubble is
	// not read. For a protected field that holds a value it is "[redacted]".
	Message string `json:"message,omitempty"`
}

// A State is a control's live state. A pointer is nil where it does not apply.
type State struct {
	// Filled is set for every control that holds text or a choice.
	Filled *bool `json:"filled,omitempty"`
	// Value is left out for a protected control. A multiple select has Values.
	Value  string   `json:"value,omitempty"`
	Values []string `json:"values,omitempty"`
	// Protected marks a password, card or document field, and any control that
	// a protected fill wrote.
	Protected bool  `json:"protected,omitempty"`
	Checked   *bool `json:"checked,omitempty"`
	Selected  *bool `json:"selected,omitempty"`
	Expanded  *bool `json:"expanded,omitempty"`
	Disabled  bool  `json:"disabled,omitempty"`
	ReadOnly  bool  `json:"readonly,omitempty"`
	// Invalid is set if the page marks it so, or its value fails a constraint.
	// A required control that is merely empty is not invalid.
	Invalid bool `json:"invalid,omitempty"`
	// Honeypot marks a field that is there for bots alone, and must stay empty.
	Honeypot bool `json:"honeypot,omitempty"`
}

// An Option is one choice of a select.
type Option struct {
	Label    string `json:"label"`
	Value    string `json:"value"`
	Disabled bool   `json:"disabled,omitempty"`
}

// A Scope is a part of the page that holds targets together.
type Scope struct {
	Ref              ScopeRef   `json:"ref"`
	Kind             ScopeKind  `json:"kind"`
	Label            string     `json:"label,omitempty"`
	ParentSurfaceRef ScopeRef   `json:"parentSurfaceRef,omitempty"`
	ChildSurfaceRefs []ScopeRef `json:"childSurfaceRefs,omitempty"`
	// Targets are those whose innermost scope this is.
	Targets  []TargetRef `json:"targets"`
	Lifetime Lifetime    `json:"extractScopeLifetime"`
}

// A ScopeKind is "form", "dialog", "menu", "listbox", "popover", "tabpanel",
// "details", "group", "region" or [PageScope].
type ScopeKind string

// PageScope is the whole page. It is listed only when a fillable form has no
// other scope.
const PageScope ScopeKind = "page"

// A Lifetime says for how long a scope can be extracted from.
type Lifetime string

// The lifetimes.
const (
	Durable  Lifetime = "durable"  // while it is in the document
	Snapshot Lifetime = "snapshot" // until the next act or navigation
)

// A Signal is something that the page is telling its user.
type Signal struct {
	Kind      SignalKind `json:"kind"`
	Text      string     `json:"text"`
	FramePath []string   `json:"framePath,omitempty"`
}

// A SignalKind is a signal's kind.
type SignalKind string

// The kinds of signal.
const (
	SignalDialog SignalKind = "dialog" // alert, confirm and prompt too
	SignalAlert  SignalKind = "alert"
	SignalStatus SignalKind = "status"
	SignalNotice SignalKind = "notice" // styled as a message, without a role
)

// A Form is a login, an identity or a payment card that stored values can fill.
// It need not be a form element, or sit in one frame.
type Form struct {
	FillRef    FillRef         `json:"fillRef"`
	PageRef    PageRef         `json:"pageRef"`
	ScopeRef   ScopeRef        `json:"scopeRef"`
	Purpose    forms.Purpose   `json:"purpose"`
	PageOrigin Origin          `json:"pageOrigin"`
	Presence   Presence        `json:"presence"`
	LoginStep  forms.LoginStep `json:"loginStep,omitempty"`
	// Fields are in the order in which they are filled.
	Fields []Field `json:"fields"`
}

// A Presence says whether a form is on the page.
type Presence string

// The presences.
const (
	Present Presence = "present"
	Unknown Presence = "unknown" // listed before, and now hidden
	Absent  Presence = "absent"  // listed before, and now gone; said once
)

// A Field binds a stored value, or a part of one, to a target.
type Field struct {
	Key       forms.Key  `json:"fieldKey"`
	TargetRef TargetRef  `json:"targetRef"`
	Label     string     `json:"label"`
	Required  bool       `json:"required"`
	Hint      forms.Hint `json:"valueHint"`
	// Origin is set where its frame's differs from the page's.
	Origin Origin `json:"origin,omitempty"`
}
