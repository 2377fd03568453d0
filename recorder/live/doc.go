// Package live runs commands in one lasting shell, as a coding agent does, and
// gives exactly one [Answer] for each.
//
// It types each command into a real shell on a PTY and reads the result with
// the reference parser. It does not wait on marks, which may never come: a
// command is over when the shell is reading its terminal again. So a line that
// is rejected, a quote that is left open and a shell that dies each get an
// answer, and Exit is set only where the shell reported a code for this very
// command.
//
// The shell is the person's own, with their start-up files, unless [Options]
// name a theme. It runs on Linux and macOS.
package live
