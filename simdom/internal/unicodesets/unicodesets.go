// Package unicodesets translates regular expressions with JavaScript's v flag, which regexp2 lacks.
package unicodesets

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

const deepestPattern = 200

// Translate returns a pattern that means the same to regexp2 with the u flag, or false
// if it is not valid. The v flag refuses much that is common, such as [a-z-].
func Translate(pattern string) (string, bool) {
	t := translator{rest: pattern}
	source := t.alternatives()
	return source, !t.failed && t.rest == ""
}

type translator struct {
	rest   string
	depth  int
	failed bool
}

const (
	syntaxCharacters = `^$\.*+?()[]{}|/`
	classPunctuators = "&-!#%,:;<=>@`~"
	doubledInClass   = "&!#$%*+,.:;<=>?@^`~"
	spaces           = `\t-\r \u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff`
	noRune           = -1
)

func (t *translator) fail() string {
	t.failed, t.rest = true, ""
	return ""
}

func (t *translator) accept(prefix string) bool {
	var ok bool
	t.rest, ok = strings.CutPrefix(t.rest, prefix)
	return ok
}

func (t *translator) next() rune {
	r, size := utf8.DecodeRuneInString(t.rest)
	t.rest = t.rest[size:]
	if size == 0 {
		t.fail()
	}
	return r
}

func (t *translator) until(end string) string {
	text, rest, ok := strings.Cut(t.rest, end)
	if t.rest = rest; !ok {
		return t.fail()
	}
	return text
}

func (t *translator) alternatives() string {
	var out strings.Builder
	for t.rest != "" && t.rest[0] != ')' {
		text, repeatable := t.term()
		quantifier := t.quantifier()
		if quantifier != "" && !repeatable {
			return t.fail()
		}
		out.WriteString(text + quantifier)
	}
	return out.String()
}

func (t *translator) term() (text string, repeatable bool) {
	switch r := t.next(); r {
	case '|', '^', '$':
		return string(r), false
	case '.':
		return ".", true
	case '(':
		return t.group()
	case '[':
		return t.class(), true
	case '*', '+', '?', '{', '}', ']':
		return t.fail(), false
	case '\\':
		switch {
		case t.rest != "" && strings.IndexByte("bB123456789", t.rest[0]) >= 0:
			r = t.next()
			return `\` + string(r), unicode.IsDigit(r)
		case t.accept("k<"):
			return `\k<` + t.until(">") + ">", true
		}
		text, _ = t.escape("")
		return text, true
	default:
		return string(r), true
	}
}

func (t *translator) quantifier() string {
	var text string
	switch {
	case t.rest != "" && strings.IndexByte("*+?", t.rest[0]) >= 0:
		text = string(t.next())
	case t.accept("{"):
		bounds := t.until("}")
		low, high, _ := strings.Cut(bounds, ",")
		if low == "" || strings.Trim(low+high, "0123456789") != "" {
			return t.fail()
		}
		text = "{" + bounds + "}"
	default:
		return ""
	}
	if t.accept("?") {
		text += "?"
	}
	return text
}

func (t *translator) group() (text string, repeatable bool) {
	t.depth++
	if t.depth > deepestPattern {
		return t.fail(), false
	}
	defer func() { t.depth-- }()
	start := t.rest
	switch {
	case t.accept("?="), t.accept("?!"), t.accept("?<="), t.accept("?<!"):
	case t.accept("?<"):
		t.until(">")
		repeatable = true
	case t.accept("?"):
		if strings.Trim(t.until(":"), "ims-") != "" {
			t.fail()
		}
		repeatable = true
	default:
		repeatable = true
	}
	opening := start[:len(start)-len(t.rest)]
	body := t.alternatives()
	if !t.accept(")") {
		t.fail()
	}
	return "(" + opening + body + ")", repeatable
}

// class translates what follows a [. Set operations become lookaheads.
func (t *translator) class() string {
	t.depth++
	if t.depth > deepestPattern {
		return t.fail()
	}
	defer func() { t.depth-- }()
	negated := t.accept("^")
	var members []string
	for !t.failed && !t.accept("]") {
		member, first := t.member()
		switch {
		case len(members) == 0 && (strings.HasPrefix(t.rest, "--") || strings.HasPrefix(t.rest, "&&")):
			member = t.operation(member)
		case t.accept("-"):
			_, last := t.member()
			if first == noRune || last < first {
				return t.fail()
			}
			member = "[" + literal(first) + "-" + literal(last) + "]"
		}
		members = append(members, member)
	}
	return union(members, negated)
}

func (t *translator) operation(left string) string {
	operator := t.rest[:2]
	lookahead := "(?="
	if operator == "--" {
		lookahead = "(?!"
	}
	for t.accept(operator) {
		right, _ := t.member()
		left = lookahead + right + ")" + left
	}
	if !strings.HasPrefix(t.rest, "]") {
		return t.fail()
	}
	return "(?:" + left + ")"
}

// union joins members into one class where it can, as alternatives that overlap backtrack.
func union(members []string, negated bool) string {
	var plain strings.Builder
	var others []string
	for _, member := range members {
		if strings.HasPrefix(member, "[") && !strings.HasPrefix(member, "[^") {
			plain.WriteString(member[1 : len(member)-1])
		} else {
			others = append(others, member)
		}
	}
	if plain.Len() > 0 {
		if len(others) == 0 && negated {
			return "[^" + plain.String() + "]"
		}
		others = append(others, "["+plain.String()+"]")
	}
	set := "(?:(?!))"
	if len(others) == 1 {
		set = others[0]
	} else if len(others) > 1 {
		set = "(?>" + strings.Join(others, "|") + ")"
	}
	if negated {
		return `(?:(?!` + set + `)[\s\S])`
	}
	return set
}

// member translates one operand of a class, and returns its character if it is one.
func (t *translator) member() (string, rune) {
	r := t.next()
	switch {
	case r == '[':
		return t.class(), noRune
	case r == '\\' && t.accept("b"):
		r = '\b'
	case r == '\\' && t.accept("q{"):
		return t.stringList(), noRune
	case r == '\\':
		return t.escape(classPunctuators)
	case strings.ContainsRune("()]{}/-|", r), strings.ContainsRune(doubledInClass, r) && strings.HasPrefix(t.rest, string(r)):
		return t.fail(), noRune
	}
	return "[" + literal(r) + "]", r
}

// stringList translates what follows \q{. The longest string that matches wins.
func (t *translator) stringList() string {
	list := [][]string{nil}
	for !t.failed && !t.accept("}") {
		if t.accept("|") {
			list = append(list, nil)
			continue
		}
		character, _ := t.member()
		list[len(list)-1] = append(list[len(list)-1], character)
	}
	slices.SortStableFunc(list, func(a, b []string) int { return cmp.Compare(len(b), len(a)) })
	var alternatives []string
	for _, characters := range list {
		alternatives = append(alternatives, strings.Join(characters, ""))
	}
	return "(?:" + strings.Join(alternatives, "|") + ")"
}

// escape translates what follows a backslash into a class.
func (t *translator) escape(alsoLiteral string) (string, rune) {
	r := t.next()
	switch r {
	case 'd', 'w':
		return `[\` + string(r) + "]", noRune
	case 'D', 'W':
		return `[^\` + string(unicode.ToLower(r)) + "]", noRune
	case 's':
		return "[" + spaces + "]", noRune
	case 'S':
		return "[^" + spaces + "]", noRune
	case 'p', 'P':
		return t.property(r), noRune
	case 'f', 'n', 'r', 't', 'v', '0':
		r = rune("\f\n\r\t\v\x00"[strings.IndexRune("fnrtv0", r)])
	case 'c':
		r = t.next()
		if r >= utf8.RuneSelf || !unicode.IsLetter(r) {
			t.fail()
		}
		r %= 32
	case 'x':
		r = t.hex(2)
	case 'u':
		r = t.codePoint()
	default:
		if !strings.ContainsRune(syntaxCharacters+alsoLiteral, r) {
			t.fail()
		}
	}
	return "[" + literal(r) + "]", r
}

func (t *translator) property(p rune) string {
	if !t.accept("{") {
		return t.fail()
	}
	name := t.until("}")
	if sequences, ok := emojiProperties[name]; ok && p == 'p' {
		return "(?:" + sequences + ")"
	}
	return `[\` + string(p) + "{" + name + "}]"
}

// The properties of strings follow the grammar of emoji sequences. So they also match
// sequences that are well formed and that Unicode does not recommend.
const (
	keycapEmoji   = `[#*0-9]\uFE0F\u20E3`
	flagEmoji     = `\p{Regional_Indicator}{2}`
	tagEmoji      = `\u{1F3F4}[\u{E0020}-\u{E007E}]+\u{E007F}`
	modifiedEmoji = `\p{Emoji_Modifier_Base}\p{Emoji_Modifier}`
	basicEmoji    = `(?![#*0-9\p{Regional_Indicator}])(?:\p{Emoji_Presentation}|\p{Emoji}\uFE0F)`
	joinedEmoji   = `(?:` + modifiedEmoji + `|` + basicEmoji + `)(?:\u200D(?:` + modifiedEmoji + `|` + basicEmoji + `))+`
)

var emojiProperties = map[string]string{
	"Emoji_Keycap_Sequence":       keycapEmoji,
	"RGI_Emoji_Flag_Sequence":     flagEmoji,
	"RGI_Emoji_Tag_Sequence":      tagEmoji,
	"RGI_Emoji_Modifier_Sequence": modifiedEmoji,
	"RGI_Emoji_ZWJ_Sequence":      joinedEmoji,
	"Basic_Emoji":                 basicEmoji,
	"RGI_Emoji":                   joinedEmoji + "|" + tagEmoji + "|" + keycapEmoji + "|" + flagEmoji + "|" + modifiedEmoji + "|" + basicEmoji,
}

func (t *translator) codePoint() rune {
	if t.accept("{") {
		r := t.hex(strings.IndexByte(t.rest, '}'))
		t.accept("}")
		return r
	}
	r := t.hex(4)
	if utf16.IsSurrogate(r) && t.accept(`\u`) {
		return utf16.DecodeRune(r, t.hex(4))
	}
	return r
}

func (t *translator) hex(digits int) rune {
	if digits < 0 || digits > len(t.rest) {
		t.fail()
		return 0
	}
	value, err := strconv.ParseUint(t.rest[:digits], 16, 21)
	if t.rest = t.rest[digits:]; err != nil {
		t.fail()
	}
	return rune(value)
}

func literal(r rune) string {
	if r > 0xFFFF || unicode.IsLetter(r) || unicode.IsDigit(r) {
		return string(r)
	}
	return fmt.Sprintf(`\u%04x`, r)
}
