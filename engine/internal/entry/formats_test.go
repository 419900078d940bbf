package entry

import (
	"testing"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
	"github.com/agentbrowse-go/agentbrowse/engine/internal/page"
)

func TestAStoredNumberTakesOnlyACodeThatWasShown(t *testing.T) {
	for shown, want := range map[string]bool{"+44 ____ ______": true, "+49 ____": false, "": false} {
		before := page.Alone(&driver.Node{Tag: "input", Control: &driver.Control{Value: shown}})
		if got := HoldsAfterCode(before, "+44 7700 900123", "7700900123", false); got != want {
			t.Errorf("after %q: got %v, want %v", shown, got, want)
		}
	}
}

func TestShowsNumber(t *testing.T) {
	for text, want := range map[string]bool{"$1,234.50": true, "1.234,5 kg": true, "−1234.5": false, "1234": false, "1.234.5": false, "": false} {
		if got := ShowsNumber(text, 1234.5); got != want {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestADecimalMarkIsNoGroupMark(t *testing.T) {
	if ShowsNumber("10.0", 100) || ShowsNumber("1,5 kg", 15) || !ShowsNumber("1,500", 1500) {
		t.Error("a mark was read as the wrong kind")
	}
}
