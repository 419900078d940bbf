package matchfill

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
)

// A phrase is a key, tag, name or label, read as words.
type phrase struct {
	words []string
	// meaning is that of all its words, qualifiers aside: "work_email" is an email.
	meaning forms.Meaning
	// head is that of its last words. "pet_name" is no name of the user's, but it
	// is surely no phone number.
	head       forms.Meaning
	qualifiers []string
	// whose is set if it names another person or time, as "friend_email" does.
	whose forms.Qualifier
}

// maxWords bounds the work for a label that is a whole paragraph.
const maxWords = 24

func parsePhrase(text string) phrase {
	var p phrase
	var core []string
	for _, word := range splitWords(text) {
		if slices.Contains(fillers, word) {
			continue
		}
		p.words = append(p.words, word)
		if whose, ok := ownerWords[word]; ok {
			p.whose = cmp.Or(p.whose, whose)
		} else if qualifier, ok := qualifierWords[word]; !ok {
			core = append(core, word)
		} else if qualifier != "" {
			p.qualifiers = append(p.qualifiers, qualifier)
		}
	}
	lookUp := func(words []string) forms.Meaning { return meaningsBySpelling()[strings.Join(words, "")] }
	// Qualifiers go one at a time, since one may be part of a spelling:
	// "billing_company_name", "shipping_user_name".
	for i, word := range p.words {
		p.meaning = lookUp(p.words[i:])
		if p.meaning != "" {
			break
		}
		if _, ok := qualifierWords[word]; !ok {
			p.meaning = lookUp(core)
			break
		}
	}
	p.head = p.meaning
	for i := 1; i < len(core) && p.head == ""; i++ {
		p.head = lookUp(core[i:])
		if i == 1 && core[0] == "address" { // "billing_address_city"
			p.meaning = p.head
		}
	}
	return p
}

// splitWords cuts text at punctuation, camelCase humps and digits, in lower case.
func splitWords(text string) []string {
	var words []string
	runes := []rune(text)
	start := 0
	for i := 0; i <= len(runes) && len(words) < maxWords; i++ {
		inWord := i < len(runes) && unicode.In(runes[i], unicode.Letter, unicode.Digit, unicode.Mark)
		if i > start && (!inWord || startsWord(runes, i)) {
			words = append(words, strings.ToLower(string(runes[start:i])))
			start = i
		}
		if !inWord {
			start = i + 1
		}
	}
	return words
}

func startsWord(runes []rune, i int) bool {
	before, r := runes[i-1], runes[i]
	if unicode.IsDigit(before) != unicode.IsDigit(r) {
		return true
	}
	endsAcronym := unicode.IsUpper(before) && i+1 < len(runes) && unicode.IsLower(runes[i+1]) // "ZIPCode"
	return unicode.IsUpper(r) && (unicode.IsLower(before) || endsAcronym)
}

// fillers say nothing about a field.
var fillers = []string{"a", "an", "the", "of", "or", "and", "for", "to", "your", "my", "please", "enter", "optional", "required", "s"}

// qualifierWords leave a meaning as it is. Those with a value tell two fields of
// one meaning apart.
var qualifierWords = map[string]string{
	"billing": "billing", "bill": "billing", "invoice": "billing",
	"shipping": "shipping", "ship": "shipping", "delivery": "shipping",
	"work": "work", "business": "work", "office": "work",
	"home": "home", "personal": "home", "private": "home",
	"mobile": "mobile", "cell": "mobile",
	"user": "", "customer": "", "contact": "", "account": "", "profile": "",
	"primary": "", "main": "", "default": "", "preferred": "", "legal": "", "current": "",
}

// ownerWords leave a meaning as it is too, and say whose value it is, or of when.
var ownerWords = map[string]forms.Qualifier{
	"emergency": forms.EmergencyContact, "kin": forms.EmergencyContact,
	"friend": forms.Friend, "friends": forms.Friend, "colleague": forms.Friend, "invitee": forms.Friend,
	"recipient": forms.Recipient, "receiver": forms.Recipient, "beneficiary": forms.Recipient, "payee": forms.Recipient,
	"guardian": forms.Relative, "parent": forms.Relative, "mother": forms.Relative, "father": forms.Relative,
	"spouse": forms.Relative, "child": forms.Relative, "relative": forms.Relative,
	"new": forms.New, "old": forms.Old, "previous": forms.Former, "former": forms.Former, "maiden": forms.Former,
}

// broader pairs a meaning with one whose value will often do for it.
var broader = map[forms.Meaning]forms.Meaning{
	"address-line1": "street-address",
	"country-name":  "country",
	"tel-national":  "tel",
}

// spellings lists what people call each meaning, besides its own token, as
// parsePhrase joins it: in lower case, with no spaces and no fillers.
var spellings = map[forms.Meaning]string{
	"name":               "fullname completename",
	"given-name":         "firstname firstnames givennames forename forenames fname first given",
	"additional-name":    "middlename middlenames mname",
	"family-name":        "lastname surname lname last family",
	"honorific-prefix":   "salutation honorific nameprefix",
	"honorific-suffix":   "namesuffix",
	"nickname":           "nick displayname",
	"username":           "login loginname loginid userid userlogin",
	"email":              "emailaddress emailaddr emailid mail",
	"tel":                "phone phonenumber phoneno telephone telephonenumber telno mobile mobilenumber mobileno cell cellphone contactnumber",
	"tel-national":       "nationalnumber",
	"tel-country-code":   "dialcode diallingcode dialingcode callingcode phonecountrycode",
	"tel-area-code":      "areacode",
	"tel-local":          "",
	"tel-extension":      "phoneextension extension",
	"organization":       "organisation org company companyname employer organizationname organisationname businessname",
	"organization-title": "jobtitle",
	"street-address":     "address addr street postaladdress mailingaddress",
	"address-line1":      "address1 addr1 street1 line1 streetaddress1",
	"address-line2":      "address2 addr2 street2 line2 streetaddress2 apartment apt suite",
	"address-line3":      "address3 addr3 street3 line3",
	"address-level1":     "state province region county prefecture stateprovince",
	"address-level2":     "city town locality towncity citytown",
	"address-level3":     "district neighborhood neighbourhood",
	"postal-code":        "zip zipcode postcode postal zippostalcode",
	"country":            "countrycode countryregion",
	"country-name":       "",
	"bday":               "birthday birthdate datebirth dob born",
	"bday-day":           "daybirth dobday birthdayday",
	"bday-month":         "birthmonth monthbirth dobmonth birthdaymonth",
	"bday-year":          "birthyear yearbirth dobyear birthdayyear",
	"sex":                "gender",
	"url":                "website homepage websiteurl",
	"language":           "lang",
	"nationality":        "citizenship",
	"issue_date":         "dateissue",
	"expiry_date":        "dateexpiry expirationdate",
	"issuing_country":    "countryissue",
}

var meaningsBySpelling = sync.OnceValue(func() map[string]forms.Meaning {
	bySpelling := map[string]forms.Meaning{}
	for meaning, list := range spellings {
		bySpelling[strings.Join(splitWords(string(meaning)), "")] = meaning
		for spelling := range strings.FieldsSeq(list) {
			bySpelling[spelling] = meaning
		}
	}
	return bySpelling
})

// canonical returns the one token for a meaning that has two, as date_of_birth
// and bday have.
func canonical(meaning forms.Meaning) forms.Meaning {
	if known := parsePhrase(string(meaning)).meaning; known != "" {
		return known
	}
	return meaning
}
