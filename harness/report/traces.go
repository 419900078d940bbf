package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"os"
	"path/filepath"
	"regexp"

	"github.com/agentbrowse-go/agentbrowse/harness"
	"github.com/agentbrowse-go/agentbrowse/harness/trace"
)

// A Traces reporter writes a folder for each run that has a trace, as a/b.sim for the
// scenario a/b: trace.html to look at, and trace.json and each step's picture for tools.
type Traces struct {
	dir      string
	template *template.Template
}

// NewTraces returns a reporter that writes below dir, which it creates.
func NewTraces(dir string) (*Traces, error) {
	return &Traces{dir, parsedTemplate()}, os.MkdirAll(dir, 0o777)
}

// Add writes the traces at once.
func (t *Traces) Add(results []harness.Result) error {
	for _, r := range results {
		if r.Trace == nil {
			continue
		}
		files, err := t.filesOf(r)
		if err != nil {
			return err
		}
		name := r.Scenario + "." + string(r.Backend)
		if r.Run > 0 {
			name += fmt.Sprintf(".%d", r.Run)
		}
		if err := replaceTrace(filepath.Join(t.dir, filepath.FromSlash(name)), files); err != nil {
			return fmt.Errorf("writing a trace: %w", err)
		}
	}
	return nil
}

// Finish writes nothing more.
func (*Traces) Finish(Summary) error { return nil }

func (t *Traces) filesOf(r harness.Result) (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, step := range r.Trace.Steps {
		switch picture := step.Picture; {
		case picture == nil:
		case picture.PNG != nil:
			files[fmt.Sprintf("step-%d.png", step.Number)] = picture.PNG
		default:
			files[fmt.Sprintf("step-%d.svg", step.Number)] = []byte(picture.SVG())
		}
	}
	data, err := json.MarshalIndent(struct {
		Scenario string              `json:"scenario"`
		Backend  harness.BackendName `json:"backend"`
		Status   harness.Status      `json:"status"`
		Failures []string            `json:"failures"`
		*trace.Trace
	}{r.Scenario, r.Backend, r.Status, r.Failures, r.Trace}, "", "  ")

	results := []harness.Result{r}
	summary := Summary{Seconds: r.Duration.Seconds()}
	summary.Add(results)
	section := sectionOf(results, true)
	section.Open = true
	var page bytes.Buffer
	err = errors.Join(err,
		t.template.ExecuteTemplate(&page, "top", summary),
		t.template.ExecuteTemplate(&page, "scenario", section),
		t.template.ExecuteTemplate(&page, "bottom", nil),
	)
	files["trace.json"], files["trace.html"] = append(data, '\n'), page.Bytes()
	return files, err
}

var pictureFile = regexp.MustCompile(`^step-\d+\.(png|svg)$`)

// replaceTrace removes an earlier run's pictures, and nothing else that is in the folder.
func replaceTrace(folder string, files map[string][]byte) error {
	err := os.MkdirAll(folder, 0o777)
	entries, _ := os.ReadDir(folder) // then writing fails too
	for _, entry := range entries {
		if pictureFile.MatchString(entry.Name()) {
			err = errors.Join(err, os.Remove(filepath.Join(folder, entry.Name())))
		}
	}
	for name, data := range files {
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, name), data, 0o666)
		}
	}
	return err
}
