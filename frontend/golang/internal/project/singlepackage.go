package project

import (
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/surelint/surelint/frontend/ir"
)

// NewSinglePackage returns the project for a driver that provides one package
// at a time. With it, a fix is exact only if the package alone proves it.
func NewSinglePackage(unit *ir.Unit) ir.Project { return singlePackage{unit} }

type singlePackage struct{ unit *ir.Unit }

func (singlePackage) Providers(string, []string) ([]ir.Provider, bool) { return nil, false }

func (singlePackage) MayExport(_ *ir.Node, name string) bool { return token.IsExported(name) }

func (singlePackage) LeftOutMentions(string, string) bool { return true }

func (singlePackage) MayDeclareInOtherBuild(string) bool { return true }

// LinkedOnlyBy trusts only an import that another file keeps, or a package of
// the standard library that registers nothing.
func (l singlePackage) LinkedOnlyBy(spec *ir.Node) string {
	if slices.Contains(listKeptImports(l.unit, spec), spec.Name) {
		return ""
	}
	if root := goroot(); root != "" && !registersAtInit(spec.Name) {
		if _, err := os.Stat(filepath.Join(root, "src", spec.Name)); err == nil {
			return ""
		}
	}
	return spec.Name
}

// goroot is empty if the go command fails. A binary built with -trimpath does
// not record it.
var goroot = sync.OnceValue(func() string {
	output, _ := exec.Command("go", "env", "GOROOT").Output()
	return strings.TrimSpace(string(output))
})
