package golang

import (
	"fmt"
	"os"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/frontend/golang/internal/lower"
	"github.com/surelint/surelint/frontend/golang/internal/parse"
	"github.com/surelint/surelint/frontend/golang/internal/project"
	"github.com/surelint/surelint/frontend/golang/internal/sets"
	"github.com/surelint/surelint/frontend/ir"
)

// ClosedSets finds a package's enums and sealed interfaces, as object facts.
var ClosedSets = sets.Analyzer

// Lower returns the IR of a package that another driver loaded, such as go vet.
// The pass's analyzer must require [ClosedSets].
func Lower(pass *analysis.Pass) (*ir.Unit, error) {
	read := pass.ReadFile
	if read == nil {
		read = os.ReadFile
	}
	var files []*parse.File
	for _, syntax := range pass.Files {
		file := pass.Fset.File(syntax.FileStart)
		if file == nil || !syntax.Package.IsValid() {
			continue // The file has no package clause, which the driver reports.
		}
		text, err := read(file.Name())
		if err != nil {
			return nil, err
		}
		if len(text) != file.Size() {
			return nil, fmt.Errorf("%s changed while it was being checked", file.Name())
		}
		files = append(files, &parse.File{Syntax: syntax, Source: string(text)})
	}
	errs := lower.FilterCascadingErrors(pass.TypeErrors, files, pass.Pkg, pass.TypesInfo, lower.LoadStatus{})
	unit, _ := lower.BuildUnit(lower.Input{Pass: pass, Files: files, Errors: errs, NewProject: project.NewSinglePackage, Owners: lower.FindFieldOwners})
	return unit, nil
}
