// Package field knows the values that each type of input takes: how they are
// sanitised, read as numbers and held against constraints. It knows no DOM.
package field

import (
	"strings"
	"unicode/utf16"

	"github.com/mazznoer/csscolorparser"
	"golang.org/x/net/idna"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

// A Type is the type of an input.
type Type string

// The types.
const (
	Text     Type = "text"
	Search   Type = "search"
	Tel      Type = "tel"
	URL      Type = "url"
	Email    Type = "email"
	Password Type = "password"
	Number   Type = "number"
	Range    Type = "range"
	Color    Type = "color"
	Date     Type = "date"
	Month    Type = "month"
	Week     Type = "week"
	Time     Type = "time"
	DateTime Type = "datetime-local"
	Checkbox Type = "checkbox"
	Radio    Type = "radio"
	File     Type = "file"
	Hidden   Type = "hidden"
	Submit   Type = "submit"
	Image    Type = "image"
	Reset    Type = "reset"
	Button   Type = "button"
)

// Whitespace is HTML's white space.
const Whitespace = " \t\n\f\r"

// TypeNamed returns the type that a type attribute asks for. An unknown one is text.
func TypeNamed(name string) Type {
	switch t := Type(strings.ToLower(name)); t {
	case Search, Tel, URL, Email, Password, Number, Range, Color, Date, Month, Week, Time, DateTime,
		Checkbox, Radio, File, Hidden, Submit, Image, Reset, Button:
		return t
	}
	return Text
}

// HasSelection reports whether scripts can reach the selection range.
func (t Type) HasSelection() bool {
	return t == Text || t == Search || t == Tel || t == URL || t == Password
}

// HasLength reports whether pattern, minlength and maxlength apply.
func (t Type) HasLength() bool { return t.HasSelection() || t == Email }

// IsTyped reports whether the user edits the value as one line of text.
func (t Type) IsTyped() bool { return t.HasLength() || t == Number }

// IsTemporal reports whether the value is a date or a time.
func (t Type) IsTemporal() bool {
	return t == Date || t == Month || t == Week || t == Time || t == DateTime
}

// IsNumeric reports whether min, max and step apply.
func (t Type) IsNumeric() bool { return t == Number || t == Range || t.IsTemporal() }

// IsCheckable reports whether the type is checkbox or radio.
func (t Type) IsCheckable() bool { return t == Checkbox || t == Radio }

// IsButton reports whether the input is a button of some kind.
func (t Type) IsButton() bool { return t == Submit || t == Image || t == Reset || t == Button }

// HoldsValue reports whether the value is kept apart from the value attribute.
func (t Type) HoldsValue() bool { return t.HasLength() || t.IsNumeric() || t == Color }

// Attributes reads an element's attributes.
type Attributes interface {
	LookupAttr(name string) (string, bool)
}

// An Input is a type with the attributes that constrain it.
type Input struct {
	Type  Type
	Attrs Attributes
}

func (in Input) attr(name string) string {
	value, _ := in.Attrs.LookupAttr(name)
	return value
}

func (in Input) multiple() bool {
	_, ok := in.Attrs.LookupAttr("multiple")
	return ok && in.Type == Email
}

// Sanitize returns what the value becomes when it is set.
func (in Input) Sanitize(value string) string {
	switch t := in.Type; {
	case in.multiple():
		addresses := strings.Split(stripNewlines(value), ",")
		for i, address := range addresses {
			addresses[i] = strings.Trim(address, Whitespace)
		}
		return strings.Join(addresses, ",")
	case t == Email || t == URL:
		return strings.Trim(stripNewlines(value), Whitespace)
	case t.HasLength():
		return stripNewlines(value)
	case t == Range:
		return in.clampToRange(value)
	case t == Color:
		return sanitizeColor(value)
	case t.IsNumeric():
		number, ok := t.Parse(value)
		if !ok {
			return ""
		}
		if t == DateTime {
			return t.Format(number)
		}
	}
	return value
}

func stripNewlines(s string) string {
	if !strings.ContainsAny(s, "\r\n") {
		return s
	}
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r", ""), "\n", "")
}

// FromTyped returns the value of an input that shows text which a user typed.
func (in Input) FromTyped(text string) string {
	switch in.Type {
	case Number:
		return numberFromTyped(text)
	case Email:
		addresses := in.items(in.Sanitize(text))
		for i, address := range addresses {
			addresses[i] = toASCIIAddress(address)
		}
		return strings.Join(addresses, ",")
	}
	return text
}

// items splits a list of addresses. Any other value is its own only item.
func (in Input) items(value string) []string {
	if in.multiple() {
		return strings.Split(value, ",")
	}
	return []string{value}
}

func toASCIIAddress(address string) string {
	local, domain, ok := strings.Cut(address, "@")
	if !ok || Length(domain) == len(domain) {
		return address
	}
	ascii, err := idna.Lookup.ToASCII(domain)
	if converted := local + "@" + ascii; err == nil && isEmail(converted) {
		return converted
	}
	return address
}

// Check returns the constraints of type, pattern, range and step that a
// sanitised value fails. It fails if the pattern takes too long.
func (in Input) Check(value string) (driver.Validity, error) {
	if value == "" {
		return 0, nil
	}
	if in.Type.IsNumeric() {
		return in.checkNumber(value), nil
	}
	var failed driver.Validity
	pattern, hasPattern := in.Attrs.LookupAttr("pattern")
	for _, item := range in.items(value) {
		if in.Type == Email && !isEmail(item) || in.Type == URL && !isURL(item) {
			failed |= driver.TypeMismatch
		}
		if hasPattern && in.Type.HasLength() && item != "" {
			ok, err := matchesPattern(pattern, item)
			if err != nil {
				return failed, err
			}
			if !ok {
				failed |= driver.PatternMismatch
			}
		}
	}
	return failed, nil
}

func isURL(s string) bool {
	// Unlike the standard, Chrome lets a host have spaces.
	scheme, rest, _ := strings.Cut(strings.Trim(s, Whitespace), ":")
	if scheme == s {
		return false
	}
	_, err := fetch.ParseURL(scheme+":"+strings.ReplaceAll(rest, " ", "_"), nil)
	return err == nil
}

func isAlphanumeric(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9' }

// firstOutside returns the first character that is no letter, digit or listed punctuation, or "".
func firstOutside(s, punctuation string) string {
	for _, r := range s {
		if !isAlphanumeric(r) && !strings.ContainsRune(punctuation, r) {
			return string(r)
		}
	}
	return ""
}

func consistsOf(s, punctuation string) bool { return s != "" && firstOutside(s, punctuation) == "" }

// localPunctuation may stand before the @ of an address.
const localPunctuation = ".!#$%&'*+/=?^_`{|}~-"

func isEmail(s string) bool {
	const longestLabel = 63
	local, domain, _ := strings.Cut(s, "@")
	for label := range strings.SplitSeq(domain, ".") {
		if !consistsOf(label, "-") || len(label) > longestLabel || strings.Trim(label, "-") != label {
			return false
		}
	}
	return consistsOf(local, localPunctuation)
}

func sanitizeColor(value string) string {
	value = strings.ToLower(strings.Trim(value, Whitespace))
	color, err := csscolorparser.Parse(value)
	if bareHex := strings.Trim(value, "0123456789abcdef") == ""; err != nil || bareHex {
		return "#000000"
	}
	color.A = 1
	return color.HexString()
}

// Length counts UTF-16 code units, as scripts and maxlength do.
func Length(s string) int {
	units := 0
	for _, r := range s {
		units += utf16.RuneLen(r)
	}
	return units
}

// Offset returns how many bytes of s fit into a number of UTF-16 code units.
func Offset(s string, units int) int {
	for i, r := range s {
		units -= utf16.RuneLen(r)
		if units < 0 {
			return i
		}
	}
	return len(s)
}
