// Package drivertest holds a backend to the contract in package driver.
package drivertest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

// Abilities are what a backend may lack.
type Abilities uint8

// The abilities.
const (
	// Scripts is running the pages' JavaScript.
	Scripts Abilities = 1 << iota
	// Pixels is laying pages out and drawing them.
	Pixels
)

// A Case checks one part of the contract, in a browser of its own.
type Case struct {
	// Name is such as "navigate/redirects". It suits [testing.T.Run].
	Name string

	needs Abilities
	check func(*trial)
}

// Cases returns the cases for a backend with these abilities.
func Cases(has Abilities) []Case {
	all := slices.Concat(pageCases(), snapshotCases(), inputCases(), eventCases(), settleCases(), scriptCases(), limitCases(), worldCases(),
		pointerCases(), fileCases(), networkCases(), originCases())
	return slices.DeleteFunc(all, func(c Case) bool { return c.needs&^has != 0 })
}

// Check runs the case. Its error has a line for each violation.
func (c Case) Check(ctx context.Context, launcher driver.Launcher) error {
	t := newTrial(ctx, launcher)
	t.run(c.check)
	for i, violation := range t.violations {
		t.violations[i] = fmt.Errorf("%s: %w", c.Name, violation)
	}
	return errors.Join(t.violations...)
}

// Check runs all of [Cases], and reports every violation, not only the first.
func Check(ctx context.Context, launcher driver.Launcher, has Abilities) error {
	var violations []error
	for _, c := range Cases(has) {
		violations = append(violations, c.Check(ctx, launcher))
	}
	return errors.Join(violations...)
}
