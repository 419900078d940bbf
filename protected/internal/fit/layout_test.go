package fit

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/internal/batch"
)

type input struct {
	kind, placeholder, label, description, pattern, lang, max string
	maxLength                                                 int
}

func (i input) control() Control {
	return Control{
		Target: engine.Target{
			Kind: engine.KindInput, InputType: engine.InputType(i.kind), Placeholder: i.placeholder, Label: i.label,
			Validation: engine.Validation{Pattern: i.pattern, MaxLength: i.maxLength, Max: i.max},
		},
		Details: batch.Details{Language: i.lang, Description: i.description, Boxes: 1},
	}
}

func TestExpiry(t *testing.T) {
	for want, inputs := range map[string][]input{
		"03/31": {
			{}, {placeholder: "MM/YY"}, {placeholder: "mm/åå"}, {placeholder: "MM/JJ"}, {placeholder: "MM/AA"}, {placeholder: "AA/YY"},
			{placeholder: "ММ/ГГ"}, {placeholder: "KK/VV"}, {placeholder: "MM/RR"}, {placeholder: "MM / YY", maxLength: 5}, {maxLength: 5},
			{placeholder: "12/28"}, {placeholder: "01/02"}, {placeholder: "__/__"}, {label: "有効期限（月/年）"}, {label: "Month/Year"},
			{label: "Expiry month and year"}, {lang: "ja"}, {label: "Valid thru", description: "Step 1 / 3"}, {pattern: "("},
		},
		"03 / 31":   {{placeholder: "MM / YY"}, {placeholder: "MM / YY", maxLength: 7}, {pattern: `\d\d / \d\d`}},
		"03 / 2031": {{placeholder: "MM / YYYY"}},
		"03/2031": {
			{placeholder: "MM/YYYY"}, {label: "Expiry date (MM/AAAA)"}, {description: "Format: MM/JJJJ."}, {maxLength: 7},
			{pattern: `(0[1-9]|1[0-2])/\d{4}`}, {placeholder: "e.g. 04/2029"}, {placeholder: "MM/YY", pattern: `\d\d/\d{4}`},
		},
		"0331":     {{placeholder: "MMYY"}, {maxLength: 4}, {placeholder: "MM/YY", maxLength: 4}, {pattern: `\d{4}`}, {kind: "number"}},
		"032031":   {{placeholder: "MMYYYY"}, {maxLength: 6}},
		"03-31":    {{placeholder: "MM-YY"}},
		"03.31":    {{placeholder: "MM.JJ"}},
		"31/03":    {{placeholder: "YY/MM"}, {placeholder: "年/月"}},
		"2031-03":  {{kind: "month"}, {placeholder: "YYYY-MM"}, {pattern: `\d{4}-\d{2}`}},
		"2031年03月": {{placeholder: "YYYY年MM月"}},
	} {
		for _, in := range inputs {
			if got, ok := Expiry(in.control(), Date{Year: 2031, Month: 3}); got != want || !ok {
				t.Errorf("%+v: got %q, want %q", in, got, want)
			}
		}
	}
}

func TestWholeDate(t *testing.T) {
	const shape = `\d{2}/\d{2}/\d{4}`
	for want, inputs := range map[string][]input{
		"1984-08-03": {
			{}, {lang: "en"}, {lang: "sv"}, {kind: "date", placeholder: "DD/MM/YYYY"}, {placeholder: "ÅÅÅÅ-MM-DD"}, {placeholder: "JJJJ-MM-TT"},
			{lang: "de", pattern: `\d{4}-\d{2}-\d{2}`}, {placeholder: "1990-01-31"}, {placeholder: "1990-01-01"}, {lang: "en", maxLength: 10},
		},
		"03.08.1984": {
			{placeholder: "TT.MM.JJJJ"}, {placeholder: "ДД.ММ.ГГГГ"}, {placeholder: "GG.AA.YYYY"}, {placeholder: "DD.MM.RRRR"}, {placeholder: "pp.kk.vvvv"},
			{placeholder: "dd.mm.åååå"}, {placeholder: "Tag.Monat.Jahr"}, {lang: "de"}, {lang: "ru", placeholder: "__.__.____"}, {placeholder: "z. B. 31.12.1990"},
			{label: "Geburtsdatum (TT.MM.JJJJ)", lang: "en-US"}, {pattern: `\d\d\.\d\d\.\d{4}`, lang: "en"}, {placeholder: "01.02.1990"},
		},
		"03/08/1984": {
			{placeholder: "JJ/MM/AAAA"}, {placeholder: "gg/mm/aaaa"}, {placeholder: "DD/MM/AAAA"}, {lang: "en-GB"}, {lang: "pt-BR"},
			{description: "Enter it as DD/MM/YYYY"}, {lang: "de", pattern: shape}, {placeholder: "01/02/1990", lang: "fr"},
			{pattern: `(0[1-9]|[12]\d|3[01])/(?!13)(0[1-9]|1[0-2])/(19|20)\d\d`, lang: "en-US"}, {label: "Date of birth (day/month/year)"},
		},
		"08/03/1984":       {{placeholder: "MM/DD/YYYY"}, {lang: "en-US"}, {placeholder: "12/31/1990", lang: "de"}},
		"03-08-1984":       {{placeholder: "DD-MM-JJJJ"}, {lang: "nl"}},
		"03 / 08 / 1984":   {{placeholder: "DD / MM / YYYY"}},
		"03.08.84":         {{placeholder: "TT.MM.JJ"}},
		"03/08/84":         {{placeholder: "JJ/MM/AA"}},
		"8/3/1984":         {{placeholder: "M/D/YYYY"}},
		"03081984":         {{placeholder: "TTMMJJJJ"}, {placeholder: "DD/MM/YYYY", maxLength: 8}, {lang: "pl", maxLength: 8}},
		"19840803":         {{placeholder: "YYYYMMDD"}, {placeholder: "例：19900131"}, {placeholder: "예) 19900101", lang: "ko"}},
		"840803":           {{label: "생년월일 6자리 (YYMMDD)"}},
		"1984/08/03":       {{placeholder: "年/月/日"}, {label: "生年月日", lang: "ja"}, {lang: "zh-CN"}, {pattern: `\d{4}/\d\d/\d\d`}},
		"1984.08.03":       {{label: "생년월일", lang: "ko"}},
		"1984年08月03日":      {{placeholder: "YYYY年MM月DD日"}, {placeholder: "年月日"}},
		"1984年8月3日":        {{placeholder: "例：1990年1月1日"}},
		"1984년 08월 03일":    {{placeholder: "YYYY년 MM월 DD일"}},
		"03 Aug 1984":      {{placeholder: "DD MMM YYYY"}},
		"03-Aug-1984":      {{placeholder: "DD-MON-YYYY"}},
		"3 августа 1984":   {{placeholder: "Д ММММ ГГГГ", lang: "ru"}},
		"1984-08-03T00:00": {{kind: "datetime-local"}},
		"": {
			{pattern: shape}, {pattern: shape, lang: "en"}, {placeholder: "01/02/1990", lang: "en"}, {placeholder: "__/__/____"},
			{pattern: shape, lang: "ja"}, {maxLength: 8}, {maxLength: 3, lang: "de"},
		},
	} {
		for _, in := range inputs {
			if got, ok := WholeDate(in.control(), Date{1984, 8, 3}); got != want || ok != (want != "") {
				t.Errorf("%+v: got %q, want %q", in, got, want)
			}
		}
	}
}

func TestPlainEnglishTakesOnlyADateThatCannotBeMisread(t *testing.T) {
	got, _ := WholeDate(input{lang: "en", placeholder: "__/__/____"}.control(), Date{1984, 8, 23})
	if got != "08/23/1984" {
		t.Errorf("got %q", got)
	}
}

func TestDatePart(t *testing.T) {
	for _, c := range []struct {
		part forms.Part
		in   input
		want string
	}{
		{forms.Day, input{}, "03"}, {forms.Day, input{placeholder: "D"}, "3"}, {forms.Day, input{placeholder: "JJ"}, "03"},
		{forms.Day, input{kind: "number"}, "3"}, {forms.Day, input{pattern: `[1-9]|[12]\d|3[01]`}, "3"}, {forms.Day, input{placeholder: "日"}, "03"},
		{forms.Month, input{placeholder: "Month"}, "08"}, {forms.Month, input{placeholder: "MMM"}, "Aug"}, {forms.Month, input{kind: "number", placeholder: "MM"}, "08"},
		{forms.Year, input{}, "1984"}, {forms.Year, input{placeholder: "Year"}, "1984"}, {forms.Year, input{placeholder: "ÅÅ"}, "84"},
		{forms.Year, input{maxLength: 2}, "84"}, {forms.Year, input{label: "Year (YY)"}, "84"}, {forms.Year, input{label: "Pick a year"}, "1984"},
		{forms.Year, input{kind: "number", max: "99"}, "84"}, {forms.Year, input{placeholder: "28"}, "84"}, {forms.Year, input{placeholder: "YYYY年"}, "1984"},
		{forms.Year, input{placeholder: "YY", pattern: `\d{4}`}, "1984"}, {forms.Year, input{label: "Expiry (MM/YY)"}, "84"},
	} {
		if got := DatePart(c.in.control(), c.part, Date{1984, 8, 3}); got != c.want {
			t.Errorf("%s %+v: got %q, want %q", c.part, c.in, got, c.want)
		}
	}
}

// The oracle is package time, given the same layout in its own notation.
func TestAnyMaskInAnyAlphabet(t *testing.T) {
	alphabets := []string{"DMY", "TMJ", "JMA", "DMA", "GMA", "DMJ", "DMR", "ДМГ", "GAY", "DMÅ", "PKV"}
	r := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		date, letters := randomDate(r), []rune(alphabets[r.IntN(len(alphabets))])
		var mask, layout []string
		for _, part := range dateOrders[r.IntN(3)] {
			i := strings.IndexRune("dmy", part)
			layout = append(layout, []string{"02", "01", "2006"}[i])
			mask = append(mask, strings.Repeat(string(letters[i]), len(layout[len(layout)-1])))
		}
		separator := []string{"/", ".", "-", " ", " / ", ""}[r.IntN(6)]
		in := input{placeholder: strings.Join(mask, separator), lang: []string{"", "en-US", "de", "ja"}[r.IntN(4)]}
		if r.IntN(2) == 0 {
			in.placeholder, in.label = "", "Date ("+strings.ToLower(in.placeholder)+")"
		}
		day := time.Date(date.Year, date.Month, date.Day, 0, 0, 0, 0, time.UTC)
		for i := range layout {
			layout[i] = day.Format(layout[i])
		}
		if got, _ := WholeDate(in.control(), date); got != strings.Join(layout, separator) {
			t.Fatalf("%+v: got %q, want %q", in, got, strings.Join(layout, separator))
		}
	}
}

func FuzzHints(f *testing.F) {
	for _, seed := range []string{"TT.MM.JJJJ", "YYYY年MM月DD日", "例：19900131", "__/__/____", "MM / YY", "D MMMM YYYY", "年月日"} {
		f.Add(seed, "de")
	}
	f.Fuzz(func(t *testing.T, placeholder, lang string) {
		control := input{placeholder: placeholder, lang: lang}.control()
		_, partial := partialMask(control)
		if text, ok := WholeDate(control, Date{1984, 8, 23}); ok && !partial && (!strings.Contains(text, "84") || !strings.Contains(text, "23")) {
			t.Fatalf("date %q lacks a part", text)
		}
		if text, ok := Expiry(control, Date{Year: 2031, Month: 3}); !showsWholeDate(control) && (!ok || !strings.Contains(text, "31")) {
			t.Fatalf("expiry %q lacks its year", text)
		}
		if year := DatePart(control, forms.Year, Date{1984, 8, 23}); year != "1984" && year != "84" {
			t.Fatalf("year %q", year)
		}
	})
}
