package driver

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Key is a key of a US keyboard, as a KeyboardEvent describes it.
type Key struct {
	Name    string // KeyboardEvent.key
	Code    string // KeyboardEvent.code
	KeyCode int    // KeyboardEvent.keyCode on keydown and keyup
	Text    string // what it types, if anything; only such a key fires keypress
	Shift   bool   // KeyboardEvent.shiftKey; Shift itself sends no events
}

var namedKeys = []Key{
	{Name: "Enter", Code: "Enter", KeyCode: 13, Text: "\r"},
	{Name: "Tab", Code: "Tab", KeyCode: 9},
	{Name: "Escape", Code: "Escape", KeyCode: 27},
	{Name: "Backspace", Code: "Backspace", KeyCode: 8},
	{Name: "Delete", Code: "Delete", KeyCode: 46},
	{Name: " ", Code: "Space", KeyCode: 32, Text: " "},
	{Name: "PageUp", Code: "PageUp", KeyCode: 33},
	{Name: "PageDown", Code: "PageDown", KeyCode: 34},
	{Name: "End", Code: "End", KeyCode: 35},
	{Name: "Home", Code: "Home", KeyCode: 36},
	{Name: "ArrowLeft", Code: "ArrowLeft", KeyCode: 37},
	{Name: "ArrowUp", Code: "ArrowUp", KeyCode: 38},
	{Name: "ArrowRight", Code: "ArrowRight", KeyCode: 39},
	{Name: "ArrowDown", Code: "ArrowDown", KeyCode: 40},
}

var punctuationKeys = []struct {
	plain, shifted rune
	code           string
	keyCode        int
}{
	{' ', ' ', "Space", 32},
	{';', ':', "Semicolon", 186},
	{'=', '+', "Equal", 187},
	{',', '<', "Comma", 188},
	{'-', '_', "Minus", 189},
	{'.', '>', "Period", 190},
	{'/', '?', "Slash", 191},
	{'`', '~', "Backquote", 192},
	{'[', '{', "BracketLeft", 219},
	{'\\', '|', "Backslash", 220},
	{']', '}', "BracketRight", 221},
	{'\'', '"', "Quote", 222},
}

// shiftedDigits holds the upper character of each digit key, from 0.
const shiftedDigits = ")!@#$%^&*("

// KeyNamed returns the key with a name such as "Enter", "Space" or "Shift+Tab",
// in any letter case, or the key that types a single character.
func KeyNamed(name string) (Key, bool) {
	if r, size := utf8.DecodeRuneInString(name); size == len(name) {
		return KeyFor(r)
	}
	code, shift := strings.CutPrefix(strings.ToLower(name), "shift+")
	for _, key := range namedKeys {
		if strings.EqualFold(key.Code, code) {
			key.Shift = shift
			return key, true
		}
	}
	return Key{}, false
}

// KeyFor returns the key that types a character. Printable characters that a US
// keyboard lacks get a key without a code, as on another layout. Control
// characters and those beyond the Basic Multilingual Plane have none.
func KeyFor(r rune) (Key, bool) {
	key := Key{Name: string(r), Text: string(r)}
	digit := strings.IndexRune(shiftedDigits, r)
	switch {
	case r > 0xFFFF || r == utf8.RuneError || !unicode.IsGraphic(r):
		return Key{}, false
	case r >= utf8.RuneSelf:
	case unicode.IsLetter(r):
		upper := unicode.ToUpper(r)
		key.Code, key.KeyCode, key.Shift = "Key"+string(upper), int(upper), r == upper
	case unicode.IsDigit(r):
		key.Code, key.KeyCode = "Digit"+key.Name, int(r)
	case digit >= 0:
		key.Code, key.KeyCode, key.Shift = "Digit"+string(rune('0'+digit)), '0'+digit, true
	default:
		for _, p := range punctuationKeys {
			if r == p.plain || r == p.shifted {
				key.Code, key.KeyCode, key.Shift = p.code, p.keyCode, r != p.plain
			}
		}
	}
	return key, true
}
