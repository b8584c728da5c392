package unitcheck

import (
	"cmp"
	"encoding/hex"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/driver/diagnostic"
	"github.com/surelint/surelint/driver/internal/describe"
	"github.com/surelint/surelint/driver/internal/ruleset"
	"github.com/surelint/surelint/driver/internal/workdir"
	"github.com/surelint/surelint/frontend/ir"
	"github.com/surelint/surelint/internal/source"
)

// NoFixReason is the default of [diagnostic.Diagnostic.Declined].
const NoFixReason = "no fix can be derived from the code"

// NewDiagnostic returns an error of the rule at the start of file.
func NewDiagnostic(entry *ruleset.Entry, file, message string) diagnostic.Diagnostic {
	return diagnostic.Diagnostic{
		Code: entry.Code, Name: entry.Name, Severity: diagnostic.Error, Stage: string(cmp.Or(entry.Stage, rule.Lint)),
		Message: message, Help: diagnostic.Text(entry.Help), Explain: entry.Explain,
		File: file, Line: 1, Col: 1, EndLine: 1, EndCol: 1,
	}
}

// ConvertFindings converts findings that no rule reported, and gives each the
// code of the rule that reports its kind of fault.
func ConvertFindings(dir workdir.Dir, rules *ruleset.Set, unit *ir.Unit, findings []rule.Finding) []*Finding {
	l := &locator{dir: dir, unit: unit}
	converted := make([]*Finding, len(findings))
	for i := range findings {
		entry := rules.Lookup(LoadCode)
		isOwner := func(e *ruleset.Entry) bool {
			return len(e.Supersedes) == 0 && slices.Contains(e.Faults, findings[i].Fault.Kind)
		}
		if index := slices.IndexFunc(rules.Entries, isOwner); index >= 0 {
			entry = rules.Entries[index]
		}
		converted[i] = new(l.newFinding(entry, &findings[i]))
	}
	return converted
}

// newFinding converts a rule's finding to plain data that outlives the unit.
func (l *locator) newFinding(entry *ruleset.Entry, found *rule.Finding) Finding {
	file, site := l.fileAt(found.Span.Start), l.newSite(found.Span)
	d := NewDiagnostic(entry, site.File, found.Message)
	d.Help = diagnostic.Text(cmp.Or(found.Help, entry.Help))
	d.Start, d.End, d.Len = site.Start, site.End, file.countCharacters(site.Range)
	d.Line, d.Col = file.positions.At(site.Start)
	d.EndLine, d.EndCol = file.positions.At(site.End)
	d.Module = diagnostic.Text(l.unit.Path)
	d.Entity = diagnostic.Text(l.unit.Entity(found.Span).Address())
	d.Cause = diagnostic.Text(found.Cause.Address())
	d.Expected, d.Actual, d.Declined = diagnostic.Text(found.Expected), diagnostic.Text(found.Actual), diagnostic.Text(found.Declined)

	truncator := describe.Truncator{Limit: diagnostic.MaxListLength, Priority: found.Missing}
	if len(found.Missing) == 0 {
		truncator.Priority = found.Alternatives
	}
	d.Related, d.MissingVariants = truncator.TruncateNames(found.Related), truncator.TruncateNames(found.Missing)
	d.Alternatives, d.Constraints = truncator.TruncateNames(found.Alternatives), truncator.TruncateNames(found.Constraints)
	l.addSymbols(&d, found, &truncator)
	l.addFixes(&d, found, &truncator)
	hasImportedLocation := l.addRelatedLocations(&d, found, &truncator)
	d.URL, d.Omitted = diagnostic.Text(found.URL), truncator.Omitted
	d.RootCause = l.findRootCause(found)
	return Finding{Diagnostic: d, Unit: site.Unit, Statement: site.Statement, ErrorClass: classifyFault(found.Fault), HasImportedLocation: hasImportedLocation}
}

// addRelatedLocations reports whether one of the locations is outside the unit.
func (l *locator) addRelatedLocations(d *diagnostic.Diagnostic, found *rule.Finding, truncator *describe.Truncator) (hasImported bool) {
	for i, related := range found.RelatedLocations {
		if i >= truncator.Limit {
			truncator.Omitted++
			continue
		}
		location := diagnostic.RelatedLocation{Message: related.Message, File: d.File, Line: d.Line, Col: d.Col, EndLine: d.EndLine, EndCol: d.EndCol}
		if position := related.Position; position.IsValid() {
			location.File, location.Line, location.Col = l.dir.Relative(position.Filename), position.Line, max(position.Column, 1)
			location.EndLine, location.EndCol, hasImported = location.Line, location.Col, true
		} else if l.isValid(related.Span) {
			file := l.fileAt(related.Span.Start)
			offsets := file.toRange(related.Span)
			location.File, location.Start, location.End = file.relativePath, offsets.Start, offsets.End
			location.Line, location.Col = file.positions.At(offsets.Start)
			location.EndLine, location.EndCol = file.positions.At(offsets.End)
		}
		d.RelatedLocations = append(d.RelatedLocations, location)
	}
	return hasImported
}

func (l *locator) addSymbols(d *diagnostic.Diagnostic, found *rule.Finding, truncator *describe.Truncator) {
	patternSite := cmp.Or(found.PatternsAt, l.unit.NodeAt(found.Span))
	for _, symbol := range append([]*ir.Symbol{found.Cause}, found.Symbols...) {
		address := symbol.Address()
		switch {
		case symbol == nil || slices.ContainsFunc(d.Symbols, func(s diagnostic.Symbol) bool { return s.Entity == address }):
		case len(d.Symbols)+len(d.SymbolsAbsent) >= truncator.Limit:
			truncator.Omitted++
		case address != "" && symbol.Kind != ir.ExternalSymbol:
			d.Symbols = append(d.Symbols, truncator.DescribeSymbol(l.unit, patternSite, symbol))
		default:
			unresolved := describe.ExplainUnresolved(symbol)
			if !slices.Contains(d.SymbolsAbsent, unresolved) {
				d.SymbolsAbsent = append(d.SymbolsAbsent, unresolved)
			}
		}
	}
	for _, absent := range found.Absent {
		d.SymbolsAbsent = append(d.SymbolsAbsent, diagnostic.UnresolvedSymbol{Symbol: absent.Name, Reason: absent.Reason})
	}
}

func (l *locator) addFixes(d *diagnostic.Diagnostic, found *rule.Finding, truncator *describe.Truncator) {
	exactCount := 0
	for _, proposed := range found.Fixes {
		fix, err := l.convertFix(d, proposed)
		switch {
		case err != nil:
			d.Declined = diagnostic.Text(err.Error())
		case len(d.Fixes) == truncator.Limit:
			truncator.Omitted++
		default:
			d.Fixes = append(d.Fixes, fix)
			if fix.Applicability == diagnostic.Exact {
				exactCount++
			}
		}
	}
	switch {
	case exactCount > 1:
		d.DowngradeToGuess("the rule offers more than one exact fix")
	case exactCount == 1:
		d.Declined = ""
	case d.Declined == "" && len(d.Fixes) > 0:
		d.Declined = "the fix is a guess"
	case d.Declined == "":
		d.Declined = NoFixReason
	}
}

// convertFix fails if the proposed fix cannot be offered even as a guess.
func (l *locator) convertFix(d *diagnostic.Diagnostic, proposed rule.Fix) (diagnostic.Fix, error) {
	fix := diagnostic.Fix{Applicability: diagnostic.Guess, Message: proposed.Message}
	if proposed.IsExact() && len(proposed.Edits) > 0 {
		fix.Applicability = diagnostic.Exact
	}
	var id source.Hasher
	id.Text(d.Code, d.File, strconv.Itoa(d.Start), proposed.Message)
	edits := slices.SortedStableFunc(slices.Values(proposed.Edits), func(a, b ir.Edit) int {
		return int(cmp.Or(a.Span.Start-b.Span.Start, a.Span.End-b.Span.End))
	})
	for i, edit := range edits {
		if !l.isValid(edit.Span) || !utf8.ValidString(edit.Text) || i > 0 && edit.Span.Start < edits[i-1].Span.End {
			return fix, errors.New("the rule's fix was rejected: its edits overlap, split a character or lie outside the file")
		}
		file := l.fileAt(edit.Span.Start)
		if file.Generated {
			return fix, errors.New("the file is generated: change what generates it")
		}
		converted := file.convertEdit(edit)
		id.Digest(file.digest)
		id.Text(converted.File, strconv.Itoa(converted.Start), strconv.Itoa(converted.End), converted.Text)
		// Adjacent edits are merged, so that their order is unambiguous.
		if i > 0 && edit.Span.Start == edits[i-1].Span.End {
			last := &fix.Edits[len(fix.Edits)-1]
			last.End, last.Len, last.Text = converted.End, last.Len+converted.Len, last.Text+converted.Text
		} else {
			fix.Edits = append(fix.Edits, converted)
		}
	}
	sum := id.Sum()
	fix.ID = hex.EncodeToString(sum[:6])
	return fix, nil
}

// convertEdit gives the inserted text the file's line endings.
func (f *indexedFile) convertEdit(edit ir.Edit) diagnostic.Edit {
	offsets := f.toRange(edit.Span)
	converted := diagnostic.Edit{File: f.relativePath, Start: offsets.Start, End: offsets.End, Len: f.countCharacters(offsets), Text: edit.Text}
	converted.Line, converted.Col = f.positions.At(offsets.Start)
	if !strings.Contains(edit.Text, "\r") && strings.Contains(edit.Text, "\n") {
		converted.Text = strings.ReplaceAll(edit.Text, "\n", f.Newline())
	}
	return converted
}
