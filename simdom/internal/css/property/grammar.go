package property

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/css/syntax"
)

// A term is a piece of a grammar. Matching is greedy: of alternatives the longest
// wins, and what has matched is never given back.
type term struct {
	operator operator
	name     string // of a function
	terms    []*term
	// keywords are alternatives to terms.
	keywords map[string]bool
	read     func(syntax.Token) (Part, bool)
	// least, most and commas are for a repetition.
	least, most int
	commas      bool
}

type operator uint8

// The first four are in the order in which they bind, the loosest first.
const (
	oneOf  operator = iota // a | b
	someOf                 // a || b
	allOf                  // a && b
	inTurn                 // a b
	repeated
	function
	oneToken
	theRest
)

var spaceOut = strings.NewReplacer("?", " ?", "*", " *", "#", " #", "{", " {", "]+", "] +", ">+", "> +")

// compile reads one of our own grammars, in which words stand apart.
func compile(source string) *term {
	c := compiler{strings.Fields(spaceOut.Replace(source))}
	return c.group(oneOf)
}

type compiler struct{ words []string }

func (c *compiler) peek() string {
	if len(c.words) == 0 {
		return ""
	}
	return c.words[0]
}

func (c *compiler) next() string {
	word := c.peek()
	c.words = c.words[min(1, len(c.words)):]
	return word
}

func (c *compiler) group(op operator) *term {
	t := &term{operator: op}
	for {
		if op == inTurn {
			t.terms = append(t.terms, c.multiplied(c.single()))
		} else {
			t.terms = append(t.terms, c.group(op+1))
		}
		if op != inTurn && c.peek() == [...]string{"|", "||", "&&"}[op] {
			c.next()
		} else if op != inTurn || c.peek() == "" || syntax.HasWord("| || && ] )", c.peek()) {
			break
		}
	}
	if len(t.terms) == 1 {
		return t.terms[0]
	}
	if op == oneOf {
		t.gatherKeywords()
	}
	return t
}

// gatherKeywords makes one look-up of the alternatives that are keywords.
func (t *term) gatherKeywords() {
	t.keywords = map[string]bool{}
	t.terms = slices.DeleteFunc(t.terms, func(alternative *term) bool {
		if alternative.operator != oneOf || alternative.terms != nil {
			return false
		}
		for keyword := range alternative.keywords {
			t.keywords[keyword] = true
		}
		return true
	})
	// A bare 0 is a number where it may be one.
	if i := slices.IndexFunc(t.terms, func(a *term) bool { return strings.HasPrefix(a.name, "<number") }); i > 0 {
		t.terms[0], t.terms[i] = t.terms[i], t.terms[0]
	}
}

func (c *compiler) single() *term {
	word := c.next()
	switch {
	case word == "[":
		defer c.next()
		return c.group(oneOf)
	case strings.HasSuffix(word, "("):
		defer c.next()
		return &term{operator: function, name: strings.TrimSuffix(word, "("), terms: []*term{c.group(oneOf)}}
	case word == "<any>":
		return &term{operator: theRest}
	case word == "," || word == "/":
		read := func(t syntax.Token) (Part, bool) { return Part{Kind: Separator, Text: word}, t.Raw == word }
		return &term{operator: oneToken, read: read}
	case !strings.HasPrefix(word, "<"):
		return &term{operator: oneOf, keywords: map[string]bool{word: word != ""}}
	case writtenGrammars()[word] != "":
		return compile(writtenGrammars()[word])
	}
	return &term{operator: oneToken, name: word, read: reader(strings.Trim(word, "<>"))}
}

func (c *compiler) multiplied(t *term) *term {
	r := &term{operator: repeated, terms: []*term{t}, least: 1, most: math.MaxInt}
	if c.peek() == "#" {
		c.next()
		r.commas = true
	}
	switch word := c.peek(); {
	case word == "?":
		r.least, r.most = 0, 1
	case word == "*":
		r.least = 0
	case strings.HasPrefix(word, "{"):
		bounds := strings.Split(strings.Trim(word, "{}"), ",")
		r.least, _ = strconv.Atoi(bounds[0])
		r.most, _ = strconv.Atoi(bounds[len(bounds)-1])
	case word != "+" && r.commas:
		return r
	case word != "+":
		return t
	}
	c.next()
	return r
}

// whole matches all of tokens, which have no white space.
func (t *term) whole(tokens []syntax.Token) (Value, bool) {
	v, rest, ok := t.match(nil, tokens)
	return v, ok && len(rest) == 0
}

// match appends to v what it reads from the start of tokens, and returns the rest of them.
func (t *term) match(v Value, tokens []syntax.Token) (Value, []syntax.Token, bool) {
	switch t.operator {
	case oneOf:
		return t.matchLongest(v, tokens)
	case someOf, allOf:
		return t.matchAnyOrder(v, tokens)
	case repeated:
		return t.matchRepeated(v, tokens)
	case inTurn:
		ok := true
		for i := 0; ok && i < len(t.terms); i++ {
			v, tokens, ok = t.terms[i].match(v, tokens)
		}
		return v, tokens, ok
	}
	if len(tokens) == 0 {
		return nil, nil, false
	}
	switch first := tokens[0]; t.operator {
	case theRest:
		return append(v, anything(tokens)...), nil, true
	case function:
		if first.Kind != syntax.Function || !strings.EqualFold(first.Value(), t.name) {
			return nil, nil, false
		}
		args, ok := t.terms[0].whole(syntax.Compact(first.Inner))
		return append(v, Part{Kind: Function, Text: t.name, Args: args}), tokens[1:], ok
	}
	p, ok := t.read(tokens[0])
	if !ok {
		return nil, nil, false
	}
	return append(v, p), tokens[1:], true
}

func (t *term) matchLongest(v Value, tokens []syntax.Token) (Value, []syntax.Token, bool) {
	var best Value
	rest, found := tokens, false
	if len(tokens) > 0 && t.keywords[tokens[0].Word()] {
		best, rest, found = Word(tokens[0].Word()), tokens[1:], true
	}
	for _, alternative := range t.terms {
		if found && len(rest) == 0 {
			break
		}
		parts, left, ok := alternative.match(nil, tokens)
		if ok && (!found || len(left) < len(rest)) {
			best, rest, found = parts, left, true
		}
	}
	if v == nil {
		return best, rest, found
	}
	return append(v, best...), rest, found
}

func (t *term) matchAnyOrder(v Value, tokens []syntax.Token) (Value, []syntax.Token, bool) {
	found, count := make([]Value, len(t.terms)), 0
	for i := 0; i < len(t.terms) && len(tokens) > 0; i++ {
		if found[i] != nil {
			continue
		}
		parts, rest, ok := t.terms[i].match(nil, tokens)
		if ok && len(rest) < len(tokens) {
			found[i], tokens = parts, rest
			count++
			i = -1
		}
	}
	for i, parts := range found {
		optional := t.terms[i].operator == repeated && t.terms[i].least == 0
		if parts == nil && t.operator == allOf && !optional {
			return nil, nil, false
		}
		v = append(v, parts...)
	}
	return v, tokens, count > 0
}

func (t *term) matchRepeated(v Value, tokens []syntax.Token) (Value, []syntax.Token, bool) {
	count := 0
	for ; count < t.most && len(tokens) > 0; count++ {
		longer, rest := v, tokens
		if t.commas && count > 0 {
			if rest[0].Kind != syntax.Comma {
				break
			}
			longer, rest = append(longer, comma), rest[1:]
		}
		longer, rest, ok := t.terms[0].match(longer, rest)
		if !ok {
			break
		}
		v, tokens = longer, rest
	}
	return v, tokens, count >= t.least
}
