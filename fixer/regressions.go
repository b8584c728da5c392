package fixer

import (
	"fmt"
	"slices"
)

// regressions attributes the new errors of one check to the fixes of a batch.
type regressions struct {
	rejected      map[*candidate]string
	undetermined  map[*candidate]bool
	compileErrors map[diagnosticKey]bool

	batch []*candidate
	// candidatesByKey indexes the batch by the buckets that each fix overlaps and
	// the words that it removes, so that attribution is not quadratic.
	candidatesByKey   map[diagnosticKey][]*candidate
	unitsWithErrorFix map[string]bool
	// attributedClasses are the error classes whose possible causes have been
	// listed.
	attributedClasses map[unitClass]bool
}

type unitClass struct {
	unit  string
	class ErrorClass
}

func newRegressions(batch []*candidate) *regressions {
	return &regressions{rejected: map[*candidate]string{}, undetermined: map[*candidate]bool{}, compileErrors: map[diagnosticKey]bool{}, batch: batch}
}

// listBucketKeys returns a key for each 512-byte bucket that the range
// overlaps.
func listBucketKeys(file string, r Range) []diagnosticKey {
	const length = 512
	var keys []diagnosticKey
	for bucket := r.Start / length; bucket <= r.End/length; bucket++ {
		keys = append(keys, diagnosticKey{file: file, Start: bucket})
	}
	return keys
}

func (r *regressions) buildIndex() {
	r.candidatesByKey, r.unitsWithErrorFix, r.attributedClasses = map[diagnosticKey][]*candidate{}, map[string]bool{}, map[unitClass]bool{}
	for _, c := range r.batch {
		keys := listBucketKeys(c.File, c.Range)
		for _, edit := range c.Edits {
			keys = append(keys, listBucketKeys(edit.File, edit.Range)...)
		}
		if c.fixesCompileError() {
			r.unitsWithErrorFix[c.Unit] = true
		} else {
			for _, word := range splitWords(c.removed) {
				keys = append(keys, diagnosticKey{file: c.File, name: word})
			}
		}
		for _, key := range keys {
			r.candidatesByKey[key] = append(r.candidatesByKey[key], c)
		}
	}
}

// attributeError rejects the one fix that caused a new error, or marks each
// possible cause as undetermined.
func (r *regressions) attributeError(compileError CompileError) {
	if r.candidatesByKey == nil {
		r.buildIndex()
	}
	var causes []*candidate
	keys := append(listBucketKeys(compileError.File, compileError.Statement), diagnosticKey{file: compileError.File, name: compileError.Name})
	for _, key := range append(keys, listBucketKeys(compileError.File, compileError.Range)...) {
		for _, c := range r.candidatesByKey[key] {
			if c.caused(compileError) && !slices.Contains(causes, c) {
				causes = append(causes, c)
			}
		}
	}
	isCertain := len(causes) == 1 || len(r.batch) == 1
	if class := (unitClass{compileError.Unit, compileError.Class}); len(causes) == 0 && !r.attributedClasses[class] {
		r.attributedClasses[class] = true
		causes = slices.DeleteFunc(slices.Clone(r.batch), func(c *candidate) bool { return !c.mayHaveCaused(compileError, r.unitsWithErrorFix[compileError.Unit]) })
	}
	for _, c := range causes {
		r.undetermined[c] = true
		if isCertain && r.rejected[c] == "" {
			where := ""
			if compileError.File != c.File && compileError.File != "" {
				where = " in " + compileError.File
			}
			r.rejected[c] = fmt.Sprintf("the result has %s%s", compileError.Description, where)
		}
	}
}
