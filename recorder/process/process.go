// Package process finds and ends the processes that a run has started.
package process

import (
	"os"
	"time"
)

// EndSession kills every process in the session that leader began.
func EndSession(leader int) {
	end(func(pid int) bool { return session(pid) == leader })
}

// EndTagged kills every process that started with the given environment entry.
// It finds those that have left their session, as daemons do.
func EndTagged(entry string) {
	end(func(pid int) bool { return pid != os.Getpid() && startedWith(pid, entry) })
}

// end kills until no process matches, since one may fork as it is being killed.
// A process that is stuck in the kernel is given up on.
func end(match func(pid int) bool) {
	for pause := 100 * time.Microsecond; pause < time.Second; pause *= 2 {
		killed := false
		for _, pid := range all() {
			if match(pid) && Alive(pid) && kill(pid) == nil {
				killed = true
			}
		}
		if !killed {
			return
		}
		time.Sleep(pause)
	}
}
