package unitcheck

import (
	"slices"
	"sort"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/driver/internal/ruleset"
	"github.com/surelint/surelint/frontend/ir"
)

// blockingErrors are the compile errors that keep a selected rule from running.
// A rule is silent on code whose types are unknown, so such an error is reported
// even if its own rule is not selected.
type blockingErrors struct {
	blockedRule map[*ir.Fault]*ruleset.Entry
	pending     []pendingError
	// hasSelectedError is keyed by top-level declaration.
	hasSelectedError map[*ir.Node]bool
}

// pendingError is the diagnostic of a blocking error.
type pendingError struct {
	finding     Finding
	declaration *ir.Node
}

// findBlockingErrors maps each such error of the unit to a rule that it blocks.
func (c *checker) findBlockingErrors() map[*ir.Fault]*ruleset.Entry {
	blocking := map[*ir.Fault]*ruleset.Entry{}
	type groupKey struct {
		declaration *ir.Node
		isIgnored   bool
	}
	groups := map[groupKey][]*ir.Fault{}
	for _, fault := range c.listUnselectedErrors() {
		node := c.unit.NodeAt(fault.Span)
		if node == nil {
			continue
		}
		declaration, inBody := findTopLevelDeclaration(node)
		key := groupKey{declaration, c.isIgnored(fault)}
		groups[key] = append(groups[key], fault)
		// An error in a signature or an initializer hides types or enum members in any
		// file or importer, and a rule that lists no node kinds may read any node.
		hidesDeclaredType := !inBody && (fault.Kind.Class == ir.Unresolved || declaration.Has(ir.Const) || hasUnknownType(declaration))
		for _, entry := range c.listNodeRules(fault) {
			if hidesDeclaredType || len(entry.Nodes) == 0 && fault.Kind.Class != ir.Mismatch {
				blocking[fault] = entry
				break
			}
		}
	}
	for key, faults := range groups {
		c.addDeclarationErrors(blocking, key.declaration, faults)
	}
	return blocking
}

// hasUnknownType reports whether a variable or a written type in the declaration
// is unresolved. It skips function bodies, which other declarations cannot refer to.
func hasUnknownType(declaration *ir.Node) bool {
	if declaration.Type == nil && (declaration.Kind == ir.BindingPattern || declaration.Role == ir.Declared || declaration.Role == ir.Result) {
		return true
	}
	for child := declaration.First; child != nil; child = child.Next {
		if child.Role != ir.Body && hasUnknownType(child) {
			return true
		}
	}
	return false
}

// listUnselectedErrors returns, by position, the unit's name and type errors that the selection may omit.
func (c *checker) listUnselectedErrors() []*ir.Fault {
	var faults []*ir.Fault
	for i := range c.unit.Faults {
		fault := &c.unit.Faults[i]
		if fault.Kind.Class == ir.Unused || fault.Kind.Class == ir.Syntax {
			continue
		}
		profile, owners := c.profileAt(fault.Span.Start), c.listOwners(fault)
		if len(owners) == 0 || slices.ContainsFunc(owners, func(owner *ruleset.Entry) bool { return !profile.Setting(owner).On && !owner.IsAlwaysOn() }) {
			faults = append(faults, fault)
		}
	}
	slices.SortStableFunc(faults, func(a, b *ir.Fault) int { return int(a.Span.Start - b.Span.Start) })
	return faults
}

// listOwners returns the rules that report errors of the same kind as fault.
func (c *checker) listOwners(fault *ir.Fault) []*ruleset.Entry {
	var owners []*ruleset.Entry
	for _, entry := range c.defaultProfile.Rules.Entries {
		if slices.Contains(entry.Faults, fault.Kind) && entry.AppliesTo(c.unit.Language) && len(entry.Supersedes) == 0 {
			owners = append(owners, entry)
		}
	}
	return owners
}

// isIgnored reports whether the settings explicitly ignore a rule that reports fault.
func (c *checker) isIgnored(fault *ir.Fault) bool {
	profile := c.profileAt(fault.Span.Start)
	return slices.ContainsFunc(c.listOwners(fault), func(owner *ruleset.Entry) bool {
		setting := profile.Setting(owner)
		return !setting.On && setting.MatchesIgnore
	})
}

// listNodeRules returns the selected rules that fault can block: those that read
// nodes, and not only compile errors. An ignored error is reported only for a
// rule whose own findings would fail the run.
func (c *checker) listNodeRules(fault *ir.Fault) []*ruleset.Entry {
	var entries []*ruleset.Entry
	profile, isIgnored := c.profileAt(fault.Span.Start), c.isIgnored(fault)
	for _, entry := range profile.Rules.Entries {
		if isIgnored && profile.Severity(entry, c.unit.Language) != diagnostic.Error {
			continue
		}
		setting := profile.Setting(entry)
		readsNodes := len(entry.Nodes) > 0 || len(entry.Faults) == 0
		if readsNodes && setting.On && entry.AppliesTo(c.unit.Language) && c.isEnforced(profile, setting, entry.Since) &&
			!entry.IsExternal && !entry.IsAlwaysOn() && entry.Code != suppressionCode {
			entries = append(entries, entry)
		}
	}
	return entries
}

// addDeclarationErrors adds the faults that may explain an unresolved operand of a selected rule's node.
func (c *checker) addDeclarationErrors(blocking map[*ir.Fault]*ruleset.Entry, declaration *ir.Node, faults []*ir.Fault) {
	readers := map[ir.Kind]*ruleset.Entry{}
	for _, entry := range slices.Backward(c.listNodeRules(faults[0])) {
		for _, kind := range entry.Nodes {
			readers[kind] = entry
		}
	}
	countBefore := func(pos ir.Pos) int {
		return sort.Search(len(faults), func(i int) bool { return faults[i].Span.Start >= pos })
	}
	addedCount := 0
	for node := range declaration.Preorder() {
		reader := findReader(node, readers)
		if reader == nil {
			continue
		}
		start, end := countBefore(node.Span.Start), countBefore(node.Span.End)
		if start == end && node.Role != ir.Pattern {
			// The operand has no error of its own, so a variable brought the unknown type from an earlier one.
			start, addedCount = min(addedCount, end), max(addedCount, end)
		}
		for _, fault := range faults[start:end] {
			blocking[fault] = reader
		}
	}
}

// findReader returns a rule that needs node resolved, if node is a pattern or an operand of unknown type.
func findReader(node *ir.Node, readers map[ir.Kind]*ruleset.Entry) *ruleset.Entry {
	switch node.Role {
	case ir.Pattern:
		if node.Parent.Is(ir.Arm) {
			return readers[ir.Match]
		}
	case ir.Subject, ir.Value, ir.Callee, ir.Operand, ir.Left, ir.Right, ir.Condition, ir.Argument, ir.Body:
		if node.Type == nil && node.Kind != ir.Block && !node.Symbol.Is(ir.ModuleSymbol) {
			return readers[node.Parent.Kind]
		}
	}
	return nil
}

// findDeclaration returns the top-level declaration that contains span, or nil.
func (c *checker) findDeclaration(span ir.Span) *ir.Node {
	node := c.unit.NodeAt(span)
	if node != nil {
		node, _ = findTopLevelDeclaration(node)
	}
	return node
}

func findTopLevelDeclaration(node *ir.Node) (declaration *ir.Node, inBody bool) {
	for ; node.Parent != nil && node.Parent.Kind != ir.Root; node = node.Parent {
		inBody = inBody || node.Role == ir.Body
	}
	return node, inBody
}

// isOwner reports whether entry has to run to report a blocking error.
func (b *blockingErrors) isOwner(entry *ruleset.Entry) bool {
	for fault := range b.blockedRule {
		if slices.Contains(entry.Faults, fault.Kind) {
			return true
		}
	}
	return false
}

// reportBlockingErrors omits the errors in a declaration that fails a selected rule already.
func (c *checker) reportBlockingErrors() {
	for _, pending := range c.blocking.pending {
		if !c.blocking.hasSelectedError[pending.declaration] {
			c.result.Findings = append(c.result.Findings, pending.finding)
		}
	}
}

// reportUnownedErrors reports the blocking errors for which this binary has no rule.
func (c *checker) reportUnownedErrors() {
	for i := range c.unit.Faults {
		fault := &c.unit.Faults[i]
		if c.blocking.blockedRule[fault] == nil || len(c.listOwners(fault)) > 0 {
			continue
		}
		isReported := func(f Finding) bool { return f.Diagnostic.IsCompileError && !f.IsSuppressed }
		if !slices.ContainsFunc(c.result.Findings, isReported) {
			found := rule.Finding{Span: fault.Span, Fault: fault, Message: c.locator.newCompileError(fault).Description + " prevents " + c.blocking.blockedRule[fault].Code + " from checking this code"}
			c.addDriverFinding(c.defaultProfile, LoadCode, &found)
		}
	}
}
