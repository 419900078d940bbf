package detect

import "slices"

// modifiers is a set of the ideas that say more about a field, a form or a message than
// its terms do. Their phrases have a lexicon of their own, so they use up no word of a
// field's label.
type modifiers terms

const (
	// These speak against a login.
	mSetting modifiers = 1 << iota
	mLocked
	mLength
	mWeak
	mCreate
	mOptional
	mEnrol

	// These say whose value a field takes, and which.
	mNew
	mOld
	mFormer
	mEmergency
	mFriend
	mRecipient
	mRelative
	mOther
	mOwn
	mPerson
	mFiller

	mPersonalNumber
	mPlace
	mAddition

	mPayment
	mStoreCard

	// These say what is asked of a value.
	mExcerpt
	mInitial
	mDigits
	mSeries
	mFamilyFirst
	mSecondSurname
	mReading

	mPassport
	mOtherPaper
	mEvent

	// These are a message's.
	mAsks
	mInvalid
	mVerdict

	// These say which character of a password a box takes. mFirst<<1 is the second.
	mCharacter
	mLast
	mLastButOne
	mFirst
)

// modifierNames are further keys of the word files.
var modifierNames = map[string]modifiers{
	"setting": mSetting, "locked": mLocked, "length": mLength, "weak": mWeak, "create": mCreate,
	"optional": mOptional, "enrol": mEnrol,
	"replacement": mNew, "old": mOld, "former": mFormer,
	"emergency": mEmergency, "friend": mFriend, "recipient": mRecipient, "relative": mRelative, "other": mOther,
	"own": mOwn, "person": mPerson, "filler": mFiller, "payment": mPayment, "storecard": mStoreCard,
	"personalnumber": mPersonalNumber, "place": mPlace, "addition": mAddition,
	"excerpt": mExcerpt, "initial": mInitial, "digits": mDigits, "series": mSeries, "familyfirst": mFamilyFirst, "secondsurname": mSecondSurname,
	"reading": mReading, "passport": mPassport, "otherpaper": mOtherPaper, "event": mEvent,
	"asks": mAsks, "invalid": mInvalid, "verdict": mVerdict,
	"character": mCharacter, "last": mLast, "penultimate": mLastButOne,
}

// ordinalsKey starts a line that lists "first", "second" and so on, with "|" between
// the spellings of one.
const ordinalsKey = "ordinals"

func (m modifiers) any(of modifiers) bool { return m&of != 0 }

// modifiersOf returns the modifiers of a text. It leaves the folded text in d.scratch.
func (d *detector) modifiersOf(text string) modifiers {
	d.scratch.fold(text)
	found, _ := d.words.modifiers.scan(&d.scratch, false)
	return modifiers(found)
}

// mentions reports whether one of some texts has a phrase for one of the modifiers.
func (d *detector) mentions(wanted modifiers, texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return d.modifiersOf(text).any(wanted) })
}

// unknownWords counts the words of a text that no phrase touches, as "Repository" in
// "Repository name". Words of a letter or two are taken for articles.
func (d *detector) unknownWords(text string) int {
	f := &d.scratch
	f.fold(text)
	known := make([]bool, len(f.text))
	for _, l := range [...]*lexicon{d.words, d.words.modifiers} {
		for at := 0; at+shortKey <= len(f.text); {
			_, length := l.longest(f, at, false)
			for i := range length {
				known[at+i] = true
			}
			at += max(length, 1)
		}
	}
	unknown, start := 0, 0
	for end := 1; end <= len(f.text); end++ {
		if f.edges[end] >= wordEdge {
			isNumber := '0' <= f.text[start] && f.text[start] <= '9'
			unknown += count(end-start > 2 && !isNumber && !slices.Contains(known[start:end], true))
			start = end
		}
	}
	return unknown
}
