package config

import (
	"slices"
	"strconv"
	"strings"
)

// keyPath identifies a value of a TOML document by its keys and array indexes.
// It is a string so that it can be a map key.
type keyPath string

const root keyPath = ""

// Each segment of a keyPath starts with separator, and an array index continues with indexPrefix.
const (
	separator   = "\x00"
	indexPrefix = "\x01"
)

func (p keyPath) key(name string) keyPath { return p + keyPath(separator+name) }

func (p keyPath) index(i int) keyPath { return p.key(indexPrefix + strconv.Itoa(i)) }

func (p keyPath) parent() keyPath { return p[:max(strings.LastIndex(string(p), separator), 0)] }

func (p keyPath) depth() int { return strings.Count(string(p), separator) }

// String returns the dotted keys, without the array indexes.
func (p keyPath) String() string {
	isIndex := func(segment string) bool { return strings.HasPrefix(segment, indexPrefix) }
	return strings.Join(slices.DeleteFunc(strings.Split(string(p), separator)[1:], isIndex), ".")
}
