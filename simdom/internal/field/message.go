package field

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// TypeMessage says why a value is no URL or email address, in Chrome's English.
func (in Input) TypeMessage(value string) string {
	if in.Type == URL {
		return "Please enter a URL."
	}
	general := "Please enter an email address."
	if in.multiple() {
		addresses := in.items(value)
		value = addresses[max(0, slices.IndexFunc(addresses, func(a string) bool { return !isEmail(a) }))]
		general = "Please enter a comma separated list of email addresses."
	}
	local, domain, hasAt := strings.Cut(value, "@")
	switch {
	case value == "":
		return "Please enter a non-empty email address."
	case !hasAt:
		return fmt.Sprintf("Please include an '@' in the email address. '%s' is missing an '@'.", value)
	case local == "":
		return fmt.Sprintf("Please enter a part followed by '@'. '%s' is incomplete.", value)
	case domain == "":
		return fmt.Sprintf("Please enter a part following '@'. '%s' is incomplete.", value)
	case !consistsOf(local, localPunctuation):
		return fmt.Sprintf("A part followed by '@' should not contain the symbol '%s'.", firstOutside(local, localPunctuation))
	case !consistsOf(domain, "-."):
		return fmt.Sprintf("A part following '@' should not contain the symbol '%s'.", firstOutside(domain, "-."))
	case slices.Contains(strings.Split(domain, "."), ""):
		return fmt.Sprintf("'.' is used at a wrong position in '%s'.", domain)
	}
	return general
}

// RangeMessage says which of min, max and step a value fails, in Chrome's English.
func (in Input) RangeMessage(text string, failed driver.Validity) string {
	s, t := in.steps(), in.Type
	below, above := "Value must be greater than or equal to %s.", "Value must be less than or equal to %s."
	if t.IsTemporal() {
		below, above = "Value must be %s or later.", "Value must be %s or earlier."
	}
	switch {
	case failed&driver.RangeUnderflow != 0:
		return fmt.Sprintf(below, t.display(s.low))
	case failed&driver.RangeOverflow != 0:
		return fmt.Sprintf(above, t.display(s.high))
	}
	value, _ := t.Parse(text)
	count := math.Floor(s.count(value))
	if s.at(count+1) > s.high {
		return fmt.Sprintf("Please enter a valid value. The nearest valid value is %s.", t.display(s.at(count)))
	}
	return fmt.Sprintf("Please enter a valid value. The two nearest valid values are %s and %s.", t.display(s.at(count)), t.display(s.at(count+1)))
}

// display writes a value as an en-US user sees it.
func (t Type) display(number float64) string {
	switch at := time.UnixMilli(int64(number)).UTC(); t {
	case Date:
		return at.Format("01/02/2006")
	case Month:
		return time.Date(1970, time.Month(number)+1, 1, 0, 0, 0, 0, time.UTC).Format("January 2006")
	case Time:
		return at.Format("3:04\u202fPM")
	case DateTime:
		return at.Format("01/02/2006, 3:04\u202fPM")
	}
	return t.Format(number)
}
