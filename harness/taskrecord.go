package harness

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/agentbrowse-go/agentbrowse/harness/internal/golden"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/leak"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/play"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// checkRecordName refuses, before an agent has worked for it, a name that can't be written.
func (s *Suite) checkRecordName(name string) error {
	extension := strings.ToLower(filepath.Ext(name))
	switch {
	case name == "":
		return nil
	case !filepath.IsLocal(name) || filepath.ToSlash(filepath.Clean(name)) != name || strings.HasPrefix(filepath.Base(name), "."),
		extension == ".yaml" || extension == ".yml":
		return fmt.Errorf("%q is no name for a scenario; write it without an extension, as checkout/guest", name)
	case len(s.files[fold(name)]) > 0 && !s.options.Update:
		return fmt.Errorf("the scenario %q is there already; record under another name, or replace it with --update", name)
	}
	return nil
}

// write stores a recording as a scenario and its golden. Later attempts get a number.
func (a *Attempt) write(recording *play.Recording, outcome *play.Outcome, result *Result) {
	s, name := a.trial.suite, a.task.record
	if len(recording.Steps) == 0 {
		result.Notes = append(result.Notes, "nothing was recorded, as the agent did nothing on a page")
		return
	}
	if n := a.task.recorded.Add(1); n > 1 {
		name = fmt.Sprintf("%s-%d", name, n)
	}
	path := s.path(scenariosDir, name+".yaml")
	if earlier := s.files[fold(name)]; len(earlier) > 0 {
		path = s.path(scenariosDir, earlier[0])
	}
	text, results, err := a.scenarioText(recording, outcome.Secrets)
	if err == nil {
		err = s.checkRecordName(name)
	}
	if err == nil {
		err = golden.Write(path, text)
	}
	if err == nil && a.trial.scenario.HasGolden() {
		mask := slices.Concat(a.trial.scenario.Mask.Patterns(), outcome.Mask)
		err = golden.Write(s.goldenPath(name), golden.Encode(golden.Content(results, mask)))
	}
	if err != nil {
		result.fail("the session was not recorded: " + outcome.Secrets.Hide(err.Error()))
		return
	}
	result.Notes = append(result.Notes, "recorded "+path)
	if a.model != nil {
		(&trial{suite: s, name: name, file: path}).saveRecording(a.model, outcome.Secrets, result)
	}
}

// scenarioText is the task's own file, if there is one, with the agent's steps for its own.
// It comes with the result of each of its steps.
func (a *Attempt) scenarioText(recording *play.Recording, secrets *leak.Checker) ([]byte, []play.Step, error) {
	steps := wire.Value{Kind: wire.List, Key: "steps", Items: recording.Steps}
	if name, _ := secrets.InResult(steps); name != "" {
		return nil, nil, fmt.Errorf("a step has the value of the secret %s, which only protected_fill may write", name)
	}
	if text := string(steps.Append(nil)); strings.Contains(text, "${env:") || strings.Contains(text, "${run}") {
		return nil, nil, errors.New("a step has ${env: or ${run} as plain text, which a scenario would take for a variable")
	}
	if word := recording.RunWord; word != "" {
		steps = steps.Rewrite(func(text string) string { return strings.ReplaceAll(text, word, "${run}") })
	}
	file, results := wire.Object(), slices.Clone(recording.Results[:len(recording.Steps)])
	if task := a.trial.scenario; len(task.Steps) > 0 {
		var err error
		if file, err = scenario.Tree(a.trial.file); err != nil {
			return nil, nil, err
		}
		written := file.Get("steps").Items
		if len(written) != len(task.Steps) {
			return nil, nil, fmt.Errorf("%s has changed meanwhile", a.trial.file)
		}
		for n, i := range recording.Checks {
			if check, isLeft := checkWithoutSecrets(written[i], secrets); isLeft {
				steps.Items = append(steps.Items, check)
				results = append(results, recording.Results[len(recording.Steps)+n])
			}
		}
		file = file.Without("steps", "page")
		file.Items = slices.Insert(file.Items, 0, wire.Text(task.Page).As("page"))
	}
	if a.model != nil {
		file = file.Without("assistive")
		file.Items = append(file.Items, wire.Text(string(scenario.Replay)).As("assistive"))
	}
	file.Items = append(file.Items, steps)
	text, err := scenario.Encode(file)
	return text, results, err
}

// checkWithoutSecrets returns a check step less the texts, values and fields that spell a
// secret out, and whether it still checks anything.
func checkWithoutSecrets(step wire.Value, secrets *leak.Checker) (_ wire.Value, isLeft bool) {
	hasSecret := func(v wire.Value) bool { return !bytes.Equal(secrets.HideIn(v).Append(nil), v.Append(nil)) }
	clean := func(v wire.Value) wire.Value {
		v.Items = slices.DeleteFunc(slices.Clone(v.Items), hasSecret)
		return v
	}
	check, request := step.Get("check"), step.Get("check", "request")
	check = check.With(clean(check.Get("values"))).With(clean(check.Get("text"))).With(request.With(clean(request.Get("form"))))
	check.Items = slices.DeleteFunc(check.Items, func(v wire.Value) bool { return hasSecret(v) || !v.IsScalar() && len(v.Items) == 0 })
	return step.With(check), len(check.Items) > 0
}
