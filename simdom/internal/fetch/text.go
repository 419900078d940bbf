package fetch

import (
	"bytes"
	"cmp"
	"net/url"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Charset is the name of an encoding in the Encoding Standard, in lower case.
type Charset string

// UTF8 is the encoding of whatever declares none.
const UTF8 Charset = "utf-8"

// CharsetNamed returns the encoding that a label stands for, or "".
func CharsetNamed(label string) Charset {
	enc, err := htmlindex.Get(label)
	if err != nil {
		return ""
	}
	name, _ := htmlindex.Name(enc)
	return Charset(name)
}

// ASCIICompatible returns UTF-8 in place of UTF-16, which neither a declaration
// that could be read as ASCII nor a form submission can be in.
func (c Charset) ASCIICompatible() Charset {
	if strings.HasPrefix(string(c), "utf-16") {
		return UTF8
	}
	return c
}

// Name is the encoding's name as document.characterSet spells it.
func (c Charset) Name() string {
	switch {
	case c == "shift_jis":
		return "Shift_JIS"
	case c == "big5":
		return "Big5"
	case c == "macintosh" || c == "gb18030" || strings.HasPrefix(string(c), "windows-") || strings.HasPrefix(string(c), "x-"):
		return string(c)
	}
	return strings.ToUpper(string(c))
}

// Encode encodes text, and writes what the encoding lacks as &#N;.
func (c Charset) Encode(text string) string {
	text = strings.ToValidUTF8(text, "\ufffd")
	if c == UTF8 {
		return text
	}
	enc, _ := htmlindex.Get(string(c))                                      // a Charset is a valid name
	text, _ = encoding.HTMLEscapeUnsupported(enc.NewEncoder()).String(text) // nothing is left to fail on
	return text
}

// EncodeQuery escapes what is not ASCII in the query of a URL, in this encoding.
func (c Charset) EncodeQuery(ref string) string {
	beforeFragment, _, _ := strings.Cut(ref, "#")
	start := strings.IndexByte(beforeFragment, '?')
	if c == UTF8 || start < 0 {
		return ref
	}
	var query strings.Builder
	for _, r := range beforeFragment[start:] {
		if r < utf8.RuneSelf {
			query.WriteRune(r)
		} else {
			query.WriteString(url.QueryEscape(c.Encode(string(r))))
		}
	}
	return ref[:start] + query.String() + ref[len(beforeFragment):]
}

// Text decodes the body by its byte order mark, or else its Content-Type, or
// else as fallback, which may be empty for UTF-8.
func (r *Response) Text(fallback Charset) string {
	return decode(r.Body, cmp.Or(r.declared(), fallback, UTF8))
}

// Stylesheet is Text that also heeds an @charset rule.
func (r *Response) Stylesheet(fallback Charset) string {
	if rest, ok := bytes.CutPrefix(r.Body, []byte(`@charset "`)); ok {
		label, _, _ := bytes.Cut(rest, []byte(`";`))
		fallback = cmp.Or(CharsetNamed(string(label)).ASCIICompatible(), fallback)
	}
	return r.Text(fallback)
}

// HTML is Text that also heeds a meta element, and says which encoding it used.
func (r *Response) HTML(fallback Charset) (string, Charset) {
	charset := r.declared()
	if charset == "" {
		charset = cmp.Or(metaCharset(r.Body).ASCIICompatible(), fallback, UTF8)
	}
	return decode(r.Body, charset), charset
}

func (r *Response) declared() Charset {
	switch {
	case bytes.HasPrefix(r.Body, []byte("\xef\xbb\xbf")):
		return UTF8
	case bytes.HasPrefix(r.Body, []byte("\xff\xfe")):
		return "utf-16le"
	case bytes.HasPrefix(r.Body, []byte("\xfe\xff")):
		return "utf-16be"
	}
	return charsetParameter(r.Header.Get("Content-Type"))
}

func decode(data []byte, charset Charset) string {
	if charset == UTF8 && utf8.Valid(data) {
		return strings.TrimPrefix(string(data), "\ufeff")
	}
	enc, _ := htmlindex.Get(string(charset)) // a Charset is a valid name
	// Decoders replace what is malformed, so there is no error.
	text, _, _ := transform.Bytes(unicode.BOMOverride(enc.NewDecoder()), data)
	return string(text)
}

func charsetParameter(contentType string) Charset {
	_, rest, _ := strings.Cut(strings.ToLower(contentType), "charset")
	rest, ok := strings.CutPrefix(strings.TrimSpace(rest), "=")
	if !ok {
		return ""
	}
	label := strings.TrimLeft(rest, ` "'`)
	if end := strings.IndexAny(label, ` "';`); end >= 0 {
		label = label[:end]
	}
	return CharsetNamed(label)
}

// metaCharset looks where Chrome does: in the first kilobyte, and beyond it for
// as long as the head lasts. The charset package of x/net stops at the kilobyte
// and doesn't say whether it found a declaration or guessed.
func metaCharset(data []byte) Charset {
	const prescanBytes = 1024
	tokens := html.NewTokenizer(bytes.NewReader(data))
	for read, inHead := 0, true; inHead || read < prescanBytes; {
		kind := tokens.Next()
		read += len(tokens.Raw())
		if kind == html.ErrorToken {
			break
		}
		name, _ := tokens.TagName()
		if name == nil {
			continue
		}
		switch atom.Lookup(name) {
		case atom.Meta:
			if charset := declaredByMeta(tokens); charset != "" {
				return charset
			}
		case atom.Html, atom.Head:
			inHead = inHead && kind != html.EndTagToken
		case atom.Script, atom.Noscript, atom.Style, atom.Link, atom.Object, atom.Title, atom.Base:
		default:
			inHead = false
		}
	}
	return ""
}

func declaredByMeta(tokens *html.Tokenizer) Charset {
	var content string
	var isContentType bool
	for more := true; more; {
		var name, value []byte
		name, value, more = tokens.TagAttr()
		switch string(name) {
		case "charset":
			return CharsetNamed(string(value))
		case "content":
			content = string(value)
		case "http-equiv":
			isContentType = strings.EqualFold(string(value), "content-type")
		}
	}
	if !isContentType {
		return ""
	}
	return charsetParameter(content)
}
