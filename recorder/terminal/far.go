package terminal

// Far is the real terminal of a shell that a session reaches through a relay.
// The relay's own state tells nothing, as it is always reading.
type Far interface {
	// State is Busy while bytes are on their way, going by how many the session
	// has written and read.
	State(least State, written, read int64) State
	KillJob() bool
	Secret() bool
}

// Secret reports whether the terminal is set up as for a password: it gathers
// a line, and does not show it.
func (s *Session) Secret() bool {
	if s.far != nil {
		return s.far.Secret()
	}
	return s.secret()
}

// KillJob kills the foreground job, unless that is the shell itself, and
// reports whether there was one.
func (s *Session) KillJob() bool { return s.Job()() }

// Job returns a [Session.KillJob] for the job that is in the foreground now. It
// still reaches those of its processes that outlive their leader.
func (s *Session) Job() (kill func() bool) {
	if s.far != nil {
		return s.far.KillJob
	}
	return s.job()
}

// Stalled reports whether a program can go on only if a key is pressed, unlike
// one that takes keys while it works. It is false where that cannot be told.
func (s *Session) Stalled() bool { return s.far == nil && s.stalled() }

// Canonical reports whether the terminal gathers input into lines, so that
// Ctrl+D is the end of it. It is false behind a relay.
func (s *Session) Canonical() bool { return s.far == nil && s.pty.canonical() }
