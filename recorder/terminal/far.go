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
func (s *Session) KillJob() bool {
	if s.far != nil {
		return s.far.KillJob()
	}
	return s.killJob()
}
