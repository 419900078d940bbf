package main

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/detection"
)

// detectionFlags are those that detect and score share.
type detectionFlags struct {
	backend backendFlags
	rules   string
	testID  string
	json    bool
}

func (f *detectionFlags) register(cmd *cobra.Command, testID string) {
	f.backend.register(cmd)
	flags := cmd.Flags()
	flags.Lookup("backend").Usage = "where pages run: `sim|chrome`"
	flags.StringVar(&f.rules, "rules", "", "take your own words and overrides from this YAML `FILE`")
	flags.StringVar(&f.testID, "test-id-attribute", testID, "the `ATTRIBUTE` that gives a control its test id")
	flags.BoolVar(&f.json, "json", false, "print JSON Lines")
}

// open returns the options that the flags ask for, and the backends to close.
func (f *detectionFlags) open() (detection.Options, harness.Backends, error) {
	opts := detection.Options{Allow: f.backend.allow, TestIDAttribute: f.testID}
	if names, _ := harness.BackendName(f.backend.name).Each(); len(names) > 1 {
		return opts, nil, errors.New("this command takes one backend; pass --backend sim or --backend chrome")
	}
	var err error
	if f.rules != "" {
		if opts.Rules, err = forms.LoadRules(f.rules); err != nil {
			return opts, nil, err
		}
	}
	backends, err := f.backend.open()
	if err != nil {
		return opts, nil, err
	}
	opts.Launcher = backends[0].Launcher
	return opts, backends, nil
}

func newDetectCommand() *cobra.Command {
	var flags detectionFlags
	var explain bool
	cmd := &cobra.Command{
		Use:   "detect FILE|URL...",
		Short: "Show the forms and field meanings on any page",
		Long: `Detect shows what each field of a page means, and which fields make up a login, a
payment card or an identity. A file is served with its folder, so its stylesheets
and frames load. A URL may reach its own host, and those of --allow-host.`,
		Example: "  abtest detect checkout.html\n  abtest detect --explain --backend chrome http://localhost:3000/login",
		RunE: func(cmd *cobra.Command, pages []string) error {
			if len(pages) == 0 {
				return errors.New("name at least one HTML file or URL, as in \"abtest detect login.html\"")
			}
			opts, backends, err := flags.open()
			if err != nil {
				return err
			}
			defer backends.Close()
			opts.Explain = explain
			return runDetect(cmd, pages, opts, flags.json)
		},
	}
	flags.register(cmd, "data-testid")
	cmd.Flags().BoolVar(&explain, "explain", false,
		"give the evidence for each field and form, the runner-up, and why a form was not bound")
	return cmd
}

func runDetect(cmd *cobra.Command, pages []string, opts detection.Options, asJSON bool) error {
	out, gap := cmd.OutOrStdout(), ""
	var outcome error
	for page := range detection.Read(cmd.Context(), pages, opts) {
		var err error
		if asJSON {
			err = json.NewEncoder(out).Encode(page)
		} else {
			_, err = fmt.Fprint(out, gap, page.String())
			gap = "\n"
		}
		if err != nil {
			return err
		}
		if page.Err != nil {
			outcome = errFailed
		}
	}
	return outcome
}
