package results_test

import (
	"testing"

	"github.com/surelint/surelint/analyzers"
	"github.com/surelint/surelint/analyzers/ruletest"
)

// The cases run under every rule, to verify that each error produces one diagnostic.
func TestCases(t *testing.T) { ruletest.Run(t, "testdata/try", analyzers.All()...) }
