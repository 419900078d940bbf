package field

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// Parse reads a value as valueAsNumber does.
func (t Type) Parse(value string) (float64, bool) {
	switch {
	case t == Number || t == Range:
		return parseFloat(value)
	case t.IsTemporal():
		return t.parseTemporal(value)
	}
	return 0, false
}

// Format is the inverse of Parse. It returns "" for a number that is no value.
func (t Type) Format(number float64) string {
	switch {
	case math.IsNaN(number) || math.IsInf(number, 0):
		return ""
	case t.IsTemporal():
		return t.formatTemporal(number)
	case number == 0:
		return "0"
	case math.Abs(number) >= 1e21 || math.Abs(number) < 1e-6:
		return strings.Replace(strconv.FormatFloat(number, 'e', -1, 64), "e-0", "e-", 1)
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}

func parseFloat(s string) (float64, bool) {
	if s == "" || s[0] == '+' || strings.HasSuffix(s, ".") || strings.Trim(s, "0123456789.eE+-") != "" {
		return 0, false
	}
	number, err := strconv.ParseFloat(s, 64)
	return number, err == nil
}

// ParseInt reads an integer attribute: leading space and trailing text are ignored.
func ParseInt(s string) (int, bool) {
	s = strings.TrimLeft(s, Whitespace)
	end := 0
	for end < len(s) && ('0' <= s[end] && s[end] <= '9' || end == 0 && (s[0] == '-' || s[0] == '+')) {
		end++
	}
	number, err := strconv.ParseInt(s[:end], 10, 32)
	return int(number), err == nil
}

func numberFromTyped(text string) string {
	text = strings.TrimSuffix(strings.TrimPrefix(text, "+"), ".")
	if _, ok := parseFloat(text); !ok {
		return ""
	}
	return text
}

// FilterNumber returns the part of text that a number input lets a user type
// between before and after.
func FilterNumber(before, text, after string) string {
	const signs, exponents = "+-", "eE"
	left := before
	for _, r := range text {
		if '０' <= r && r <= '９' {
			r += '0' - '０'
		}
		whole := left + after
		ok := false
		switch {
		case '0' <= r && r <= '9':
			ok = left != "" || after == "" || !strings.Contains(signs, after[:1])
		case r == '.':
			ok = !strings.Contains(whole, ".") && !strings.ContainsAny(left, exponents)
		case r == 'e' || r == 'E':
			ok = !strings.ContainsAny(whole, exponents) && !strings.Contains(after, ".")
		case r == '+' || r == '-':
			ok = strings.Count(whole, "+")+strings.Count(whole, "-") < 2 &&
				(!strings.ContainsAny(whole, exponents) || left == "" || strings.Contains(exponents, left[len(left)-1:]))
		}
		if ok {
			left += string(r)
		}
	}
	return left[len(before):]
}

// steps is the set of values that min, max and step allow.
type steps struct {
	low, high  float64
	base, size float64 // size is zero for step=any
}

func (in Input) steps() steps {
	t := in.Type
	s := steps{low: math.Inf(-1), high: math.Inf(1)}
	if t == Range {
		s.low, s.high = 0, 100
	}
	if t == Week {
		s.base = -3 * day // the Monday before the epoch
	}
	if value, ok := t.Parse(in.attr("value")); ok {
		s.base = value
	}
	if low, ok := t.Parse(in.attr("min")); ok {
		s.low, s.base = low, low
	}
	if high, ok := t.Parse(in.attr("max")); ok {
		s.high = high
	}
	if t == Range {
		s.high = max(s.low, s.high)
	}
	s.size = t.stepSize(in.attr("step"))
	return s
}

func (t Type) stepSize(attr string) float64 {
	if strings.EqualFold(attr, "any") {
		return 0
	}
	step, ok := parseFloat(attr)
	if !ok || step <= 0 {
		step = 1
		if t == Time || t == DateTime {
			step = 60
		}
	}
	whole := max(1, math.Round(step))
	switch t {
	case Date:
		return whole * day
	case Week:
		return whole * 7 * day
	case Month:
		return whole
	case Time, DateTime:
		return max(1, math.Round(step*second))
	}
	return step
}

// decimal rids a number of the noise of binary fractions.
func decimal(number float64) float64 {
	number, _ = strconv.ParseFloat(strconv.FormatFloat(number, 'g', 15, 64), 64)
	return number
}

// at returns the value that lies a number of steps from the base.
func (s steps) at(count float64) float64 {
	// The sum has no more good digits than the larger term: 33.4 - 33 is 0.4.
	offset := count * s.size
	larger := max(math.Abs(s.base), math.Abs(offset), s.size)
	places := int(max(0, 14-math.Floor(math.Log10(larger))))
	value, _ := strconv.ParseFloat(strconv.FormatFloat(s.base+offset, 'f', places, 64), 64)
	return value
}

// count returns how many steps from the base a value lies. Like Chrome, it
// forgives an error of single precision.
func (s steps) count(value float64) float64 {
	count := (value - s.base) / s.size
	if whole := math.Round(count); math.Abs(count-whole) <= 1.0/(1<<24) {
		return whole
	}
	return count
}

func (in Input) checkNumber(text string) driver.Validity {
	value, ok := in.Type.Parse(text)
	if !ok {
		return 0
	}
	s := in.steps()
	var failed driver.Validity
	if value < s.low {
		failed |= driver.RangeUnderflow
	}
	if value > s.high {
		failed |= driver.RangeOverflow
	}
	if in.Type == Time && s.low > s.high && failed != driver.RangeUnderflow|driver.RangeOverflow {
		failed = 0 // the range spans midnight
	}
	if s.size > 0 && s.count(value) != math.Round(s.count(value)) {
		failed |= driver.StepMismatch
	}
	return failed
}

// HasRange reports whether a minimum or a maximum applies.
func (in Input) HasRange() bool {
	s := in.steps()
	return in.Type.IsNumeric() && (!math.IsInf(s.low, 0) || !math.IsInf(s.high, 0))
}

func (in Input) clampToRange(text string) string {
	s := in.steps()
	value, ok := parseFloat(text)
	if !ok {
		value = (s.low + s.high) / 2
	}
	value = min(max(value, s.low), s.high)
	if s.size > 0 {
		count := math.Round(decimal(s.count(value)))
		if s.at(count) > s.high {
			count--
		} else if s.at(count) < s.low {
			count++
		}
		if aligned := s.at(count); s.low <= aligned && aligned <= s.high {
			value = aligned
		}
	}
	return Range.Format(value)
}

// ErrNoStep is the failure to step an input that has no steps.
var ErrNoStep = errors.New("the input has no allowed value step")

// Step returns the value after stepUp(by), or stepDown(-by).
func (in Input) Step(text string, by int) (string, error) {
	s := in.steps()
	if !in.Type.IsNumeric() || s.size == 0 {
		return text, ErrNoStep
	}
	return in.step(s, text, by), nil
}

func (in Input) step(s steps, text string, by int) string {
	old, had := in.Type.Parse(text)
	count := math.Floor(s.count(old))
	if by < 0 {
		count = math.Ceil(s.count(old))
	}
	first, last := math.Ceil(s.count(s.low)), math.Floor(s.count(s.high))
	value := s.at(min(max(count+float64(by), first), last))
	if first > last || had && (by > 0 && value < old || by < 0 && value > old) {
		return text
	}
	return in.Type.Format(value)
}

// StepByKey returns the value after a key of a number input or a slider, which
// may be one that does nothing.
func (in Input) StepByKey(text, key string) string {
	s := in.steps()
	if s.size == 0 {
		s.size = 1
		s.base, _ = in.Type.Parse(text)
		if in.Type == Range {
			s.size = (s.high - s.low) / 100
		}
	}
	slider := in.Type == Range
	value, _ := in.Type.Parse(text)
	page := max((s.high-s.low)/10, s.size)
	switch {
	case s.size == 0:
	case key == "ArrowUp" || slider && key == "ArrowRight":
		return in.step(s, text, 1)
	case key == "ArrowDown" || slider && key == "ArrowLeft":
		return in.step(s, text, -1)
	case slider && key == "Home":
		return in.Sanitize(Range.Format(s.low))
	case slider && key == "End":
		return in.Sanitize(Range.Format(s.high))
	case slider && key == "PageUp":
		return in.Sanitize(Range.Format(value + page))
	case slider && key == "PageDown":
		return in.Sanitize(Range.Format(value - page))
	}
	return text
}

// ShareOf returns how far along a range input one of its values lies, from 0 to 1.
func (in Input) ShareOf(text string) float64 {
	s := in.steps()
	value, _ := Range.Parse(text)
	if s.high <= s.low {
		return 0
	}
	return (value - s.low) / (s.high - s.low)
}

// AtShare returns the value that lies so far along a range input.
func (in Input) AtShare(share float64) string {
	s := in.steps()
	return in.Sanitize(Range.Format(s.low + share*(s.high-s.low)))
}
