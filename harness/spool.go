package harness

import (
	"crypto/rand"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/cast/atomicfile"
)

// spool is a recording in a scratch folder, which can be read while it is
// still being written. It is on disk, as a recording may not fit in memory.
type spool struct {
	file *os.File

	grown *sync.Cond
	size  int64
	ended bool
}

func newSpool(dir string) (*spool, error) {
	// The folder is private. The file gets the usual mode, as it may be moved out.
	file, err := os.OpenFile(filepath.Join(dir, rand.Text()+".cast"), os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	return &spool{file: file, grown: sync.NewCond(&sync.Mutex{})}, err
}

func (s *spool) Write(p []byte) (int, error) {
	n, err := s.file.Write(p)
	s.change(func() { s.size += int64(n) })
	return n, err
}

// end says that nothing more will be written.
func (s *spool) end() { s.change(func() { s.ended = true }) }

func (s *spool) change(apply func()) {
	s.grown.L.Lock()
	defer s.grown.L.Unlock()
	apply()
	s.grown.Broadcast()
}

// ReadAt waits until there is something at offset, or the spool has ended.
func (s *spool) ReadAt(p []byte, offset int64) (int, error) {
	s.grown.L.Lock()
	for s.size < offset+int64(len(p)) && !s.ended {
		s.grown.Wait()
	}
	s.grown.L.Unlock()
	return s.file.ReadAt(p, offset)
}

// follow returns the recording, whose events can be read once, as they come.
func (s *spool) follow() (*cast.Recording, error) {
	r, err := cast.NewReader("the new recording", io.NewSectionReader(s, 0, 1<<62))
	if err != nil {
		return nil, err
	}
	return &cast.Recording{Header: r.Header, Events: r.Events()}, nil
}

func (s *spool) saveAs(path string) error { return atomicfile.Move(s.file, path) }

func (s *spool) remove() {
	_ = s.file.Close()
	_ = os.Remove(s.file.Name())
}
