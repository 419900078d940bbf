package main

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/agentbrowse-go/agentbrowse/harness"
)

// backendFlags say where pages run and what they may reach.
type backendFlags struct {
	// fallback is the backend without --backend, if not the simulator.
	fallback harness.BackendName

	cmd     *cobra.Command
	name    string
	cdp     string
	allow   []string
	headers []string
	headful bool
}

func (f *backendFlags) register(cmd *cobra.Command) {
	f.cmd = cmd
	flags := cmd.Flags()
	flags.StringVar(&f.name, "backend", string(cmp.Or(f.fallback, harness.Sim)), "where pages run: `sim|chrome|both`")
	flags.StringVar(&f.cdp, "cdp", "", "use the running Chrome at this ws or http `URL`")
	flags.StringSliceVar(&f.allow, "allow-host", nil,
		"let pages reach this `HOST`, as cdn.example, localhost:3000 or *.example (repeatable)")
	flags.StringArrayVar(&f.headers, "cdp-header", nil, "send this `HEADER`, as 'Name: value', to the Chrome of --cdp (repeatable)")
	flags.BoolVar(&f.headful, "headful", false, "show Chrome's windows")
	names := []string{string(harness.Sim), string(harness.Chrome), string(harness.Both)}
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("backend", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)))
}

// open returns the chosen backends. With --cdp or --headful alone, that is Chrome.
func (f *backendFlags) open() (harness.Backends, error) {
	for _, host := range f.allow {
		if host == "" || strings.Contains(host, "/") {
			return nil, fmt.Errorf("--allow-host %q is no host; leave out the scheme and the path, as in localhost:3000", host)
		}
	}
	if err := f.checkChrome(); err != nil {
		return nil, err
	}
	return f.chrome().Open(harness.BackendName(f.name))
}

func (f *backendFlags) chrome() harness.ChromeOptions {
	return harness.ChromeOptions{CDP: f.cdp, Headers: f.headers, Headful: f.headful}
}

func (f *backendFlags) checkChrome() error {
	u, err := url.Parse(f.cdp)
	isURL := err == nil && u.Host != "" && slices.Contains([]string{"ws", "wss", "http", "https"}, u.Scheme)
	isSim := harness.BackendName(f.name) == harness.Sim
	flag := "--cdp names a"
	if f.headful {
		flag = "--headful shows"
	}
	switch {
	case f.cdp == "" && len(f.headers) > 0:
		return errors.New("--cdp-header goes to the Chrome of --cdp; pass that too")
	case f.cdp == "" && !f.headful:
	case f.cdp != "" && f.headful:
		return errors.New("--headful starts a Chrome, and --cdp names one that runs; pass one of them")
	case f.cdp != "" && !isURL:
		return errors.New("--cdp needs a ws or http URL, as http://127.0.0.1:9222")
	case isSim && f.cmd.Flags().Changed("backend"):
		return fmt.Errorf("%s Chrome, which --backend sim does not use; pass --backend chrome or both", flag)
	case f.headful && runtime.GOOS == "linux" && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "":
		return errors.New("--headful needs a screen, and DISPLAY is not set; leave it out, and see the pages with --trace DIR")
	case isSim:
		f.name = string(harness.Chrome)
	}
	return nil
}
