package plan

import "github.com/surelint/surelint/internal/source"

// Traits are the properties of a language that the driver depends on.
type Traits struct {
	// RejectsUnused is set if an unused import or variable is a compile error.
	RejectsUnused bool
	// RejectsRuleErrors is set if the compiler also reports each error of a rule
	// outside the lint stage, whether or not the frontend recorded a fault for it.
	RejectsRuleErrors bool
	// LoadsFast is set if loading a unit can be faster than decoding its cached findings.
	LoadsFast bool

	// IsEnforced reports whether a project at version, which may be empty, is
	// subject to a restriction that the version since introduced.
	IsEnforced func(version, since string) bool
	// FindPinnedVersion returns the version that the project in dir pins, or "".
	// It is nil for a language whose rules do not depend on a version.
	FindPinnedVersion func(snapshot *source.Snapshot, dir string) string
	// ExplainUnverified, if set, says why a finding of the rule code may be no error
	// at version, and why a fix that inserts insertedText may be wrong there. Both
	// reasons are empty unless version is newer than the frontend knows.
	ExplainUnverified func(version, code, insertedText string) (errorReason, fixReason string)
}
