package chrome_test

import (
	"errors"
	"testing"
	"time"

	"github.com/agentbrowse-go/agentbrowse/engine/driver"
)

func TestMemoryOutsideTheHeapIsALimit(t *testing.T) {
	pool := ownPool(t)
	bystander := launch(t, pool, serving(form)).open(home)
	// It stops growing at 2 GB, so that a broken guard can't take the machine.
	env := serving(site{"/": form["/"], "/hog": `<script>
		const kept = [];
		while (kept.length < 100) kept.push(new Uint8Array(2e7).fill(1));
		for (;;);
	</script>`})
	env.Limits.ScriptTime = 30 * time.Second
	v := launch(t, pool, env)
	_, err := v.Navigate(t.Context(), v.page, home+"hog")
	if breach, ok := errors.AsType[*driver.LimitError](err); !ok || breach.Limit != driver.LimitScriptMemory {
		t.Errorf("got %v, want the limit on script memory", err)
	}
	v.open(home).hasTitle("Form")
	bystander.find("input")
}
