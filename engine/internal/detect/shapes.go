package detect

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// exampleDigits are what placeholders write for a digit.
const exampleDigits = "0123456789xX*#_•●·∙"

func isExampleAddress(text string) bool {
	_, domain, found := strings.Cut(text, "@")
	return found && strings.Contains(domain, ".") && !strings.Contains(strings.TrimSpace(text), " ")
}

// withoutLead drops the "e.g." or "z. B." before an example.
func withoutLead(text string) string {
	if end := strings.LastIndex(text, ". "); 0 <= end && end < len("p. ej. ") {
		return text[end+len(". "):]
	}
	return text
}

// exampleLength returns the number of digits in an example such as "1234 5678" or
// "•••", or 0 if the text is anything else.
func exampleLength(text string) int {
	digits := 0
	for _, r := range withoutLead(text) {
		switch {
		case strings.ContainsRune(exampleDigits, r):
			digits++
		case r != '-' && !unicode.IsSpace(r):
			return 0
		}
	}
	return digits
}

// isExampleCard reports whether a text looks like "1234 5678 9012 3456".
func isExampleCard(text string) bool {
	digits := exampleLength(text)
	return digits == 15 || digits == 16 || digits == maxCardDigits
}

// isExampleExpiry reports whether a text looks like "12/29" or "MM / YYYY".
func isExampleExpiry(text string) bool {
	month, year, _ := strings.Cut(withoutLead(text), "/")
	digits := utf8.RuneCountInString(strings.TrimSpace(year))
	return utf8.RuneCountInString(strings.TrimSpace(month)) == 2 && (digits == 2 || digits == 4)
}

func (f *field) placeholder() string {
	if text := f.Node.Attr("placeholder"); text != "" {
		return text
	}
	return f.Node.Attr("aria-placeholder")
}

// length returns how many characters a field expects, by its limit or else its
// example, or 0 if it doesn't say.
func (f *field) length() int {
	if width := f.MaxLength(); width > 0 {
		return width
	}
	return exampleLength(f.placeholder())
}

// isCodeSized reports whether a field is made for three or four characters.
func (f *field) isCodeSized() bool {
	if n := f.length(); n > 0 {
		return n == 3 || n == 4
	}
	size := f.Node.Attr("size")
	return size == "3" || size == "4" || f.asksForThree()
}

// asksForThree reports whether a field asks for three digits, as a card's security
// code does and no one-time code.
func (f *field) asksForThree() bool {
	return f.MaxLength() == 3 || exampleLength(f.placeholder()) == 3 && f.MaxLength() <= 4 || f.saysThree
}

// saysThreeDigits reports whether the first number in a text is the 3 of "3 digits",
// and not that of "Digit 3" or "3 minutes".
func (d *detector) saysThreeDigits(text string) bool {
	const phrase = len("3 or 4 digits")
	at := strings.IndexFunc(text, unicode.IsDigit)
	if at < 0 || text[at] != '3' || at+1 < len(text) && unicode.IsDigit(rune(text[at+1])) {
		return false
	}
	return d.prose(text[at:min(at+phrase, len(text))]).any(tCode)
}
