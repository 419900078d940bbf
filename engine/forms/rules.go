package forms

// Rules are a user's own words and overrides for detection.
type Rules struct{}
