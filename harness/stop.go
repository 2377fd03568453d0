package harness

import "context"

// UntilStopped gives up on a job once ctx is done. It is for one that has nothing
// to clear up, and may be waiting on a pipe, which cannot be cancelled.
func UntilStopped(ctx context.Context, job func() error) error {
	done := make(chan error, 1)
	go func() { done <- job() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
