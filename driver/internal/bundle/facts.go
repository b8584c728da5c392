package bundle

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/ctrlflow"
	"golang.org/x/tools/go/analysis/passes/inline"
	"golang.org/x/tools/go/analysis/passes/modernize"
	"golang.org/x/tools/go/analysis/passes/printf"
	"golang.org/x/tools/go/cfg"
	"honnef.co/go/tools/analysis/facts/deprecated"
	"honnef.co/go/tools/analysis/facts/nilness"
	"honnef.co/go/tools/analysis/facts/purity"
	"honnef.co/go/tools/go/types/typeutil"
	"honnef.co/go/tools/staticcheck/sa5012"

	"github.com/surelint/surelint/driver/internal/metadata"
)

// listFactScopes describes each bundled analyzer that has facts. Each scope mirrors
// its analyzer's conditions; a test compares the facts with those of whole-package analysis.
func listFactScopes() map[*analysis.Analyzer]*metadata.FactScope {
	return map[*analysis.Analyzer]*metadata.FactScope{
		deprecated.Analyzer:       {Marker: "Deprecated: ", ReadsOnlyComments: true},
		inline.Analyzer:           {Marker: "//go:fix"},
		ctrlflow.Analyzer:         {AppliesTo: mayEndControlFlow, NeedsBody: mayNeverReturn, IgnoresOwnFacts: true},
		printf.Analyzer:           {AppliesTo: mayWrapPrintf},
		purity.Analyzer:           {AppliesTo: mayBePure},
		nilness.Analysis:          {AppliesTo: mayReturnNil},
		sa5012.Analyzer:           {AppliesTo: mayTakeSlice},
		modernize.NewExprAnalyzer: {AppliesTo: mayWrapNew, NeedsBody: func(body *ast.BlockStmt) bool { return len(body.List) == 1 }},
	}
}

func isConcreteFunction(reference metadata.Reference) bool {
	_, isFunction := reference.Object.(*types.Func)
	return isFunction && (reference.Signature.Recv() == nil || !types.IsInterface(reference.Signature.Recv().Type()))
}

// mayEndControlFlow mirrors ctrlflow, which imports facts only for calls that are statements.
func mayEndControlFlow(reference metadata.Reference) bool {
	return isConcreteFunction(reference) && (reference.IsStatement || reference.IsLocal)
}

// mayNeverReturn is false if body can return without reaching a call statement.
func mayNeverReturn(body *ast.BlockStmt) bool {
	return cfg.New(body, func(*ast.CallExpr) bool { return false }).NoReturn()
}

func mayWrapPrintf(reference metadata.Reference) bool {
	if !reference.Signature.Variadic() {
		return false
	}
	params := reference.Signature.Params()
	arguments, ok := params.At(params.Len() - 1).Type().(*types.Slice)
	if !ok {
		return false
	}
	element, ok := types.Unalias(arguments.Elem()).(*types.Interface)
	return ok && element.Empty()
}

func mayBePure(reference metadata.Reference) bool {
	signature := reference.Signature
	if !isConcreteFunction(reference) || signature.Results().Len() == 0 {
		return false
	}
	// purity lists some functions of these packages as pure whatever their parameters.
	switch reference.Object.Pkg().Path() {
	case "errors", "fmt", "sort", "strings", "time":
		return true
	case "net/http":
		if reference.Object.Name() == "WithContext" {
			return true
		}
	}
	return (signature.Recv() == nil || isBasic(signature.Recv().Type())) &&
		!hasVariable(signature.Params(), func(t types.Type) bool { return !isBasic(t) })
}

// isBasic reports whether t is a basic type, or a struct of such types.
func isBasic(t types.Type) bool {
	if record, ok := t.Underlying().(*types.Struct); ok {
		return !slices.ContainsFunc(slices.Collect(record.Fields()), func(field *types.Var) bool { return !isBasic(field.Type()) })
	}
	_, ok := t.Underlying().(*types.Basic)
	return ok
}

// mayReturnNil mirrors SA4023, the only reader of the fact. It checks comparisons
// of an interface result with nil, outside test files.
func mayReturnNil(reference metadata.Reference) bool {
	if !isConcreteFunction(reference) || reference.IsStatement || reference.IsInTest {
		return false
	}
	results := reference.Signature.Results()
	return reference.MayBeReturned && hasVariable(results, typeutil.MaybePointerLike) ||
		reference.IsReported && hasVariable(results, types.IsInterface)
}

func mayTakeSlice(reference metadata.Reference) bool {
	return isConcreteFunction(reference) && hasVariable(reference.Signature.Params(), func(t types.Type) bool {
		_, isTypeParameter := types.Unalias(t).(*types.TypeParam)
		_, isSlice := t.Underlying().(*types.Slice)
		return isSlice || isTypeParameter
	})
}

func mayWrapNew(reference metadata.Reference) bool {
	return isConcreteFunction(reference) && reference.Signature.Params().Len() == 1 && reference.Signature.Results().Len() == 1
}

func hasVariable(variables *types.Tuple, matches func(types.Type) bool) bool {
	for variable := range variables.Variables() {
		if matches(variable.Type()) {
			return true
		}
	}
	return false
}
