package rule

import (
	"path"
	"regexp"
	"sync"

	"github.com/surelint/surelint/frontend/ir"
)

// Qualify returns the text that refers at pos to the symbol name of module, such
// as `errors.Is`, and the edits that import the module if the file does not.
// text is empty if another declaration shadows the symbol or the module there.
func (p *Pass) Qualify(pos ir.Pos, module, name string) (text string, imports []ir.Edit) {
	if module == p.Path {
		if declaration := p.lookupInWholeBlocks(name, pos); declaration != nil && declaration.Symbol.Has(ir.Local) {
			return "", nil
		}
		return name, nil
	}
	file, isImported := p.FileAt(pos), false
	for _, binding := range p.Nodes(ir.ImportName) {
		if binding.Parent.Name != module || binding.Name == "_" || p.FileAt(binding.Span.Start) != file {
			continue
		}
		isImported = isImported || binding.Has(ir.Namespace)
		switch isVisible := p.lookupInWholeBlocks(binding.Name, pos) == binding; {
		case binding.Name == "." && p.lookupInWholeBlocks(name, pos) == nil:
			return name, nil
		case binding.Name == "." || !isVisible:
		case binding.Has(ir.Namespace):
			return binding.Name + "." + name, nil
		case binding.Symbol != nil && binding.Symbol.Name == name:
			return binding.Name, nil
		}
	}
	qualifier := deriveQualifier(module)
	if isImported || p.lookupInWholeBlocks(qualifier, pos) != nil {
		return "", nil
	}
	// A Go package's name can differ from its path, and an alias is correct either way.
	provider := ir.Provider{Path: module, Namespace: true, Alias: qualifier != path.Base(module)}
	return qualifier + "." + name, p.Dialect.AddImport(file, qualifier, provider)
}

// lookupInWholeBlocks is [ir.Unit.Lookup], but also finds a local that is declared
// later in an enclosing block. Glyph compiles to JavaScript, where that shadows too.
func (p *Pass) lookupInWholeBlocks(name string, pos ir.Pos) *ir.Node {
	declaration := p.Lookup(name, pos)
	for n := p.NodeAt(ir.Span{Start: pos, End: pos}); n != nil; n = n.Parent {
		if later := p.Lookup(name, n.Span.End); n.Kind == ir.Block && later != nil && later.Symbol.Has(ir.Local) {
			return later
		}
	}
	return declaration
}

// qualifierPattern captures the last identifier of a module path, before any major version.
var qualifierPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\w+)(?:[./]v\d+)?$`) })

func deriveQualifier(module string) string {
	if groups := qualifierPattern().FindStringSubmatch(module); groups != nil {
		return groups[1]
	}
	return module
}
