package harness

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/agentbrowse-go/agentbrowse/engine/assist"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/golden"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/leak"
	"github.com/agentbrowse-go/agentbrowse/harness/internal/scenario"
)

func (t *trial) recordingPath() string { return t.suite.path(recordingsDir, t.name+".json") }

// model returns the runtime of a scenario that replays. Under Record, its first run
// asks the live model, and the others replay that.
func (t *trial) model() (assist.Runtime, error) {
	switch {
	case t.scenario.Assistive == nil || t.scenario.Assistive.Mode != scenario.Replay:
		return nil, nil
	case t.suite.options.Record && !t.recorded:
		live, err := assist.OpenAIFromEnv()
		if err != nil {
			return nil, err
		}
		return assist.NewRecorder(live), nil
	}
	const cure = "set ABTEST_MODEL_URL and ABTEST_MODEL, and run with --record (ABTEST_RECORD=1 in go test)"
	data, err := os.ReadFile(t.recordingPath())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no recording %s to replay; %s", t.recordingPath(), cure)
	} else if err != nil {
		return nil, err
	}
	replay, err := assist.NewReplay(data)
	if err != nil {
		return nil, fmt.Errorf("the recording %s can't be read: %w; %s", t.recordingPath(), err, cure)
	}
	return replay, nil
}

func (t *trial) saveRecording(recorder *assist.Recorder, secrets *leak.Checker, result *Result) {
	data, err := recorder.Recording()
	if name := secrets.InText(string(data), leak.Prose); name != "" {
		err = fmt.Errorf("leak: the secret %s shows in it", name)
	}
	if err == nil {
		err = golden.Write(t.recordingPath(), data)
	}
	if err != nil {
		result.fail(fmt.Sprintf("%s: the recording was not written: %s", t.file, secrets.Hide(err.Error())))
		return
	}
	t.recorded = true
	result.Notes = append(result.Notes, "recorded "+t.recordingPath())
}
