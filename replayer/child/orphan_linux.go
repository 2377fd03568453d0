package child

import "syscall"

// dieWithParent covers SIGKILL, after which a hung subject would never read the end of its input.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }
