package vscode

import (
	"bufio"
	"context"
	"encoding/json"
	"net"
	"sync/atomic"

	"github.com/shellac-harness/shellac/replayer/child"
)

// line is a connection to the extension, for one terminal.
type line struct {
	// editor is done when the editor is lost.
	editor  context.Context
	conn    net.Conn
	replies chan child.Reply
	hungUp  chan struct{}
	// started says that VS Code has got as far as starting the terminal's program.
	started atomic.Bool
}

// newLine calls lost if the extension is the one to hang up.
func newLine(editor context.Context, conn net.Conn, lost func()) *line {
	l := &line{editor: editor, conn: conn, replies: make(chan child.Reply), hungUp: make(chan struct{})}
	go func() {
		defer conn.Close()
		for lines := bufio.NewReader(conn); ; {
			text, err := lines.ReadBytes('\n')
			reply, _ := child.ParseReply(text)
			if err != nil {
				select {
				case <-l.hungUp:
				default:
					lost()
				}
				return
			}
			select {
			case l.replies <- reply:
			case <-l.hungUp:
				return
			}
		}
	}()
	return l
}

// carry is a [client.Carrier].
func (l *line) carry(ctx context.Context, messages <-chan any, take func(child.Reply) bool) error {
	defer l.conn.Close()
	defer close(l.hungUp)
	go func() {
		for encoder := json.NewEncoder(l.conn); ; {
			select {
			case message, open := <-messages:
				if !open || encoder.Encode(message) != nil {
					return
				}
			case <-l.hungUp:
				return
			}
		}
	}()
	for {
		select {
		case reply := <-l.replies:
			if reply.Type == "started" {
				l.started.Store(true)
			} else if take(reply) {
				return nil
			}
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-l.editor.Done():
			return context.Cause(l.editor)
		}
	}
}
