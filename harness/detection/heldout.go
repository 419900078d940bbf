package detection

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
)

// heldOut reports whether a page is in the third that is set aside while rules are
// written, so that its score says how they do on sites they have not seen. The pages of
// one site go together, since they share their markup.
func (p labelledPage) heldOut() bool {
	sum := sha256.Sum256([]byte(cmp.Or(p.Site, p.Page)))
	return binary.BigEndian.Uint32(sum[:])%3 == 0
}
