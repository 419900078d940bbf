package matchfill

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

// A field is what a target says about itself.
type field struct {
	meaning forms.Meaning
	// names are its name and its label.
	names []phrase
	// qualifiers tell it from another field of the same meaning, as "billing" does.
	qualifiers []string
	// whose is set if it is not for the user's own, present value.
	whose forms.Qualifier
}

func describeTarget(target engine.Target) field {
	f := field{meaning: canonical(target.Meaning), whose: target.Qualifier}
	if label := parsePhrase(target.Label); f.whose == "" && target.PageOrigin == "" { // no observe made it
		f.whose = label.whose
	}
	for _, text := range []string{target.InputName, target.Label} {
		if name := parsePhrase(text); len(name.words) > 0 {
			f.names = append(f.names, name)
			f.qualifiers = append(f.qualifiers, name.qualifiers...)
		}
	}
	f.qualifiers = append(f.qualifiers, parsePhrase(target.Autocomplete).qualifiers...)
	if len(f.qualifiers) == 0 {
		f.qualifiers = parsePhrase(target.Context).qualifiers
	}
	return f
}

// A relation is how a candidate bears on a field.
type relation struct {
	// score is zero if they are not related.
	score int
	// weak is set if they share a word and nothing more.
	weak bool
}

// The grades of each kind of evidence. The greater is the better.
const (
	nearMeaning = 1
	sameMeaning = 2

	rivalQualifier = 0
	unqualified    = 1
	sameQualifier  = 2

	otherOwner  = 0
	likelyOwner = 1
	sameOwner   = 2

	oneWord      = 1 // not enough to be related
	severalWords = 2
	synonym      = 3
	sameWords    = 4
)

// relate grades a candidate by its meaning, then by qualifiers such as "billing",
// then by the field's name and label. A ref is mostly an id, so it is read as a key
// only if nothing else relates the candidate to the field.
func (f field) relate(candidate Candidate) relation {
	phrases := []phrase{parsePhrase(candidate.FieldKey), parsePhrase(candidate.Label)}
	for _, tag := range candidate.SemanticTags {
		phrases = append(phrases, parsePhrase(tag))
	}
	meaning, wording := f.grade(phrases)
	if candidate.FieldKey == "" {
		phrases = append(phrases, parsePhrase(string(candidate.Ref)))
		if meaning == 0 && wording <= oneWord {
			meaning, wording = f.grade(phrases)
		}
	}
	if meaning == 0 && wording <= oneWord {
		return relation{weak: wording == oneWord}
	}
	owner := f.gradeOwner(phrases, wording)
	if owner == otherOwner {
		return relation{}
	}
	return relation{score: 1000*owner + 100*meaning + 10*f.gradeQualifiers(phrases) + wording}
}

// gradeOwner tells whether a candidate is the value of the person, and of the time, that
// the field asks for.
func (f field) gradeOwner(phrases []phrase, wording int) int {
	var whose forms.Qualifier
	ships := false
	for _, p := range phrases {
		whose = cmp.Or(whose, p.whose)
		ships = ships || slices.Contains(p.qualifiers, "shipping")
	}
	isPast := func(q forms.Qualifier) bool { return q == forms.Old || q == forms.Former }
	switch {
	case f.namesAnotherRelative(phrases):
	case f.whose == forms.OtherPerson && wording >= severalWords && f.sharesFirstWord(phrases):
		return sameOwner
	case whose == f.whose, isPast(whose) && isPast(f.whose):
		return sameOwner
	case wording == sameWords && (whose != "" || f.isNamedAfterOwner(phrases)):
		return sameOwner // the caller has copied the page's own words
	case whose == "" && (f.whose == forms.Old || f.whose == forms.Recipient && ships):
		return likelyOwner
	}
	return otherOwner
}

// namesAnotherRelative reports whether a candidate is a mother's, say, and the field a father's.
func (f field) namesAnotherRelative(phrases []phrase) bool {
	relative := func(phrases []phrase) string {
		for _, p := range phrases {
			for _, word := range p.words {
				if word == "mother" || word == "father" || word == "spouse" || word == "child" {
					return word
				}
			}
		}
		return ""
	}
	mine, theirs := relative(f.names), relative(phrases)
	return mine != "" && theirs != "" && mine != theirs
}

// sharesFirstWord reports whether a candidate starts as a name of the field does, which is
// with the person's: "landlord_phone" for "Landlord's phone number".
func (f field) sharesFirstWord(phrases []phrase) bool {
	return slices.ContainsFunc(phrases, func(p phrase) bool {
		return p.meaning == "" && len(p.words) > 0 && slices.ContainsFunc(f.names, func(name phrase) bool { return name.words[0] == p.words[0] })
	})
}

// isNamedAfterOwner reports whether a candidate repeats a name of the field that says more
// than its meaning, as "Notfallnummer" does and "phone" does not.
func (f field) isNamedAfterOwner(phrases []phrase) bool {
	return slices.ContainsFunc(phrases, func(p phrase) bool {
		return p.meaning == "" && len(p.words) > 0 && slices.ContainsFunc(f.names, func(name phrase) bool { return slices.Equal(name.words, p.words) })
	})
}

// grade takes the best of the phrases, so saying one thing twice earns nothing.
func (f field) grade(phrases []phrase) (meaning, wording int) {
	for _, p := range phrases {
		meaning = max(meaning, gradeMeaning(f.meaning, cmp.Or(p.meaning, forms.Meaning(strings.Join(p.words, "-")))))
		for _, name := range f.names {
			wording = max(wording, f.gradeWording(name, p))
		}
	}
	return meaning, wording
}

func gradeMeaning(a, b forms.Meaning) int {
	switch {
	case a == "" || b == "":
		return 0
	case a == b:
		return sameMeaning
	case broader[a] == b || broader[b] == a:
		return nearMeaning
	}
	return 0
}

func (f field) gradeQualifiers(phrases []phrase) int {
	grade := unqualified
	for _, p := range phrases {
		for _, theirs := range p.qualifiers {
			if slices.Contains(f.qualifiers, theirs) {
				return sameQualifier
			}
			if slices.ContainsFunc(f.qualifiers, func(mine string) bool { return isOrderRole(mine) == isOrderRole(theirs) }) {
				grade = rivalQualifier
			}
		}
	}
	return grade
}

// isOrderRole tells the two families of qualifier apart. "Billing" is a rival to
// "shipping" and "work" to "home", but a work address may be shipped to.
func isOrderRole(qualifier string) bool { return qualifier == "billing" || qualifier == "shipping" }

func (f field) gradeWording(name, p phrase) int {
	if len(p.words) == 0 {
		return 0
	}
	if strings.Join(name.words, "") == strings.Join(p.words, "") {
		return sameWords
	}
	// A synonym must not overrule a meaning: "Name" may be a given name. A login's
	// identifier is the exception, as it is whatever its label asks for.
	if (f.meaning == "" || f.meaning == "username" || gradeMeaning(f.meaning, p.meaning) > 0) && gradeMeaning(name.meaning, p.meaning) == sameMeaning {
		return synonym
	}
	shared := 0
	for i, word := range p.words {
		if !slices.Contains(p.words[:i], word) && slices.Contains(name.words, word) {
			shared++
		}
	}
	// "address line 1" shares most of its words with "address line 2".
	mine := cmp.Or(f.meaning, name.head)
	contradicts := mine != "" && p.head != "" && gradeMeaning(mine, p.head) == 0 || differInNumber(name, p)
	if shared > 1 && !contradicts {
		return severalWords
	}
	return min(shared, oneWord)
}

func differInNumber(a, b phrase) bool {
	i, j := slices.IndexFunc(a.words, isNumber), slices.IndexFunc(b.words, isNumber)
	return i >= 0 && j >= 0 && a.words[i] != b.words[j]
}

func isNumber(word string) bool { return strings.Trim(word, "0123456789") == "" }
