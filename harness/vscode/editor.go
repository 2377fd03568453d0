package vscode

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/shellac-harness/shellac/harness/chromium"
	"github.com/shellac-harness/shellac/recorder/process"
	"github.com/shellac-harness/shellac/recorder/relay"
	"github.com/shellac-harness/shellac/recorder/scratch"
	"github.com/shellac-harness/shellac/replayer/child"
)

// editor is a running code-server, the browser that shows it, and our extension in it.
type editor struct {
	// ctx is done when any of them is lost, with that as its cause.
	ctx  context.Context
	lose context.CancelCauseFunc
	// offers holds the extension's spare connection.
	offers chan *line
	// pids are those of the server and the browser.
	pids []int

	folder *scratch.Folder
	// undo ends what has been started, if called last first.
	undo []func()
}

// startLimit is far above the 4 to 14 s that an editor takes on an idle machine.
const startLimit = 3 * time.Minute

func startEditor(ctx context.Context, from install) (_ *editor, err error) {
	e := &editor{offers: make(chan *line, 1)}
	if e.folder, err = scratch.New(); err != nil {
		return nil, err
	}
	e.ctx, e.lose = context.WithCancelCause(ctx)
	late := time.AfterFunc(startLimit, func() { e.lose(fmt.Errorf("its extension did not start within %v", startLimit)) })
	defer late.Stop()
	if err := e.start(from); err != nil {
		err = cmp.Or(context.Cause(e.ctx), err)
		return nil, errors.Join(fmt.Errorf("cannot start VS Code: %w", err), e.close())
	}
	return e, nil
}

func (e *editor) start(from install) error {
	dir := e.folder.Path
	if err := furnish(dir); err != nil {
		return err
	}
	short, release, err := relay.ShortPath(dir)
	if err != nil {
		return err
	}
	e.undo = append(e.undo, release)
	socket := filepath.Join(short, "socket")
	listener, err := net.Listen("unix", socket)
	if err != nil {
		return err
	}
	e.undo = append(e.undo, func() { _ = listener.Close() })

	// Both programs make sockets in TMPDIR.
	env := []string{"TMPDIR=" + short, e.folder.Tag()}
	// code-server takes this for the hash of a password, and wants it as the cookie.
	secret := rand.Text() + rand.Text()
	address, err := e.serve(from, append(env, "HASHED_PASSWORD="+secret, "SHELLAC_SOCKET="+socket))
	if err != nil {
		return err
	}
	first := make(chan struct{})
	go e.accept(listener, first)
	if err := e.browse(address, secret, env); err != nil {
		return err
	}
	select {
	case <-first:
	case <-e.ctx.Done():
	}
	return context.Cause(e.ctx)
}

// serve starts code-server on a free port of loopback, and returns its address.
func (e *editor) serve(from install, env []string) (string, error) {
	dir := e.folder.Path
	cmd := exec.Command(from.node, from.entry, "--bind-addr", "127.0.0.1:0", "--config", filepath.Join(dir, "config.yaml"),
		"--user-data-dir", filepath.Join(dir, "data"), "--extensions-dir", filepath.Join(dir, "extensions"),
		"--disable-telemetry", "--disable-update-check", "--disable-workspace-trust", "--disable-proxy", "--disable-getting-started-override")
	cmd.Dir = dir
	cmd.Env = append([]string{"HOME=" + dir, "PATH=/usr/bin:/bin:/usr/sbin", "SHELL=/bin/sh", "LANG=C.UTF-8", "EXTENSIONS_GALLERY={}"}, env...)
	log, theirs, err := os.Pipe()
	if err != nil {
		return "", err
	}
	e.undo = append(e.undo, func() { _ = log.Close() })
	cmd.Stdout, cmd.Stderr = theirs, theirs
	kill, err := child.StartGroup(cmd)
	if _ = theirs.Close(); err != nil {
		return "", err
	}
	e.pids = append(e.pids, cmd.Process.Pid)

	address, lastLines := make(chan string, 1), make(chan []string, 1)
	go func() {
		var last []string
		for lines := bufio.NewReader(log); ; {
			text, err := lines.ReadString('\n')
			if err != nil {
				lastLines <- last
				return
			}
			if _, at, found := strings.Cut(text, "HTTP server listening on "); found && len(address) == 0 {
				address <- strings.TrimSpace(at)
			}
			last = append(last[max(0, len(last)-11):], strings.TrimRight(text, "\n"))
		}
	}()
	exited := make(chan struct{})
	go func() {
		defer close(exited)
		_ = cmd.Wait()
		kill()
		_ = log.SetReadDeadline(time.Now().Add(100 * time.Millisecond))
		e.lose(fmt.Errorf("code-server ended with %s; the end of its log:\n  %s", cmd.ProcessState, strings.Join(<-lastLines, "\n  ")))
	}()
	e.undo = append(e.undo, func() { kill(); <-exited })
	select {
	case at := <-address:
		return at, nil
	case <-e.ctx.Done():
		return "", context.Cause(e.ctx)
	}
}

// browse opens the editor's window, without which no extension runs.
func (e *editor) browse(address, secret string, env []string) error {
	page, stop, err := chromium.Start(e.ctx, e.folder.Path, env...)
	if err != nil {
		return err
	}
	e.undo = append(e.undo, stop)
	e.pids = append(e.pids, chromedp.FromContext(page).Browser.Process().Pid)
	context.AfterFunc(page, func() { e.lose(errors.New("the browser that shows VS Code has ended")) })
	crashes := chromedp.Events(page, inspector.TargetCrashed)
	go func() {
		for _, err := range crashes {
			if err == nil {
				e.lose(errors.New("the window of VS Code has crashed"))
			}
			return
		}
	}()
	if _, err := chromedp.Call(page, network.SetCookie, network.SetCookieParams{Name: "code-server-session", Value: secret, URL: address}); err != nil {
		return err
	}
	return chromedp.Do(page, chromedp.Navigate(address+"?folder="+url.QueryEscape(filepath.Join(e.folder.Path, "workspace"))))
}

// accept takes the extension's connections, and closes first at the first.
func (e *editor) accept(listener net.Listener, first chan<- struct{}) {
	for n := 0; ; n++ {
		conn, err := listener.Accept()
		if err != nil {
			e.lose(err)
			return
		}
		l := newLine(e.ctx, conn, func() { e.lose(errors.New("the extension host of VS Code has ended")) })
		select {
		case e.offers <- l:
		case <-e.ctx.Done():
		}
		if n == 0 {
			close(first)
		}
	}
}

func (e *editor) memory() (total int64) {
	for _, pid := range e.pids {
		total += process.PeakMemory(pid, relay.Is)
	}
	return total
}

func (e *editor) close() error {
	e.lose(errors.New("VS Code was closed"))
	for _, undo := range slices.Backward(e.undo) {
		undo()
	}
	return e.folder.Remove()
}
