package detect

// AsksForInput reports whether a message asks for a field to be filled in or corrected.
// An alert that marks no field can't otherwise be told from good news.
func AsksForInput(message string) bool {
	asks, _ := readMessage(message)
	return asks
}

// IsVerdict reports whether a message answers a submit rather than stopping it, as
// "Wrong password" does.
func IsVerdict(message string) bool {
	_, verdict := readMessage(message)
	return verdict
}

func readMessage(message string) (asks, verdict bool) {
	d := detector{words: builtin()}
	found := d.modifiersOf(message)
	if found.any(mInvalid) && !found.any(mAsks) {
		// Only a server can't say which of the two is invalid.
		about := d.prose(message)
		if about.any(tSignIn) || about.any(tPassword) && about.any(tUsername|tEmail|tAccount) {
			return false, true
		}
	}
	asks = found.any(mAsks | mInvalid)
	return asks, !asks && found.any(mVerdict)
}

// Names is a [page.Namer].
func Names(text string) string {
	d := detector{words: builtin()}
	r, strength := roleOf(d.prose(text))
	if strength < likely || r == unrelated || d.scratch.words > captionWords {
		return ""
	}
	return string(r)
}
