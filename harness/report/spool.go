package report

import (
	"bufio"
	"io"
	"os"
)

// A spool is text that waits in a temporary file.
type spool struct {
	*bufio.Writer
	file *os.File
}

func newSpool() (*spool, error) {
	file, err := os.CreateTemp("", "abtest-report-")
	return &spool{bufio.NewWriter(file), file}, err
}

// drain copies the spool to w, and removes it.
func (s *spool) drain(w io.Writer) error {
	defer os.Remove(s.file.Name())
	defer s.file.Close()
	if err := s.Flush(); err != nil {
		return err
	}
	if _, err := s.file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	_, err := io.Copy(w, s.file)
	return err
}
