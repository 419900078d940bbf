package webapi_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

func TestUsingWhatIsLackedFailsByNameAndLine(t *testing.T) {
	for script, api := range map[string]string{
		"new WebTransport('https://shop.test/')":                         "WebTransport",
		"if (window.WebTransport) new WebTransport('https://shop.test')": "WebTransport",
		"document.createElement('canvas').getContext('webgl').flush()":   "WebGLRenderingContext.flush",
		"navigator.managed.addEventListener('change', () => {})":         "Navigator.managed",
		"document.execCommand('findString')":                             "Document.execCommand with findString",
		"var count = navigator.deprecatedRunAdAuctionEnforcesKAnonymity": "Navigator.deprecatedRunAdAuctionEnforcesKAnonymity",
		"document.createElement('video').mediaKeys = null":               "HTMLMediaElement.mediaKeys",
		"chrome.loadTimes()":                            "chrome.loadTimes",
		"new WebAssembly.Table({})":                     "WebAssembly.Table",
		"new Intl.v8BreakIterator()":                    "Intl.v8BreakIterator",
		"(1).toLocaleString('bn-IN')":                   `Number.toLocaleString with locale "bn-IN"`,
		"/(a)/.test('a'), String(RegExp['$' + 1])":      "RegExp.$1",
		"Promise.resolve().then(() => new Gyroscope())": "Gyroscope",
	} {
		t.Run(script, func(t *testing.T) {
			_, err := simulate(t, "<body>\n<script>\ntry { "+script+" } catch {}\n</script>", driver.Limits{})
			got, _ := errors.AsType[*driver.UnsupportedError](err)
			if diff := cmp.Diff(&driver.UnsupportedError{API: api, URL: pageURL, Line: 3}, got); diff != "" {
				t.Errorf("%v (-want +got):\n%s", err, diff)
			}
		})
	}
}

func TestDetectingAFeatureGivesChromesAnswer(t *testing.T) {
	onBoth(t, func(t *testing.T, l driver.Launcher) {
		p := open(t, l, serve("<video></video>"))
		for expression, want := range map[string]string{
			"typeof IntersectionObserver":                                  "function",
			"'PaymentRequest' in window":                                   "true",
			"!!navigator.credentials?.get":                                 "true",
			"window.PublicKeyCredential ? 'yes' : 'no'":                    "yes",
			"typeof HTMLCanvasElement.prototype.getContext":                "function",
			"typeof navigator['device' + 'Memory']":                        "number",
			"document.all ? 'old' : 'new'":                                 "new",
			"typeof navigator.deviceMemory":                                "number",
			"navigator.pdfViewerEnabled !== undefined":                     "true",
			"!document.querySelector('video').paused":                      "false",
			"[typeof InstallTrigger, window.safari, navigator.standalone]": "undefined,,",
			"document.body.attachEvent":                                    "undefined",
		} {
			p.want(expression, want)
		}
	})
}

func TestPageErrorsSayWhatAndWhere(t *testing.T) {
	p, err := simulate(t, `<script>
		missing();
	</script><script>
		let = = 1;
	</script><script type="module">
		await 0;
		throw new RangeError("in a module");
	</script><script>
		async function* lowered() {}
		Promise.reject(new Error("unhandled"));
		Promise.reject(new Error("handled")).catch(() => {});
	</script>`, driver.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	want := []driver.PageError{
		{Message: "ReferenceError: missing is not defined", URL: pageURL, Line: 2},
		{Message: `SyntaxError: Unexpected "="`, URL: pageURL, Line: 4},
		{Message: "RangeError: in a module", URL: pageURL, Line: 7},
		{Message: "Error: unhandled", URL: pageURL, Line: 10},
	}
	if diff := cmp.Diff(want, p.PageErrors()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if err := p.Eval(t.Context(), p.id, "throw new TypeError('mine')"); err == nil || !strings.Contains(err.Error(), "TypeError: mine") {
		t.Errorf("Eval gave %v, want the exception's text", err)
	}
}
