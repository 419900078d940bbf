package drivertest_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/driver/drivertest"
)

// lazy is a backend that says yes to everything and does nothing.
type lazy struct{ driver.Browser }

func (lazy) Launch(context.Context, driver.Environment) (driver.Browser, error) { return lazy{}, nil }
func (lazy) Close(context.Context) error                                        { return errors.New("stuck") }

func (lazy) Pages(context.Context) ([]driver.Page, error) {
	return []driver.Page{{ID: "p", Document: 1, URL: "about:home"}}, nil
}

func (lazy) Snapshot(context.Context, driver.PageID) (*driver.Frame, error) {
	return &driver.Frame{Document: 2}, nil
}

type absent struct{}

func (absent) Launch(context.Context, driver.Environment) (driver.Browser, error) {
	return nil, errors.New("no browser")
}

func TestACaseReportsEveryViolation(t *testing.T) {
	err := drivertest.Cases(0)[0].Check(t.Context(), lazy{})
	for _, want := range []string{"about:home", "the snapshot's document is 2, want 1", "Close: stuck"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the report lacks %q:\n%v", want, err)
		}
	}
}

func TestCheckGoesOnAfterAFailure(t *testing.T) {
	const all = drivertest.Scripts | drivertest.Pixels
	report := drivertest.Check(t.Context(), absent{}, all).Error()
	for _, c := range drivertest.Cases(all) {
		if !strings.Contains(report, c.Name+": Launch: no browser") {
			t.Errorf("the report lacks %q", c.Name)
		}
	}
	if len(drivertest.Cases(0)) >= len(drivertest.Cases(drivertest.Scripts)) {
		t.Error("a backend without scripts is given the scripted cases")
	}
}

func ExampleCases() {
	first := drivertest.Cases(drivertest.Scripts)[0]
	fmt.Println(first.Check(context.Background(), absent{}))
	// Output: launch/blank page: Launch: no browser
}
