package fixer

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"strings"
)

// patch holds non-conflicting edits, sorted within each file.
type patch map[string][]Edit

func compareEdits(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) }

// isConflicting reports whether two edits overlap or have an ambiguous order.
func isConflicting(a, b Edit) bool {
	return a.Start < b.End && b.Start < a.End || a.Start == b.Start && (a.Start == a.End || b.Start == b.End)
}

// add adds all of one fix's edits, or none. A duplicate edit is added once.
func (p patch) add(edits []Edit) bool {
	for _, edit := range edits {
		existing := p[edit.File]
		i, _ := slices.BinarySearchFunc(existing, edit, compareEdits)
		for _, adjacent := range existing[max(i-1, 0):min(i+1, len(existing))] {
			if adjacent != edit && isConflicting(adjacent, edit) {
				return false
			}
		}
	}
	for _, edit := range edits {
		if i, isDuplicate := slices.BinarySearchFunc(p[edit.File], edit, compareEdits); !isDuplicate {
			p[edit.File] = slices.Insert(p[edit.File], i, edit)
		}
	}
	return true
}

// apply returns texts with the patch applied, and the map from new offsets to
// original ones.
func (w *Workspace[C]) apply(texts map[string]string, p patch) (map[string]string, offsetMap, error) {
	edited, offsets := map[string]string{}, offsetMap{}
	maps.Copy(edited, texts)
	for file, edits := range p {
		before, err := w.read(texts, file)
		if err != nil {
			return nil, nil, err
		}
		var after strings.Builder
		copied := 0
		for _, edit := range edits {
			after.WriteString(before[copied:edit.Start])
			offsets[file] = append(offsets[file], splice{original: edit.Range, current: Range{after.Len(), after.Len() + len(edit.Text)}})
			after.WriteString(edit.Text)
			copied = edit.End
		}
		after.WriteString(before[copied:])
		edited[file] = after.String()
	}
	return edited, offsets, nil
}

// offsetMap maps ranges of patched files to the text before the patch, so that
// two checks can be compared.
type offsetMap map[string][]splice

type splice struct{ original, current Range }

// toOriginalRange maps r to the text before the patch. A bound inside inserted
// text is extended to cover the whole replaced range.
func (o offsetMap) toOriginalRange(file string, r Range) Range {
	splices := o[file]
	origin := r
	if i := sort.Search(len(splices), func(i int) bool { return splices[i].current.Start > r.Start }); i > 0 {
		s := splices[i-1]
		origin.Start = s.original.End + r.Start - s.current.End
		if r.Start < s.current.End {
			origin.Start = s.original.Start
		}
	}
	if i := sort.Search(len(splices), func(i int) bool { return splices[i].current.Start >= r.End }); i > 0 {
		s := splices[i-1]
		origin.End = s.original.End + max(r.End-s.current.End, 0)
	}
	origin.End = max(origin.End, origin.Start)
	return origin
}

func (o offsetMap) toOriginalSite(s Site) Site {
	s.Range, s.Statement = o.toOriginalRange(s.File, s.Range), o.toOriginalRange(s.File, s.Statement)
	return s
}
