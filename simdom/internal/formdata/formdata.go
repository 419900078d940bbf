// Package formdata encodes a form's entries into the bytes that Chrome sends.
package formdata

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/fetch"
)

// An Entry is one name and value of a form.
type Entry struct {
	Name string
	// Value is text or, for a file, its bytes.
	Value string
	// File is set if the entry is a file.
	File *File
}

// A File describes an entry that is a file.
type File struct {
	Name, Type string
}

// A List is a form's entries, in order.
type List []Entry

// text is the entry's value where a file can't be sent.
func (e Entry) text() string {
	if e.File != nil {
		return e.File.Name
	}
	return e.Value
}

// URLEncoded is the list as application/x-www-form-urlencoded.
func (l List) URLEncoded(charset fetch.Charset) []byte {
	out := []byte{}
	for i, e := range l {
		if i > 0 {
			out = append(out, '&')
		}
		out = appendEscaped(out, encode(e.Name, charset))
		out = append(out, '=')
		out = appendEscaped(out, encode(e.text(), charset))
	}
	return out
}

// appendEscaped differs from url.QueryEscape in * and ~.
func appendEscaped(out []byte, s string) []byte {
	const hex = "0123456789ABCDEF"
	for _, c := range []byte(s) {
		switch {
		case 'a' <= c|0x20 && c|0x20 <= 'z', '0' <= c && c <= '9', c == '*', c == '-', c == '.', c == '_':
			out = append(out, c)
		case c == ' ':
			out = append(out, '+')
		default:
			out = append(out, '%', hex[c>>4], hex[c&15])
		}
	}
	return out
}

// Plain is the list as text/plain.
func (l List) Plain(charset fetch.Charset) []byte {
	out := []byte{}
	for _, e := range l {
		out = fmt.Appendf(out, "%s=%s\r\n", encode(e.Name, charset), encode(e.text(), charset))
	}
	return out
}

// Multipart is the list as multipart/form-data, with its Content-Type.
func (l List) Multipart(charset fetch.Charset) (body []byte, contentType string) {
	// A boundary made from the content is repeatable, and can't occur in it.
	sum := sha256.Sum256(l.Plain(fetch.UTF8))
	boundary := fmt.Sprintf("----WebKitFormBoundary%x", sum[:8])
	quote := strings.NewReplacer("\r", "%0D", "\n", "%0A", `"`, "%22").Replace
	var out bytes.Buffer
	for _, e := range l {
		fmt.Fprintf(&out, "--%s\r\nContent-Disposition: form-data; name=\"%s\"", boundary, quote(encode(e.Name, charset)))
		if e.File == nil {
			fmt.Fprintf(&out, "\r\n\r\n%s\r\n", encode(e.Value, charset))
			continue
		}
		fmt.Fprintf(&out, "; filename=\"%s\"\r\nContent-Type: %s\r\n\r\n%s\r\n",
			quote(encode(e.File.Name, charset)), cmp.Or(e.File.Type, "application/octet-stream"), e.Value)
	}
	fmt.Fprintf(&out, "--%s--\r\n", boundary)
	return out.Bytes(), "multipart/form-data; boundary=" + boundary
}

// encode ends lines with CRLF, and encodes the text.
func encode(s string, charset fetch.Charset) string {
	if strings.ContainsAny(s, "\r\n") {
		s = strings.NewReplacer("\r\n", "\r\n", "\r", "\r\n", "\n", "\r\n").Replace(s)
	}
	return charset.Encode(s)
}
