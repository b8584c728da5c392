//go:build !linux

package gocmd

import "syscall"

// childAttributes is nil, so only a canceled context ends the go command.
var childAttributes *syscall.SysProcAttr
