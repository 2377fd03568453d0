package child

import "sync"

// Pool keeps idle processes for their next job. Any goroutine may use it.
type Pool struct {
	mu   sync.Mutex
	idle []*Process
}

// Take returns an idle process, or nil.
func (p *Pool) Take() (process *Process) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.idle) - 1; last >= 0 {
		process, p.idle = p.idle[last], p.idle[:last]
	}
	return process
}

// Put keeps a process.
func (p *Pool) Put(process *Process) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, process)
}

// Close ends the idle processes. The pool can be used again.
func (p *Pool) Close() {
	var closing sync.WaitGroup
	for process := p.Take(); process != nil; process = p.Take() {
		closing.Go(process.Close)
	}
	closing.Wait()
}
