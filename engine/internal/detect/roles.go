package detect

import "github.com/agentbrowse-go/agentbrowse/engine/forms"

// A role is a meaning, or a step on the way to one. The steps start with "~".
type role string

const (
	username       role = "username"
	email          role = "email"
	oneTimeCode         = role(forms.OneTimeCode)
	oldPassword         = role(forms.CurrentPassword)
	newPassword         = role(forms.NewPassword)
	fullName       role = "name"
	givenName      role = "given-name"
	middleName     role = "additional-name"
	familyName     role = "family-name"
	honorific      role = "honorific-prefix"
	sex            role = "sex"
	organization   role = "organization"
	website        role = "url"
	phone          role = "tel"
	phoneCountry   role = "tel-country-code"
	streetAddress  role = "street-address"
	addressLine1   role = "address-line1"
	addressLine2   role = "address-line2"
	region         role = "address-level1"
	city           role = "address-level2"
	postalCode     role = "postal-code"
	country        role = "country"
	birthDate      role = "bday"
	cardNumber     role = "cc-number"
	cardholder     role = "cc-name"
	cardGivenName  role = "cc-given-name"
	cardFamilyName role = "cc-family-name"
	cardExpiry     role = "cc-exp"
	cardCode       role = "cc-csc"
	cardType       role = "cc-type"
	documentNumber      = role(forms.DocumentNumber)
	nationality         = role(forms.KeyNationality)
	issueDate           = role(forms.KeyIssueDate)
	documentExpiry      = role(forms.KeyExpiryDate)
	issuingCountry      = role(forms.KeyIssuingCountry)

	// These wait for their neighbours, or for the form's kind.
	password     role = "~password"
	pin          role = "~PIN"
	account      role = "~account"
	someName     role = "~name"
	someDate     role = "~date"
	someExpiry   role = "~expiry"
	someNumber   role = "~number"
	someCode     role = "~code"
	securityCode role = "~security code"

	// These are known to have no meaning.
	search    role = "~search"
	captcha   role = "~captcha"
	giftCode  role = "~gift card or coupon"
	unrelated role = "~unrelated"
	honeypot  role = "~honeypot"
)

// How far the terms of a rule settle a role, in tenths of their source's weight.
const (
	sure   = 10
	likely = 7
	vague  = 4
)

// A roleRule reads one text: it holds if the text names all of some terms and
// none of others.
type roleRule struct {
	role      role
	strength  int
	all, none terms
}

const (
	dateParts    = tDay | tMonth | tYear
	addressParts = tStreet | tLine2 | tCity | tRegion | tPostal | tCountry
)

// roleRules are tried in order, and the first that holds gives the text's vote.
// The specific stands before the general, so "card holder's city" is a city.
var roleRules = [...]roleRule{
	{captcha, sure, tCaptcha, tEmail | tCVV},
	{unrelated, sure, tNever, tEmail | tUsername | tStreet | tLine2 | tPhone | tDocument | tFamily | tCVV},
	{giftCode, sure, tGift, tEmail | tName | tPhone},
	{cardCode, sure, tCVV, 0},
	{oneTimeCode, sure, tOneTime, 0},
	{oneTimeCode, sure, tCode | tSent, tPostal},
	{oneTimeCode, likely, tCode | tSecurity | tEmail, 0},
	{oneTimeCode, likely, tCode | tSecurity | tPhone, 0},

	{username, sure, tUsername, tPassword},
	{username, sure, tUsername | tEmail, 0},
	{email, sure, tEmail, 0},
	{password, sure, tPassword, tUsername | tRecover},
	{username, likely, tUsername, 0},

	{unrelated, sure, tBirth | tType, tDate},
	{unrelated, sure, tBirth | tCity, 0},
	{unrelated, sure, tBirth | tCountry, 0},
	{unrelated, sure, tBirth | tRegion, 0},
	{unrelated, sure, tBirth | tNationality, 0},
	{birthDate, sure, tBirth, tName | tFamily},
	{nationality, sure, tNationality, 0},
	{issuingCountry, sure, tIssue | tCountry, 0},
	{issuingCountry, likely, tIssue | tRegion, 0},
	{issuingCountry, sure, tDocument | tCountry, 0},
	{unrelated, sure, tBrand | tExpiry, tCard}, // a visa's
	{someExpiry, sure, tExpiry, 0},
	{unrelated, sure, tIssue | tType, tDate},
	{issueDate, sure, tIssue | tDate, 0},
	{issueDate, vague, tIssue, tTopic | tCity | tName | tNumber | tCard},

	{phoneCountry, sure, tPhone | tCountry, tNumber},
	{unrelated, sure, tPhone | tNever, tNumber},
	{unrelated, sure, tPhone | tType, 0},
	{phoneCountry, sure, tPhone | tCode, tNumber | tSecurity},
	{phone, sure, tPhone, 0},
	{addressLine1, sure, tStreet | tCity, tLine2},
	{addressLine1, sure, tAddress | tCity | tPostal, 0},
	{postalCode, sure, tPostal, tAddress},
	{postalCode, likely, tPostal | tCode, 0},
	{addressLine1, sure, tStreet, tPostal | tCity},
	{addressLine2, sure, tLine2, 0},
	{city, sure, tCity, 0},
	{postalCode, likely, tPostal, 0},
	{country, sure, tCountry, tRegion},
	{region, sure, tRegion, 0},
	{addressLine1, likely, tSearch | tAddress, tName | tURL},
	{search, sure, tSearch, tCard},

	{cardGivenName, sure, tCard | tGiven, tFamily | tDocument},
	{cardFamilyName, sure, tCard | tFamily, tGiven | tDocument},
	{fullName, sure, tGiven | tFamily, tCard},
	{givenName, sure, tGiven, tCard},
	{familyName, sure, tFamily, tCard},
	{middleName, sure, tMiddle, 0},
	{addressLine1, likely, tAddress, tName | tType | tURL},

	{unrelated, sure, tDocument | tType, tNumber},
	{documentNumber, sure, tDocument | tNumber, tTopic},
	{documentNumber, vague, tDocument, tName | tDate | dateParts | tTopic},
	{unrelated, sure, tCard | tTopic, tNumber | tHolder | tCode | tSecurity | dateParts | tDate},
	{cardType, sure, tCard | tType, tNumber},
	{cardCode, sure, tCard | tCode, tNumber},
	{cardCode, sure, tCard | tSecurity, 0},
	{cardholder, sure, tCard | tHolder, 0},
	{cardholder, sure, tCard | tName, 0},
	{cardNumber, sure, tCard | tNumber, tPIN},
	{someExpiry, likely, tCard | tMonth, 0},
	{someExpiry, likely, tCard | tYear, 0},
	{someExpiry, likely, tCard | tDate, 0},
	{pin, likely, tPIN, 0},
	{cardNumber, vague, tCard, tTopic | tDocument | tIssue},

	{organization, sure, tCompany, tFull},
	{website, likely, tURL, tName | tAccount},
	{sex, sure, tSex, 0},
	{honorific, sure, tHonorific, 0},
	{fullName, sure, tFull | tName, tTopic},
	{unrelated, likely, tTopic, 0},
	{username, likely, tAccount | tName, tHolder},
	{someName, vague, tName, 0},
	{someName, vague, tHolder, 0},
	{securityCode, likely, tSecurity | tCode, 0},
	{securityCode, vague, tSecurity | tNumber, 0},
	{someCode, vague, tCode, 0},
	{someDate, vague, tDay, 0},
	{someDate, vague, tMonth, 0},
	{someDate, vague, tYear, 0},
	{someDate, vague, tDate, 0},
	{account, vague, tAccount, tType},
	{someNumber, vague, tNumber, 0},
}

// roleOf returns the role that a text's terms name, and how surely.
func roleOf(found terms) (role, int) {
	if found != 0 {
		for i := range roleRules {
			if rule := &roleRules[i]; found.all(rule.all) && !found.any(rule.none) {
				return rule.role, rule.strength
			}
		}
	}
	return "", 0
}

// supports reports whether a vote for the general role r also counts for a more
// specific one, as "Name" does for a given name.
func (r role) supports(specific role) bool {
	switch r {
	case someName:
		return specific == fullName || specific == givenName || specific == familyName || specific == cardholder
	case fullName:
		return specific == cardholder
	case someDate:
		return specific != someDate && specific.isDate()
	case someExpiry:
		return specific == cardExpiry || specific == documentExpiry
	case someNumber:
		return specific == cardNumber || specific == documentNumber || specific == phone
	case someCode:
		return specific == securityCode || specific == oneTimeCode || specific == cardCode || specific == postalCode || specific == giftCode || specific == captcha
	case securityCode:
		return specific == oneTimeCode || specific == cardCode || specific == captcha
	case pin:
		return specific == oneTimeCode || specific == cardCode || specific == giftCode
	case account:
		return specific == username
	case password:
		return specific == oldPassword || specific == newPassword
	case country:
		return specific == nationality || specific == issuingCountry
	case addressLine1:
		return specific == addressLine2 || specific == streetAddress
	}
	return false
}

func (r role) isDate() bool {
	switch r {
	case someDate, someExpiry, birthDate, cardExpiry, issueDate, documentExpiry:
		return true
	}
	return false
}

func (r role) isCard() bool {
	switch r {
	case cardNumber, cardholder, cardGivenName, cardFamilyName, cardExpiry, cardCode:
		return true
	}
	return false
}

func (r role) isPassword() bool { return r == password || r == oldPassword || r == newPassword }

// isPersonal reports whether the role is one that a sign-up asks for and a login doesn't.
func (r role) isPersonal() bool {
	switch r {
	case fullName, givenName, middleName, familyName, honorific, sex, birthDate, website,
		streetAddress, addressLine1, addressLine2, region, city, postalCode:
		return true
	}
	return false
}

// isPrefix reports whether a form or its part is often named after the role, as in
// "email_signup_city". What ends such a name is what the field is for.
func (r role) isPrefix() bool {
	switch r {
	case email, username, password, oneTimeCode, phone, addressLine1, postalCode:
		return true
	}
	return false
}

// isOpen reports whether the role says nothing that a neighbour could not overrule.
func (r role) isOpen() bool {
	return r == "" || r == someNumber || r == someCode
}

// suitsSelect reports whether a dropdown can have the role.
func (r role) suitsSelect() bool {
	switch r {
	case honorific, sex, phoneCountry, region, city, postalCode, country, cardType, nationality, issuingCountry, unrelated, search:
		return true
	}
	return r.isDate()
}

// suitsMask reports whether an input of type password can have the role.
func (r role) suitsMask() bool {
	switch r {
	case pin, oneTimeCode, securityCode, cardCode, cardNumber, someExpiry, documentNumber, giftCode, unrelated:
		return true
	}
	return r.isPassword()
}
