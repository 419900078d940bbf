package driver

import (
	"cmp"
	"net/http"
	"time"
)

// An Environment is the world that a browser's pages see.
type Environment struct {
	// Transport answers every HTTP request of every page, and nothing else is
	// reachable. It sees each hop of a redirect, with the browser's cookies and
	// the whole body; an error from it is a network error. An answer's body
	// may come bit by bit or never end, and that of a 101 must be writable, as
	// an [http.Transport] gives it. It is called from several goroutines. If it is nil, pages use the real network.
	//
	// Fonts, media and favicons decide nothing about a form, so a
	// backend need not ask for them.
	Transport http.RoundTripper

	// Clock is the time that pages see when the browser starts; it runs on from
	// there. If it is zero, pages get the real time and real randomness.
	Clock time.Time
	// Seed starts Math.random anew in each document, as the state of mulberry32. The
	// bytes of crypto.getRandomValues and randomUUID come from a second such generator,
	// whose state is the seed XOR the FNV-1a hash of the document's path.
	Seed uint32
	// Scripted says that calls follow each other without a pause that means
	// anything. A backend with a virtual clock then lets no time pass between
	// them, so that a busy machine can't change a run.
	Scripted bool

	// Viewport is the size of every page, and of the screen.
	Viewport Viewport

	// InitScript runs in each new document of every frame, before the page's own
	// scripts and whatever its policy allows. What it throws is a [PageError].
	InitScript string
	// State is what the browser starts with.
	State State
	// Console, if set, hears each line of every page's console. It must be quick, and
	// may be called from several goroutines.
	Console func(Message)

	Limits Limits
}

// A Viewport is a size in CSS pixels. The zero value is 1280×720.
type Viewport struct {
	Width, Height int
}

// WithDefaults returns the viewport with each zero field set to its default.
func (v Viewport) WithDefaults() Viewport {
	return Viewport{Width: cmp.Or(v.Width, 1280), Height: cmp.Or(v.Height, 720)}
}

// InitScriptURL stands for the address of [Environment.InitScript] in errors.
const InitScriptURL = "init_script"

// MaxNesting is how deep elements may nest.
const MaxNesting = 512

// StretchesPerCall is how many times the limit on script time all the scripts of
// one call may take. The limit itself is on one stretch: a script and its microtasks.
const StretchesPerCall = 5

// Limits bound what a page may cost. A zero field has its default. Past a
// limit, the call fails at once with a [*LimitError].
type Limits struct {
	ResourceBytes int           // one page, stylesheet or script; 10 MiB
	Elements      int           // in one page; 200,000
	Frames        int           // in one page; 200
	FrameDepth    int           // frames inside frames; 16
	Redirects     int           // redirects and refreshes in a row; 20
	ScriptTime    time.Duration // of CPU, for scripts that run without a break; 8 s
	ScriptMemory  int           // in bytes; 512 MiB
}

// WithDefaults returns the limits with each zero field set to its default.
func (l Limits) WithDefaults() Limits {
	return Limits{
		ResourceBytes: cmp.Or(l.ResourceBytes, 10<<20),
		Elements:      cmp.Or(l.Elements, 200_000),
		Frames:        cmp.Or(l.Frames, 200),
		FrameDepth:    cmp.Or(l.FrameDepth, 16),
		Redirects:     cmp.Or(l.Redirects, 20),
		ScriptTime:    cmp.Or(l.ScriptTime, 8*time.Second),
		ScriptMemory:  cmp.Or(l.ScriptMemory, 512<<20),
	}
}

// A Limit is the name by which a limit fails.
type Limit string

// The names of the limits.
const (
	LimitResourceBytes Limit = "resource size"
	LimitElements      Limit = "elements"
	LimitNesting       Limit = "nesting"
	LimitFrames        Limit = "frames"
	LimitFrameDepth    Limit = "frame depth"
	LimitRedirects     Limit = "redirects"
	LimitScriptTime    Limit = "script time"
	LimitScriptMemory  Limit = "script memory"
	LimitCallDepth     Limit = "call depth"
)
