package simdom_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
)

const cleanPage = `<!doctype html>
<html><head>META<title>WORD</title>
<style>.WORD { display: none }</style></head>
<body><form>
<label for="user">User WORD</label><input id="user" name="user" type="email" required>
<label for="pass">Password</label><input id="pass" name="pass" type="password">
<input class="WORD" name="trap">
<textarea name="note">
one
two</textarea>
<select name="size"><option>WORD</option></select>
<button>Sign in</button>
</form></body></html>
`

func TestOrdinaryFilesGiveTheCleanResult(t *testing.T) {
	const latin, kanji = "Größe€", "表示名"
	longHead := "<!--" + strings.Repeat("x", 2000) + "-->"
	cases := []struct {
		name, word, meta, header string
		encoding                 encoding.Encoding
		replace                  []string
	}{
		{name: "UTF-8, undeclared", word: latin, encoding: unicode.UTF8},
		{name: "UTF-8, undeclared after a kilobyte of ASCII", word: kanji, meta: longHead, encoding: unicode.UTF8},
		{name: "UTF-8 with a BOM", word: latin, encoding: unicode.UTF8BOM},
		{name: "a BOM against a wrong declaration", word: latin, meta: `<meta charset=windows-1252>`, header: "; charset=koi8-r", encoding: unicode.UTF8BOM},
		{name: "UTF-8 that claims to be UTF-16", word: latin, meta: `<meta charset=utf-16>`, encoding: unicode.UTF8},
		{name: "UTF-16LE", word: kanji, encoding: unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)},
		{name: "UTF-16BE", word: latin, encoding: unicode.UTF16(unicode.BigEndian, unicode.UseBOM)},
		{name: "windows-1252", word: latin, meta: `<meta charset="windows-1252">`, encoding: charmap.Windows1252},
		{name: "windows-1252 as ISO-8859-1", word: latin, meta: `<META HTTP-EQUIV=Content-Type CONTENT="text/html; CHARSET=ISO-8859-1">`, encoding: charmap.Windows1252},
		{name: "a header against a wrong declaration", word: latin, meta: `<meta charset=utf-8>`, header: `; charset="cp1252"`, encoding: charmap.Windows1252},
		{name: "Shift_JIS", word: kanji, meta: `<meta charset=Shift_JIS>`, encoding: japanese.ShiftJIS},
		{name: "Shift_JIS, declared late in the head", word: kanji, meta: longHead + `<meta charset=sjis>`, encoding: japanese.ShiftJIS},
		{name: "CRLF", word: latin, encoding: unicode.UTF8, replace: []string{"\n", "\r\n"}},
		{name: "unquoted attributes", word: latin, encoding: unicode.UTF8, replace: []string{`"`, ""}},
		{name: "upper case", word: latin, encoding: unicode.UTF8, replace: []string{
			"input", "INPUT", "label", "LABEL", "form", "FORM", "type=", "TYPE=", "email", "EMAIL", "required", "REQUIRED", "doctype html", "DOCTYPE HTML",
		}},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			markup := strings.ReplaceAll(cleanPage, "WORD", c.word)
			want := observe(t, page(strings.Replace(markup, "META", "<meta charset=utf-8>", 1)))
			if len(want.Targets) != 5 || want.Title != c.word {
				t.Fatalf("the clean page has title %q and %d targets", want.Title, len(want.Targets))
			}
			file, err := c.encoding.NewEncoder().String(strings.Replace(strings.NewReplacer(c.replace...).Replace(markup), "META", c.meta, 1))
			if err != nil {
				t.Fatal(err)
			}
			got := observe(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Type", "text/html"+c.header)
				_, _ = io.WriteString(w, file)
			}))
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("(-clean +saved):\n%s", diff)
			}
		})
	}
}
