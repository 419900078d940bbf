package main

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/agentbrowse-go/agentbrowse/harness"
)

// backendFlags say where pages run and what they may reach.
type backendFlags struct {
	// fallback is the backend without --backend, if not the simulator.
	fallback harness.BackendName

	cmd   *cobra.Command
	name  string
	cdp   string
	allow []string
}

func (f *backendFlags) register(cmd *cobra.Command) {
	f.cmd = cmd
	flags := cmd.Flags()
	flags.StringVar(&f.name, "backend", string(cmp.Or(f.fallback, harness.Sim)), "where pages run: `sim|chrome|both`")
	flags.StringVar(&f.cdp, "cdp", "", "use the running Chrome at this ws or http `URL`")
	flags.StringSliceVar(&f.allow, "allow-host", nil, "let pages reach this `HOST`, as cdn.example, localhost:3000 or *.example (repeatable)")
	names := []string{string(harness.Sim), string(harness.Chrome), string(harness.Both)}
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("backend", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)))
}

// open returns the chosen backends. With --cdp alone, that is Chrome.
func (f *backendFlags) open() (harness.Backends, error) {
	for _, host := range f.allow {
		if host == "" || strings.Contains(host, "/") {
			return nil, fmt.Errorf("--allow-host %q is no host; leave out the scheme and the path, as in localhost:3000", host)
		}
	}
	if f.cdp != "" {
		if u, err := url.Parse(f.cdp); err != nil || u.Host == "" || !slices.Contains([]string{"ws", "wss", "http", "https"}, u.Scheme) {
			return nil, errors.New("--cdp needs a ws or http URL, as http://127.0.0.1:9222")
		}
		if harness.BackendName(f.name) == harness.Sim {
			if f.cmd.Flags().Changed("backend") {
				return nil, errors.New("--cdp names a Chrome, which --backend sim does not use; pass --backend chrome or both")
			}
			f.name = string(harness.Chrome)
		}
	}
	return harness.OpenBackends(harness.BackendName(f.name), f.cdp)
}
