package chrome

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// ErrNotFound says that no Chrome is installed where [Find] looks.
var ErrNotFound = errors.New("no Chrome was found")

const binaryVariable = "ABTEST_CHROME"

// Find returns the path of Chrome or Chromium: the one that the variable
// ABTEST_CHROME names, else one on PATH, else one where the system installs it.
// The error wraps [ErrNotFound] and says how to install it.
func Find() (string, error) {
	if name := os.Getenv(binaryVariable); name != "" {
		path, err := exec.LookPath(name)
		if err != nil {
			return "", fmt.Errorf("%w at %s=%s (%w); set it to Chrome's executable, or unset it", ErrNotFound, binaryVariable, name, errors.Unwrap(err))
		}
		return path, nil
	}
	names := []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "chromium-headless-shell", "chrome-headless-shell"}
	places, advice := installations(runtime.GOOS)
	for _, name := range append(names, places...) {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%w on PATH or in the usual places; install it (%s), or set %s to its executable", ErrNotFound, advice, binaryVariable)
}

// installations returns where a system installs Chrome, and a command that does.
func installations(system string) (places []string, advice string) {
	under := func(roots []string, names ...string) {
		for _, root := range roots {
			for _, name := range names {
				if filepath.IsAbs(root) {
					places = append(places, filepath.Join(root, name))
				}
			}
		}
	}
	switch system {
	case "darwin":
		under([]string{"/Applications", filepath.Join(os.Getenv("HOME"), "Applications")},
			"Google Chrome.app/Contents/MacOS/Google Chrome", "Chromium.app/Contents/MacOS/Chromium")
		return places, "brew install --cask google-chrome"
	case "windows":
		under([]string{os.Getenv("ProgramFiles"), os.Getenv("ProgramFiles(x86)"), os.Getenv("LocalAppData")},
			"Google/Chrome/Application/chrome.exe", "Chromium/Application/chrome.exe")
		return places, "winget install Google.Chrome"
	default:
		return []string{"/opt/google/chrome/chrome", "/snap/bin/chromium"}, "sudo apt-get install chromium"
	}
}
