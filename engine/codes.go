package engine

import "slices"

// A Command is a command's name on the wire, and a scenario step's.
type Command string

// The commands that have codes or outcome types.
const (
	CommandLaunch        Command = "launch"
	CommandAttach        Command = "attach"
	CommandNavigate      Command = "navigate"
	CommandObserve       Command = "observe"
	CommandAct           Command = "act"
	CommandRead          Command = "read"
	CommandWait          Command = "wait"
	CommandExtract       Command = "extract"
	CommandScreenshot    Command = "screenshot"
	CommandStatus        Command = "status"
	CommandClose         Command = "close"
	CommandFill          Command = "fill"
	CommandProtectedFill Command = "protected_fill"
)

// An OutcomeType is the broad class of a success or a failure.
type OutcomeType string

// The outcome types.
const (
	NavigationCompleted  OutcomeType = "navigation_completed"
	ObservationCompleted OutcomeType = "observation_completed"
	ActionCompleted      OutcomeType = "action_completed"
	PartialProgress      OutcomeType = "partial_progress"
	ReadCompleted        OutcomeType = "read_completed"
	WaitCompleted        OutcomeType = "wait_completed"
	ExtractionCompleted  OutcomeType = "extraction_completed"
	ScreenshotCaptured   OutcomeType = "screenshot_captured"
	BrowserAlive         OutcomeType = "browser_alive"
	BrowserNotRunning    OutcomeType = "browser_not_running"
	BrowserClosed        OutcomeType = "browser_closed"

	Blocked                 OutcomeType = "blocked"
	BindingStale            OutcomeType = "binding_stale"
	Unsupported             OutcomeType = "unsupported"
	ProtectedExposureActive OutcomeType = "protected_exposure_active"
)

// A Code is a stable error code. It is an error itself, so that
// errors.Is(err, engine.CodeStaleTarget) works.
type Code string

func (c Code) Error() string { return string(c) }

// The error codes. [Contract] says when each comes and what to do about it.
const (
	CodeBrowserLaunchFailed     Code = "browser_launch_failed"
	CodeBrowserAttachFailed     Code = "browser_attach_failed"
	CodeBrowserConnectionFailed Code = "browser_connection_failed"
	CodeBrowserCloseFailed      Code = "browser_close_failed"
	CodeNavigationFailed        Code = "navigation_failed"

	CodeObserveFailed           Code = "observe_failed"
	CodeProtectedObserveBlocked Code = "protected_observe_blocked"

	CodeUnknownTargetRef          Code = "unknown_target_ref"
	CodeStaleTargetRef            Code = "stale_target_ref"
	CodeActionNotAllowedForTarget Code = "action_not_allowed_for_target"
	CodeTargetSurfaceNotLive      Code = "target_surface_not_live"
	CodeStaleTarget               Code = "stale_target"
	CodeTargetSurfaceInactive     Code = "target_surface_inactive"
	CodeTargetSurfaceUnavailable  Code = "target_surface_unavailable"
	CodeTargetNotActionable       Code = "target_not_actionable"
	CodeTargetGated               Code = "target_gated"
	CodeTargetDisabled            Code = "target_disabled"
	CodeTargetReadonly            Code = "target_readonly"
	CodeValidationBlocked         Code = "validation_blocked"
	CodeNoObservableProgress      Code = "no_observable_progress"
	CodeActFailed                 Code = "act_failed"

	CodeReadFailed   Code = "read_failed"
	CodeWaitTimedOut Code = "wait_timed_out"
	CodeWaitFailed   Code = "wait_failed"

	CodeInvalidExtractSchema   Code = "invalid_extract_schema"
	CodeUnknownScopeRef        Code = "unknown_scope_ref"
	CodeInvalidExtractScope    Code = "invalid_extract_scope"
	CodeExpiredExtractScope    Code = "expired_extract_scope"
	CodeStaleExtractScope      Code = "stale_extract_scope"
	CodeExtractOutputTruncated Code = "extract_output_truncated"
	CodeExtractFailed          Code = "extract_failed"

	CodeProtectedScreenshotBlocked Code = "protected_screenshot_blocked"
	CodeScreenshotFailed           Code = "screenshot_failed"

	CodeMatchNoMatch             Code = "match_no_match"
	CodeMatchAmbiguous           Code = "match_ambiguous"
	CodeMatchResolverRequired    Code = "match_resolver_required"
	CodeMatchValueUnavailable    Code = "match_value_unavailable"
	CodeMatchArtifactUnavailable Code = "match_artifact_unavailable"

	CodePageResolutionFailed Code = "page_resolution_failed"
)

// A Row is one way in which one command can end.
type Row struct {
	Command     Command
	Code        Code // empty for a success
	OutcomeType OutcomeType
	Cause       string
	Remedy      string // empty where nothing needs doing
}

const (
	unreachable       = "the browser is unreachable"
	unreachableRemedy = "launch or attach a new session"
)

// contract is the one table of outcomes. Act's codes stand in the order checked.
var contract = []Row{
	{CommandLaunch, CodeBrowserLaunchFailed, Blocked, "the browser did not start", "check that the browser is installed and can run here"},
	{CommandAttach, CodeBrowserAttachFailed, Blocked, "nothing speaks CDP at that URL", "start Chrome with --remote-debugging-port and pass its URL"},

	{CommandNavigate, "", NavigationCompleted, "a document arrived, an HTTP error page included", ""},
	{CommandNavigate, CodeBrowserConnectionFailed, Blocked, unreachable, unreachableRemedy},
	{CommandNavigate, CodeNavigationFailed, Blocked, "no document arrived", "check the URL and that its host is reachable"},

	{CommandObserve, "", ObservationCompleted, "the page was read", ""},
	{CommandObserve, CodeBrowserConnectionFailed, Blocked, unreachable, unreachableRemedy},
	{CommandObserve, CodeObserveFailed, Blocked, "the page could not be read, or the model failed", "observe again, without a goal if the model failed"},
	{CommandObserve, CodeProtectedObserveBlocked, ProtectedExposureActive, "a goal was given while a protected value is on the page", "observe without a goal, or submit the form or cancel the exposure first"},

	{CommandAct, "", ActionCompleted, "the input landed", ""},
	{CommandAct, "", PartialProgress, "the input landed but needs another step, as text in a combobox with no option picked", "observe, then pick an option"},
	{CommandAct, CodeBrowserConnectionFailed, Blocked, unreachable, unreachableRemedy},
	{CommandAct, CodeUnknownTargetRef, Blocked, "this session never issued the ref", "observe, and use a ref from the result"},
	{CommandAct, CodeStaleTargetRef, BindingStale, "a later observe, a navigation or a stale_target retired the ref", "observe again and use the new ref"},
	{CommandAct, CodeActionNotAllowedForTarget, Unsupported, "the target does not take that action, as fill on a button", "use an action that suits the target's kind"},
	{CommandAct, CodeTargetSurfaceNotLive, Blocked, "the target's scope has left the document", "observe again to see what took its place"},
	{CommandAct, CodeStaleTarget, BindingStale, "the target is gone, or has become another control", "observe again and use the new ref"},
	{CommandAct, CodeTargetSurfaceInactive, Blocked, "the target's dialog, menu, listbox, popover, tab panel or details is closed", "open it first"},
	{CommandAct, CodeTargetSurfaceUnavailable, Blocked, "the target's scope is hidden or inert, or a modal is over it", "close the modal or reveal the scope, then try again"},
	{CommandAct, CodeTargetNotActionable, Unsupported, "the element itself is hidden or covered", "reveal or uncover it, or observe again and pick another target"},
	{CommandAct, CodeTargetGated, Blocked, "the target is disabled until an earlier required control of its form has a value", "fill that control first"},
	{CommandAct, CodeTargetDisabled, Blocked, "the target is disabled, by a fieldset or aria-disabled too", "do what the page asks for to enable it"},
	{CommandAct, CodeTargetReadonly, Blocked, "fill or type on a read-only control", "change it through the page's own picker or edit button"},
	{CommandAct, CodeValidationBlocked, Blocked, "the page's validation stopped a submit", "correct the invalid fields and submit again"},
	{CommandAct, CodeNoObservableProgress, Blocked, "a click or press changed nothing and sent nothing within the wait", "observe before repeating it: a slow page may still react"},
	{CommandAct, CodeActFailed, Blocked, "anything else: the value did not stay, there is no such option, or no file chooser opened", "check the value against the control; if the input was sent, observe before repeating it"},

	{CommandExtract, "", ExtractionCompleted, "the model's answer fits the schema", ""},
	{CommandExtract, CodeBrowserConnectionFailed, Blocked, unreachable, unreachableRemedy},
	{CommandExtract, CodeInvalidExtractSchema, Blocked, "the schema is not a supported shape", "pass a JSON Schema of an object, or the short form, as {total: number}"},
	{CommandExtract, CodeUnknownScopeRef, Blocked, "this session never issued the ref", "observe, and use a scope's ref from the result"},
	{CommandExtract, CodeInvalidExtractScope, Unsupported, "the ref was issued, but not for a scope", "use a scope's ref, such as the target's surfaceRef"},
	{CommandExtract, CodeExpiredExtractScope, BindingStale, "a snapshot scope was used after an act or a navigation", "observe again, then extract"},
	{CommandExtract, CodeStaleExtractScope, BindingStale, "the scope has left the document", "observe again and use the new ref"},
	{CommandExtract, CodeExtractOutputTruncated, Blocked, "the model's answer was cut off", "ask for less, with a smaller schema or scope, or raise the output limit"},
	{CommandExtract, CodeExtractFailed, Blocked, "anything else, no assistive runtime included", "check the assistive runtime, then try again"},

	{CommandRead, "", ReadCompleted, "the page was read", ""},
	{CommandRead, CodeBrowserConnectionFailed, Blocked, unreachable, unreachableRemedy},
	{CommandRead, CodeUnknownScopeRef, Blocked, "this session never issued the ref", "observe, and use a scope's ref from the result"},
	{CommandRead, CodeInvalidExtractScope, Unsupported, "the ref was issued, but not for a scope", "use a scope's ref, such as the target's surfaceRef"},
	{CommandRead, CodeStaleExtractScope, BindingStale, "the scope has left the document", "observe again and use the new ref"},
	{CommandRead, CodeReadFailed, Blocked, "the page could not be read", "check with status that a page is open, then read again"},

	{CommandWait, "", WaitCompleted, "the condition holds", ""},
	{CommandWait, CodeBrowserConnectionFailed, Blocked, unreachable, unreachableRemedy},
	{CommandWait, CodeWaitTimedOut, Blocked, "the condition did not hold in time", "read the page to see what it shows instead, or raise the timeout"},
	{CommandWait, CodeWaitFailed, Blocked, "the condition is empty or malformed, or the page could not be read", "check the condition, and that a page is open"},

	{CommandScreenshot, "", ScreenshotCaptured, "the PNG was written", ""},
	{CommandScreenshot, CodeProtectedScreenshotBlocked, ProtectedExposureActive, "a protected value is on the page", "submit the form or cancel the exposure first"},
	{CommandScreenshot, CodeBrowserConnectionFailed, Blocked, unreachable, unreachableRemedy},
	{CommandScreenshot, CodeScreenshotFailed, Blocked, "anything else; on the simulator, always", "use Chrome, and a path that can be written"},

	{CommandStatus, "", BrowserAlive, "the browser answers", ""},
	{CommandStatus, "", BrowserNotRunning, "the browser is closed or gone", unreachableRemedy},
	{CommandStatus, "", ProtectedExposureActive, "a protected value is on a page", "submit the form or cancel the exposure"},

	{CommandClose, "", BrowserClosed, "the browser ended, or the session detached from it", ""},
	{CommandClose, CodeBrowserCloseFailed, Blocked, "the browser would not end", "close again"},

	{CommandFill, CodeMatchNoMatch, Blocked, "the plan is a no-match, or is for another target, form or shape", "match this target or form, with a candidate that fits it"},
	{CommandFill, CodeMatchAmbiguous, Blocked, "the plan is ambiguous", "match again with one of its candidates"},
	{CommandFill, CodeMatchResolverRequired, Blocked, "the plan needs a resolver or a group filler that was not given", "pass one, or resolve the plan first"},
	{CommandFill, CodeMatchValueUnavailable, Blocked, "a ready plan was serialised, and so lost its value", "match again in the process that fills"},
	{CommandFill, CodeMatchArtifactUnavailable, Blocked, "a ready_group plan was serialised, and so lost its artifact", "match again in the process that fills"},

	{CommandProtectedFill, CodeBrowserConnectionFailed, Blocked, unreachable, unreachableRemedy},
	{CommandProtectedFill, CodePageResolutionFailed, Blocked, "the form's page is closed", "open the page again, observe, and fill the new form"},
}

// Contract returns every outcome of every command, grouped by command.
func Contract() []Row { return slices.Clone(contract) }

// Codes returns the error codes of a command.
func (c Command) Codes() []Code {
	var codes []Code
	for _, row := range contract {
		if row.Command == c && row.Code != "" {
			codes = append(codes, row.Code)
		}
	}
	return codes
}

// OutcomeTypes returns the outcome types of a command's successes and failures.
func (c Command) OutcomeTypes() []OutcomeType {
	var types []OutcomeType
	for _, row := range contract {
		if row.Command == c && !slices.Contains(types, row.OutcomeType) {
			types = append(types, row.OutcomeType)
		}
	}
	return types
}

func (c Code) row() Row {
	for _, row := range contract {
		if row.Code == c {
			return row
		}
	}
	return Row{Code: c, OutcomeType: Blocked}
}
