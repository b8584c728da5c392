package bundle

import (
	"go/token"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/unused"
)

// enableUnusedReports makes U1000 report the unused objects, which it otherwise
// only returns as its result. It modifies the library's analyzer, so that a
// main package that lists that analyzer gets the reports too.
//
// staticcheck reports an object that no variant of its package uses. A package
// is analyzed here together with its test files, which gives the same objects.
func enableUnusedReports() *analysis.Analyzer {
	analyzer := unused.Analyzer.Analyzer
	analyzer.URL = "https://staticcheck.dev/docs/checks/#U1000"
	findUnused := analyzer.Run
	analyzer.Run = func(pass *analysis.Pass) (any, error) {
		result, err := findUnused(pass)
		if err != nil {
			return nil, err
		}
		files := make(map[string]*token.File, len(pass.Files))
		for _, syntax := range pass.Files {
			file := pass.Fset.File(syntax.FileStart)
			files[file.Name()] = file
		}
		for _, object := range result.(unused.Result).Unused {
			if file := files[object.Position.Filename]; file != nil {
				start := file.Pos(object.Position.Offset)
				pass.Report(analysis.Diagnostic{
					Pos: start, End: start + token.Pos(len(object.ShortName)),
					Message: object.Kind + " " + object.Name + " is unused",
				})
			}
		}
		return result, nil
	}
	return analyzer
}
