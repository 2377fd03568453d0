package recorder

import (
	"cmp"
	"context"
	"io"
	"os"

	"github.com/shellac-harness/shellac/cast"
	"github.com/shellac-harness/shellac/recorder/launch"
	"github.com/shellac-harness/shellac/recorder/terminal"
	"github.com/shellac-harness/shellac/scenarios"
)

// PasswordLabel stands in a recording for keys that were typed at a password prompt.
const PasswordLabel = "keys typed at a password prompt are left out"

// RecordPerson starts a cell's shell for the person at this process's terminal, and
// records until it exits, the input ends or ctx is done. However it ends, the
// terminal is restored and out holds the recording so far.
//
// A line is passed on and not recorded if the terminal is set up for a password
// or, as ssh hides that, if secret says so of the row that the cursor is on.
func RecordPerson(ctx context.Context, cell scenarios.Cell, how launch.Options, out io.Writer, secret func(row string) bool) (err error) {
	start, err := launch.Prepare(cell, how)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, start.Close()) }()
	if start.Dir, err = os.Getwd(); err != nil {
		return err
	}
	own := terminal.TakeOwn()
	defer own.Restore()
	job := Job{Cell: cell, Plan: scenarios.Plan{Size: cmp.Or(own.Size(), cast.DefaultSize)}}
	head := header(job, start)
	head.Meta.Home = "" // It is no scratch home, and the shell does not start there.
	writer, err := cast.NewWriter(out, head)
	if err != nil {
		return err
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	p := &person{write: writeOrFail(writer, fail), fail: fail, secret: secret}
	if p.session, err = terminal.Start(start.Command, job.Plan.Size, p.observe); err != nil {
		return err
	}
	defer p.session.Close()
	if own.Size() != (cast.Size{}) {
		p.session.Screen.Reply = nil // The person's terminal answers.
	}
	own.OnResize(func(size cast.Size) { p.session.Post(func() { _ = p.session.Resize(size) }) })
	go p.listen()
	err = p.session.Until(ctx, func() bool {
		_, gone := p.session.Exited()
		return gone || p.ended && p.session.Look(terminal.Reading) >= terminal.Reading
	})
	p.session.Note(cast.Stop, "")
	return cmp.Or(writer.Flush(), err)
}

// person passes bytes between a session and this process's terminal.
type person struct {
	session *terminal.Session
	write   func(cast.Event)
	fail    context.CancelCauseFunc
	secret  func(string) bool
	// hiding says that the line being typed is a password, and ended that no more keys will come.
	hiding, ended bool
}

func (p *person) listen() {
	for {
		keys := make([]byte, 4096)
		n, err := os.Stdin.Read(keys)
		p.session.Post(func() {
			// The terminal's mode is read ahead of the keys, which may end the prompt.
			row, _ := p.session.Screen.Cursor()
			p.hiding = p.hiding || n > 0 && (p.session.Secret() || p.secret(p.session.Screen.Lines()[row]))
			p.session.Send(string(keys[:n]))
			p.ended = err != nil
		})
		if err != nil {
			return
		}
	}
}

func (p *person) observe(e cast.Event) {
	switch {
	case e.Code == cast.Output:
		if _, err := os.Stdout.Write(e.Data); err != nil {
			p.fail(err)
		}
	case e.Code == cast.Input && p.hiding:
		last := e.Data[len(e.Data)-1]
		if p.hiding = last != '\r' && last != '\n' && last != ctrlC[0]; p.hiding {
			return
		}
		p.write(cast.Event{Time: e.Time, Code: cast.Marker, Data: []byte(PasswordLabel)})
		e.Data = []byte{last}
	}
	p.write(e)
}
