// Package intl is ECMA-402, the Intl object, as Chrome answers it. It knows no
// script engine: options come in through an interface and parts of text go out.
//
// The data is extracted from Unicode CLDR 48 by gen.go, and a table is read when it is
// first needed. Where Chrome would use data that is not here, the error is [Unsupported].
package intl

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// An ErrorKind says how a failure reaches a script.
type ErrorKind uint8

// The kinds of failure. The first two are thrown, as in Chrome.
const (
	RangeError ErrorKind = iota
	TypeError
	Unsupported
)

// An Error is any failure of this package.
type Error struct {
	Kind    ErrorKind
	Message string
}

func (e *Error) Error() string { return e.Message }

func errorf(kind ErrorKind, format string, args ...any) error {
	return &Error{kind, fmt.Sprintf(format, args...)}
}

// Options is a script's options object. Each method converts a property as
// JavaScript does, and reports whether it is defined.
type Options interface {
	Text(name string) (string, bool)
	Bool(name string) (value, defined bool)
}

// A Request is what every constructor is given.
type Request struct {
	Locales []string
	Options Options
}

// An Option is one property of resolvedOptions. Its value is a string, an int, a bool or a []string.
type Option struct {
	Name  string
	Value any
}

// Resolved is the options that a formatter has settled on, in the standard's order.
type Resolved []Option

// ResolvedOptions returns the options.
func (r Resolved) ResolvedOptions() []Option { return r }

// add leaves out an empty string, which stands for undefined.
func (r *Resolved) add(name string, value any) {
	if value != "" {
		*r = append(*r, Option{name, value})
	}
}

// A reader reads options and keeps the first failure, so that a constructor checks once.
type reader struct {
	Request
	service string
	err     error
}

func (r *reader) fail(kind ErrorKind, format string, args ...any) {
	if r.err == nil {
		r.err = errorf(kind, format, args...)
	}
}

func (r *reader) text(name string) string {
	text, _ := r.Options.Text(name)
	return text
}

// choice reads an option that must be one of the words in allowed.
func (r *reader) choice(name, fallback, allowed string) string {
	text, ok := r.Options.Text(name)
	if !ok {
		return fallback
	}
	if !hasWord(allowed, text) {
		r.fail(RangeError, "Value %s out of range for Intl.%s options property %s", text, r.service, name)
		return fallback
	}
	return text
}

func (r *reader) integer(name string, fallback, least, most int) int {
	text, ok := r.Options.Text(name)
	if !ok {
		return fallback
	}
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	switch text {
	case "", "null", "false":
		n, err = 0, nil
	case "true":
		n, err = 1, nil
	}
	if err != nil || math.IsNaN(n) || n < float64(least) || n > float64(most) {
		r.fail(RangeError, "%s value is out of range.", name)
		return fallback
	}
	return int(n)
}

func hasWord(words, word string) bool {
	for w := range strings.FieldsSeq(words) {
		if w == word {
			return true
		}
	}
	return false
}

// A Part is a piece of formatted text, as formatToParts gives it.
type Part struct {
	Type, Value string
	// Source is set in a range, and Unit in a relative time or a duration.
	Source, Unit string
}

// Parts are a whole formatted text.
type Parts []Part

const literal = "literal"

func (p Parts) String() string {
	var text strings.Builder
	for _, part := range p {
		text.WriteString(part.Value)
	}
	return text.String()
}

func (p *Parts) add(kind, text string) { p.extend(Part{Type: kind, Value: text}) }

// extend adds parts, and joins literals that meet.
func (p *Parts) extend(parts ...Part) {
	for _, part := range parts {
		last := len(*p) - 1
		switch {
		case part.Value == "":
		case last >= 0 && part.Type == literal && (*p)[last].Type == literal && (*p)[last].Source == part.Source:
			(*p)[last].Value += part.Value
		default:
			*p = append(*p, part)
		}
	}
}

// spacing is what ICU leaves outside a field: spaces and direction marks.
const spacing = " \u00a0\u202f\u2009\u200e\u200f\u061c"

// addTrimmed adds a field, with the spacing around it as literals.
func (p *Parts) addTrimmed(kind, text string) {
	rest := strings.TrimLeft(text, spacing)
	core := strings.TrimRight(rest, spacing)
	p.add(literal, text[:len(text)-len(rest)])
	p.add(kind, core)
	p.add(literal, rest[len(core):])
}

// from gives a source to the parts that have none.
func (p Parts) from(source string) Parts {
	p = slices.Clone(p)
	for i := range p {
		if p[i].Source == "" {
			p[i].Source = source
		}
	}
	return p
}

// fill puts arguments in the places {0}, {1} of a pattern, whose own text gets the type kind.
func fill(pattern, kind string, args ...Parts) Parts {
	var parts Parts
	for {
		i := strings.IndexByte(pattern, '{')
		if i < 0 {
			parts.addTrimmed(kind, pattern)
			return parts
		}
		parts.addTrimmed(kind, pattern[:i])
		parts.extend(args[pattern[i+1]-'0']...)
		pattern = pattern[i+3:]
	}
}

// substitute is fill for plain text.
func substitute(pattern string, args ...string) string {
	var pairs []string
	for i, arg := range args {
		pairs = append(pairs, "{"+strconv.Itoa(i)+"}", arg)
	}
	return strings.NewReplacer(pairs...).Replace(pattern)
}
