package gocmd

import "syscall"

// childAttributes make the kernel end the go command if this process is killed.
var childAttributes = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
