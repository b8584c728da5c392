package project

import "github.com/surelint/surelint/frontend/ir"

// LeftOutMentions implements [ir.Project].
func (v *view) LeftOutMentions(word, path string) bool {
	if v.getIgnoredIdentifiers(v.pkg).Contains(word) {
		return true
	}
	for _, pkg := range addReachable(v.pkg, map[*Package]bool{}) {
		if pkg.Path == path && v.getIgnoredIdentifiers(pkg).Contains(word) {
			return true
		}
	}
	return false
}

func (x *Index) getIgnoredIdentifiers(pkg *Package) ir.IdentifierSet {
	return x.ignoredIdentifiers.get(pkg, func() ir.IdentifierSet {
		return ir.NewIdentifierSet(func(yield func(string) bool) {
			for _, path := range pkg.IgnoredFiles {
				if text, err := x.build.Read(path); err == nil && !yield(text) {
					return
				}
			}
		})
	})
}

// MayDeclareInOtherBuild implements [ir.Project].
func (v *view) MayDeclareInOtherBuild(name string) bool {
	if !v.LeftOutMentions(name, v.pkg.Path) {
		return false
	}
	declared := v.ignoredDeclarations.get(v.pkg, func() declarations { return v.parseDeclarations(v.pkg.IgnoredFiles) })
	return declared.names[name] || !declared.complete
}
