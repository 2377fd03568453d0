package wire_test

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/shellac-harness/shellac/containers/wire"
	"github.com/shellac-harness/shellac/recorder"
	"github.com/shellac-harness/shellac/recorder/shelltest"
)

// serve returns the client of a server in this process, and a function that cuts their streams.
func serve(t *testing.T) (*wire.Client, func()) {
	jobs, toServer := io.Pipe()
	fromServer, results := io.Pipe()
	ended := make(chan error)
	go func() { ended <- wire.Serve(jobs, results) }()
	cut := func() { _, _ = toServer.Close(), fromServer.Close() }
	t.Cleanup(func() { cut(); <-ended })
	client, err := wire.Dial(t.Context(), fromServer, toServer)
	if err != nil {
		t.Fatal(err)
	}
	return client, cut
}

func job(t *testing.T, yaml string) recorder.Job {
	return shelltest.Job(t, shelltest.Cell(t, "bash", "shellac", "plain"), yaml)
}

type writerFunc func() error

func (f writerFunc) Write(p []byte) (int, error) { return len(p), f() }

const flood = "steps: [{run: yes, timeout: 1h}]"

func TestAStalledRecordingHoldsUpNoOther(t *testing.T) {
	client, _ := serve(t)
	var other bytes.Buffer
	full := errors.New("the disk is full")
	_, err := client.Record(t.Context(), job(t, flood), writerFunc(func() error {
		_, err := client.Record(t.Context(), job(t, "steps: [{run: echo $((6*7))th}]"), &other)
		return errors.Join(err, full)
	}))
	if err == nil || err.Error() != full.Error() || !strings.Contains(other.String(), "42th") {
		t.Errorf("the flood gave %v, and the other recording is:\n%s", err, &other)
	}
}

func TestAnErrorKeepsItsCauseAndStep(t *testing.T) {
	client, _ := serve(t)
	asked := job(t, "steps: [{run: 'false', expect: {exit: 0}}]")
	asked.Ask = []int{1}
	_, err := client.Record(t.Context(), asked, io.Discard)
	if cause, ok := errors.AsType[*recorder.Error](err); !ok || cause.Cause != recorder.Untrue || cause.Step != 1 {
		t.Errorf("got %#v", err)
	}
}

func TestAStreamThatEnds(t *testing.T) {
	client, cut := serve(t)
	_, err := client.Record(t.Context(), job(t, flood), writerFunc(func() error { cut(); return nil }))
	if !errors.Is(err, wire.ErrLost) {
		t.Errorf("got %v", err)
	}
}
