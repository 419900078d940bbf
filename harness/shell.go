package harness

import (
	"runtime"
	"strings"
)

// ShellWord quotes a word of the command that [Options.Accept] gives, so that it
// can be pasted whatever a scenario is called. On Windows that is for PowerShell.
func ShellWord(word string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./:="
	switch {
	case word != "" && strings.Trim(word, plain) == "":
		return word
	case runtime.GOOS == "windows":
		return "'" + strings.ReplaceAll(word, "'", "''") + "'"
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
