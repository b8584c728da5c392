package results_test

import (
	"testing"

	"github.com/surelint/surelint/analyzers/results"
	"github.com/surelint/surelint/analyzers/ruletest"
)

func TestDiscarded(t *testing.T) { ruletest.Run(t, "testdata/discarded", results.Discarded) }
