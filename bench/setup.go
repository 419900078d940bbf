package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine/chrome"
)

// setUp builds and installs what the options need, in and for the repository
// that is the working directory.
func setUp(ctx context.Context, dir string, o options) (lab, error) {
	root, rootErr := os.Getwd()
	self, selfErr := os.Executable()
	l := lab{root: root, dir: dir, self: self, cli: filepath.Join(dir, "abtest.exe")}
	if err := errors.Join(rootErr, selfErr); err != nil {
		return l, err
	}
	peerDir := filepath.Join(root, "bench", "peers")
	if _, err := os.Stat(peerDir); err != nil {
		return l, fmt.Errorf("run this from the root of the repository: %w", err)
	}
	if slices.Contains(o.contenders, chromeBackend) || slices.Contains(o.contenders, playwright) {
		var err error
		if l.chrome, err = chrome.Find(); err != nil {
			return l, err
		}
	}
	commands := [][]string{{"go", "build", "-o", l.cli, "./cmd/abtest"}}
	if slices.ContainsFunc(o.contenders, contender.isPeer) || o.runs("mcp") {
		commands = append(commands, []string{"npm", "ci", "--prefix", peerDir, "--ignore-scripts", "--no-audit", "--no-fund"})
	}
	if o.needsReact() {
		commands = append(commands, []string{"go", "run", "./fixtures/frameworks/install"})
	}
	for _, args := range commands {
		log.Printf("%s", strings.Join(args, " "))
		if _, err := run(interruptible(ctx, args[0], args[1:]...)); err != nil {
			return l, err
		}
	}
	return l, nil
}

// describe says on what the figures were measured.
func (l lab) describe(ctx context.Context, o options, generatedPages bool) (string, error) {
	versions := []string{runtime.Version()}
	if l.chrome != "" {
		text, err := interruptible(ctx, l.chrome, "--version").Output()
		if err != nil {
			return "", fmt.Errorf("%s --version: %w", l.chrome, err)
		}
		words := strings.Fields(string(text))
		versions = append(versions, strings.Join(words[:min(len(words), 2)], " "))
	}
	if slices.ContainsFunc(o.contenders, contender.isPeer) {
		node, err := run(interruptible(ctx, "node", "--version"))
		if err != nil {
			return "", err
		}
		pinned, err := l.pinnedVersions()
		if err != nil {
			return "", err
		}
		versions = append(versions, "Node.js "+node,
			"Playwright "+pinned["playwright-core"], "its MCP server "+pinned["@playwright/mcp"],
			"happy-dom "+pinned["happy-dom"], "jsdom "+pinned["jsdom"])
	}
	pages := "the pages in `" + filepath.ToSlash(o.pages) + "`"
	if generatedPages {
		pages = "generated pages"
	}
	return fmt.Sprintf("Measured on %d cores of %s (%s), with %s.\nVersions: %s.",
		runtime.NumCPU(), processor(), runtime.GOOS, pages, strings.Join(versions, ", ")), nil
}

func (l lab) pinnedVersions() (map[string]string, error) {
	text, err := os.ReadFile(filepath.Join(l.root, "bench", "peers", "package.json"))
	if err != nil {
		return nil, err
	}
	var manifest struct{ Dependencies map[string]string }
	err = json.Unmarshal(text, &manifest)
	return manifest.Dependencies, err
}

// processor is the model's name where Linux tells it, and otherwise the architecture.
func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	if model := regexp.MustCompile(`model name\s*: (.+)`).FindSubmatch(info); model != nil {
		return string(model[1])
	}
	return runtime.GOARCH
}
