package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/harness"
)

// A flow is a scenario on someone else's pages, put so that a peer can follow it.
// peers/flow.js reads it.
type flow struct {
	Scenario   string `json:"scenario"`
	Page       string `json:"page"`
	InitScript string `json:"initScript"`
	Moves      []move `json:"moves"`
}

// A move is one thing that a peer does.
type move struct {
	Kind moveKind `json:"kind"`
	// Label or else TestID names the control.
	Label  string `json:"label,omitempty"`
	TestID string `json:"testId,omitempty"`
	Value  string `json:"value,omitempty"`
	// Path and Form are those of the request that is expected.
	Path string            `json:"path,omitempty"`
	Form map[string]string `json:"form,omitempty"`
}

// A moveKind is one of these, or an act's action.
type moveKind string

const (
	listControls  moveKind = "observe"
	fillText      moveKind = "fill"
	fillDate      moveKind = "date"
	selectCountry moveKind = "country"
	expectText    moveKind = "text"
	expectRequest moveKind = "request"
)

// A scenarioFile has the keys of a scenario that peers can follow.
type scenarioFile struct {
	Page       string
	InitScript string `yaml:"init_script"`
	Secrets    map[string]map[string]string
	Steps      []scenarioStep
}

type scenarioStep struct {
	Act *struct {
		Target        targetName
		Action, Value string
	}
	ProtectedFill *struct{ Secret string } `yaml:"protected_fill"`
	Check         *struct {
		Text    string
		Request *struct {
			Path string
			Form map[string]string
		}
	}
}

type targetName struct {
	Label  string
	TestID string `yaml:"testId"`
}

func (t *targetName) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		return node.Decode(&t.Label)
	}
	type fields targetName
	return node.Decode((*fields)(t))
}

// readFlows runs scenarios once on the simulator, which writes their goldens and
// finds the fields that peers are then told to fill.
func readFlows(ctx context.Context, dir, baseURL string, scenarios []string) (flows []flow, err error) {
	suite, err := harness.Open(dir, harness.Options{Update: true, BaseURL: baseURL})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, suite.Close()) }()
	backends, err := harness.OpenBackends(harness.Sim, "")
	if err != nil {
		return nil, err
	}
	for _, name := range scenarios {
		outcome, err := runScenario(ctx, suite, backends, name)
		if err != nil {
			return nil, err
		}
		text, err := os.ReadFile(filepath.Join(dir, "fixtures", "scenarios", name+".yaml"))
		if err != nil {
			return nil, err
		}
		var file scenarioFile
		if err := yaml.Unmarshal(text, &file); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		moves, err := file.moves(outcome.Steps)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		flows = append(flows, flow{Scenario: name, Page: file.Page, InitScript: file.InitScript, Moves: moves})
	}
	return flows, nil
}

// moves translates the file's steps, of which ran are the outcomes.
func (f scenarioFile) moves(ran []harness.Step) ([]move, error) {
	var moves []move
	var seen engine.Observation
	for i, step := range f.Steps {
		switch {
		case ran[i].Name == "observe":
			seen = engine.Observation{}
			if err := json.Unmarshal(ran[i].Result(), &seen); err != nil {
				return nil, err
			}
			moves = append(moves, move{Kind: listControls})
		case step.Act != nil:
			target := step.Act.Target
			moves = append(moves, move{Kind: moveKind(step.Act.Action), Label: target.Label, TestID: target.TestID, Value: step.Act.Value})
		case step.ProtectedFill != nil && len(seen.FillableForms) > 0:
			moves = append(moves, fillMoves(seen.FillableForms[0], f.Secrets[step.ProtectedFill.Secret])...)
		case step.Check != nil && step.Check.Request != nil:
			moves = append(moves, move{Kind: expectRequest, Path: step.Check.Request.Path, Form: step.Check.Request.Form})
		case step.Check != nil && step.Check.Text != "":
			moves = append(moves, move{Kind: expectText, Value: step.Check.Text})
		default:
			return nil, fmt.Errorf("no peer can follow step %d (%s)", i+1, ran[i].Name)
		}
	}
	return moves, nil
}

// fillMoves writes a secret into a form field by field, as a test's author would.
func fillMoves(form engine.Form, secret map[string]string) []move {
	var moves []move
	for i, field := range form.Fields {
		key := string(field.Key)
		m := move{Kind: fillText, Label: field.Label, Value: secret[key]}
		if i > 0 && field.TargetRef == form.Fields[i-1].TargetRef {
			// One box takes the month and the year of an expiry.
			moves[len(moves)-1].Value += "/" + m.Value[max(len(m.Value)-2, 0):]
			continue
		}
		switch {
		case strings.Contains(key, "date"):
			m.Kind = fillDate
		case key == "nationality":
			m.Kind = selectCountry
		}
		repeated := len(moves) > 0 && moves[len(moves)-1].Value == m.Value
		if m.Value != "" && !repeated {
			moves = append(moves, m)
		}
	}
	return moves
}
