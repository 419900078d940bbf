package redact

import (
	"encoding/base64"
	"encoding/hex"
	"iter"
	"strings"
)

// A codec spells bytes as a token, in which a page can repeat a secret: in a Basic
// header, a JWT or a link's state.
type codec struct {
	bits     int // in each character
	group    int // characters that make whole bytes
	alphabet [256]bool
	decode   func(dst, src []byte) ([]byte, error)
}

func newCodec(bits, group int, alphabet string, decode func(dst, src []byte) ([]byte, error)) *codec {
	c := &codec{bits: bits, group: group, decode: decode}
	for i := range len(alphabet) {
		c.alphabet[alphabet[i]] = true
	}
	return c
}

const alphanumerics = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

var codecs = []*codec{
	newCodec(6, 4, alphanumerics+"+/", base64.RawStdEncoding.AppendDecode),
	newCodec(6, 4, alphanumerics+"-_", base64.RawURLEncoding.AppendDecode),
	newCodec(4, 2, "0123456789abcdefABCDEF", hex.AppendDecode),
}

// minEncodedLength is the shortest secret that other text does not decode to by chance.
const minEncodedLength = 3

// findEncoded appends the tokens that decode to text with a secret in it.
func (s *Set) findEncoded(spans []span, in source) []span {
	for _, c := range codecs {
		for run := range c.runs(in.text, max(s.shortest, minEncodedLength)) {
			// The encoding may start anywhere, as after a prefix or a cut.
			for start := run.start; start < min(run.start+c.group, run.end); start++ {
				var token span
				for _, found := range s.findDecoded(c, in.text[start:run.end]) {
					found = (span{start + found.start, start + found.end})
					if found.start < token.start || found.end > token.end {
						token = tokenAround(in.text, found)
						spans = append(spans, span{in.offset(token.start), in.offset(token.end)})
					}
				}
			}
		}
	}
	return spans
}

// findDecoded returns the characters of encoded text that spell a secret.
func (s *Set) findDecoded(c *codec, encoded string) (spans []span) {
	decoded, _ := c.decode(nil, []byte(encoded)) // what comes before a ragged end will do
	for layer := range layers(string(decoded)) {
		for _, found := range s.find(nil, layer.chars()) {
			if found.end-found.start >= minEncodedLength {
				spans = append(spans, span{found.start * 8 / c.bits, (found.end*8 + c.bits - 1) / c.bits})
			}
		}
	}
	return spans
}

// runs yields the stretches of text that could spell so many bytes. Plain words,
// which are most of any page, can't.
func (c *codec) runs(text string, bytes int) iter.Seq[span] {
	return func(yield func(span) bool) {
		for start := 0; start < len(text); {
			end := start
			for end < len(text) && c.alphabet[text[end]] {
				end++
			}
			if (end-start)*c.bits >= bytes*8 && strings.ContainsFunc(text[start+1:end], isCapitalOrDigit) && !yield(span{start, end}) {
				return
			}
			start = end + 1
		}
	}
}

func isCapitalOrDigit(r rune) bool { return 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' }

// tokenAround widens a span to the whole token, with its padding. It stops at a
// slash or a dash, which may as well be a path's.
func tokenAround(text string, sp span) span {
	const inToken = alphanumerics + "+"
	rest := strings.TrimLeft(text[sp.end:], inToken)
	if unpadded := strings.TrimLeft(rest, "="); unpadded == strings.TrimLeft(unpadded, inToken) {
		rest = unpadded
	}
	return span{len(strings.TrimRight(text[:sp.start], inToken)), len(text) - len(rest)}
}
