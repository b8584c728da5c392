package config

import "fmt"

// keyError is an error in the key or array element at path.
type keyError struct {
	path keyPath
	error
}

func (p keyPath) errorf(format string, args ...any) error {
	return keyError{p, fmt.Errorf(format, args...)}
}
