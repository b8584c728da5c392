package fixer

import (
	"slices"
	"strconv"
)

// maxVerificationRuns bounds the checks of one batch. Only a rule that proposes
// many invalid fixes reaches it, and the unverified fixes are then rejected.
const maxVerificationRuns = 64

// batchVerifier accepts the fixes of one batch that cause no new error.
type batchVerifier[C CheckResult] struct {
	*Workspace[C]
	start state[C]
	// findings counts the findings of start by key.
	findings map[diagnosticKey]int

	accepted []*candidate
	// current is start with the accepted fixes applied. compileErrors are its
	// errors, in start's offsets.
	current       state[C]
	compileErrors map[diagnosticKey]bool
	// rejected maps a finding's index to the reason why its fix was rejected.
	rejected map[int]string
	runCount int
}

// diagnosticKey identifies a finding by its code, or a compile error by its
// name, across checks.
type diagnosticKey struct {
	file, name string
	Range
}

func (w *Workspace[C]) newBatchVerifier(start state[C], rejected map[int]string) *batchVerifier[C] {
	v := &batchVerifier[C]{Workspace: w, start: start, current: start, rejected: rejected, findings: map[diagnosticKey]int{}, compileErrors: map[diagnosticKey]bool{}}
	for _, finding := range start.checked.Findings() {
		v.findings[diagnosticKey{finding.File, finding.Code, finding.Range}]++
	}
	for _, compileError := range start.checked.CompileErrors() {
		v.compileErrors[diagnosticKey{compileError.File, compileError.Name, compileError.Range}] = true
	}
	return v
}

// verifyBatch accepts the fixes of batch that cause no new error when combined
// with those already accepted.
func (v *batchVerifier[C]) verifyBatch(batch []*candidate) error {
	if len(batch) == 0 {
		return nil
	}
	v.runCount++
	if v.runCount > maxVerificationRuns {
		for _, c := range batch {
			v.rejected[c.index] = "not verified: the limit of " + strconv.Itoa(maxVerificationRuns) + " verification runs per batch was reached"
		}
		return nil
	}
	combined := slices.Concat(v.accepted, batch)
	edits := patch{}
	for _, c := range combined {
		edits.add(c.Edits)
	}
	texts, offsets, err := v.apply(v.start.texts, edits)
	if err != nil {
		return err
	}
	checked, err := v.Check(texts)
	if err != nil {
		return err
	}

	found := v.compareDiagnostics(batch, combined, checked, offsets)
	var accepted, undetermined []*candidate
	for _, c := range batch {
		if reason, rejected := found.rejected[c]; rejected {
			v.rejected[c.index] = reason
		} else if found.undetermined[c] {
			undetermined = append(undetermined, c)
		} else {
			accepted = append(accepted, c)
		}
	}
	switch {
	case len(accepted) == len(batch):
		v.accepted, v.current, v.compileErrors = combined, state[C]{texts, checked}, found.compileErrors
		return nil
	case len(undetermined) == len(batch):
		accepted, undetermined = batch[:len(batch)/2], batch[len(batch)/2:]
	}
	if err := v.verifyBatch(accepted); err != nil {
		return err
	}
	return v.verifyBatch(undetermined)
}

func (v *batchVerifier[C]) compareDiagnostics(batch, combined []*candidate, checked C, offsets offsetMap) *regressions {
	found := newRegressions(batch)
	remaining, removable := map[diagnosticKey]int{}, map[diagnosticKey]bool{}
	for _, finding := range checked.Findings() {
		remaining[diagnosticKey{finding.File, finding.Code, offsets.toOriginalRange(finding.File, finding.Range)}]++
		removable[diagnosticKey{file: finding.File, Range: finding.Range}] = len(finding.Edits) > 0
	}
	for _, c := range combined {
		remaining[diagnosticKey{c.File, c.Code, c.Range}]++
	}
	for _, c := range batch {
		if key := (diagnosticKey{c.File, c.Code, c.Range}); remaining[key] > v.findings[key] {
			found.rejected[c] = "the finding is still there afterwards"
		}
	}

	for _, compileError := range checked.CompileErrors() {
		nextRoundRemoves := compileError.Class == Unused && removable[diagnosticKey{file: compileError.File, Range: compileError.Range}]
		compileError.Site = offsets.toOriginalSite(compileError.Site)
		key := diagnosticKey{compileError.File, compileError.Name, compileError.Range}
		found.compileErrors[key] = true
		if !v.compileErrors[key] && !nextRoundRemoves {
			found.attributeError(compileError)
		}
	}
	return found
}
