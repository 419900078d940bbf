package detect

// terms is a set of the ideas that a text names, in whatever language. The word
// files map phrases to terms; the rule tables map terms to decisions.
type terms uint64

const (
	tUsername terms = 1 << iota
	tAccount
	tEmail
	tPassword
	tPIN
	tNew
	tConfirm
	tCurrent
	tOneTime
	tCode
	tSecurity
	tCaptcha
	tSearch
	tName
	tFull
	tGiven
	tFamily
	tMiddle
	tPhone
	tAddress
	tStreet
	tLine2
	tCity
	tRegion
	tPostal
	tCountry
	tBirth
	tDate
	tDay
	tMonth
	tYear
	tCard
	tHolder
	tCVV
	tExpiry
	tIssue
	tDocument
	tNationality
	tGift
	tCompany
	tNumber
	tType
	tURL
	tSex
	tHonorific
	tTopic
	tNever
	tHoneypot

	tSignIn
	tSignUp
	tRecover
	tChange
	tSubscribe
	tContact
	tPay
	tNext
	tRemember
	tSent
	tAside

	tCountryName
	tRegionName
	tMonthName
	tBrand
)

// termNames are the keys of the word files. words/README.md says what each holds.
var termNames = map[string]terms{
	"username": tUsername, "account": tAccount, "email": tEmail, "password": tPassword, "pin": tPIN,
	"new": tNew, "confirm": tConfirm, "current": tCurrent,
	"onetime": tOneTime, "code": tCode, "security": tSecurity, "captcha": tCaptcha, "search": tSearch,
	"name": tName, "full": tFull, "given": tGiven, "family": tFamily, "middle": tMiddle, "phone": tPhone,
	"address": tAddress, "street": tStreet, "line2": tLine2, "city": tCity, "region": tRegion,
	"postal": tPostal, "country": tCountry,
	"birth": tBirth, "date": tDate, "day": tDay, "month": tMonth, "year": tYear,
	"card": tCard, "holder": tHolder, "cvv": tCVV, "expiry": tExpiry, "issue": tIssue,
	"document": tDocument, "nationality": tNationality, "gift": tGift, "company": tCompany,
	"number": tNumber, "type": tType, "url": tURL, "sex": tSex, "honorific": tHonorific,
	"topic": tTopic, "never": tNever, "honeypot": tHoneypot,

	"signin": tSignIn, "signup": tSignUp, "recover": tRecover, "change": tChange,
	"subscribe": tSubscribe, "contact": tContact, "pay": tPay, "next": tNext,
	"remember": tRemember, "sent": tSent, "aside": tAside,

	"countryname": tCountryName, "regionname": tRegionName, "monthname": tMonthName, "brand": tBrand,

	"nothing": 0,
}

func (t terms) any(of terms) bool { return t&of != 0 }
func (t terms) all(of terms) bool { return t&of == of }
