package bundle

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"
	"golang.org/x/tools/go/ast/inspector"
	"honnef.co/go/tools/analysis/facts/directives"
)

// precondition is false only for a package in which its check reports nothing.
type precondition func(*analysis.Pass) bool

// getPrecondition returns nil for most checks. Those listed here match every
// call of a package against a few functions, which costs a tenth of a whole run.
func getPrecondition(code string) precondition {
	switch code {
	case "S1038":
		return hasCall(hasSprintfAsMessage)
	case "SA1012":
		return hasCall(func(call *ast.CallExpr) bool { return len(call.Args) > 0 && getName(call.Args[0]) == "nil" })
	case "SA1000", "SA1010", "SA6000":
		return usesFunction("regexp.")
	case "SA1002":
		return usesFunction("time.Parse")
	case "SA1003":
		return usesFunction("encoding/binary.")
	case "SA1007":
		return usesFunction("net/url.Parse")
	case "SA1011":
		return usesFunction("strings.Trim", "strings.ContainsAny", "strings.IndexAny", "strings.LastIndexAny")
	case "SA1014", "SA1026", "SA9005":
		return usesFunction("encoding/json.", "encoding/xml.")
	case "SA1017":
		return usesFunction("os/signal.")
	case "SA1018":
		return usesFunction("strings.Replace", "bytes.Replace")
	case "SA1020":
		return usesFunction("net/http.ListenAndServe")
	case "SA1021":
		return usesFunction("bytes.Equal")
	case "SA1024":
		return usesFunction("strings.Trim")
	case "SA1027":
		return usesFunction("sync/atomic.")
	case "SA1028":
		return usesFunction("sort.Slice")
	case "SA1029":
		return usesFunction("context.WithValue")
	case "SA1030":
		return usesFunction("strconv.")
	case "SA1031":
		return usesFunction("encoding/")
	case "SA1032":
		return usesFunction("errors.Is")
	case "SA4015":
		return usesFunction("math.")
	case "SA6002":
		return usesFunction("sync.Put")
	}
	return nil
}

// addPrecondition makes analyzer, which has no result and no facts, skip the packages that fail isMet.
func addPrecondition(analyzer *analysis.Analyzer, isMet precondition) {
	run := analyzer.Run
	analyzer.Requires = slices.Concat(analyzer.Requires, []*analysis.Analyzer{inspect.Analyzer, usedFunctions})
	analyzer.Run = func(pass *analysis.Pass) (any, error) {
		if !isMet(pass) {
			return nil, nil
		}
		return run(pass)
	}
}

// skipFilesWithoutDirectives keeps staticcheck from building a comment map of every file.
func skipFilesWithoutDirectives() {
	run := directives.Analyzer.Run
	directives.Analyzer.Run = func(pass *analysis.Pass) (any, error) {
		filtered := *pass
		filtered.Files = slices.DeleteFunc(slices.Clone(pass.Files), func(file *ast.File) bool {
			return !slices.ContainsFunc(file.Comments, func(group *ast.CommentGroup) bool {
				return slices.ContainsFunc(group.List, func(comment *ast.Comment) bool { return strings.HasPrefix(comment.Text, "//lint:") })
			})
		})
		return run(&filtered)
	}
}

// usedFunctions lists the functions and methods that a package refers to, as sorted "path.Name" strings.
var usedFunctions = &analysis.Analyzer{
	Name:       "usedfunctions",
	Doc:        "lists the functions that a package refers to",
	ResultType: reflect.TypeFor[[]string](),
	Run: func(pass *analysis.Pass) (any, error) {
		var names []string
		isListed := map[*types.Func]bool{}
		for _, object := range pass.TypesInfo.Uses {
			if function, ok := object.(*types.Func); ok && function.Pkg() != nil && !isListed[function] {
				isListed[function], names = true, append(names, function.Pkg().Path()+"."+function.Name())
			}
		}
		slices.Sort(names)
		return names, nil
	},
}

// usesFunction is met if one of the used functions starts with one of prefixes.
func usesFunction(prefixes ...string) precondition {
	return func(pass *analysis.Pass) bool {
		names := pass.ResultOf[usedFunctions].([]string)
		return slices.ContainsFunc(prefixes, func(prefix string) bool {
			i, _ := slices.BinarySearch(names, prefix)
			return i < len(names) && strings.HasPrefix(names[i], prefix)
		})
	}
}

func hasCall(matches func(*ast.CallExpr) bool) precondition {
	return func(pass *analysis.Pass) bool {
		for call := range inspector.All[*ast.CallExpr](pass.ResultOf[inspect.Analyzer].(*inspector.Inspector)) {
			if matches(call) {
				return true
			}
		}
		return false
	}
}

// hasSprintfAsMessage matches a call such as t.Error(fmt.Sprintf(...)).
func hasSprintfAsMessage(call *ast.CallExpr) bool {
	if len(call.Args) == 0 {
		return false
	}
	message, ok := ast.Unparen(call.Args[len(call.Args)-1]).(*ast.CallExpr)
	if !ok || getName(message.Fun) != "Sprintf" {
		return false
	}
	switch strings.TrimSuffix(getName(call.Fun), "ln") {
	case "Print", "Sprint", "Fprint", "Error", "Fatal", "Log", "Panic", "Skip":
		return true
	}
	return false
}

// getName returns f for the expressions f and x.f, and otherwise "".
func getName(expression ast.Expr) string {
	switch expression := ast.Unparen(expression).(type) {
	case *ast.Ident:
		return expression.Name
	case *ast.SelectorExpr:
		return expression.Sel.Name
	}
	return ""
}
