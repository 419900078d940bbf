package field

import (
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/dlclark/regexp2/v2"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/unicodesets"
)

// PatternTime is how long one pattern may take over one value.
const PatternTime = time.Second

// ErrSlowPattern is the failure of a pattern that backtracks without end.
var ErrSlowPattern = errors.New("the pattern takes too long to match")

const cachedPatterns = 256

var patterns struct {
	sync.Mutex
	compiled map[string]*regexp2.Regexp // nil for an invalid pattern
}

// matchesPattern reports whether a pattern attribute matches the whole value.
// An invalid pattern is no constraint.
func matchesPattern(pattern, value string) (bool, error) {
	re := compilePattern(pattern)
	if re == nil {
		return true, nil
	}
	ok, err := re.MatchString(value)
	if err != nil {
		return false, ErrSlowPattern // regexp2's own error quotes the value
	}
	return ok, nil
}

func compilePattern(pattern string) *regexp2.Regexp {
	patterns.Lock()
	defer patterns.Unlock()
	re, known := patterns.compiled[pattern]
	if known {
		return re
	}
	if source, ok := unicodesets.Translate(pattern); ok {
		if compiled, err := regexp2.Compile(`^(?:`+source+`)(?![\s\S])`, regexp2.ECMAScript|regexp2.Unicode); err == nil {
			re, compiled.MatchTimeout = compiled, PatternTime
		}
	}
	if patterns.compiled == nil || len(patterns.compiled) >= cachedPatterns {
		patterns.compiled = map[string]*regexp2.Regexp{}
	}
	patterns.compiled[strings.Clone(pattern)] = re
	return re
}
