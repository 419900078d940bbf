package crypto

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/rsa"
	"crypto/subtle"
	"encoding/binary"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js"
)

func encrypt(a algorithm, k *key, data []byte) []byte {
	if k.isRSA() {
		sealed, err := rsa.EncryptOAEP(k.hash.New(), rand.Reader, k.material.(*rsa.PublicKey), data, a.optionalBytes("label"))
		operated(a.r, err)
		return sealed
	}
	block := blockOf(k)
	switch a.name {
	case "AES-GCM":
		gcm, iv, tagBytes := gcmOf(a, block)
		return gcm.Seal(nil, iv, data, a.optionalBytes("additionalData"))[:len(data)+tagBytes]
	case "AES-CBC":
		padding := aes.BlockSize - len(data)%aes.BlockSize
		data = append(data, bytes.Repeat([]byte{byte(padding)}, padding)...)
		cipher.NewCBCEncrypter(block, a.block("iv")).CryptBlocks(data, data)
		return data
	case "AES-CTR":
		return count(a, block, data)
	}
	return wrap(a.r, block, data)
}

func decrypt(a algorithm, k *key, data []byte) []byte {
	if k.isRSA() {
		opened, err := rsa.DecryptOAEP(k.hash.New(), nil, k.material.(*rsa.PrivateKey), data, a.optionalBytes("label"))
		operated(a.r, err)
		return opened
	}
	block := blockOf(k)
	switch a.name {
	case "AES-GCM":
		// Go opens no short tag beside an unusual IV. But sealing undoes itself, and then gives the tag.
		gcm, iv, tagBytes := gcmOf(a, block)
		require(a.r, len(data) >= tagBytes, "OperationError", "The provided data is too small")
		size := len(data) - tagBytes
		opened := gcm.Seal(nil, iv, data[:size], nil)[:size]
		require(a.r, bytes.HasPrefix(gcm.Seal(nil, iv, opened, a.optionalBytes("additionalData")), data), "OperationError", "")
		return opened
	case "AES-CBC":
		require(a.r, len(data) > 0 && len(data)%aes.BlockSize == 0, "OperationError", "")
		cipher.NewCBCDecrypter(block, a.block("iv")).CryptBlocks(data, data)
		last := data[len(data)-1]
		opened, padded := bytes.CutSuffix(data, bytes.Repeat([]byte{last}, int(last)))
		require(a.r, padded && 0 < last && last <= aes.BlockSize, "OperationError", "")
		return opened
	case "AES-CTR":
		return count(a, block, data)
	}
	return unwrap(a.r, block, data)
}

func blockOf(k *key) cipher.Block {
	block, _ := aes.NewCipher(k.secret()) // Its length has been checked.
	return block
}

// block returns a field that must be as long as one block.
func (a algorithm) block(field string) []byte {
	data := a.bytes(field)
	require(a.r, len(data) == aes.BlockSize, "OperationError", "The '"+field+"' has an unexpected length -- must be 16 bytes")
	return data
}

func gcmOf(a algorithm, block cipher.Block) (gcm cipher.AEAD, iv []byte, tagBytes int) {
	iv, tagBits := a.bytes("iv"), 128
	if a.Field("tagLength") != nil {
		tagBits = a.integer("tagLength")
	}
	require(a.r, slices.Contains([]int{32, 64, 96, 104, 112, 120, 128}, tagBits), "OperationError", "The tag length is invalid")
	gcm, err := cipher.NewGCMWithNonceSize(block, len(iv))
	operated(a.r, err)
	return gcm, iv, tagBits / 8
}

// count is counter mode. Unlike in Go's, only the last bits of the block count, and they wrap around.
func count(a algorithm, block cipher.Block, data []byte) []byte {
	counter, bits := a.block("counter"), a.integer("length")
	require(a.r, 0 < bits && bits <= 8*aes.BlockSize, "OperationError", "The 'length' member must be >= 1 and <= 128")
	stream := make([]byte, aes.BlockSize)
	for piece := range slices.Chunk(data, aes.BlockSize) {
		block.Encrypt(stream, counter)
		subtle.XORBytes(piece, piece, stream)
		for bit := range bits {
			at, mask := aes.BlockSize-1-bit/8, byte(1)<<(bit%8)
			counter[at] ^= mask
			if counter[at]&mask != 0 {
				break
			}
		}
	}
	return data
}

// AES-KW is RFC 3394. It goes over the data six times, half a block at a time.
const (
	half      = aes.BlockSize / 2
	passes    = 6
	wrapCheck = "\xA6\xA6\xA6\xA6\xA6\xA6\xA6\xA6"
)

func mixStep(state []byte, step int) {
	binary.BigEndian.PutUint64(state, binary.BigEndian.Uint64(state)^uint64(step+1))
}

func wrap(r *js.Realm, block cipher.Block, data []byte) []byte {
	require(r, len(data) >= 2*half && len(data)%half == 0, "OperationError", "The AES-KW input data length is invalid")
	state := []byte(wrapCheck + wrapCheck)
	for step := range passes * len(data) / half {
		part := data[step*half%len(data):][:half]
		copy(state[half:], part)
		block.Encrypt(state, state)
		mixStep(state, step)
		copy(part, state[half:])
	}
	return append(state[:half], data...)
}

func unwrap(r *js.Realm, block cipher.Block, data []byte) []byte {
	require(r, len(data) >= 3*half && len(data)%half == 0, "OperationError", "The AES-KW input data length is invalid")
	state, data := slices.Clone(data[:aes.BlockSize]), data[half:]
	for step := passes*len(data)/half - 1; step >= 0; step-- {
		part := data[step*half%len(data):][:half]
		copy(state[half:], part)
		mixStep(state, step)
		block.Decrypt(state, state)
		copy(part, state[half:])
	}
	require(r, string(state[:half]) == wrapCheck, "OperationError", "")
	return data
}
