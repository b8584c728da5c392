package fixer

import (
	"errors"
	"maps"
	"slices"
	"strings"
)

// maxRounds bounds a sequence of fixes that neither converges nor repeats.
const maxRounds = 100

// Result is the fixed point, at which no further fix passes verification.
type Result[C CheckResult] struct {
	// Texts are the files that differ from what was read.
	Texts map[string]string
	// Applied are the fixes made, in order.
	Applied []Applied[C]
	// Check is the check result of Texts. Rejected maps the index of each of its
	// findings that has an exact fix to the reason why it was not applied.
	Check    C
	Rejected map[int]string
}

// Applied names a finding by its index in the check that found it.
type Applied[C CheckResult] struct {
	Check C
	Index int
}

// ApplyUntilFixedPoint applies acceptedEdits without verifying them, and then
// exact fixes in rounds until none is left. It is idempotent.
func (w *Workspace[C]) ApplyUntilFixedPoint(checked C, acceptedEdits [][]Edit) (*Result[C], error) {
	start := state[C]{checked: checked}
	if len(acceptedEdits) > 0 {
		var err error
		start, err = w.applyAccepted(acceptedEdits)
		if err != nil {
			return nil, err
		}
	}
	// Rules that do not converge on a file are disabled for it, and fixing
	// restarts, so that none of their edits remains.
	disabled := map[ruleInFile]string{}
	for {
		result, nonConverging, err := w.runRounds(start, disabled)
		if err != nil {
			return nil, err
		}
		if len(nonConverging) == 0 {
			return result, nil
		}
		maps.Copy(disabled, nonConverging)
	}
}

func (w *Workspace[C]) applyAccepted(acceptedEdits [][]Edit) (s state[C], err error) {
	edits := patch{}
	for _, fix := range acceptedEdits {
		if !edits.add(fix) {
			return s, errors.New("the accepted fixes overlap; accept one of them")
		}
	}
	s.texts, _, err = w.apply(nil, edits)
	if err != nil {
		return s, err
	}
	s.checked, err = w.Check(s.texts)
	return s, err
}

type ruleInFile struct{ code, file string }

// step is one round's change to a file.
type step struct {
	before string
	rules  []ruleInFile
}

func (w *Workspace[C]) runRounds(current state[C], disabled map[ruleInFile]string) (*Result[C], map[ruleInFile]string, error) {
	result := &Result[C]{}
	history := map[string][]step{}
	for round, isFormatted := 1, len(current.texts) == 0; ; round++ {
		result.Rejected = map[int]string{}
		verifier, err := w.runRound(current, disabled, result.Rejected)
		if err != nil {
			return nil, nil, err
		}
		if len(verifier.accepted) == 0 {
			if !isFormatted {
				formatted, rechecked, err := w.formatFiles(current)
				if err != nil {
					return nil, nil, err
				}
				current, isFormatted = formatted, true
				if rechecked {
					continue
				}
			}
			result.Texts, result.Check = current.texts, current.checked
			return result, nil, nil
		}

		steps := map[string][]ruleInFile{}
		for _, c := range verifier.accepted {
			result.Applied = append(result.Applied, Applied[C]{current.checked, c.index})
			for _, edit := range c.Edits {
				steps[edit.File] = append(steps[edit.File], ruleInFile{c.Code, c.File})
			}
		}
		nonConverging := map[ruleInFile]string{}
		for file, rules := range steps {
			before, err := w.read(current.texts, file)
			if err != nil {
				return nil, nil, err
			}
			history[file] = append(history[file], step{before, rules})
			if i := slices.IndexFunc(history[file], func(s step) bool { return s.before == verifier.current.texts[file] }); i >= 0 {
				markNonConverging(nonConverging, history[file][i:], "undo each other")
			} else if round >= maxRounds {
				markNonConverging(nonConverging, history[file][len(history[file])/2:], "do not converge")
			}
		}
		if len(nonConverging) > 0 {
			return nil, nonConverging, nil
		}
		current, isFormatted = verifier.current, false
	}
}

// runRound applies one batch of fixes. If the whole batch is rejected, it tries
// the fixes that overlapped it.
func (w *Workspace[C]) runRound(current state[C], disabled map[ruleInFile]string, rejected map[int]string) (*batchVerifier[C], error) {
	for index, finding := range current.checked.Findings() {
		if reason := disabled[ruleInFile{finding.Code, finding.File}]; reason != "" && len(finding.Edits) > 0 {
			rejected[index] = reason
		}
	}
	pending, err := w.listCandidates(current, func(f Finding) bool { return disabled[ruleInFile{f.Code, f.File}] == "" })
	verifier := &batchVerifier[C]{}
	for err == nil && len(pending) > 0 && len(verifier.accepted) == 0 {
		var batch []*candidate
		batch, pending = takeBatch(pending)
		verifier = w.newBatchVerifier(current, rejected)
		err = verifier.verifyBatch(batch)
	}
	return verifier, err
}

func markNonConverging(nonConverging map[ruleInFile]string, steps []step, cause string) {
	var codes []string
	for _, s := range steps {
		for _, r := range s.rules {
			codes = append(codes, r.code)
		}
	}
	slices.Sort(codes)
	reason := "the fixes of " + strings.Join(slices.Compact(codes), " and ") + " " + cause
	for _, s := range steps {
		for _, r := range s.rules {
			nonConverging[r] = reason
		}
	}
}
