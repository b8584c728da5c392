package since

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/regression"
	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/driver/internal/baseline"
)

func getRegressionCode() string { return rule.Describe(regression.Weakened).Code }

// newWarning returns an S0201 warning about a whole file.
func (c *comparison) newWarning(file, message string) diagnostic.Diagnostic {
	entry, _ := c.head.Rule(getRegressionCode()) // Check registers the rule.
	return diagnostic.Diagnostic{
		Code: entry.Code, Name: entry.Name, Severity: diagnostic.Warning, Stage: string(entry.Stage),
		Message: message, Help: "Confirm in code review that this is intended.", Explain: entry.Explain,
		File: file, Line: 1, Col: 1, EndLine: 1, EndCol: 1,
		Constraints: []string{}, Symbols: []diagnostic.Symbol{}, SymbolsAbsent: []diagnostic.UnresolvedSymbol{}, Fixes: []diagnostic.Fix{},
		Declined: "this change disables a check and needs review",
	}
}

// listNewOptOuts returns a warning for each new comment that exempts code from a check.
func (c *comparison) listNewOptOuts() (warnings []diagnostic.Diagnostic) {
	head, base := c.head.index, c.base.index
	for _, suppressed := range c.head.report.Suppressed {
		warnings = append(warnings, c.newWarningAt(suppressed, fmt.Sprintf("new suppression of %s: %s", suppressed.Code, suppressed.Message)))
	}
	for typeName, start := range head.openTypes {
		if base.isClosedSet[typeName] {
			warning := c.newWarning(start.file, "new `//surelint:open`: switches over `"+typeName+"` are no longer checked")
			warning.Line, warning.EndLine, warning.Start, warning.End = start.line, start.line, start.offset, start.offset
			warnings = append(warnings, warning)
		}
	}
	for _, file := range c.head.report.Files {
		name := c.head.toName(file)
		if head.isGenerated[name] && base.isDeclared[baseline.Declaration{File: name}] && !base.isGenerated[name] {
			warnings = append(warnings, c.newWarning(file, "the file is now marked as generated, so only its compile errors are reported"))
		}
	}
	return warnings
}

// newWarningAt returns an S0201 warning at the location of another diagnostic.
func (c *comparison) newWarningAt(at diagnostic.Diagnostic, message string) diagnostic.Diagnostic {
	d := c.newWarning(at.File, message)
	d.Line, d.Col, d.EndLine, d.EndCol = at.Line, at.Col, at.EndLine, at.EndCol
	d.Len, d.Start, d.End = at.Len, at.Start, at.End
	d.Module, d.Entity, d.Cause = at.Module, at.Entity, at.Cause
	return d
}

// filterEnabled drops the warnings in files for which S0201 is ignored.
func (c *comparison) filterEnabled(warnings []diagnostic.Diagnostic) (enabled []diagnostic.Diagnostic, err error) {
	files := make([]string, len(warnings))
	for i := range warnings {
		files[i] = warnings[i].File
	}
	statuses, err := c.head.Statuses(files)
	for i, statusByCode := range statuses {
		if !statusByCode[warnings[i].Code].Ignored {
			enabled = append(enabled, warnings[i])
		}
	}
	return enabled, err
}
