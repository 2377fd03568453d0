// Package relay is the program that a client starts in place of a shell, and
// the recorder's end of it. The recorder owns the shell's real terminal, and the
// relay passes bytes and sizes between that and the client's terminal.
//
// The relay is the running executable under another name: a link that is named
// like the shell, since VS Code picks its integration by the base name.
package relay

import (
	"encoding/gob"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"sync"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/recorder/terminal"
)

// The link and the socket are in a folder of this name.
const folderName, socketName = "shellac-relay", "socket"

// Hello says how the client started the relay.
type Hello struct {
	Args, Env []string
	// Size is zero if the client's terminal has none.
	Size cast.Size
}

// Message is one of its fields.
type Message struct {
	Hello *Hello
	Data  []byte
	Size  *cast.Size
	// Exited says that the shell has ended with Status.
	Exited bool
	Status int
}

// Conn is either end of a relay's connection. Any goroutine may send.
type Conn struct {
	net.Conn
	decoder *gob.Decoder
	mu      sync.Mutex
	encoder *gob.Encoder
}

func newConn(c net.Conn) *Conn {
	return &Conn{Conn: c, decoder: gob.NewDecoder(c), encoder: gob.NewEncoder(c)}
}

// Send writes a message.
func (c *Conn) Send(m Message) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.encoder.Encode(m)
}

// Receive waits for the next message.
func (c *Conn) Receive() (m Message, _ error) {
	err := c.decoder.Decode(&m)
	return m, err
}

// Is reports whether a program that was started under this name is a relay.
func Is(argv0 string) bool { return filepath.Base(filepath.Dir(argv0)) == folderName }

var mainCalled bool

// Main must come first in the main function, or TestMain, of a program that
// records clients. If the process was started as a relay, it never returns.
func Main() {
	if mainCalled = true; !Is(os.Args[0]) {
		return
	}
	status, err := pass(filepath.Dir(os.Args[0]))
	if err != nil {
		fmt.Fprintln(os.Stderr, "shellac: the relay has lost its recorder:", err)
		status = 2
	}
	os.Exit(status)
}

// pass is the relay's whole life.
func pass(dir string) (status int, _ error) {
	// The path may be too long for a socket's address, and the name is not.
	home, _ := os.Getwd()
	if err := os.Chdir(dir); err != nil {
		return 0, err
	}
	socket, err := net.Dial("unix", socketName)
	if err != nil {
		return 0, err
	}
	_ = os.Chdir(home) // A terminal may ask the system where its shell is.
	c := newConn(socket)
	own := terminal.TakeOwn()
	defer own.Restore()
	if err := c.Send(Message{Hello: &Hello{Args: os.Args[1:], Env: os.Environ(), Size: own.Size()}}); err != nil {
		return 0, err
	}
	own.OnResize(func(size cast.Size) { _ = c.Send(Message{Size: &size}) })
	go func() {
		defer c.Close()
		for keys := make([]byte, 32<<10); ; {
			if n, err := os.Stdin.Read(keys); err != nil || c.Send(Message{Data: keys[:n]}) != nil {
				return
			}
		}
	}()
	for {
		m, err := c.Receive()
		if err != nil || m.Exited {
			return m.Status, err
		}
		if _, err := os.Stdout.Write(m.Data); err != nil {
			return 0, err
		}
	}
}

// Listener waits for one relay.
type Listener struct {
	// Path is the program for the client to start.
	Path   string
	socket *net.UnixListener
}

// Listen puts a relay of the given name under dir, which must be private.
func Listen(dir, name string) (*Listener, error) {
	if !mainCalled {
		return nil, errors.New("a program that records clients must call relay.Main first")
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	dir = filepath.Join(dir, folderName)
	l := &Listener{Path: filepath.Join(dir, name)}
	if err := errors.Join(os.Mkdir(dir, 0o700), os.Symlink(self, l.Path)); err != nil {
		return nil, err
	}
	short, release, err := ShortPath(dir)
	if err != nil {
		return nil, err
	}
	defer release()
	if l.socket, err = net.ListenUnix("unix", &net.UnixAddr{Net: "unix", Name: filepath.Join(short, socketName)}); err != nil {
		return nil, fmt.Errorf("cannot make a socket in %s (TMPDIR says where): %w", dir, err)
	}
	l.socket.SetUnlinkOnClose(false)
	return l, nil
}

// ShortPath returns a name for dir that leaves room for a socket's within the
// 108 bytes of an address, where the system has one. It holds until release.
func ShortPath(dir string) (_ string, release func(), _ error) {
	folder, err := os.Open(dir)
	if err != nil {
		return "", nil, err
	}
	short := fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), folder.Fd())
	if _, err := os.Stat(short); err != nil || len(dir) < 40 {
		short = dir
	}
	return short, func() { _ = folder.Close() }, nil
}

// Accept waits until the client has started the relay. Any later one is refused.
func (l *Listener) Accept() (*Conn, Hello, error) {
	defer l.Close()
	socket, err := l.socket.Accept()
	if err != nil {
		return nil, Hello{}, err
	}
	c := newConn(socket)
	m, err := c.Receive()
	if err != nil || m.Hello == nil {
		return nil, Hello{}, errors.Join(errors.New("the relay was ended as it started"), c.Close())
	}
	return c, *m.Hello, nil
}

// Close ends a wait in Accept.
func (l *Listener) Close() error { return l.socket.Close() }
