package fixer

// Verify checks every exact fix in memory. It maps the index of each finding
// whose fix fails to the reason.
func (w *Workspace[C]) Verify(checked C) (rejected map[int]string, err error) {
	rejected = map[int]string{}
	start := state[C]{checked: checked}
	pending, err := w.listCandidates(start, func(Finding) bool { return true })
	for err == nil && len(pending) > 0 {
		var batch []*candidate
		batch, pending = takeBatch(pending)
		err = w.newBatchVerifier(start, rejected).verifyBatch(batch)
	}
	return rejected, err
}

func (w *Workspace[C]) listCandidates(s state[C], allowed func(Finding) bool) ([]*candidate, error) {
	var candidates []*candidate
	var file, text string
	for index, finding := range s.checked.Findings() {
		if len(finding.Edits) == 0 || !allowed(finding) {
			continue
		}
		c := &candidate{Finding: finding, index: index}
		for _, edit := range finding.Edits {
			if edit.File != file {
				var err error
				text, err = w.read(s.texts, edit.File)
				if err != nil {
					return nil, err
				}
				file = edit.File
			}
			c.removed += text[edit.Start:edit.End] + "\n"
		}
		candidates = append(candidates, c)
	}
	return candidates, nil
}

// takeBatch selects each fix that overlaps no earlier one.
func takeBatch(candidates []*candidate) (batch, pending []*candidate) {
	taken := patch{}
	for _, c := range candidates {
		if taken.add(c.Edits) {
			batch = append(batch, c)
		} else {
			pending = append(pending, c)
		}
	}
	return batch, pending
}
