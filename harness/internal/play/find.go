package play

import (
	"context"

	"github.com/agentbrowse-go/agentbrowse/engine"
	"github.com/agentbrowse-go/agentbrowse/engine/forms"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/wire"
)

// FindTarget observes, and returns the one target with a value under a wire key. Like a
// step, it waits for one, and names the nearest if there is none.
func FindTarget(ctx context.Context, s *engine.Session, key, value string) (engine.Target, error) {
	return finder(s).target(ctx, scenario.Target{Selector: selecting(key, value)})
}

// FindForm is [FindTarget] for the fillable form with a purpose.
func FindForm(ctx context.Context, s *engine.Session, purpose forms.Purpose) (engine.Form, error) {
	return finder(s).form(ctx, scenario.Form{Selector: selecting("purpose", string(purpose))})
}

func finder(s *engine.Session) *player {
	p := newPlayer(&scenario.Scenario{}, Stage{})
	p.session = s
	return p
}

func selecting(key, value string) scenario.Selector {
	return scenario.Selector{Fields: wire.Object(wire.Text(value).As(key))}
}
