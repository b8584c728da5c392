// Package platforms proposes the `platforms` setting from a project's file names and build constraints.
package platforms

import (
	"go/build"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surelint/surelint/internal/plan"
)

// Proposal is the platforms that a project mentions.
type Proposal struct {
	// Active starts with the host. It is empty if the project mentions no other mainstream system.
	Active []string
	// Others are the remaining systems and architectures.
	Others []string
}

// mainstream lists each widely used system with its most common architecture.
var mainstream = []plan.Platform{"linux/amd64", "darwin/arm64", "windows/amd64"}

// project holds the build constraints of some Go files.
type project struct {
	files, cgoFiles []string
	// isRequired and isNegated are keyed by build tag.
	isRequired, isNegated map[string]bool
}

// Propose reads the headers of the Go files at paths.
func Propose(paths []string, host plan.Platform) Proposal {
	p := project{files: paths, isRequired: map[string]bool{}, isNegated: map[string]bool{}}
	for _, path := range paths {
		p.addFile(path)
	}
	var proposal Proposal
	hostOS, hostArch, _ := host.Split()
	isCovered := map[string]bool{hostOS: true, hostArch: true}
	for _, platform := range mainstream {
		goos, goarch, _ := platform.Split()
		// `!windows` with no file for Windows usually means that the project does not build there.
		if goos != hostOS && (p.isRequired[goos] || p.isNegated[goos] && p.hasExtraFile(platform, host)) {
			proposal.Active = append(proposal.Active, p.addCgoTag(platform))
			isCovered[goos], isCovered[goarch] = true, true
		}
	}
	if len(proposal.Active) > 0 {
		proposal.Active = slices.Insert(proposal.Active, 0, p.addCgoTag(host))
	}

	ports := plan.ListPorts()
	for _, goos := range slices.Sorted(maps.Keys(ports)) {
		if isCovered[goos] || !p.isRequired[goos] && !p.isNegated[goos] {
			continue
		}
		goarch := ports[goos][max(slices.Index(ports[goos], "amd64"), 0)]
		proposal.Others = append(proposal.Others, goos+"/"+goarch)
	}
	for _, goarch := range ports["linux"] {
		if !isCovered[goarch] && p.isRequired[goarch] {
			proposal.Others = append(proposal.Others, "linux/"+goarch)
		}
	}
	return proposal
}

func (p *project) addFile(path string) {
	stem, _, _ := strings.Cut(filepath.Base(path), ".")
	suffixes := strings.Split(strings.TrimSuffix(stem, "_test"), "_")[1:]
	if count := len(suffixes); count > 0 {
		p.isRequired[suffixes[count-1]] = true
		if count > 1 && slices.Contains(plan.ListPorts()[suffixes[count-2]], suffixes[count-1]) {
			p.isRequired[suffixes[count-2]] = true
		}
	}
	syntax, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly|parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return // A check reports it.
	}
	for _, group := range syntax.Comments {
		for _, comment := range group.List {
			if expression, err := constraint.Parse(comment.Text); err == nil && comment.Pos() < syntax.Package {
				p.addTags(expression, false)
			}
		}
	}
	for _, spec := range syntax.Imports {
		if spec.Path.Value == `"C"` {
			p.cgoFiles = append(p.cgoFiles, path)
		}
	}
}

func (p *project) addTags(expression constraint.Expr, isNegated bool) {
	switch expression := expression.(type) {
	case *constraint.TagExpr:
		if isNegated {
			p.isNegated[expression.Tag] = true
		} else {
			p.isRequired[expression.Tag] = true
		}
	case *constraint.NotExpr:
		p.addTags(expression.X, !isNegated)
	case *constraint.AndExpr:
		p.addTags(expression.X, isNegated)
		p.addTags(expression.Y, isNegated)
	case *constraint.OrExpr:
		p.addTags(expression.X, isNegated)
		p.addTags(expression.Y, isNegated)
	}
}

// hasExtraFile reports whether platform builds a file that host does not.
func (p *project) hasExtraFile(platform, host plan.Platform) bool {
	return slices.ContainsFunc(p.files, func(path string) bool { return isBuiltOn(platform, path) && !isBuiltOn(host, path) })
}

// addCgoTag enables cgo for a platform that uses it, as a build on that platform would.
func (p *project) addCgoTag(platform plan.Platform) string {
	if slices.ContainsFunc(p.cgoFiles, func(path string) bool { return isBuiltOn(platform, path) }) {
		return string(platform) + "+" + plan.CgoTag
	}
	return string(platform)
}

func isBuiltOn(platform plan.Platform, path string) bool {
	context := build.Default
	context.GOOS, context.GOARCH, _ = platform.Split()
	context.CgoEnabled = true
	matches, _ := context.MatchFile(filepath.Split(path)) // An invalid constraint matches no platform.
	return matches
}

// FormatComment returns a TOML comment that lists p.Others, or "" if there are none.
func (p Proposal) FormatComment() string {
	if len(p.Others) == 0 {
		return ""
	}
	return "# The project also mentions these, which `platforms` can list: " + strings.Join(p.Others, ", ") + "\n"
}
