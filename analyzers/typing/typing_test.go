package typing_test

import (
	"testing"

	"github.com/surelint/surelint/analyzers"
	"github.com/surelint/surelint/analyzers/ruletest"
)

// The cases run with every rule, to check that each error is reported exactly
// once.
func TestCases(t *testing.T) { ruletest.Run(t, "testdata", analyzers.All()...) }
