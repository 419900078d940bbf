package rule

import (
	"math/rand/v2"
	"strings"
	"testing"
)

var fragments = []string{
	"a", ".b", "& > c", "[d='}']", ":is(e,f)", "::bogus", "{", "{", "}", "}", ";", "top:1px;", "color:red", "--v:{g};", "margin:0 !important;",
	"@media (width>1px)", "@supports (top:0)", "@layer h", "@layer", "@container i (width>1px)", "@scope (a) to (.b)", "@keyframes j", "50%",
	"@font-face", "src:url(k);", "@page :first", "@import 'l';", "@namespace m url(n);", "@bogus", "/*}*/", " ",
}

func randomText(r *rand.Rand) string {
	var text strings.Builder
	for range r.IntN(24) {
		text.WriteString(fragments[r.IntN(len(fragments))] + " ")
	}
	return text.String()
}

func texts(s *Sheet) (all string) {
	for _, r := range s.Rules() {
		all += r.Text() + "\n"
	}
	return all
}

// Whatever a sheet has been through, its rules' text makes the same sheet again, and so does what the cascade is given.
func TestRulesAreWrittenAsTheyAreRead(t *testing.T) {
	rules := 0
	for seed := range uint64(4000) {
		r := rand.New(rand.NewPCG(seed, 0))
		written := randomText(r)
		s := NewSheet(written, "", nil)
		s.Parsed()
		for range 3 {
			_ = s.Insert(randomText(r), r.IntN(len(s.Rules())+1)) // most are refused
			s.Parsed()
		}
		rules += len(s.Rules())
		for _, text := range []string{texts(s), source(s.Rules())} {
			if again := texts(NewSheet(text, "", nil)); again != texts(s) {
				t.Fatalf("seed %d: %s gives\n%s\nand then\n%s", seed, written, texts(s), again)
			}
		}
	}
	if rules < 500 {
		t.Errorf("only %d rules were valid", rules)
	}
}

func TestInsertingARuleKeepsTheOtherPieces(t *testing.T) {
	s := NewSheet("a { top: 0 } b { top: 0 }", "", nil)
	whole := s.Parsed()
	for _, index := range []int{2, 0} {
		if err := s.Insert("c { top: 0 }", index); err != nil {
			t.Fatal(err)
		}
	}
	if pieces := s.pieces(); len(pieces) != 3 || pieces[1] != whole {
		t.Errorf("got %d pieces, without the first text's in the middle", len(pieces))
	}
}
