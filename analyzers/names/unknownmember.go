package names

import (
	"fmt"
	"slices"

	"github.com/surelint/surelint/analyzers/rule"
	"github.com/surelint/surelint/analyzers/rule/irutil"
	"github.com/surelint/surelint/analyzers/rule/spelling"
	"github.com/surelint/surelint/frontend/ir"
)

// UnknownMember is E0210.
var UnknownMember = rule.New(rule.Rule{
	Code:  "E0210",
	Name:  "unknownmember",
	Title: "no such field or member",
	Explanation: "A field or method does not exist on the value's type: in a read, a call, " +
		"a literal's key, a pattern or a JSX attribute.\n\n" +
		"The fix is exact when one accessible member alone is one edit away, the result type-checks, and " +
		"the edit is a keyboard error that turns a common English word into one that no dictionary has. " +
		"Members are renamed and invented more often than mistyped, so `Assignee` for `Assigner`, `MinY` " +
		"for `MinX` and `rules` for `Rules` are guesses. " +
		"So is a fix that would make a method call itself, or set a key twice.",
	Help:   "Use a member that the type has, or declare this one.",
	Stage:  rule.Typecheck,
	Fixes:  rule.ExactFixes | rule.GuessFixes,
	Faults: []*ir.FaultKind{ir.UnknownMember, ir.InvalidAccess},
	Examples: []rule.Example{{
		Language: ir.Glyph,
		Wrong: `module main

pub type Sheet = { title: string }

pub fn caption(s: Sheet) -> string {
  return s.titel
}
`,
		Corrected: `module main

pub type Sheet = { title: string }

pub fn caption(s: Sheet) -> string {
  return s.title
}
`,
	}, {
		Language: ir.Go,
		Wrong: `package main

type Sheet struct{ Title string }

func main() {
	println(Sheet{}.Titel)
}
`,
		Corrected: `package main

type Sheet struct{ Title string }

func main() {
	println(Sheet{}.Title)
}
`,
	}},
	Run: checkUnknownMember,
})

func checkUnknownMember(pass *rule.Pass) {
	checkInvalidAccesses(pass)
	var speller spelling.Speller
	for fault := range pass.FaultsOf(ir.UnknownMember) {
		if fault.Actual == nil {
			continue
		}
		members := fault.Actual.Members()
		matches := speller.Likely(fault.Name, fault.Candidates)
		finding := rule.Finding{
			Span:         fault.Span,
			Message:      fmt.Sprintf("%s has no %s `%s`", describeType(fault.Actual), describeMemberKind(fault.Node, members), fault.Name),
			Help:         formatDidYouMean(matches),
			Fault:        fault,
			Cause:        ir.DeclarationOf(fault.Actual),
			Actual:       fault.Actual.String(),
			Alternatives: spelling.NearFirst(matches, fault.Candidates),
			Constraints:  []string{"keep the value's type: do not widen or cast it to reach the member"},
			Fixes:        suggestRespellings(pass.Unit, fault, matches),
			Declined:     explainInexactMemberFix(pass.Unit, fault, members, matches),
		}
		if findMember(members, fault.Name).Hidden {
			finding.Message = fmt.Sprintf("`%s` is private to %s", fault.Name, describeType(fault.Actual))
		}
		if len(matches) == 0 && speller.IsExhausted() {
			finding.Declined = spelling.ExhaustedReason
		}
		if finding.Declined == "" {
			finding.Fixes = []rule.Fix{rule.ExactIfItChecks(finding.Fixes[0].Message, finding.Fixes[0].Edits...)}
		}
		pass.Report(finding)
	}
}

// explainInexactMemberFix returns the reason that the first match is not an exact fix, or "".
func explainInexactMemberFix(unit *ir.Unit, fault *ir.Fault, members []ir.Field, matches []spelling.Match) string {
	written := fault.Name
	switch {
	case findMember(members, written).Hidden:
		return fmt.Sprintf("`%s` is declared, but is not accessible from this %s", written, unit.Dialect.Words().Unit)
	case findMember(members, written).Name != "":
		return fmt.Sprintf("`%s` is a member, but cannot be used in this way", written)
	case len(matches) == 0 || matches[0].Distance > 1:
		return fmt.Sprintf("no member is one edit from `%s`", written)
	case len(matches) > 1 && matches[1].Distance == 1:
		return fmt.Sprintf("`%s` and `%s` are both one edit from `%s`", matches[0].Name, matches[1].Name, written)
	}
	intended := matches[0].Name
	member := findMember(members, intended)
	switch {
	case isInMethodBody(fault.Node, member.Symbol):
		return fmt.Sprintf("`%s` would call itself", intended)
	case member.Method && shadowsFieldMethod(fault.Node, member.Symbol, members):
		return fmt.Sprintf("a field has a method `%s` too, and calling the outer one may recurse", intended)
	case member.Method && ir.KindOf(findParameterType(fault.Node)) == ir.TopType:
		return fmt.Sprintf("`%s` is a method, and would be passed here without being called", intended)
	case member.Method && mayBeMissingCall(fault.Node, member.Type):
		return fmt.Sprintf("`%s` is a method, and `%[1]s()` may be intended", intended)
	case member.Method && fault.Node.Role == ir.Operand && fault.Node.Parent.Is(ir.Member):
		return fmt.Sprintf("`%s` is a method, and has no members until it is called", intended)
	case isDuplicateKey(fault.Node, intended):
		return fmt.Sprintf("`%s` is already a key here", intended)
	}
	// A promoted member has its own module, which may declare the name under other build tags.
	return spelling.WhyNotExact(unit, written, intended, ir.DeclarationOf(fault.Actual), member.Symbol)
}

func findMember(members []ir.Field, name string) ir.Field {
	if i := slices.IndexFunc(members, func(member ir.Field) bool { return member.Name == name }); i >= 0 {
		return members[i]
	}
	return ir.Field{}
}

// describeType keeps a long unnamed type out of the message. It is still in `actual`.
func describeType(t ir.Type) string {
	const maxLength = 60
	if text := t.String(); len(text) <= maxLength || ir.DeclarationOf(t) != nil {
		return "type `" + text + "`"
	}
	return "this value's type"
}

func describeMemberKind(n *ir.Node, members []ir.Field) string {
	if n.Is(ir.Member) && slices.ContainsFunc(members, func(member ir.Field) bool { return member.Method }) {
		return "field or method"
	}
	return "field"
}

// isInMethodBody reports whether n lies in the body of method.
func isInMethodBody(n *ir.Node, method *ir.Symbol) bool {
	function := n.Enclosing(ir.Func)
	if function == nil || method == nil {
		return false
	}
	return function.Symbol == method || method.Address() != "" && function.Symbol.Address() == method.Address()
}

// mayBeMissingCall reports whether n names a method with no parameters and a
// result, is not called, and is not known to be used as a function value.
func mayBeMissingCall(n *ir.Node, method ir.Type) bool {
	if ir.KindOf(method) != ir.FunctionType || irutil.IncludeParens(n).Role == ir.Callee || ir.KindOf(irutil.FindExpectedType(n)) == ir.FunctionType {
		return false
	}
	signature := method.Signature()
	return len(signature.Params) == 0 && signature.Result != nil && signature.Result.Kind() != ir.VoidType
}

// shadowsFieldMethod reports whether n lies in a method of a type that has the method
// both as its own and through a field. There, the field's method is often intended.
func shadowsFieldMethod(n *ir.Node, method *ir.Symbol, members []ir.Field) bool {
	function := n.Enclosing(ir.Func)
	if function == nil || function.Symbol == nil || method == nil || function.Symbol.Owner.Address() != method.Owner.Address() {
		return false
	}
	return method.Owner != nil && slices.ContainsFunc(members, func(field ir.Field) bool {
		return !field.Method && field.Type != nil && field.Type.Symbol().Address() != method.Owner.Address() &&
			findMember(field.Type.Members(), method.Name).Method
	})
}

// isDuplicateKey reports whether another key of n's literal, pattern or element is
// name, or could be corrected to it too.
func isDuplicateKey(n *ir.Node, name string) bool {
	if n.Is(ir.Member) {
		return false
	}
	for other := range n.Parent.Children(n.Role) {
		if other != n && (other.Name == name || other.Symbol == nil && spelling.Distance(other.Name, name) == 1) {
			return true
		}
	}
	return false
}
