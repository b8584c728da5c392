// Package rename finds the uses of a renamed declaration or a moved module that
// no longer resolve, and proposes the edits that update them.
//
// The old declaration is gone, so a use is identified through the new one: it
// is rewritten only if it does not resolve now, and the new name at that
// position refers to the renamed declaration. A same-named member of another
// type fails that test. The caller verifies the edits like any exact fix.
package rename

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/frontend/ir"
)

// Set is the renames of one request. Its methods may be called concurrently.
type Set struct {
	entities []*entity
	moves    []*move

	// mu guards moduleNames and what the renames record about the project.
	mu sync.Mutex
	// moduleNames has the name that each updated import would bind, if it loads.
	moduleNames map[importKey]string
}

// entity is the rename of `module::oldName` or `module::owner.oldName`.
type entity struct {
	module, owner    string
	oldName, newName string

	// isVariant is set if newName is a named variant of owner, which is used
	// like any other name of the module.
	isVariant bool
	// siblings are the names that owner, or else module, declares. isDeclared
	// reports whether they are known.
	siblings   []string
	isDeclared bool
	// ownerCandidates are the module's names if owner is not among them.
	ownerCandidates []string
	hasSites        bool
}

// move is the change of an import path, and of the paths below it.
type move struct {
	oldPath, newPath string

	hasSites, loads bool
}

// Parse reads renames of the form OLD=NEW.
func Parse(specs []string) (*Set, error) {
	s := &Set{moduleNames: map[importKey]string{}}
	seen := map[string]string{}
	for _, spec := range specs {
		from, to, _ := strings.Cut(spec, "=")
		if from == "" || to == "" || strings.ContainsFunc(to, needsEscape) {
			return nil, fmt.Errorf("invalid rename %q; expected module::name=NEW, module::Type.member=NEW or OLD/PATH=NEW/PATH", spec)
		}
		if previous, isRepeated := seen[from]; isRepeated {
			if previous != to {
				return nil, fmt.Errorf("`%s` is renamed to both `%s` and `%s`", from, previous, to)
			}
			continue
		}
		seen[from] = to
		if err := s.add(from, to); err != nil {
			return nil, fmt.Errorf("invalid rename %q: %w", spec, err)
		}
	}
	return s, nil
}

func needsEscape(r rune) bool { return !unicode.IsPrint(r) || strings.ContainsRune("\"`\\$=", r) }

func (s *Set) add(from, to string) error {
	module, path, isEntity := strings.Cut(from, "::")
	switch {
	case !isEntity && strings.Contains(to, "::"):
		return fmt.Errorf("`%s` is an import path and `%s` is an entity", from, to)
	case !isEntity && from == to:
		return errors.New("the two paths are the same")
	case !isEntity:
		s.moves = append(s.moves, &move{oldPath: from, newPath: to})
		return nil
	}
	// The owner of a payload's field may be written as `Union.Variant`.
	qualifier := path[:strings.LastIndexByte(path, '.')+1]
	owner := strings.TrimSuffix(qualifier, ".")
	e := &entity{
		module: module, owner: owner[strings.LastIndexByte(owner, '.')+1:],
		oldName: path[len(qualifier):], newName: strings.TrimPrefix(strings.TrimPrefix(to, module+"::"), qualifier),
	}
	switch {
	case e.module == "" || e.oldName == "" || e.newName == "":
		return errors.New("a name is empty")
	case strings.Contains(e.newName, "::") || strings.Contains(e.newName, "."):
		return errors.New("only the last name of an entity can change; rename its module or type separately")
	case e.oldName == e.newName:
		return errors.New("the two names are the same")
	}
	s.entities = append(s.entities, e)
	return nil
}

// HasMoves reports whether any of the renames is of an import path.
func (s *Set) HasMoves() bool { return len(s.moves) > 0 }

// FindMention returns the first old name or path in text, and its offset. The
// offset is -1 if there is none.
func (s *Set) FindMention(text string) (mention string, offset int) {
	for _, e := range s.entities {
		if offset := indexWord(text, e.oldName); offset >= 0 {
			return e.oldName, offset
		}
	}
	for _, m := range s.moves {
		if offset := indexWord(text, m.oldPath); offset >= 0 {
			return m.oldPath, offset
		}
	}
	return "", -1
}

// indexWord is like [strings.Index], but skips matches inside a longer identifier.
func indexWord(text, word string) int {
	isWordByte := func(i int) bool {
		return 0 <= i && i < len(text) && (text[i] == '_' || text[i] < unicode.MaxASCII && (unicode.IsLetter(rune(text[i])) || unicode.IsDigit(rune(text[i]))))
	}
	for from := 0; ; from++ {
		i := strings.Index(text[from:], word)
		if i < 0 {
			return -1
		}
		from += i
		if !isWordByte(from-1) && !isWordByte(from+len(word)) {
			return from
		}
	}
}

// NewVisitor returns an analyzer that calls visit on each unit.
func NewVisitor(visit func(*ir.Unit)) *analysis.Analyzer {
	return rule.NewShared("rename", rule.Needs{}, func(pass *rule.Pass) struct{} {
		visit(pass.Unit)
		return struct{}{}
	}).Analyzer
}

// FindSites returns a finding for each use in unit that a rename applies to. It
// has an exact fix, or the reason why the use cannot be rewritten.
func (s *Set) FindSites(unit *ir.Unit) []rule.Finding {
	var findings []rule.Finding
	for _, e := range s.entities {
		finder := &siteFinder{unit: unit, entity: e, bindings: newBindings(unit, e.newName)}
		sites := finder.findSites()
		s.mu.Lock()
		e.hasSites = e.hasSites || len(sites) > 0
		s.mu.Unlock()
		findings = slices.Concat(findings, sites, finder.findUntypedMembers())
	}
	declineAmbiguous(findings)
	return append(findings, s.findMovedImports(unit)...)
}

// declineAmbiguous removes the fixes of a use that two renames would rewrite
// differently, as when a type and one that it embeds had a member of one name.
func declineAmbiguous(findings []rule.Finding) {
	firstAt := map[ir.Span]*rule.Finding{}
	for i := range findings {
		finding := &findings[i]
		first := cmp.Or(firstAt[finding.Span], finding)
		firstAt[finding.Span] = first
		if !slices.EqualFunc(first.Fixes, finding.Fixes, func(a, b rule.Fix) bool { return a.Message == b.Message }) {
			const reason = "more than one rename applies to this use"
			first.Fixes, first.Declined = nil, reason
			finding.Fixes, finding.Declined = nil, reason
		}
	}
}

// newFinding reports the unresolved use of oldName at fault. If declined is
// empty, edits are its exact fix.
func newFinding(fault *ir.Fault, oldName, newName, declined string, edits []ir.Edit) rule.Finding {
	finding := rule.Finding{Span: fault.Span, Fault: fault, Message: fmt.Sprintf("`%s` does not resolve", oldName), Declined: declined}
	if declined == "" {
		finding.Fixes = []rule.Fix{rule.Exact(fmt.Sprintf("change to `%s`", newName), edits...)}
	}
	return finding
}
