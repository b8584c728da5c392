// Package release decides which Glyph releases a project is checked against.
//
// A project's version becomes a [Range]. Code is rejected only if every release
// in the range rejects it, so a restriction is tested with [Range.AllHave], and
// an added feature or a lifted restriction with [Range.AnyHas].
package release

import "math"

// Verified is the newest release whose grammar, codes and library are known.
const Verified = "0.1.310"

// Baseline is the oldest release that a project with no version may be using.
const Baseline = "0.1.128"

var baseline, verified = parseOrdinal(Baseline), parseOrdinal(Verified)

// Range is the releases that a project may be built with. It is comparable.
type Range struct{ oldest, newest ordinal }

// NewRange returns the range of a project at version, such as the Version of
// its unit. With no version, that is [Baseline] to [Verified]. Past Verified,
// the range starts there and is open.
func NewRange(version string) Range {
	switch pinned := parseOrdinal(version); {
	case version == "":
		return Range{baseline, verified}
	case pinned > verified:
		return Range{verified, unbounded}
	default:
		return Range{pinned, pinned}
	}
}

// AllHave reports whether every release in r has the change that the release
// since made.
func (r Range) AllHave(since string) bool { return r.oldest >= parseOrdinal(since) }

// AnyHas reports whether some release in r has the change that the release
// since made.
func (r Range) AnyHas(since string) bool { return r.newest >= parseOrdinal(since) }

// IsOpen reports whether r includes releases past [Verified], whose library is
// unknown and which may have lifted any limit of the compiler.
func (r Range) IsOpen() bool { return r.newest == unbounded }

// ordinal orders releases. It packs the major, minor and patch numbers.
type ordinal uint64

const unbounded ordinal = math.MaxUint64

// parseOrdinal parses major.minor.patch. An omitted number is 0, and a
// pre-release or build suffix is ignored.
func parseOrdinal(version string) ordinal {
	const bits = 20
	var numbers [3]ordinal
	for i, index := 0, 0; i < len(version) && index < len(numbers); i++ {
		if b := version[i]; b == '.' {
			index++
		} else if '0' <= b && b <= '9' {
			numbers[index] = min(numbers[index]*10+ordinal(b-'0'), 1<<bits-1)
		} else {
			break
		}
	}
	return numbers[0]<<(2*bits) | numbers[1]<<bits | numbers[2]
}
