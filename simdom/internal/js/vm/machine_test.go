package vm_test

import (
	"testing"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/simdom/internal/js/vm"
)

func TestDatesAreInUTCWhateverTheLocalZone(t *testing.T) {
	defer func(zone *time.Location) { time.Local = zone }(time.Local)
	time.Local = time.FixedZone("east", 9*3600+1800)

	budget := vm.NewBudget(driver.Limits{}, func(err error) { t.Error(err) })
	m := vm.New(budget, "test", func() time.Time { return time.Unix(0, 0) })
	if err := m.Set("Date", m.Builtin("Date", m.Get("Date"))); err != nil {
		t.Fatal(err)
	}
	for expression, want := range map[string]string{
		"Date()": "Thu Jan 01 1970 00:00:00 GMT+0000 (Coordinated Universal Time)",
		"[new Date().getHours(), new Date().getTimezoneOffset()]": "0,0",
		"new Date(2031, 0, 2, 3).toISOString()":                   "2031-01-02T03:00:00.000Z",
		"new Date(new Date(0).setHours(5)).toISOString()":         "1970-01-01T05:00:00.000Z",
		"new Date('2031-01-02').toISOString()":                    "2031-01-02T00:00:00.000Z",
		"new Date('2031-01-02T03:04').toISOString()":              "2031-01-02T03:04:00.000Z",
		"new Date('2031-01-02T03:04-01:00').toISOString()":        "2031-01-02T04:04:00.000Z",
		"new Date('01/02/2031').toISOString()":                    "2031-01-02T00:00:00.000Z",
		"new Date('Jan 2, 2031 3:04 PM').toISOString()":           "2031-01-02T15:04:00.000Z",
		"new Date('2 Jan 2031 03:04 GMT+0200').toISOString()":     "2031-01-02T01:04:00.000Z",
		"new (class extends Date {})(2031, 0) instanceof Date":    "true",
	} {
		got, err := m.RunString(expression)
		if err != nil || got.String() != want {
			t.Errorf("%s gave %v, %v; want %s", expression, got, err, want)
		}
	}
}
