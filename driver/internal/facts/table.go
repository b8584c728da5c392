package facts

import (
	"fmt"
	"go/types"
	"maps"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/surelint/surelint/driver/internal/metadata"
)

// Table is the facts as the passes on one unit see them.
type Table struct {
	Package *types.Package
	// Imported returns the sets of the unit's direct and indirect imports, by path.
	Imported func() map[string]Set
	// OnDemand has the facts that were computed for the objects that the unit uses
	// from its dependencies, by path.
	OnDemand map[string]Set
	// UsedObjects is the result of [ListUsedObjects]. An analyzer with a
	// [metadata.FactScope] is given the imported facts of only these.
	UsedObjects []types.Object
	// Accepts, if set, filters the facts that are exported.
	Accepts func(*analysis.Analyzer, types.Object) bool
	// UsesProxyObjects is set when objects are proxies for Glyph symbols,
	// identified by name alone.
	UsesProxyObjects bool

	// Reads has the names that were looked up in Imported, with or without a
	// result. ReadAll is set if an analyzer listed all imported facts.
	Reads   map[Read]bool
	ReadAll bool

	own []ownFact
	// encodedCount is the number of own facts that Encode has returned.
	encodedCount int
	index        map[ownKey]int
	names        Namer
}

// Read identifies the facts that [Set.Named] returns for a unit's set.
type Read struct{ Path, Name string }

type ownKey struct {
	factType reflect.Type
	// object is nil for a package fact, and for a proxy object, which has name instead.
	object types.Object
	name   string
}

type ownFact struct {
	object types.Object
	fact   analysis.Fact
}

// Attach gives a pass its fact functions. As in other drivers, they panic on a
// fact type that the analyzer did not declare or an object of another package.
func (t *Table) Attach(pass *analysis.Pass) {
	pass.ExportPackageFact = func(fact analysis.Fact) { t.export(pass.Analyzer, nil, fact) }
	pass.ExportObjectFact = func(object types.Object, fact analysis.Fact) {
		if object.Pkg() != t.Package {
			panic(fmt.Sprintf("cannot attach a fact to %s, which another unit declares", object.Name()))
		}
		t.export(pass.Analyzer, object, fact)
	}
	pass.ImportPackageFact = func(pkg *types.Package, fact analysis.Fact) bool { return t.importFact(pkg, nil, fact) }
	pass.ImportObjectFact = func(object types.Object, fact analysis.Fact) bool { return t.importFact(object.Pkg(), object, fact) }
	pass.AllPackageFacts = func() (all []analysis.PackageFact) {
		t.visitFacts(pass.Analyzer, func(pkg *types.Package, object types.Object, fact analysis.Fact) {
			if object == nil {
				all = append(all, analysis.PackageFact{Package: pkg, Fact: fact})
			}
		})
		return all
	}
	pass.AllObjectFacts = func() (all []analysis.ObjectFact) {
		t.visitFacts(pass.Analyzer, func(_ *types.Package, object types.Object, fact analysis.Fact) {
			if object != nil {
				all = append(all, analysis.ObjectFact{Object: object, Fact: fact})
			}
		})
		return all
	}
}

func declares(analyzer *analysis.Analyzer, fact analysis.Fact) bool {
	return slices.ContainsFunc(analyzer.FactTypes, func(f analysis.Fact) bool { return reflect.TypeOf(f) == reflect.TypeOf(fact) })
}

func (t *Table) newKey(object types.Object, factType reflect.Type) ownKey {
	if t.UsesProxyObjects && object != nil {
		return ownKey{factType: factType, name: object.Name()}
	}
	return ownKey{factType: factType, object: object}
}

func (t *Table) export(analyzer *analysis.Analyzer, object types.Object, fact analysis.Fact) {
	if !declares(analyzer, fact) {
		panic(fmt.Sprintf("the fact type %T is not declared", fact))
	}
	if t.Accepts != nil && !t.Accepts(analyzer, object) {
		return
	}
	key := t.newKey(object, reflect.TypeOf(fact))
	if i, ok := t.index[key]; ok {
		t.own[i].fact = fact
		return
	}
	if t.index == nil {
		t.index = map[ownKey]int{}
	}
	t.index[key] = len(t.own)
	t.own = append(t.own, ownFact{object, fact})
}

// HasOwnFact reports whether analyzer has exported a fact about object.
func (t *Table) HasOwnFact(analyzer *analysis.Analyzer, object types.Object) bool {
	return slices.ContainsFunc(analyzer.FactTypes, func(zero analysis.Fact) bool { return t.find(t.Package, object, reflect.TypeOf(zero)) != nil })
}

func (t *Table) importFact(pkg *types.Package, object types.Object, into analysis.Fact) bool {
	found := t.find(pkg, object, reflect.TypeOf(into))
	if found != nil {
		reflect.ValueOf(into).Elem().Set(reflect.ValueOf(found).Elem())
	}
	return found != nil
}

// find returns the fact about object, or about pkg if object is nil. It returns nil for none.
func (t *Table) find(pkg *types.Package, object types.Object, factType reflect.Type) analysis.Fact {
	if pkg == nil {
		return nil
	}
	if pkg == t.Package {
		if i, ok := t.index[t.newKey(object, factType)]; ok {
			return t.own[i].fact
		}
		return nil
	}
	name := getName(object)
	if fact := t.findInSet(t.OnDemand[pkg.Path()].Named(name), object, factType); fact != nil {
		return fact
	}
	set, isImported := t.Imported()[pkg.Path()]
	if !isImported {
		return nil
	}
	if t.Reads == nil {
		t.Reads = map[Read]bool{}
	}
	t.Reads[Read{pkg.Path(), name}] = true
	return t.findInSet(set.Named(name), object, factType)
}

func (t *Table) findInSet(candidates Set, object types.Object, factType reflect.Type) analysis.Fact {
	qualifier, isQualified := "", false
	for i := range candidates {
		if !hasTypeName(factType, candidates[i].Type) {
			continue
		}
		if !isQualified {
			qualifier, isQualified = t.qualify(object)
		}
		if isQualified && qualifier == candidates[i].Qualifier {
			return candidates[i].mustDecode(factType)
		}
	}
	return nil
}

func getName(object types.Object) string {
	if object == nil {
		return ""
	}
	return object.Name()
}

func (t *Table) qualify(object types.Object) (string, bool) {
	if object == nil || t.UsesProxyObjects {
		return "", true
	}
	return t.names.Qualify(object)
}

// visitor receives a fact. object is nil for a package's.
type visitor func(pkg *types.Package, object types.Object, fact analysis.Fact)

func (t *Table) visitFacts(analyzer *analysis.Analyzer, visit visitor) {
	for _, zero := range analyzer.FactTypes {
		if metadata.Get(analyzer).FactScope != nil {
			t.visitUsedFacts(reflect.TypeOf(zero), visit)
		} else {
			t.visitImportedFacts(reflect.TypeOf(zero), visit)
		}
	}
	for _, own := range t.own {
		if declares(analyzer, own.fact) {
			visit(t.Package, own.object, own.fact)
		}
	}
}

func (t *Table) visitUsedFacts(factType reflect.Type, visit visitor) {
	for _, pkg := range t.Package.Imports() {
		if fact := t.find(pkg, nil, factType); fact != nil {
			visit(pkg, nil, fact)
		}
	}
	for _, object := range t.UsedObjects {
		if fact := t.find(object.Pkg(), object, factType); fact != nil {
			visit(object.Pkg(), object, fact)
		}
	}
}

// visitImportedFacts visits in a fixed order.
func (t *Table) visitImportedFacts(factType reflect.Type, visit visitor) {
	t.ReadAll = true
	imported, packages := t.Imported(), collectImportedPackages(t.Package)
	for _, path := range slices.Sorted(maps.Keys(imported)) {
		pkg := packages[path]
		if pkg == nil {
			pkg = types.NewPackage(path, "")
		}
		for _, encoded := range imported[path] {
			if !hasTypeName(factType, encoded.Type) {
				continue
			}
			isPackageFact := encoded.Name == "" && encoded.Qualifier == ""
			object := FindObject(pkg, encoded.Qualifier, encoded.Name)
			if t.UsesProxyObjects && !isPackageFact {
				object = types.NewVar(0, pkg, encoded.Name, nil)
			}
			if object != nil || isPackageFact {
				visit(pkg, object, encoded.mustDecode(factType))
			}
		}
	}
}

// Encode returns the facts about what importers can reach, among those exported since the last call.
func (t *Table) Encode() (Set, error) {
	var encoded Set
	for _, own := range t.own[t.encodedCount:] {
		qualifier, ok := t.qualify(own.object)
		if !ok {
			continue
		}
		data, err := encode(own.fact)
		if err != nil {
			return nil, err
		}
		encoded = append(encoded, Encoded{getName(own.object), qualifier, formatType(reflect.TypeOf(own.fact)), data})
	}
	t.encodedCount = len(t.own)
	return encoded.Merge(nil), nil
}
