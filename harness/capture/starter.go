package capture

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/simdom"
)

// samples are made-up secrets for the starter scenario, as YAML.
var samples = map[forms.Purpose]string{
	forms.Login:       `{username: sam@mail.test, password: maple-Kettle-42}`,
	forms.PaymentCard: `{cardholder: "Okafor, Samira", pan: "4000056655665556", exp_month: "12", exp_year: "2030", cvv: "846"}`,
	forms.Identity: `{full_name: "Okafor, Samira", document_number: X4RT81752, date_of_birth: 1990-03-24, nationality: US,` +
		` issue_date: 2021-05-17, expiry_date: 2031-05-16, issuing_country: US}`,
}

// starterSuite returns the pages, a scenario that passes and its golden, by path.
// The scenario fills each form that takes the sample values.
func starterSuite(ctx context.Context, f *freezer, seen engine.Observation, opts Options) (map[string][]byte, error) {
	try := func(filled []forms.Purpose) (map[string][]byte, error) {
		files := map[string][]byte{scenariosDir + f.name + ".yaml": starterScenario(f.pagePath(), seen, filled)}
		for path, page := range f.pages {
			files[pagesDir+path] = page
		}
		return files, addGolden(ctx, files, f.name, opts)
	}
	files, err := try(nil)
	if err != nil {
		return nil, err
	}
	var filled []forms.Purpose
	for _, form := range seen.FillableForms {
		if slices.Contains(filled, form.Purpose) {
			continue
		}
		if more, err := try(append(filled, form.Purpose)); err == nil {
			files, filled = more, append(filled, form.Purpose)
		}
	}
	return files, ctx.Err()
}

func starterScenario(page string, seen engine.Observation, filled []forms.Purpose) []byte {
	var s strings.Builder
	fmt.Fprintf(&s, "description: A page frozen by abtest capture.\npage: %s\n", strconv.Quote(page))
	if len(filled) > 0 {
		s.WriteString("secrets: # made up; a value may be \"${env:NAME}\"\n")
	}
	for _, purpose := range filled {
		fmt.Fprintf(&s, "  %s: %s\n", purpose, samples[purpose])
	}
	s.WriteString("steps:\n  - observe:\n    # Is this what the page has? Correct it, and the scenario guards it.\n    expect:\n      fillableForms:")
	if len(seen.FillableForms) == 0 {
		s.WriteString(" []")
	}
	count := map[forms.Purpose]int{}
	for _, form := range seen.FillableForms {
		count[form.Purpose]++
		fmt.Fprintf(&s, "\n        - purpose: %s\n          fields:", form.Purpose)
		for _, field := range form.Fields {
			fmt.Fprintf(&s, "\n            - {fieldKey: %s", field.Key)
			if field.Label != "" {
				fmt.Fprintf(&s, ", label: %s", strconv.Quote(field.Label))
			}
			s.WriteString("}")
		}
	}
	s.WriteString("\n")
	for _, purpose := range filled {
		form := string(purpose)
		if count[purpose] > 1 {
			form = fmt.Sprintf("{purpose: %s, nth: 0}", purpose)
		}
		fmt.Fprintf(&s, "  - protected_fill: {form: %s, secret: %s}\n", form, purpose)
	}
	return []byte(s.String())
}

// addGolden runs the scenario in a scratch suite, and adds its golden to files.
func addGolden(ctx context.Context, files map[string][]byte, name string, opts Options) error {
	dir, err := os.MkdirTemp("", "abtest-capture-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	scratch := maps.Clone(files)
	if rules, err := os.ReadFile(filepath.Join(opts.Dir, rulesFile)); err == nil {
		scratch[rulesFile] = rules
	}
	if _, err := writeNew(dir, scratch); err != nil {
		return err
	}
	suite, err := harness.Open(dir, harness.Options{Update: true, TestIDAttribute: opts.TestIDAttribute})
	if err != nil {
		return err
	}
	defer suite.Close()
	if result := suite.RunScenario(ctx, harness.Backends{{Name: harness.Sim, Launcher: simdom.Backend{}}}, name)[0]; result.Status != harness.Pass {
		return fmt.Errorf("the starter scenario fails: %s", strings.Join(result.Failures, "\n"))
	}
	path := goldenDir + name + ".json"
	files[path], err = fs.ReadFile(os.DirFS(dir), path)
	return err
}
