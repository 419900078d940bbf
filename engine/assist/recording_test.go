package assist

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"testing"
)

func question(data string, released bool) Request {
	messages, _ := Prompt("Count the words. Be exact.", data)
	messages[1].Released = released
	return Request{Messages: messages, Schema: json.RawMessage(`{"properties":{"n":{}}}`)}
}

func data(text string) Answer { return Answer{Data: json.RawMessage(text)} }

func TestReplay(t *testing.T) {
	recorder := NewRecorder(NewScript(data(`{"n":1}`), data(`{"n":2}`), Answer{Err: ErrTruncated}, data(`{"n":3}`)))
	for _, req := range []Request{question("page", false), question("page", false), question("long", false), question("Jane Doe", true)} {
		_, _ = recorder.Complete(t.Context(), req)
	}
	file, err := recorder.Recording()
	if err != nil || bytes.Contains(file, []byte("Jane")) || bytes.Contains(file, []byte("page")) || !bytes.Contains(file, []byte(`"Count the words"`)) {
		t.Fatalf("got %s, %v", file, err)
	}

	replay, err := NewReplay([]byte("\ufeff" + strings.ReplaceAll(string(file), "\n", "\r\n")))
	if err != nil {
		t.Fatal(err)
	}
	for i, req := range []Request{question("page", false), question("page", false), question("page", false), question("Max Mustermann", true)} {
		response, err := replay.Complete(t.Context(), req)
		if err != nil || decode[struct{ N int }](t, string(response.Data)).N != []int{1, 2, 2, 3}[i] {
			t.Errorf("request %d: got %s, %v", i, response.Data, err)
		}
	}
	if _, err := replay.Complete(t.Context(), question("long", false)); !errors.Is(err, ErrTruncated) || replay.Err() != nil {
		t.Errorf("got %v, %v", err, replay.Err())
	}
	if _, err := replay.Complete(t.Context(), question("changed", false)); !errors.Is(err, ErrNotRecorded) || !errors.Is(replay.Err(), ErrNotRecorded) {
		t.Errorf("got %v, %v", err, replay.Err())
	}
}

func TestABadRunGivesNoRecording(t *testing.T) {
	for _, answer := range []Answer{{Err: errors.New("down")}, data(`{"n":"Jane"}`), data(`{"Jane":1}`), data(`"Jane"`)} {
		recorder := NewRecorder(NewScript(answer))
		_, _ = recorder.Complete(t.Context(), question("Jane Doe", true))
		if file, err := recorder.Recording(); err == nil {
			t.Errorf("recorded %s", file)
		}
	}
}

func TestReplayRefusesOtherFiles(t *testing.T) {
	for file, want := range map[string]string{`{"version":2}`: "version 2", `{}`: "version 0", `<<<<<<<`: "damaged"} {
		if _, err := NewReplay([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", file, err)
		}
	}
}
