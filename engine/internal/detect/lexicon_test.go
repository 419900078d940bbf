package detect

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
)

func TestSpellingsOfOnePhrase(t *testing.T) {
	d := &detector{words: builtin()}
	for want, texts := range map[terms][]string{
		tGiven:    {"First name", "FIRST_NAME", "firstName", "Ｆｉｒｓｔ name", "Prénom", "PRENOM", "Pre\u0301nom", "Vor\u00adname", "Imię"},
		tEmail:    {"E-mail address", "Адрес электронной почты", "メールアドレス", "ﾒｰﾙｱﾄﾞﾚｽ", "이메일 주소"},
		tUsername: {"KULLANICI ADI", "Nom d’utilisateur", "请输入用户名"},
		tStreet:   {"Straße", "STRASSE"},
		0:         {"", "Capacity", "Statement", "Compass", "Boarding pass for you", "\xff\xfe"},
	} {
		for _, text := range texts {
			if got := d.prose(text); got != want {
				t.Errorf("%q has the terms %b, want %b", text, got, want)
			}
		}
	}
}

func TestAbbreviationsCountOnlyInIdentifiers(t *testing.T) {
	d := &detector{words: builtin()}
	if d.identifier("txtPwd") != tPassword || d.prose("txtPwd") != 0 {
		t.Errorf("as an identifier %b, as prose %b", d.identifier("txtPwd"), d.prose("txtPwd"))
	}
}

// The main languages must each have words for all three purposes.
func TestLanguagesAreComplete(t *testing.T) {
	const needed = tUsername | tPassword | tOneTime | tSignIn | tSignUp | tRecover | tCard | tHolder | tExpiry | tGift |
		tFamily | tBirth | tDocument | tNationality | tIssue | tHoneypot
	for language := range strings.FieldsSeq("en de fr es pt it nl pl ru tr ja zh ko") {
		data, err := fs.ReadFile(wordFiles, "words/"+language+".txt")
		if err != nil {
			t.Fatal(err)
		}
		l := lexicon{modifiers: &lexicon{}}
		if err := l.addFile(string(data), 0); err != nil {
			t.Fatal(err)
		}
		var has terms
		for _, p := range l.phrases {
			has |= p.terms
		}
		for name, term := range termNames {
			if needed.any(term) && !has.any(term) {
				t.Errorf("%s has no phrase for %s", language, name)
			}
		}
	}
}

func TestBadWordFiles(t *testing.T) {
	for content, want := range map[string]string{"emial: mail": `unknown term "emial"`, "email: mail, e": "too short"} {
		_, err := loadWords(fstest.MapFS{"words/x.txt": {Data: []byte(content)}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func FuzzScan(f *testing.F) {
	for _, seed := range []string{"CCNumber", "ßæ", "生年月日", "ﬃ\u0301", "A\u0301Bc", "\xff", strings.Repeat("ﷺ", 200)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var once, twice folded
		once.fold(text)
		if len(once.edges) != len(once.text)+1 {
			t.Fatalf("%d edges for %d bytes", len(once.edges), len(once.text))
		}
		if phrase := appendFolded(nil, text); len(phrase) < maxFolded && string(phrase) != string(once.text) {
			t.Errorf("as a phrase it is %q, as a text %q", phrase, once.text)
		}
		twice.fold("Password")
		twice.fold(text)
		a, _ := builtin().scan(&once, true)
		if b, _ := builtin().scan(&twice, true); a != b {
			t.Errorf("an earlier text changed the terms from %b to %b", a, b)
		}
	})
}

func BenchmarkLoadWords(b *testing.B) {
	for b.Loop() {
		if _, err := loadWords(wordFiles); err != nil {
			b.Fatal(err)
		}
	}
}
