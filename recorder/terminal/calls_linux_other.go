//go:build linux && !amd64

package terminal

// Newer architectures have only pselect6, ppoll and epoll_pwait. No call has these numbers.
const sysSelect, sysPoll, sysEpollWait = -2, -3, -4
