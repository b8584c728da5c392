package typing

import (
	"fmt"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/frontend/glyph/release"
	"github.com/surelint/surelint/frontend/ir"
)

func (r *absenceReporter) checkOptionalRead(read *ir.Node) {
	if !excludesUndefined(read.Type) || read.Role == ir.Target || read.Parent.Kind == ir.Spread || isDiscriminated(read.First.Type) {
		return
	}
	excerpt := irutil.FormatExcerpt(r.pass, read)
	finding := rule.Finding{
		Message: fmt.Sprintf("`%s` is an optional field, and nothing here handles its absence", excerpt),
		Help:    "Give a default with `??`, or convert it with `option.from_optional` and `match`.",
		Actual:  read.Type.String(), Cause: read.Symbol, Since: sinceOptionalReads,
		Constraints: []string{"handle the absence, and keep the field optional if the data can omit it"},
		Declined:    "the default for a missing field is not determined",
	}
	if next := irutil.NextInChain(read); next != nil && !next.Has(ir.Optional) {
		if read.TypeKind() != ir.NullableType || next.Kind == ir.Call {
			finding.Message = fmt.Sprintf("`%s` is an optional field, and this use throws when it is absent", excerpt)
			irutil.Report(r.pass, next, finding)
		}
		return
	}
	// A chain is reported for its last link that may be absent.
	chain := findWholeChain(read)
	for link := chain; link != nil && link != read; link = irutil.PreviousInChain(link) {
		if irutil.IsOptionalRead(link) {
			return
		}
	}
	if chain != nil && isUnhandled(chain) {
		r.reportChain(chain, finding)
	}
}

// isDiscriminated reports whether t is a library record with a discriminant field that
// determines which others are present.
func isDiscriminated(t ir.Type) bool {
	return irutil.IsLibrary(irutil.TypeSymbol(t), "std/task", "Settled")
}

// excludesUndefined reports whether t is known and does not have `undefined` among its values.
func excludesUndefined(t ir.Type) bool {
	kind := ir.KindOf(t)
	return kind != ir.UnknownType && kind != ir.OpaqueType && kind != ir.TopType && kind != ir.VoidType
}

func (r *absenceReporter) checkOptionalPattern(field *ir.Node) {
	pattern := field.Child(ir.Pattern)
	if pattern.Is(ir.ConstantPattern) || pattern.Is(ir.WildcardPattern) || !excludesUndefined(field.Type) ||
		!irutil.IsOptionalField(field.Parent.Type, field.Name) || isDiscriminated(field.Parent.Type) {
		return
	}
	irutil.Report(r.pass, field, rule.Finding{
		Message: fmt.Sprintf("`%s` is an optional field, so a pattern can only compare it with a literal", field.Name),
		Help:    "Bind the whole record, and read the field with `??` or `option.from_optional`.",
		Cause:   field.Symbol, Since: sinceOptionalReads,
		Declined: "the default for a missing field is not determined",
	})
}

// reportChain reports a value that may be undefined, with a fix if it is matched as an Option.
func (r *absenceReporter) reportChain(chain *ir.Node, finding rule.Finding) {
	subject := irutil.IncludeParens(chain)
	patterns := listOptionPatterns(subject.Parent)
	if subject.Role == ir.Subject && patterns != nil && !isOptionOrResult(chain) && release.NewRange(r.pass.Version).AllHave(sinceOptionalReads) {
		finding.CascadingFaults = r.faults.At(patterns...)
		if convert, edits := r.pass.Qualify(chain.Span.Start, "std/option", "from_optional"); convert != "" {
			finding.Declined = ""
			if chain.TypeKind() == ir.NullableType || irutil.IsIndeterminate(chain.Type) {
				finding.Declined = "the value may also be null, which would become `Some`"
			}
			edits = append(edits, irutil.WrapNode(chain, convert+"(", ")")...)
			finding.Fixes = irutil.ExactUnless(finding.Declined, "convert it with `option.from_optional`", edits)
		}
	}
	irutil.Report(r.pass, chain, finding)
}

// listOptionPatterns returns the patterns of match if each is the prelude's `Some` or `None`, and otherwise nil.
func listOptionPatterns(match *ir.Node) (patterns []*ir.Node) {
	for arm := range match.Children(ir.Case) {
		pattern := arm.Child(ir.Pattern)
		if !pattern.Is(ir.VariantPattern) || pattern.Symbol == nil || pattern.Symbol.Owner == nil || ir.KindOf(pattern.Symbol.Owner.Type) != ir.OptionType {
			return nil
		}
		patterns = append(patterns, pattern)
	}
	return patterns
}
