package redact

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

// legacyEncodings are those that a page or a server that is not UTF-8 is likely to use.
var legacyEncodings = []encoding.Encoding{
	charmap.Windows1250, charmap.Windows1251, charmap.Windows1252, charmap.Windows1254, charmap.ISO8859_1, charmap.ISO8859_2,
	charmap.KOI8R, charmap.Macintosh,
	japanese.ShiftJIS, japanese.EUCJP, korean.EUCKR, simplifiedchinese.GBK, traditionalchinese.Big5,
}

// inOtherEncodings returns what becomes of a secret that is not ASCII when it is written
// in another encoding, or read in the wrong one.
func inOtherEncodings(secret string) []string {
	spellings := []string{asJavaScriptEscapes(secret)}
	readAs := func(enc encoding.Encoding, bytes string) string {
		text, _ := enc.NewDecoder().String(bytes) // a decoder replaces what it can't read
		return text
	}
	for _, enc := range legacyEncodings {
		if encoded, err := encoding.HTMLEscapeUnsupported(enc.NewEncoder()).String(secret); err == nil {
			spellings = append(spellings, encoded, readAs(charmap.Windows1252, encoded))
		}
		spellings = append(spellings, readAs(enc, secret))
	}
	for _, enc := range []encoding.Encoding{charmap.Windows1252, charmap.ISO8859_1} {
		spellings = append(spellings, readAs(enc, readAs(enc, secret)))
	}
	// A letter that can't be read becomes "?" or U+FFFD, and the rest may still tell.
	lossy := strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII {
			return '?'
		}
		return r
	}, secret)
	if len(lettersOf(lossy)) >= regroupLength {
		spellings = append(spellings, lossy)
	}
	// Too little is left of a short word that was read as Chinese.
	kept := spellings[:0]
	for _, spelling := range spellings {
		if !strings.ContainsRune(spelling, utf8.RuneError) || !utf8.ValidString(spelling) || len(lettersOf(spelling)) >= anyCaseLength {
			kept = append(kept, spelling)
		}
	}
	return kept
}

// asJavaScriptEscapes returns what is left of escape(secret) once its escapes are
// undone: a byte for each Latin-1 letter, among the other letters as they were.
func asJavaScriptEscapes(secret string) string {
	var mixed []byte
	for _, r := range secret {
		if r <= unicode.MaxLatin1 {
			mixed = append(mixed, byte(r))
		} else {
			mixed = utf8.AppendRune(mixed, r)
		}
	}
	return string(mixed)
}
