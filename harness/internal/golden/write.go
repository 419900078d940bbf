package golden

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// PartialSuffix ends the name of a file that [Write] has not finished.
const PartialSuffix = ".abtest-partial"

// Write replaces a file in one step, so that a full disk or a killed process
// leaves either the old content or the new.
func Write(path string, data []byte) error { return write(path, data, 0o666) }

// WritePrivate is [Write] for a file that only its owner may read.
func WritePrivate(path string, data []byte) error { return write(path, data, 0o600) }

func write(path string, data []byte, mode fs.FileMode) error {
	// Renaming over a symbolic link would cut it.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	folder := filepath.Dir(path)
	partial := filepath.Join(folder, "."+rand.Text()+PartialSuffix)
	err := os.MkdirAll(folder, 0o777)
	if err == nil {
		err = writeSynced(partial, data, mode)
	}
	if err == nil {
		err = os.Rename(partial, path)
	}
	if err != nil {
		os.Remove(partial)
		return fmt.Errorf("%s could not be written, and is as it was: %w", path, err)
	}
	return nil
}

func writeSynced(path string, data []byte, mode fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Sync(), file.Close())
}
