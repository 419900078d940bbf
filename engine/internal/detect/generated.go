package detect

import "strings"

// withoutGenerated drops the parts of an identifier that a machine made up, as the
// "c4cCv" of "c4cCv-origin". Their letters spell short words by chance.
func withoutGenerated(identifier string) string {
	for start := 0; start < len(identifier); {
		end := start
		for end < len(identifier) && classOfByte(identifier[end]) != separator {
			end++
		}
		if isGenerated(identifier[start:end]) {
			identifier = identifier[:start] + strings.Repeat("-", end-start) + identifier[end:]
		}
		start = end + 1
	}
	return identifier
}

func classOfByte(b byte) class {
	switch {
	case 'a' <= b && b <= 'z':
		return lower
	case 'A' <= b && b <= 'Z':
		return upper
	case '0' <= b && b <= '9':
		return digit
	}
	return separator
}

// isGenerated tells a random run of letters and digits from "cvv2" or "ccExpMo" by how
// short its words are.
func isGenerated(run string) bool {
	words, singles, longest := 0, 0, 0
	hasDigit, digitBeforeLetter := false, false
	for start := 0; start < len(run); {
		kind, end := classOfByte(run[start]), start+1
		rest := kind
		if kind == upper && end < len(run) && classOfByte(run[end]) == lower {
			rest = lower
		}
		for end < len(run) && classOfByte(run[end]) == rest {
			end++
		}
		words++
		if kind == digit {
			hasDigit = true
		} else {
			singles += count(end-start == 1)
			longest = max(longest, end-start)
			digitBeforeLetter = digitBeforeLetter || hasDigit
		}
		start = end
	}
	switch {
	case longest > 4:
		return false
	case hasDigit && len(run) >= 4 && strings.Trim(run, "0123456789abcdef") == "":
		return digitBeforeLetter || len(run)-longest > 1 // but not "add1"
	case digitBeforeLetter:
		return words >= 3 && singles > 0 || words >= 5 && longest <= 3
	}
	return words >= 3 && (singles >= 2 || singles == 1 && longest <= 3 && len(run) >= 5 && !hasDigit)
}
