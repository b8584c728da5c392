package diagnostic

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
)

// RootCause holds what the grouped output needs beyond a diagnostic's JSON form.
type RootCause struct {
	// Key is equal for the errors that one change to a declaration causes. If it
	// is empty, the diagnostic's cause and message are compared instead.
	Key string
	// Unresolved is the entity or import path that does not resolve, as `fix --rename` takes it.
	Unresolved string
	// MissingMembers are the declarations that a value's type lacks, and
	// RequiredBy is the interface or record that requires them.
	MissingMembers []string
	RequiredBy     string
	// IncompleteType lacks them. It is zero if the value is a literal or its type has no name.
	IncompleteType TypeDeclaration
	// FailedImports are all the imports that an import error covers.
	FailedImports []Import
}

// TypeDeclaration identifies a named type.
type TypeDeclaration struct {
	// Entity is a bare name for a type that is local to a function.
	Entity string
	// Position is zero until it is looked up, if another unit declares the type.
	Position Position
}

// Import is one import of a module.
type Import struct {
	Path string
	Position
}

// Position is a line and column of a file, counted as in a [Diagnostic].
type Position struct {
	File      string
	Line, Col int
}

// String returns `file:line:col`.
func (p Position) String() string {
	return p.File + ":" + strconv.Itoa(p.Line) + ":" + strconv.Itoa(p.Col)
}

// Position returns the start of the diagnostic's span.
func (d *Diagnostic) Position() Position { return Position{d.File, d.Line, d.Col} }

// groupKey is equal for the diagnostics of one group.
type groupKey struct {
	platforms           string
	code, cause, detail string
	severity            Severity
}

func (d *Diagnostic) newGroupKey() groupKey {
	switch root := &d.RootCause; {
	case len(root.MissingMembers) > 0:
		// The code depends only on where the value is used.
		return groupKey{cause: root.RequiredBy, detail: root.Key, severity: d.Severity}
	case root.Key != "":
		return groupKey{code: d.Code, detail: root.Key, severity: d.Severity}
	}
	return groupKey{code: d.Code, cause: string(d.Cause), detail: d.Message, severity: d.Severity}
}

// GroupByCause partitions diagnostics by code and cause. Groups are in the order
// of their first diagnostics, and point into the argument.
func GroupByCause(diagnostics []Diagnostic) [][]*Diagnostic {
	var groups [][]*Diagnostic
	indexes := map[groupKey]int{}
	for i := range diagnostics {
		key := diagnostics[i].newGroupKey()
		key.platforms = strings.Join(diagnostics[i].Platforms, ",")
		index, exists := indexes[key]
		if !exists {
			index, groups = len(groups), append(groups, nil)
			indexes[key] = index
		}
		groups[index] = append(groups[index], &diagnostics[i])
	}
	return groups
}

// SharedFix is the fixes with one message among the diagnostics of a group.
type SharedFix []*Fix

// ListSharedFixes returns the fixes of a group by message, the most frequent first.
func ListSharedFixes(group []*Diagnostic) []SharedFix {
	var shared []SharedFix
	indexes := map[string]int{}
	for _, d := range group {
		for i := range d.Fixes {
			fix := &d.Fixes[i]
			index, exists := indexes[fix.Message]
			// Two fixes of one diagnostic are alternatives, even with the same message.
			if slices.ContainsFunc(d.Fixes[:i], func(earlier Fix) bool { return earlier.Message == fix.Message }) {
				continue
			}
			if !exists {
				index, shared = len(shared), append(shared, nil)
				indexes[fix.Message] = index
			}
			shared[index] = append(shared[index], fix)
		}
	}
	slices.SortStableFunc(shared, func(a, b SharedFix) int { return cmp.Compare(len(b), len(a)) })
	return shared
}

// AssignGroupIDs sets [Fix.GroupID] in the diagnostics of a complete check.
func AssignGroupIDs(diagnostics []Diagnostic) {
	for _, group := range GroupByCause(diagnostics) {
		if len(group) == 1 {
			continue
		}
		for _, shared := range ListSharedFixes(group) {
			id := shared.hashIDs()
			for _, fix := range shared {
				fix.GroupID = id
			}
		}
	}
}

// ID returns the value of `fix --accept` that applies exactly these fixes. If a
// filter has removed some of the group's diagnostics, it is a comma-separated list.
func (s SharedFix) ID() string {
	if len(s) > 1 && s[0].GroupID == s.hashIDs() {
		return s[0].GroupID
	}
	return s.joinIDs()
}

// IsExact reports whether the fix is exact at every site that has it.
func (s SharedFix) IsExact() bool {
	return !slices.ContainsFunc(s, func(fix *Fix) bool { return fix.Applicability != Exact })
}

func (s SharedFix) joinIDs() string {
	ids := make([]string, len(s))
	for i, fix := range s {
		ids[i] = fix.ID
	}
	slices.Sort(ids)
	return strings.Join(ids, ",")
}

// hashIDs changes when any of the edited files does, as each fix's ID does.
func (s SharedFix) hashIDs() string {
	sum := sha256.Sum256([]byte(s.joinIDs()))
	return hex.EncodeToString(sum[:6])
}
