package golden

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// A File is a golden on disk, as it was when it was read.
type File struct {
	Path string
	// Mask is applied to what the file holds, where that would differ otherwise.
	Mask Mask
	data []byte
	err  error
}

// Read reads a golden. One that is missing or broken says so when it is compared.
func Read(path string) File {
	data, err := os.ReadFile(path)
	return File{Path: path, data: data, err: err}
}

// Content returns the member of the file that has the key.
func (f File) Content(key string) (wire.Value, error) {
	if f.err != nil {
		return wire.Value{}, f.err
	}
	content, _, err := Decode(f.data, key)
	return content, err
}

// Compare returns how content differs from the file, which is side A.
func (f File) Compare(content wire.Value) ([]Difference, error) {
	if f.err != nil || bytes.Equal(f.data, Encode(content)) {
		return nil, f.err
	}
	stored, version, err := Decode(f.data, content.Key)
	if err != nil {
		return nil, err
	}
	return f.diff(stored, content, version), nil
}

// CompareStart is Compare for the steps that both have, up to n.
func (f File) CompareStart(content wire.Value, n int) []Difference {
	stored, version, err := Decode(f.data, Steps)
	if err != nil {
		return nil
	}
	n = min(n, len(stored.Items))
	return f.diff(FirstSteps(stored, n), FirstSteps(content, n), version)
}

func (f File) diff(stored, content wire.Value, version int) []Difference {
	found := diff(stored, content, version)
	if len(found) == 0 || content.Key != Steps {
		return found
	}
	return diff(restated(stored, content, f.Mask), content, version)
}

// holdsTooMuch reports whether the file equals content only once it is restated.
func (f File) holdsTooMuch(content wire.Value) bool {
	stored, version, _ := Decode(f.data, content.Key) // Compare has read it
	return len(diff(stored, content, version)) > 0
}

// Check says how content fails to be what the file holds, in words that lead up to
// the command that accepts it. It returns "" if they are equal.
func (f File) Check(content wire.Value) string {
	differences, err := f.Compare(content)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Sprintf("the golden %s is missing\nto write it: ", f.Path)
	case errors.Is(err, ErrNewer):
		return fmt.Sprintf("the golden %s can't be read: %v\nupgrade abtest, or write it anew: ", f.Path, err)
	case err != nil:
		return fmt.Sprintf("the golden %s can't be read: %v\nto write it anew: ", f.Path, err)
	case len(differences) > 0:
		listed := Describe(differences, "golden", "actual")
		if patterns := SuggestMasks(differences, false); patterns != nil && content.Key == Steps {
			listed += "\n" + MaskAdvice(patterns)
		}
		return fmt.Sprintf("the outcome differs from %s:%s\nif that is right, accept it: ", f.Path, listed)
	}
	return ""
}

// Update makes the file hold content, and says what that changed. A file that
// holds it already is left as it is, however it is laid out.
func (f File) Update(content wire.Value) (change string, err error) {
	differences, err := f.Compare(content)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		change = "wrote " + f.Path
	case err != nil:
		change = fmt.Sprintf("replaced %s, which could not be read: %v", f.Path, err)
	case len(differences) > 0:
		change = fmt.Sprintf("updated %s:%s", f.Path, Describe(differences, "was", "now"))
	case f.holdsTooMuch(content):
		change = fmt.Sprintf("updated %s, which held what the scenario now leaves out", f.Path)
	default:
		return "", nil
	}
	return change, Write(f.Path, Encode(content))
}
