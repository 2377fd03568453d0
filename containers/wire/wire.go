// Package wire carries recorder jobs to another process, and their recordings
// back, over one pair of streams. Many jobs share the streams at once, and a
// slow reader of one recording holds up no other.
package wire

import (
	"encoding/gob"
	"errors"
	"io"
	"sync"

	"github.com/shellac-harness/shellac/recorder"
	"github.com/shellac-harness/shellac/scenarios"
)

// A call has at most window pieces of pieceSize bytes on their way.
const (
	window    = 16
	pieceSize = 256 << 10
)

type kind int

const (
	ready  kind = iota + 1 // server: it has started
	open                   // client: Data is a request
	piece                  // server: Data is the next part of a recording
	taken                  // client: a piece has been written out
	cancel                 // client: stop the call
	done                   // server: Data is the result
)

// frame is the unit on the streams. Requests and results are JSON inside it,
// because gob turns a pointer to zero, such as an expected exit 0, into nil.
type frame struct {
	Call uint64
	Kind kind
	Data []byte
}

// request has one of its fields set.
type request struct {
	Record *recorder.Job
	Check  *scenarios.Cell
	Find   *lookup
}

type lookup struct {
	Definition scenarios.Definition
	Need       string
}

type result struct {
	Report recorder.Report
	Found  *scenarios.Found
	Error  *recorder.Error
	// Other is the text of an error of any other type.
	Other string
}

func (r result) err() error {
	switch {
	case r.Error != nil:
		return r.Error
	case r.Other != "":
		return errors.New(r.Other)
	}
	return nil
}

type sender struct {
	mu      sync.Mutex
	encoder *gob.Encoder
}

func newSender(w io.Writer) *sender { return &sender{encoder: gob.NewEncoder(w)} }

// send reports no error: each side learns of a broken stream by reading.
func (s *sender) send(f frame) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_ = s.encoder.Encode(f)
}
